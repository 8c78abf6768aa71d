// Before START: finding a table, what to tell one's friends, who is here, and the settings.
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { TOGGLE, allows, avatar, button, buttons, choosing, copyButton, lines, offerButton, offerOf, qrCode, said, textField, tool, withNote } from "../widgets.js";
import { matters } from "./news.js";

/** @import { Parts, Sketch } from "../dom.js" */
/** @import { Line, Seat, Setting, Ui } from "../types.js" */

/** @type {(ui: Ui) => Sketch} */
export function findingScreen(ui) {
  const { page } = ui;
  const internet = offerOf(ui, "internet");
  const tables = page.tables.map(({ id, label: text }) =>
    h("button.row.main", { type: "button", key: id, "data-stop": true, "data-table": id, onclick: () => ui.choose("join", id) }, icon("join"), h("span.words", {}, text)),
  );
  return h(
    "main.page",
    {},
    h(
      "div.column",
      {},
      matters(ui),
      h("div.paper", {}, h("div.looking", {}, !allows(ui, "look") && h("div.spinner"), page.lines.map(said)), page.notes.map(said), page.feed.slice(-2).map(said)),
      tables.length > 0 && h("div.going-on", {}, tables),
      page.entry && h("div.paper", {}, textField(ui, page.entry)),
      h("div.actions", {}, buttons(ui, ["look"])),
      internet && h("div.rows", {}, h("button.row", choosing(ui, internet), icon("globe"), withNote(internet.label, internet.note))),
    ),
  );
}

/** @type {(ui: Ui) => Sketch} */
export function lobbyScreen(ui) {
  const { page, words } = ui;
  return h(
    "main.with-foot",
    {},
    h(
      "div.page.wide.scrolls",
      { tabindex: 0 },
      h(
        "div.column",
        {},
        h("section.paper", {}, h("h2", {}, words.players), h("ol.players", {}, page.seats.map((seat) => player(ui, seat))), h("div.switches", {}, buttons(ui, ["bot", "room", "circle"])), page.notes.map(said)),
        page.lines.length > 0 && h("section.paper", {}, h("h2", {}, words.invite), invitations(ui)),
      ),
      h("section.paper", {}, h("h2", {}, words.settings), h("ul.settings", {}, page.settings.map((each, at) => setting(ui, each, page.settings[at - 1])))),
    ),
    foot(ui, ["final"]),
  );
}

/** What leads to the next match. It stays in sight while the rest scrolls.
 * @type {(ui: Ui, others: string[]) => Sketch} */
export function foot(ui, others) {
  // START is shown even while it is locked for a moment, so that nothing shifts under the finger.
  const main = offerOf(ui, allows(ui, "set") ? "start" : "ready");
  const isWaiting = ui.page.prompt.text !== "";
  return h(
    "div.foot",
    {},
    matters(ui),
    said(ui.page.prompt),
    h("div.actions", {}, main && !isWaiting && offerButton(ui, main, true), buttons(ui, ["other_start", ...others, "questions"])),
  );
}

/** Those who have words or a table at home need no address, so the addresses are folded away.
 * @type {(ui: Ui) => Parts} */
function invitations(ui) {
  const { page, words } = ui;
  const first = page.lines.findIndex((line) => line.tone === "faint");
  const [main, addresses] = first < 0 ? [page.lines, []] : [page.lines.slice(0, first), page.lines.slice(first)];
  const address = (/** @type {Line} */ line) =>
    line.text.startsWith(" ") ? h("div.to-copy", {}, h("code", {}, line.text.trim()), copyButton(ui, line.text.trim())) : said(line);
  return [
    h("div.invitation", {}, qrCode(ui, page.qr), h("div", {}, lines(ui, main.filter((line) => line.offer !== "internet")))),
    allows(ui, "site") && h("div.switches", {}, buttons(ui, ["site"])),
    main.some((line) => line.offer === "internet") && h("div.switches", {}, button(words.other_homes, () => ui.choose("internet"), { "data-offer": "internet" })),
    addresses.length > 0 && h("details", { open: addresses.some((line) => line.tone === "to_copy") }, h("summary", {}, words.by_address), addresses.map(address)),
  ];
}

/** @type {(ui: Ui, seat: Seat) => Sketch} */
function player(ui, seat) {
  const remove = offerOf(ui, "remove");
  return h(
    "li",
    { class: { free: !seat.name } },
    avatar(seat.name),
    h("b", {}, seat.name),
    h("span.note", {}, seat.role),
    remove?.enabled && seat.name && !seat.is_own && tool("close", `${remove.label}: ${seat.name}`, () => ui.choose("remove", seat.name)),
  );
}

/** @type {(ui: Ui, shown: Setting, above?: Setting) => Sketch} */
function setting(ui, { phrase, explanation, previous, next, is_on }, above) {
  const { words } = ui;
  const name = phrase.trim();
  const note = explanation === above?.explanation ? "" : explanation;
  /** @type {(value: string) => object} */
  const asking = (value) => ({ type: "button", "data-set": value, onclick: () => ui.choose("set", value) });
  /** @type {(symbol: string, what: string, value: string) => Sketch} */
  const step = (symbol, what, value) => tool(symbol, `${what}: ${name}`, () => {}, asking(value));
  const steps = [step("backward", words.previous, previous), step("forward", words.next, next)];
  const toggle = h("button.tool", { ...asking(next), "aria-label": name, "aria-pressed": is_on }, TOGGLE);
  return h("li", { key: next.split(" ")[0], class: { variant: phrase !== name } }, withNote(name, note), allows(ui, "set") && (is_on === null ? steps : toggle));
}

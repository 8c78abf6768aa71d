// Before START: finding a table, what to tell one's friends, who is here, and the settings.
import { h } from "../dom.js";
import { allows, button, buttons, copyButton, icon, label, lines, offerButton, offerOf, qrCode, said, textField, tool } from "../widgets.js";
import { matters, newest } from "./news.js";

/** @import { Parts, Sketch } from "../dom.js" */
/** @import { Line, Seat, Setting, Ui } from "../types.js" */

/** @type {(ui: Ui) => Sketch} */
export function findingScreen(ui) {
  const { page } = ui;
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
      h("div.paper", {}, page.lines.map(said), h("div.rows", {}, tables), page.notes.map(said), page.feed.slice(-2).map(said)),
      page.entry && h("div.paper", {}, textField(ui, page.entry)),
      h("div.actions", {}, buttons(ui, ["look", "internet"])),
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
        page.lines.length > 0 && h("section.paper", {}, invitations(ui)),
        h("section.paper", {}, h("h2", {}, words.players), h("ol.players", {}, page.seats.map((seat) => player(ui, seat))), h("div.switches", {}, buttons(ui, ["bot", "room", "circle"]))),
      ),
      h("section.paper", {}, h("h2", {}, words.settings), h("ul.settings", {}, page.settings.map((each) => setting(ui, each)))),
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
    newest(ui),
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
    lines(ui, main.filter((line) => line.offer !== "internet")),
    qrCode(ui, page.qr),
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
    h("span.avatar", { "aria-hidden": true }, [...seat.name][0]),
    h("span.words", {}, h("b", {}, seat.name), h("span.note", {}, seat.role)),
    remove?.enabled && seat.name && !seat.is_own && tool("close", `${remove.label}: ${seat.name}`, () => ui.choose("remove", seat.name)),
  );
}

/** @type {(ui: Ui, shown: Setting) => Sketch} */
function setting(ui, { phrase, explanation, previous, next }) {
  const { words } = ui;
  const name = phrase.trim();
  /** @type {(symbol: string, what: string, value: string) => Sketch} */
  const step = (symbol, what, value) => tool(symbol, `${what}: ${name}`, () => ui.choose("set", value), { "data-set": value });
  const switching = button(words.change, () => ui.choose("set", next), { "aria-label": `${words.change}: ${name}`, "data-set": next });
  return h(
    "li",
    { key: next.split(" ")[0], class: { variant: phrase !== name } },
    h("span.words", {}, h("b", {}, label(name)), h("span.note", {}, explanation)),
    allows(ui, "set") && (previous === next ? switching : [step("backward", words.previous, previous), step("forward", words.next, next)]),
  );
}

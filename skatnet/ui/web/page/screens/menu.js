// Lists, entries and texts: the start menu, the circle, the season, and the list for real cards.
import { h } from "../dom.js";
import { icon, iconOf } from "../icons.js";
import { TOGGLE, choosing, copyButton, grid, lines, offerButton, offerOf, picture, scoreSheet, suit, textField, withNote } from "../widgets.js";
import { chart } from "./chart.js";
import { matters } from "./news.js";

/** @import { Parts, Sketch } from "../dom.js" */
/** @import { Offer, Page, TextField, Ui } from "../types.js" */

const WAYS_TO_A_TABLE = new Set(["play", "host", "join"]);
const SHEET_TOOLS = new Set(["undo", "correct", "dealer", "more", "finish", "help"]);
const SUITS = new Set(["clubs", "spades", "hearts", "diamonds"]);

/** @type {(page: Page) => boolean} */
export const isMenu = (page) => ["list", "entry", "text"].includes(page.stage);

/** @type {(ui: Ui) => Sketch} */
export const jacks = ({ frame }) => h("div.jacks", {}, frame.samples[frame.deck].map((face) => picture(face, frame.deck)));

/** @type {(ui: Ui) => Sketch} */
export function menuScreen(ui) {
  const { page, words } = ui;
  const isStart = offerOf(ui, "course") !== undefined;
  const hasWelcome = isStart || !page.heading[0];
  return h(
    "main.page",
    { key: page.heading[0], class: { start: isStart, greeting: hasWelcome, keeping: page.sheet !== null, beside: page.podium !== null } },
    hasWelcome && h("div.welcome", {}, jacks(ui), h("p.name", {}, "skatnet"), h("p", {}, words.tagline)),
    page.sheet && h("div.paper.sheet", {}, scoreSheet(ui, page.sheet)),
    page.podium && h("div.paper", {}, grid(ui, page.podium), page.chart.length > 0 && chart(page.chart)),
    h(
      "div.column",
      {},
      matters(ui),
      page.stage === "text" ? text(ui) : asking(ui, isStart),
      page.notes.map((note) => h("p.faint", {}, note.text)),
    ),
  );
}

/** @type {(ui: Ui) => Parts} */
function text(ui) {
  const { page, words } = ui;
  const back = offerOf(ui, "back");
  const whole = page.lines.map((line) => line.text).join("\n");
  const forMessenger = page.podium && h("div.title", {}, h("h2.label", {}, words.for_messenger), copyButton(ui, whole));
  return [h("div.paper", {}, forMessenger, lines(ui, page.lines)), back && h("div.actions", {}, offerButton(ui, back, true))];
}

/** @type {(ui: Ui, isStart: boolean) => Parts} */
function asking(ui, isStart) {
  const { page } = ui;
  const { entry } = page;
  const offers = page.offers.filter(({ id }) => id !== "back" && id !== entry?.offer);
  const rows = (page.sheet ? answers : isStart ? startMenu : list)(ui, offers);
  const said = lines(ui, page.lines);
  if (page.stage === "list") {
    return [said.length > 0 && h("div.asked", { key: page.lines.at(-1)?.text, tabindex: -1, "data-start": true }, said), rows, entry && textField(ui, entry)];
  }
  const input = { mount: (/** @type {HTMLElement} */ element) => element.focus() };
  return [h("div.paper", { key: page.lines[0]?.text }, said, entry && (entry.is_path ? filePicker(ui, entry) : textField(ui, entry, { input }))), rows];
}

/** @type {(kind: string, rows: Sketch[]) => Sketch | false} */
const group = (kind, rows) => rows.length > 0 && h(`div.${kind}`, {}, rows);

/** @type {(ui: Ui, offers: Offer[]) => Parts} */
function startMenu(ui, offers) {
  /** @type {(offer: Offer) => string} */
  const kindOf = ({ id }) => (id.startsWith("go on ") ? "going-on" : WAYS_TO_A_TABLE.has(id) ? "ways" : "tiles");
  return ["going-on", "ways", "tiles"].map((kind) =>
    group(kind, offers.filter((offer) => kindOf(offer) === kind).map((offer) => row(ui, offer, icon(iconOf(offer.id)), kind === "going-on"))),
  );
}

/** @type {(ui: Ui, offers: Offer[]) => Parts} */
function list(ui, offers) {
  const hasIcons = offers.filter(({ id }) => iconOf(id) || id.startsWith("lesson ")).length > offers.length / 2;
  const rows = offers.map((offer, at) => {
    // Variants of one rule may share their explanation.
    const note = offer.label.startsWith(" ") && offer.note === offers[at - 1]?.note ? "" : offer.note;
    if (!offer.id.startsWith("lesson ")) return row(ui, { ...offer, note }, hasIcons && icon(iconOf(offer.id)));
    const number = h("span.avatar", { "aria-hidden": true }, offer.is_on ? icon("done") : String(at + 1));
    return row(ui, { ...offer, is_on: null }, number, !offer.is_on && offer.note !== "");
  });
  return group("rows", rows);
}

/** For the list with real cards: what is switched first, the answers, and what is not about this deal.
 * @type {(ui: Ui, offers: Offer[]) => Parts} */
function answers(ui, offers) {
  /** @type {(offer: Offer) => string} */
  const kindOf = ({ id, is_on }) => (SHEET_TOOLS.has(id) ? "aids" : is_on === null ? "answers" : "extras");
  /** @type {(offer: Offer) => Parts} */
  const lead = ({ id }) => [
    ui.frame.keys[id] && h("kbd", { "aria-hidden": true }, ui.frame.keys[id]),
    SUITS.has(id) ? suit(ui, id) : SHEET_TOOLS.has(id) && icon(iconOf(id)),
  ];
  return ["extras", "answers", "aids"].map((kind) =>
    group(kind, offers.filter((offer) => kindOf(offer) === kind).map((offer) => row(ui, offer, lead(offer)))),
  );
}

/** @type {(ui: Ui, offer: Offer, lead: Parts, isMain?: boolean) => Sketch} */
function row(ui, offer, lead, isMain = [ui.page.usual, "propose"].includes(offer.id)) {
  const isSwitch = offer.is_on !== null;
  // The second click of a double click would pick from the next page.
  const onclick = (/** @type {MouseEvent} */ event) => (event.detail < 2 || ui.page.sheet || isSwitch) && ui.choose(offer.id);
  return h(
    "button.row",
    { ...choosing(ui, offer), onclick, "data-stop": true, "aria-pressed": offer.is_on ?? undefined, class: { main: isMain && offer.enabled, variant: offer.label.startsWith(" ") } },
    lead,
    withNote(offer.label, offer.note || offer.why_not),
    isSwitch && TOGGLE,
  );
}

/** @type {(ui: Ui, entry: TextField) => Sketch} */
function filePicker(ui, entry) {
  const { frame, words } = ui;
  async function send(/** @type {Event} */ event) {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const files = [...(input.files ?? [])];
    const size = files.reduce((sum, file) => sum + file.size, 0);
    input.value = "";
    if (files.length > frame.limits.files || size > frame.limits.upload) return ui.change({ fault: words.too_large });
    try {
      if (files.length > 0) await ui.choose(entry.offer, "", await Promise.all(files.map(encoded)));
    } catch {
      ui.change({ fault: words.unreadable });
    }
  }
  // The input covers its label, and so takes a dropped file as well.
  return h("label.drop", {}, icon("upload"), words.choose_file, h("input", { type: "file", multiple: true, onchange: send }));
}

/** Its name, and its content in Base64.
 * @type {(file: File) => Promise<string[]>} */
const encoded = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve([file.name, String(reader.result).split(";base64,")[1] ?? ""]));
    reader.addEventListener("error", reject);
    reader.readAsDataURL(file);
  });

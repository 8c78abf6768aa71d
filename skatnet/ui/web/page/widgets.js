// What several screens draw alike: buttons, lines, tables, cards, and a line to type into.
import { drawBack, drawCard, drawSuit } from "./cards/card.js";
import { h } from "./dom.js";
import { icon, iconOf } from "./icons.js";

/** @import { Parts, Properties, Sketch } from "./dom.js" */
/** @import { Face, Faces, Grid, Line, Offer, Pile, TextField, Ui } from "./types.js" */

/** @type {(ui: Ui, id: string) => Offer | undefined} */
export const offerOf = (ui, id) => ui.page.offers.find((each) => each.id === id);

/** @type {(ui: Ui, id: string) => boolean} */
export const allows = (ui, id) => offerOf(ui, id)?.enabled ?? false;

/** @type {(text: string) => Sketch} */
export const label = (text) => h("span.label", {}, text);

/** @type {(text: string) => Sketch} */
export const unseen = (text) => h("span.unseen", {}, text);

/** @type {(text: string, action: () => unknown, properties?: Properties) => Sketch} */
export const button = (text, action, properties = {}) => h("button", { type: "button", onclick: action, ...properties }, label(text));

/** A symbol, and its name beside it where there is room.
 * @type {(name: string, text: string, action: () => unknown, properties?: Properties) => Sketch} */
export const tool = (name, text, action, properties = {}) =>
  h("button.tool", { type: "button", key: name, title: text, "aria-label": text, onclick: action, ...properties }, icon(name), label(text));

/** One that is not possible can still be pressed, and then skatnet says why not.
 * @type {(ui: Ui, offer: Offer, value?: string) => Properties} */
export const choosing = (ui, offer, value) => ({
  type: "button",
  key: offer.id,
  "data-offer": offer.id,
  "aria-disabled": !offer.enabled,
  onclick: () => ui.choose(offer.id, value),
});

/** @type {(ui: Ui, offer: Offer, isMain?: boolean) => Sketch} */
export const offerButton = (ui, offer, isMain = false) =>
  h("button", { ...choosing(ui, offer), "data-stop": true, class: { main: isMain } }, label(offer.label));

/** Those of these offers that are possible now. `main` stands out.
 * @type {(ui: Ui, ids: string[], main?: string) => Sketch[]} */
export const buttons = (ui, ids, main) =>
  ids.flatMap((id) => ui.page.offers.filter((each) => each.id === id && each.enabled)).map((each) => offerButton(ui, each, each.id === main));

/** @type {(ui: Ui, id: string, text?: string) => Sketch | undefined} */
export function offerTool(ui, id, text) {
  const offer = offerOf(ui, id);
  return offer && tool(iconOf(id) || id, text ?? offer.label, () => {}, choosing(ui, offer));
}

/** @type {(text: string, note: string) => Sketch} */
export const withNote = (text, note) => h("span.words", {}, label(text.trim()), note && note !== "-" && h("span.note", {}, note));

/** The picture of a switch, whose state is that of the button around it. */
export const TOGGLE = h("span.toggle", { "aria-hidden": true });

/** @type {(name: string, isDeclarer?: boolean) => Sketch} */
export const avatar = (name, isDeclarer = false) => h("span.avatar", { "aria-hidden": true }, isDeclarer ? icon("declarer") : [...name][0]);

/** @type {(ui: Ui, text: string) => Sketch} */
export function copyButton(ui, text) {
  const isDone = ui.focus.copied === text;
  const copy = () => navigator.clipboard.writeText(text).then(() => ui.change({ copied: text }));
  return h("button.copy", { type: "button", onclick: copy, "aria-live": "polite" }, icon(isDone ? "done" : "copy"), label(isDone ? ui.words.copied : ui.words.copy));
}

/** Black on white in any theme, with the margin that a camera needs.
 * @type {(ui: Ui, rows: string[]) => Sketch | false} */
export function qrCode(ui, rows) {
  const runs = rows.flatMap((modules, y) => [...modules.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1h-${run[0].length}z`));
  const properties = { viewBox: `-4 -4 ${rows.length + 8} ${rows.length + 8}`, role: "img", "aria-label": offerOf(ui, "qr")?.label };
  return rows.length > 0 && h("svg.qr", properties, h("path", { d: runs.join("") }));
}

/** @type {(line: Line) => Sketch | false} */
export const said = (line) => line.text !== "" && h(`p.${line.tone}`, {}, line.text);

/** Lines as paragraphs, with a table for each run of those that have cells.
 * @type {(ui: Ui, given: Line[]) => Sketch[]} */
export function lines(ui, given) {
  return given.flatMap((line, index) => {
    if (line.cells.length > 0) {
      if (given[index - 1]?.cells.length) return [];
      const end = given.findIndex((each, at) => at > index && each.cells.length === 0);
      const [heading, ...rows] = given.slice(index, end < 0 ? undefined : end).map((each) => each.cells);
      const asLines = rows.map((row) => row.map((text) => ({ ...line, text })));
      return [grid(ui, { title: "", heading, rows: asLines, footer: [], notes: [], suits: [] })];
    }
    if (line.tone === "to_copy") return [h("div.to-copy", {}, h("code", {}, line.text.trim()), copyButton(ui, line.text.trim()))];
    return [h(`p.line.${line.tone}`, {}, line.text)];
  });
}

const FIGURE = /^[-+−·]?[\d\s.,:%/€]*$/;

/** @type {(ui: Ui, shown: Grid, properties?: Properties) => Sketch} */
export function grid(ui, shown, properties = {}) {
  const body = shown.rows.length > 0 ? shown.rows : shown.footer;
  const isFigure = (shown.rows[0] ?? shown.heading).map((_cell, at) => body.every((cells) => FIGURE.test(cells[at]?.text ?? "")));
  /** @type {(cells: Line[], face?: Face | null) => Sketch} */
  const row = (cells, face) =>
    h("tr", {}, cells.map((cell, at) => h(`td.${cell.tone}`, { class: { figure: isFigure[at] } }, at === 0 && face && suit(ui, face.suit), cell.text)));
  const heading = shown.heading.map((text, at) => h(text ? "th" : "td", { class: { figure: isFigure[at] } }, text));
  return h(
    "div.grid.scrolls",
    { tabindex: 0, role: "group", "aria-label": shown.title || undefined, ...properties },
    h(
      "table",
      {},
      shown.title && h("caption", {}, shown.title),
      heading.length > 0 && h("thead", {}, h("tr", {}, heading)),
      h("tbody", {}, shown.rows.map((cells, at) => row(cells, shown.suits[at]))),
      h("tfoot", {}, shown.footer.map((cells) => row(cells))),
    ),
    shown.notes.map((text) => h("p.faint.small", {}, text)),
  );
}

/** A score sheet, of which a narrow window leaves out some detail, in columns with no heading.
 * @type {(ui: Ui, shown: Grid) => Sketch} */
export const scoreSheet = (ui, shown) =>
  grid(ui, shown, { ...staysAtEnd(shown.rows.length), class: { scores: true, detailed: shown.heading[2] === "" } });

/** Properties that keep a list at its end whenever `newest` changes.
 * @type {(newest: unknown) => Properties} */
export const staysAtEnd = (newest) => ({
  drawn(/** @type {HTMLElement} */ element) {
    if (element.dataset.newest !== String(newest)) element.scrollTop = element.scrollHeight;
    element.dataset.newest = String(newest);
  },
});

/** @type {(ui: Ui, name: string) => Sketch} */
export const suit = (ui, name) => h("span.suit", { key: name + ui.frame.deck, art: () => drawSuit(name, ui.frame.deck) });

/** Only the picture; whoever uses it gives it a name.
 * @type {(face: Face | null, deck: string) => Sketch} */
export const picture = (face, deck) =>
  h("span.card", { key: face && face.code + face.rank + deck, art: () => (face ? drawCard(face, deck) : drawBack()) });

/** @type {(ui: Ui, faces: Faces) => Sketch} */
export const row = (ui, faces) =>
  h(
    "div.cards",
    { vars: { count: faces.length }, role: "img", "aria-label": faces.map((face) => face?.name ?? ui.words.face_down).join(", ") || "-" },
    faces.map((face) => picture(face, ui.frame.deck)),
  );

/** @type {(ui: Ui, shown: Pile | null) => Sketch | null} */
export const pile = (ui, shown) => shown && h("div.pile", {}, label(shown.label), row(ui, shown.cards));

/**
 * A line to type into. Its text goes only once skatnet has taken it.
 * @type {(ui: Ui, entry: Partial<TextField> & {offer: string}, options?: {submit?: Parts, input?: Properties}) => Sketch}
 */
export function textField(ui, entry, { submit, input } = {}) {
  const offer = offerOf(ui, entry.offer);
  async function send(/** @type {SubmitEvent} */ event) {
    event.preventDefault();
    const field = /** @type {HTMLInputElement} */ (/** @type {HTMLFormElement} */ (event.target).elements[0]);
    const isNeeded = ui.page.stage !== "entry";
    if ((field.value.trim() || !isNeeded) && (await ui.choose(entry.offer, field.value))) field.value = field.defaultValue;
  }
  const field = h("input", {
    value: entry.text,
    placeholder: entry.default,
    maxlength: ui.frame.limits.value,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    "aria-label": entry.label || ui.page.lines.at(0)?.text,
    ...input,
  });
  return h(
    "form.entry",
    { key: `${entry.offer} ${entry.text} ${entry.label}`, onsubmit: send },
    h("label", {}, entry.label && h("span", {}, entry.label), field),
    submit ?? h("button.main", { "data-offer": entry.offer }, label(offer?.label ?? "")),
  );
}

// Lists, entries and texts: the start menu, the circle, the season, and the list for real cards.
import { h } from "../dom.js";
import { choosing, copyButton, grid, icon, label, lines, offerButton, offerOf, picture, staysAtEnd, textField } from "../widgets.js";
import { chart } from "./chart.js";
import { matters } from "./news.js";

/** @import { Parts, Sketch } from "../dom.js" */
/** @import { Offer, Page, TextField, Ui } from "../types.js" */

const WITH_ICONS = new Set(["play", "host", "join", "records", "season", "settings", "course", "circle", "quit"]);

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
    { key: page.heading[0], class: { start: isStart, keeping: page.sheet !== null } },
    hasWelcome && h("div.welcome", {}, jacks(ui), h("p.name", {}, "skatnet"), h("p", {}, words.tagline)),
    page.sheet && h("div.paper.sheet", {}, grid(ui, page.sheet, staysAtEnd(page.sheet.rows.length))),
    h(
      "div.column",
      {},
      matters(ui),
      page.podium && h("div.paper", {}, grid(ui, page.podium)),
      page.chart.length > 0 && h("div.paper", {}, chart(page.chart)),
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
  const rows = offers.length > 0 && h("div.rows", {}, offers.map((offer) => row(ui, offer, isStart)));
  const said = lines(ui, page.lines);
  if (page.stage === "list") {
    return [said.length > 0 && h("div.asked", { key: page.lines.at(-1)?.text, tabindex: -1, "data-start": true }, said), rows, entry && h("div.paper", {}, textField(ui, entry))];
  }
  const input = { mount: (/** @type {HTMLElement} */ element) => element.focus() };
  return [h("div.paper", { key: page.lines[0]?.text }, said, entry && (entry.is_path ? filePicker(ui, entry) : textField(ui, entry, { input }))), rows];
}

/** @type {(ui: Ui, offer: Offer, hasIcon: boolean) => Sketch} */
function row(ui, offer, hasIcon) {
  const key = ui.page.sheet && !ui.page.question && ui.frame.keys[offer.id];
  const note = offer.note || offer.why_not;
  const goesOn = hasIcon && !WITH_ICONS.has(offer.id);
  // The second click of a double click would pick from the next page.
  const onclick = (/** @type {MouseEvent} */ event) => (event.detail < 2 || ui.page.sheet) && ui.choose(offer.id);
  return h(
    "button.row",
    { ...choosing(ui, offer), onclick, "data-stop": true, class: { main: goesOn || offer.id === ui.page.usual } },
    hasIcon && icon(goesOn ? "go" : offer.id),
    key && h("kbd", { "aria-hidden": true }, key),
    h("span.words", {}, label(offer.label), note && h("span.note", {}, note)),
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
  return h("label.drop", {}, icon("download"), words.choose_file, h("input", { type: "file", multiple: true, onchange: send }));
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

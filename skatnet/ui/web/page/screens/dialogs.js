// What lies over a screen and takes all input: a question, a panel, and the tab's own menus.
import { h } from "../dom.js";
import { icon, iconOf } from "../icons.js";
import { TOGGLE, button, choosing, label, offerButton, picture, qrCode, scoreSheet, textField, tool, withNote } from "../widgets.js";
import { isMenu } from "./menu.js";
import { lastChat, totalsAndFeed } from "./news.js";

/** @import { Parts, Sketch } from "../dom.js" */
/** @import { Offer, Panel, Ui } from "../types.js" */

// They have a place of their own, or only put a picture into words. All others are under "more".
const PLACED = new Set(
  `move undo bury play_on go_on hint take_back last_trick close chat start other_start ready bot set remove admit join look
  unname language suits cards messages score trick game worth sheet kontra re claim lobby final replay room questions`.split(/\s+/),
);
/** @type {Record<string, string>} */
const GROUP_OF = { concede: "in_this_deal", show: "in_this_deal", coach: "in_this_deal", why_not: "in_this_deal", again: "in_this_deal", sort: "display", count: "display" };
const FIRST = new Set(["help", "wish", "exit"]);
const LANGUAGES = { de: "Deutsch", en: "English" };

/** @type {(ui: Ui) => Sketch | null} */
export function dialog(ui) {
  const { page, words, focus } = ui;
  const { question, panel, entry } = page;
  const close = () => ui.change({ dialog: "", readChat: focus.dialog === "messages" ? lastChat(ui) : focus.readChat });
  if (question?.otherwise) {
    const answers = question.answers.map((answer) => offerButton(ui, answer));
    return modal(ui, question.text, () => ui.choose(question.otherwise), h("div.actions", { class: { many: answers.length > 3 } }, answers), "asking");
  }
  if (panel) return modal(ui, panel.title, () => ui.choose("close"), panelContent(ui, panel));
  if (entry && !isMenu(page) && page.stage !== "finding") {
    return modal(ui, entry.label, () => ui.choose("unname"), textField(ui, { offer: entry.offer }, { input: { autofocus: true, "aria-label": entry.label } }));
  }
  if (focus.dialog === "more") return modal(ui, words.more, close, more(ui));
  if (focus.dialog === "options") return modal(ui, words.options, close, options(ui));
  return focus.dialog === "messages" ? modal(ui, words.messages, close, totalsAndFeed(ui), "messages") : null;
}

/** @type {(ui: Ui, title: string, cancel: () => unknown, content: Parts, kind?: string) => Sketch} */
function modal(ui, title, cancel, content, kind = "showing") {
  const properties = {
    key: title,
    "aria-labelledby": "dialog-title",
    // Not `mount`, since a browser closes a dialog by itself at the second Esc.
    drawn: (/** @type {HTMLDialogElement} */ element) => element.open || element.showModal(),
    oncancel: (/** @type {Event} */ event) => (event.preventDefault(), cancel()),
    onclick: (/** @type {MouseEvent} */ event) => event.target === event.currentTarget && event.detail < 2 && cancel(),
  };
  // The focus begins on the title, so that a stray Enter answers nothing.
  const heading = h("h2.label", { id: "dialog-title", tabindex: -1 }, title);
  const closing = kind !== "asking" && tool("close", ui.words.close, cancel, { "data-offer": "close" });
  return h(`dialog.${kind}`, properties, h("div.paper", {}, h("div.title", {}, heading, closing), content));
}

/** @type {(ui: Ui, panel: Panel) => Parts} */
function panelContent(ui, panel) {
  if (panel.grid) return scoreSheet(ui, { ...panel.grid, title: "" });
  if (panel.trick) {
    const cards = panel.trick.cards.map(({ face, player, wins }) =>
      h("li", { class: { wins } }, h("div", { role: "img", "aria-label": face.name }, picture(face, ui.frame.deck)), h("b", {}, player), wins && h("span.small", {}, ui.words.wins)),
    );
    return h("ol.last-trick", {}, cards);
  }
  const texts = panel.id === "help" && ui.page.hand.length > 0 ? [...panel.lines, "", ui.words.how_to_play] : panel.lines;
  return h("div.scrolls", { tabindex: 0, role: "group", "aria-label": panel.title }, texts.map((text) => h("p.line", {}, text)), qrCode(ui, panel.qr));
}

/** @type {(ui: Ui) => Sketch} */
function more(ui) {
  const offers = ui.page.offers.filter(({ id, enabled }) => enabled && !PLACED.has(id) && !id.includes(":"));
  offers.sort((a, b) => Number(FIRST.has(b.id)) - Number(FIRST.has(a.id)));
  /** @type {(offer: Offer) => Sketch} */
  function row(offer) {
    const onclick = () => (ui.change({ dialog: "" }), ui.choose(offer.id));
    return h("button.row", { ...choosing(ui, offer), onclick }, icon(iconOf(offer.id)), withNote(offer.label, offer.note));
  }
  const open = () => ui.change({ dialog: "options" });
  const looks = h("button.row", { type: "button", "data-opens": "options", onclick: open }, icon("settings"), withNote(ui.words.options, ""));
  const groups = ["in_this_deal", "at_this_table", "display"].map((name) => {
    const rows = [...(name === "display" ? [looks] : []), ...offers.filter(({ id }) => (GROUP_OF[id] ?? "at_this_table") === name).map(row)];
    return rows.length > 0 && h("section", {}, h("h3", {}, ui.words[name]), rows);
  });
  return h("div.scrolls", {}, h("div.groups", {}, groups));
}

/** @type {(ui: Ui) => Sketch} */
function options(ui) {
  const { frame, words } = ui;
  /** @type {(wish: string, isOn: boolean) => object} */
  const preferring = (wish, isOn) => ({ type: "button", "data-prefer": wish, "aria-pressed": isOn, onclick: () => ui.choose("prefer", wish) });
  const decks = Object.entries(frame.samples).map(([deck, faces]) =>
    h("button.deck", preferring(deck, deck === frame.deck), h("span.cards", { vars: { count: 4 } }, faces.map((face) => picture(face, deck))), label(words[deck])),
  );
  const languages = Object.entries(LANGUAGES).map(([code, name]) => button(name, () => {}, { ...preferring(code, code === frame.language), lang: code }));
  return h(
    "div.options.scrolls",
    {},
    h("div.decks", {}, decks),
    h("div.switches", {}, languages),
    h("button.row", preferring("sound", frame.has_sound), withNote(words.sound, ""), TOGGLE),
  );
}

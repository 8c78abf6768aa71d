// What is still open, what has happened, the totals and the chat.
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { allows, button, grid, label, offerButton, offerOf, said, staysAtEnd, textField } from "../widgets.js";

/** @import { Parts, Sketch } from "../dom.js" */
/** @import { Line, Question, Ui } from "../types.js" */

/** @type {(ui: Ui) => string} */
export const lastChat = (ui) => ui.page.feed.findLast((line) => line.tone === "chat")?.text ?? "";

/** A question that nobody has to answer at once stands here too, and leaves the cards free.
 * @type {(ui: Ui) => Sketch} */
export function matters(ui) {
  const { page, focus } = ui;
  const bid = offerOf(ui, focus.bid);
  const open = page.matters.filter((line) => !(bid && line.about === "bid" && !line.offer));
  const hasAny = open.length > 0 || page.question !== null;
  return h(
    "div.matters.scrolls",
    { tabindex: hasAny && 0 },
    page.question && !page.question.otherwise && question(ui, page.question),
    focus.fault && h("div.matter.refusal", { role: "alert" }, focus.fault),
    // A refusal comes first, since there may be room for one only.
    open.toSorted((a, b) => Number(b.tone === "refusal") - Number(a.tone === "refusal")).map((line) => h(`div.matter.${line.tone}`, {}, h("p", {}, line.text), answers(ui, line))),
    bid?.note && h("div.matter.notice", {}, bid.note),
  );
}

/** @type {(ui: Ui, asked: Question) => Sketch} */
const question = (ui, asked) =>
  h("div.matter.question", { key: asked.text, role: "alert" }, h("p", {}, asked.text), h("div.actions", {}, asked.answers.map((answer) => offerButton(ui, answer))));

/** @type {(ui: Ui, line: Line) => Parts} */
function answers(ui, line) {
  const { words } = ui;
  const offer = offerOf(ui, line.offer);
  if (line.offer === "download") return h("a.button", { href: "document", download: "" }, icon("download"), label(words.download));
  if (!offer?.enabled || offer.id === "remove") return null;
  return h(
    "div.actions",
    { key: line.about },
    button(offer.id === "wish" ? words.answer : offer.label, () => ui.choose(offer.id, line.about), { "data-offer": offer.id, class: { main: offer.id === "admit" } }),
    offer.id === "admit" && button(offerOf(ui, "send_away")?.label ?? "", () => ui.choose("remove", line.about), { "data-offer": "remove" }),
  );
}

/** For a window with no room for the feed: its newest line, for a while in place of the heading.
 * @type {(ui: Ui) => Parts} */
export function newest(ui) {
  const line = ui.page.feed.at(-1);
  return line && line.tone !== "faint" && h(`p.newest.${line.tone}`, { key: line.text, "aria-hidden": true }, h("span", {}, line.text));
}

/** @type {(ui: Ui) => Sketch} */
export const side = (ui) => h("aside.side", { "aria-label": ui.words.messages }, !ui.page.board.totals && h("h2", {}, ui.words.messages), totalsAndFeed(ui));

/** @type {(ui: Ui) => Sketch[]} */
export function totalsAndFeed(ui) {
  const { page, words } = ui;
  const { totals } = page.board;
  const submit = h("button.tool", { "aria-label": words.send, title: words.send }, icon("send"));
  const input = { maxlength: ui.frame.limits.chat, "aria-label": words.say, autocapitalize: "sentences", spellcheck: "true" };
  return [
    ...(totals ? [grid(ui, { ...totals, title: words.totals, footer: totals.footer.slice(-5) })] : []),
    h("div.feed.scrolls", { tabindex: 0, role: "group", "aria-label": words.messages, ...staysAtEnd(page.feed.length + (page.feed.at(-1)?.text ?? "")) }, h("div", {}, page.feed.map(said))),
    ...(allows(ui, "chat") ? [textField(ui, { offer: "chat", default: words.say }, { submit, input })] : []),
  ];
}

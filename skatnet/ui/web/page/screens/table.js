// The felt: the seats, the trick, and what else lies in the middle. A replay uses it too.
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { allows, avatar, buttons, grid, offerTool, picture, pile, row, said, suit, unseen } from "../widgets.js";
import { fortunes } from "./chart.js";
import { asking, chosenGame, games, showsGames } from "./deciding.js";
import { hand } from "./hand.js";
import { matters } from "./news.js";

/** @import { Parts, Sketch } from "../dom.js" */
/** @import { Played, Seat, Ui } from "../types.js" */

/** @type {(ui: Ui) => Sketch} */
export function tableScreen(ui) {
  const { page } = ui;
  const [near] = page.seats;
  const sorted = chosenGame(ui)?.hand.flatMap((face) => (face ? [{ face, offer: "" }] : []));
  const isHinted = page.hand.some((held) => held?.is_suggested);
  const own = near?.is_own ? h("section.own", { "aria-label": near.name }, plate(ui, near)) : h("p.own", {}, page.board.own_line.text);
  return h(
    "main.felt",
    { class: { "own-turn": page.turn !== 0, playing: page.trick !== null, paused: page.question?.id === "break" } },
    page.seats.slice(1).map((each, at) => seat(ui, each, at + 1)),
    facts(ui),
    h("div.middle", {}, middle(ui)),
    matters(ui),
    asking(ui),
    h("div.near", { "data-sits": 0 }, near && !near.is_own ? seat(ui, near, 0) : hand(ui, sorted ?? page.hand.filter((each) => each !== null))),
    own,
    h("div.tools", {}, page.board.last_trick && offerTool(ui, "last_trick"), allows(ui, "take_back") && offerTool(ui, "take_back", ui.words.take_back), allows(ui, "hint") && offerTool(ui, "hint"), isHinted && allows(ui, "why_not") && offerTool(ui, "why_not")),
  );
}

/** @type {(ui: Ui) => Sketch} */
export function replayScreen(ui) {
  const { page, words } = ui;
  const steps = { previous: words.previous_deal, backward: undefined, forward: undefined, end: undefined, next: words.next_deal };
  return h(
    "main.felt.replay",
    {},
    page.seats.map((each, at) => seat(ui, each, at)),
    h("div.facts", {}, pile(ui, page.board.skat), page.board.fortunes && fortunes(ui, page.board.fortunes)),
    h("div.middle", {}, trick(ui, page.trick?.cards ?? [])),
    h("div.ask", {}, h("div.scrolls", { role: "status", tabindex: 0 }, page.lines.map(said))),
    h(
      "div.tools",
      {},
      h("div.steps", {}, Object.entries(steps).map(([id, text]) => offerTool(ui, id, text))),
      buttons(ui, ["turning", "why_not", "coach", allows(ui, "from_here") ? "from_here" : "again"]),
    ),
  );
}

/** @type {(ui: Ui, shown: Seat, place: number) => Sketch} */
function seat(ui, shown, place) {
  const backs = Array.from({ length: shown.held }, (_, at) => h("span", { vars: { place: at - (shown.held - 1) / 2 } }, picture(null, "")));
  return h(
    "section.seat",
    { key: place, "data-sits": place, "aria-label": shown.name },
    plate(ui, shown),
    shown.open_cards ? row(ui, shown.open_cards) : h("div.backs", { "aria-hidden": true }, backs),
    isSaid(ui, shown) && h("p.says", { key: shown.standing }, shown.standing),
  );
}

/** Before play, a standing is the last word of the bidding.
 * @type {(ui: Ui, shown: Seat) => boolean} */
const isSaid = ({ page }, shown) => page.trick === null && !shown.is_own && shown.standing !== "";

/** @type {(ui: Ui, shown: Seat) => Sketch} */
function plate(ui, shown) {
  const total = ui.page.board.totals?.rows.find(([name]) => name.text === shown.name)?.at(-1);
  return h(
    "div.plate",
    { class: { due: shown.is_due, declarer: shown.is_declarer, away: shown.is_away } },
    avatar(shown.name, shown.is_declarer),
    h(
      "p.who",
      {},
      h("b", {}, shown.name),
      shown.is_due && unseen(ui.words.is_due),
      total && total.text !== "0" && h("span.total", { title: ui.words.totals }, total.text),
      h(`span.clock.${shown.clock.tone}`, {}, shown.clock.text),
    ),
    h("p.role", {}, h("span", {}, shown.is_declarer && icon("declarer"), shown.role), h("span.standing", {}, isSaid(ui, shown) ? "" : shown.standing)),
  );
}

/** @type {(ui: Ui) => Sketch} */
function facts(ui) {
  const { board, badge } = ui.page;
  const open = () => ui.choose(badge.offer);
  return h(
    "div.facts",
    {},
    board.trumps && h("p.trumps", {}, h("b", {}, board.trump_suit && suit(ui, board.trump_suit), board.game), " ", h("span", {}, board.trumps)),
    board.count && h("p.count", {}, board.count),
    badge.text && (badge.offer ? h("button.proven", { type: "button", onclick: open }, badge.text) : h("p.doubled", {}, badge.text)),
  );
}

/** @type {(ui: Ui) => Parts} */
function middle(ui) {
  const { page, focus } = ui;
  const { board } = page;
  if (page.trick) {
    const { cards, caption } = page.trick;
    if (!focus.sent) return [trick(ui, cards), caption && h("p.caption", {}, caption), h("div.aside", {}, pile(ui, board.buried))];
    const sent = { face: focus.sent.face, seat: 0, player: page.seats[0].name, wins: false };
    return trick(ui, [...(caption ? [] : cards), sent]);
  }
  if (showsGames(ui)) return games(ui);
  if (!board.worth) return h("div.centre", { class: { shuffling: page.stage === "dealing" } }, pile(ui, board.picked_up ?? board.skat));
  return h("div.centre", {}, h("div.paper.worth", {}, grid(ui, board.worth)), pile(ui, board.picked_up));
}

/** @type {(ui: Ui, cards: Played[]) => Sketch} */
const trick = (ui, cards) =>
  h(
    "div.trick",
    { role: "group", "aria-label": ui.words.trick },
    cards.map(({ face, seat: place, player, wins }) =>
      h(
        "div.played",
        { key: face.code, role: "img", "aria-label": `${player}: ${face.name}`, "data-card": face.code, "data-seat": place, class: { wins } },
        picture(face, ui.frame.deck),
      ),
    ),
  );

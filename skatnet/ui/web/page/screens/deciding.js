// The question above the hand and its buttons: bidding, the skat, the game, Kontra and claims.
import { h } from "../dom.js";
import { allows, button, buttons, offerButton, suit } from "../widgets.js";
import { play } from "./hand.js";

/** @import { Parts, Sketch } from "../dom.js" */
/** @import { GameChoice, Ui } from "../types.js" */

/** Where the skat can be picked up instead, the games wait until they are asked for.
 * @type {(ui: Ui) => boolean} */
export const showsGames = (ui) =>
  ui.page.board.games.length > 0 && (ui.focus.showsGames || !(allows(ui, "move:s") || allows(ui, "move:p")));

/** @type {(ui: Ui) => GameChoice | undefined} */
export const chosenGame = (ui) => (showsGames(ui) ? ui.page.board.games[ui.focus.game]?.[ui.focus.announcement] : undefined);

/** @type {(ui: Ui) => Sketch} */
export function asking(ui) {
  const { page, focus } = ui;
  const text = focus.showsGames ? page.board.declaring : page.prompt.text;
  const chosen = chosenGame(ui);
  return h(
    "div.ask",
    {},
    h("p.prompt.label", { tabindex: -1, "data-start": true }, chosen ? `${chosen.offer.label}: ${chosen.offer.note}` : text),
    // Its key makes it new for each decision, and new buttons take no click for a moment.
    h("div.actions", { key: `${page.turn} ${focus.showsGames}` }, showsGames(ui) ? declaring(ui) : moves(ui)),
  );
}

/** @type {(ui: Ui) => Parts} */
function moves(ui) {
  const { page, focus, words } = ui;
  const chosen = page.hand.find((held) => held?.offer === focus.chosen && held.offer);
  const givingUp = allows(ui, "play_on") ? ["concede", "play_on"] : [];
  const hold = page.offers.find(({ id }) => id === "move:y");
  return [
    bidding(ui),
    hold && offerButton(ui, hold, true),
    buttons(ui, ["move:s", "bury", "undo", "re", "kontra", "move:p", "claim", ...givingUp], allows(ui, "bury") ? "bury" : "move:s"),
    page.board.games.length > 0 && button(words.hand_game, () => ui.change({ showsGames: true }), { "data-stop": true, "data-opens": "games" }),
    chosen && page.turn !== 0 && button(`${words.play}: ${chosen.face.name}`, () => play(ui, chosen), { class: { main: true }, "data-plays": true }),
  ];
}

/** @type {(ui: Ui) => Parts} */
function bidding(ui) {
  const bids = ui.page.offers.filter(({ id, enabled }) => enabled && /^move:\d+$/.test(id));
  if (bids.length === 0) return null;
  const bid = bids.find(({ id }) => id === ui.focus.bid) ?? bids[0];
  const options = bids.map(({ id }) => [id, id.slice("move:".length)]);
  return [offerButton(ui, bid, true), bids.length > 1 && select(ui.words.other_bid, options, bid.id, (id) => ui.change({ bid: id }))];
}

/** @type {(ui: Ui) => Parts} */
function declaring(ui) {
  const { focus, words } = ui;
  const chosen = chosenGame(ui);
  const declare = () => chosen && ui.choose(chosen.offer.id);
  return [
    button(words.declare, declare, { "aria-disabled": !chosen, "data-stop": true, "data-declares": true, class: { main: true } }),
    focus.showsGames ? button(words.undo, () => ui.change({ showsGames: false, game: -1 }), { "data-stop": true }) : buttons(ui, ["undo"]),
  ];
}

/** No game is chosen at first, so that a stray click declares none.
 * @type {(ui: Ui) => Sketch} */
export function games(ui) {
  const { page, focus, words } = ui;
  const tiles = page.board.games.map((announcements, at) => {
    const [{ offer, suit: trumps }] = announcements;
    const { worth } = announcements[at === focus.game ? focus.announcement : 0];
    const onclick = () => ui.change({ game: at, announcement: 0 });
    return h(
      "button.game",
      { type: "button", "data-stop": true, "data-game": offer.id, "aria-pressed": at === focus.game, onclick },
      h("span", {}, trumps && suit(ui, trumps), offer.label),
      h(`span.value.${worth.tone}`, {}, worth.text),
    );
  });
  const rows = [true, false].map((hasSuit) => h("div", {}, tiles.filter((_tile, at) => Boolean(page.board.games[at][0].suit) === hasSuit)));
  return h("div.centre", {}, h("div.games.scrolls", { role: "group", "aria-label": words.your_game }, rows, announcing(ui)));
}

/** A switch for each announcement. It leads to the game on offer that changes least besides.
 * @type {(ui: Ui) => Sketch} */
function announcing(ui) {
  const choices = ui.page.board.games[ui.focus.game] ?? [];
  const now = chosenGame(ui)?.announced ?? [];
  const all = [...new Set(choices.flatMap((each) => each.announced))];
  /** @type {(choice: GameChoice) => number} */
  const distance = (choice) => all.filter((name) => choice.announced.includes(name) !== now.includes(name)).length;
  const switches = all.map((name) => {
    const [nearest] = choices.filter((each) => each.announced.includes(name) !== now.includes(name)).toSorted((a, b) => distance(a) - distance(b));
    const properties = { key: name, "data-stop": true, "data-announces": name, "aria-pressed": now.includes(name) };
    return button(name, () => ui.change({ announcement: choices.indexOf(nearest) }), properties);
  });
  return h("div.announcing", { role: "group", "aria-label": ui.words.announce }, switches);
}

/** @type {(name: string, options: string[][], value: string, pick: (value: string) => void) => Sketch} */
const select = (name, options, value, pick) =>
  h(
    "select",
    {
      "aria-label": name,
      title: name,
      onchange: (/** @type {Event} */ event) => pick(/** @type {HTMLSelectElement} */ (event.target).value),
      drawn: (/** @type {HTMLSelectElement} */ element) => element.value === value || (element.value = value),
    },
    options.map(([id, text]) => h("option", { key: id, value: id }, text)),
  );

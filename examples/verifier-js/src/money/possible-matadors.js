// 15: how many matadors the declarer of an abandoned game can have had.
import { present } from "../fault.js";
import { range } from "../lists.js";
import { DECK, follows, trumps } from "../skat/cards.js";
import { others } from "../skat/positions.js";
import { playedBy } from "../skat/scoring.js";

/** @import { Game } from "../skat/rules.js" */

/**
 * @typedef {object} Known The cards that are known besides those played.
 * @property {number[][]} opened By position: what a stayer's true seed or a `Disclose` has opened.
 * @property {number[]} laidOpen What the declarer has shown with a move.
 * @property {boolean} [uncalled] The leave was never called, so nobody owes a seed.
 */

/** @type {(game: Game, defender: number, opened: number[], card: number) => boolean} */
function canHaveHeld(game, defender, opened, card) {
  if (opened.length > 0) return opened.includes(card);
  const { plays, contract } = game;
  const followsLeadOf = (/** @type {number} */ play, /** @type {number} */ any) =>
    follows(present(contract).game, plays[play - (play % 3)].card, any);
  const isVoid = plays.some((play, at) => play.position === defender && !followsLeadOf(at, play.card) && followsLeadOf(at, card));
  return !isVoid || playedBy(game, defender).includes(card);
}

/**
 * Rising, "with" or "without".
 * @type {(game: Game, known: Known) => number[]}
 */
export function possibleMatadors(game, { opened, laidOpen }) {
  const declarer = present(game.declarer);
  const defenders = others(declarer);
  const excluded = DECK.filter((card) => !defenders.some((defender) => canHaveHeld(game, defender, opened[defender], card)));
  const held = [...playedBy(game, declarer), ...laidOpen, ...opened[declarer], ...excluded];
  const lacked = defenders.flatMap((defender) => [...playedBy(game, defender), ...opened[defender]]);
  /** @type {(alsoHeld: number[], alsoLacked: number[]) => boolean} */
  const fits = (alsoHeld, alsoLacked) => {
    const [own, foreign] = [new Set([...held, ...alsoHeld]), new Set([...lacked, ...alsoLacked])];
    return own.size <= 12 && foreign.size <= 20 && ![...own].some((card) => foreign.has(card));
  };
  const order = trumps(present(game.contract).game);
  return range(order.length, 1).filter((count) => {
    const [run, next] = [order.slice(0, count), order.slice(count, count + 1)];
    return fits(run, next) || fits(next, run);
  });
}

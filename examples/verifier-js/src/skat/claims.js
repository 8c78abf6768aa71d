// 13: whether the declarer's open hand proves a claim.
import { present } from "../fault.js";
import { DECK, follows, highestCard, trumps } from "./cards.js";
import { spitzeCard } from "./spitze.js";

/** @import { Game } from "./rules.js" */

/**
 * @typedef {(game: string, card: number, cards: number[]) => number[]} Selection Some of `cards`, of the suit of `card`.
 * @typedef {(game: Game, hand: number[], outstanding: number[]) => boolean} ClaimRule
 */

/** @type {Selection} */
const suitOf = (game, card, cards) => cards.filter((other) => follows(game, card, other));

/** @type {Selection} */
const above = (game, card, cards) => suitOf(game, card, cards).filter((other) => highestCard(game, [card, other]) !== card);

/** @type {Selection} */
const below = (game, card, cards) => suitOf(game, card, cards).filter((other) => highestCard(game, [other, card]) !== other);

/** @type {ClaimRule} */
function takesTheRest({ contract, turn, declarer, trick }, hand, outstanding) {
  const { game, spitze } = present(contract);
  const trumpsIn = (/** @type {number[]} */ cards) => cards.filter((card) => trumps(game).includes(card)).length;
  const drawsTrumps = trumpsIn(hand) >= trumpsIn(outstanding) || trumpsIn(hand) === hand.length;
  const keepsSpitze = !spitze || !hand.includes(spitzeCard(present(contract))) || trumpsIn(hand) > trumpsIn(outstanding);
  const isAmongHighest = (/** @type {number} */ card) =>
    above(game, card, hand).length < suitOf(game, card, outstanding).length;
  const isMaster = (/** @type {number} */ card) => above(game, card, outstanding).length === 0;
  return turn === declarer && trick.length === 0 && drawsTrumps && keepsSpitze && hand.filter(isAmongHighest).every(isMaster);
}

/** @type {ClaimRule} */
function takesNoTrick({ turn, declarer, trick, plays }, hand, outstanding) {
  const isSafe = (/** @type {number[]} */ cards) =>
    cards.every((card) => below("N", card, outstanding).length <= below("N", card, cards).length);
  if (trick.length === 0) return turn !== declarer && isSafe(hand);
  const played = plays.slice(-trick.length).find(({ position }) => position === declarer);
  if (played) return highestCard("N", trick) !== played.card && isSafe(hand);
  const following = suitOf("N", trick[0], hand);
  const escapes = (/** @type {number} */ card) =>
    highestCard("N", [...trick, card]) !== card && isSafe(hand.filter((other) => other !== card));
  return (following.length > 0 ? following : hand).some(escapes);
}

/** @type {(game: Game, hand: number[]) => boolean} */
export function claimHolds(game, hand) {
  const outstanding = DECK.filter((card) => !hand.includes(card) && !game.plays.some((play) => play.card === card));
  return hand.length > 0 && (game.contract?.game === "N" ? takesNoTrick : takesTheRest)(game, hand, outstanding);
}

// 13: whether the declarer's open hand proves a claim.
import { DECK, follows, highestCard, trumps } from "./cards.js";

const suitOf = (game, card, cards) => cards.filter((other) => follows(game, card, other));

/** Those of `cards` that have the suit of `card`, and lie above or below it. */
const above = (game, card, cards) => suitOf(game, card, cards).filter((other) => highestCard(game, [card, other]) !== card);
const below = (game, card, cards) => suitOf(game, card, cards).filter((other) => highestCard(game, [other, card]) !== other);

function takesTheRest({ contract: { game }, turn, declarer, trick }, hand, outstanding) {
  const trumpsIn = (cards) => cards.filter((card) => trumps(game).includes(card)).length;
  const drawsTrumps = trumpsIn(hand) >= trumpsIn(outstanding) || trumpsIn(hand) === hand.length;
  const isAmongHighest = (card) => above(game, card, hand).length < suitOf(game, card, outstanding).length;
  const isMaster = (card) => above(game, card, outstanding).length === 0;
  return turn === declarer && trick.length === 0 && drawsTrumps && hand.filter(isAmongHighest).every(isMaster);
}

function takesNoTrick({ turn, declarer, trick, plays }, hand, outstanding) {
  const isSafe = (cards) => cards.every((card) => below("N", card, outstanding).length <= below("N", card, cards).length);
  if (trick.length === 0) return turn !== declarer && isSafe(hand);
  const played = plays.slice(-trick.length).find(({ position }) => position === declarer);
  if (played) return highestCard("N", trick) !== played.card && isSafe(hand);
  const following = suitOf("N", trick[0], hand);
  const escapes = (card) => highestCard("N", [...trick, card]) !== card && isSafe(hand.filter((other) => other !== card));
  return (following.length > 0 ? following : hand).some(escapes);
}

export function claimHolds(game, hand) {
  const outstanding = DECK.filter((card) => !hand.includes(card) && !game.plays.some((play) => play.card === card));
  return hand.length > 0 && (game.contract.game === "N" ? takesNoTrick : takesTheRest)(game, hand, outstanding);
}

// Deals with open cards, as the vectors of the rules have them. The hands stand in for the proofs.
import { Fault, demand } from "../src/fault.js";
import { PROTOCOL } from "../src/protocol.js";
import { CARD_NAMES, JACKS, follows } from "../src/skat/cards.js";
import { POSITIONS } from "../src/skat/positions.js";
import { BURIAL, afterMove, newGame, toMove } from "../src/skat/rules.js";
import { spitzeCard } from "../src/skat/spitze.js";

export const words = (text) => text.split(/[ .]/).filter(Boolean);
export const cardsOf = (text) => words(text).map((name) => CARD_NAMES.indexOf(name));

/** `spelt` is a move of the player in turn, or `position:move`. */
export function withOpenCards({ game, hands, skat }, spelt) {
  const [position, move] = spelt.includes(":") ? [Number(spelt[0]), spelt.slice(2)] : [toMove(game), spelt];
  const next = afterMove(game, move.includes(".") ? BURIAL : move, position, hands[position]);
  const hand = move === "s" ? [...hands[position], ...skat] : hands[position];
  const given = cardsOf(move).filter((card) => card >= 0);
  demand(new Set(given).size === given.length, "BURY_TWO");
  demand(given.every((card) => hand.includes(card)), "NOT_HELD");
  demand(game.contract || !next.contract?.spitze || hand.includes(spitzeCard(next.contract)), "NOT_HELD");
  demand(!game.ramsch || given.length < 2 || !given.some((card) => JACKS.includes(card)), "JACK_PUSHED");
  const fits = (card) => follows(game.contract.game, game.trick[0], card);
  demand(game.trick.length === 0 || given.every(fits) || !hand.some(fits), "FOLLOW");
  const rest = hand.filter((card) => !given.includes(card));
  return { game: next, hands: hands.with(position, rest), skat: given.length === 2 ? given : skat };
}

export function play(cards, moves, features = [], { asides } = PROTOCOL, isRamschRound = false) {
  const hands = POSITIONS.map((position) => cardsOf(cards).slice(10 * position, 10 * position + 10));
  const start = { game: newGame(features, asides, isRamschRound), hands, skat: cardsOf(cards).slice(30) };
  return moves.split(" ").filter(Boolean).reduce(withOpenCards, start);
}

export function allows(position, move) {
  try {
    return Boolean(withOpenCards(position, move));
  } catch (error) {
    if (error instanceof Fault) return false;
    throw error;
  }
}

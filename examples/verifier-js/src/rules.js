// 06, 13: the moves of one deal, on public knowledge. `turn` is a position, or null once the moves are over.
import { ASIDES } from "./asides.js";
import { BIDS, CARD_NAMES, CONTRACTS, highestCard } from "./cards.js";
import { rule } from "./fault.js";

export const BURIAL = "??.??";

/** `rules` is the set that `extraRules` gives. */
export const newGame = (rules) => ({
  rules,
  phase: bidding,
  turn: 1,
  bidder: 1,
  listener: 0,
  bid: 0,
  bidders: [],
  declarer: null,
  contract: null,
  plays: [],
  trick: [],
  tricks: [],
  conceded: [],
  shown: false,
  kontra: null,
  re: false,
  ramsch: false,
  unseenPushes: 0,
});

const isBid = (move) => /^[1-9][0-9]*$/.test(move);
const declaredBy = (game, declarer) => ({ ...game, phase: choosing, declarer, turn: declarer });
const withBidder = (game) => ({ ...game, bidders: [...game.bidders, game.turn] });

function bidding(game, move) {
  if (move === "p") return survive(game, game.listener);
  rule(isBid(move), "BID_OR_PASS");
  rule(BIDS.has(Number(move)), "NO_SUCH_BID");
  rule(Number(move) > game.bid, "BID_TOO_LOW");
  return { ...withBidder(game), phase: listening, bid: Number(move), turn: game.listener };
}

function listening(game, move) {
  if (move === "p") return survive(game, game.bidder);
  rule(move === "y", "HOLD_OR_PASS");
  return { ...withBidder(game), phase: bidding, turn: game.bidder };
}

function survive(game, survivor) {
  if (game.bidder === 1) return { ...game, phase: bidding, bidder: 2, listener: survivor, turn: 2 };
  return game.bid ? declaredBy(game, survivor) : { ...game, phase: loneForehand, turn: 0 };
}

function loneForehand(game, move) {
  if (move === "p") return game.rules.has("ramsch") ? beginRamsch(game) : { ...game, turn: null };
  rule(move === "18", "LONE_FOREHAND");
  return declaredBy({ ...game, bid: 18 }, 0);
}

function beginRamsch(game) {
  // The contract only gives the cards their ranks.
  const phase = game.rules.has("schieberamsch") ? offering : playing;
  return { ...game, phase, ramsch: true, contract: CONTRACTS.get("G"), turn: 0 };
}

function offering(game, move) {
  if (move === "s") return { ...game, phase: pushing };
  rule(move === "p", "TAKE_OR_PUSH");
  return passSkatOn({ ...game, unseenPushes: game.unseenPushes + 1 });
}

function pushing(game, move) {
  rule(move === BURIAL, "BURY_FIRST");
  return passSkatOn(game);
}

const passSkatOn = (game) => ({ ...game, phase: game.turn === 2 ? playing : offering, turn: (game.turn + 1) % 3 });

function choosing(game, move) {
  if (move === "s") return { ...game, phase: burying };
  rule(CONTRACTS.get(move)?.hand, "PICK_UP_OR_HAND");
  return declare(game, CONTRACTS.get(move));
}

function burying(game, move) {
  rule(move === BURIAL, "BURY_FIRST");
  return { ...game, phase: declaring };
}

function declaring(game, move) {
  rule(CONTRACTS.has(move), "DECLARE");
  rule(!CONTRACTS.get(move).hand, "HAND_AFTER_PICK_UP");
  return declare(game, CONTRACTS.get(move));
}

function declare(game, contract) {
  rule(contract.game !== "N" || contract.base >= game.bid, "NULL_BELOW_BID");
  return { ...game, phase: playing, contract, turn: 0 };
}

function playing(game, move) {
  const card = CARD_NAMES.indexOf(move);
  rule(card >= 0, "PLAY_A_CARD");
  rule(!isPlayed(game, card), "ALREADY_PLAYED");
  const plays = [...game.plays, { position: game.turn, card }];
  const trick = [...game.trick, card];
  if (trick.length < 3) return { ...game, plays, trick, turn: (game.turn + 1) % 3 };
  const highest = highestCard(game.contract.game, trick);
  const winner = plays.find((play) => play.card === highest).position;
  const tricks = [...game.tricks, { winner, cards: trick }];
  const over = tricks.length === 10 || (game.contract.game === "N" && winner === game.declarer);
  return { ...game, plays, trick: [], tricks, turn: over ? null : winner };
}

export const isPlayed = (game, card) => game.plays.some((play) => play.card === card);

/**
 * The game after a move. A card is spelt by its name, a burial or a push as BURIAL.
 * Only an aside may be out of turn, and only a claim needs the `hand`.
 */
export function afterMove(game, move, position = game.turn, hand = null) {
  rule(game.turn !== null, "DEAL_OVER");
  if (!ASIDES.has(move)) {
    rule(position === game.turn, "OUT_OF_TURN");
    return game.phase(game, move);
  }
  rule(!game.ramsch, "NOT_IN_RAMSCH");
  rule(game.contract, "ONLY_IN_PLAY");
  return ASIDES.get(move)(game, position, hand);
}

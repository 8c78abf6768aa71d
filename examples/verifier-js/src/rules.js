// 06: the moves of one deal, on public knowledge. `turn` is a position, or null once the moves are over.
import { BIDS, CARD_NAMES, CONTRACTS, highestCard } from "./cards.js";
import { demand } from "./fault.js";

export const BURIAL = "??.??";

export const NEW_GAME = Object.freeze({
  phase: bidding,
  turn: 1,
  bidder: 1,
  listener: 0,
  bid: 0,
  declarer: null,
  contract: null,
  plays: [],
  trick: [],
  tricks: [],
  conceded: [],
  shown: false,
});

const rule = (condition, name) => demand(condition, `the move breaks the rule ${name}`);
const isBid = (move) => /^[1-9][0-9]*$/.test(move);
const declaredBy = (game, declarer) => ({ ...game, phase: choosing, declarer, turn: declarer });

function bidding(game, move) {
  if (move === "p") return survive(game, game.listener);
  rule(isBid(move), "BID_OR_PASS");
  rule(BIDS.has(Number(move)), "NO_SUCH_BID");
  rule(Number(move) > game.bid, "BID_TOO_LOW");
  return { ...game, phase: listening, bid: Number(move), turn: game.listener };
}

function listening(game, move) {
  if (move === "p") return survive(game, game.bidder);
  rule(move === "y", "HOLD_OR_PASS");
  return { ...game, phase: bidding, turn: game.bidder };
}

function survive(game, survivor) {
  if (game.bidder === 1) return { ...game, phase: bidding, bidder: 2, listener: survivor, turn: 2 };
  return game.bid ? declaredBy(game, survivor) : { ...game, phase: loneForehand, turn: 0 };
}

function loneForehand(game, move) {
  if (move === "p") return { ...game, turn: null };
  rule(move === "18", "LONE_FOREHAND");
  return declaredBy({ ...game, bid: 18 }, 0);
}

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

function concede(game, position) {
  rule(!game.conceded.includes(position), "ALREADY_CONCEDED");
  const conceded = [...game.conceded, position];
  const over = position === game.declarer || conceded.length === 2;
  return { ...game, conceded, turn: over ? null : game.turn };
}

function show(game, position) {
  rule(position === game.declarer, "ONLY_DECLARER_SHOWS");
  rule(!game.shown, "ALREADY_SHOWN");
  return { ...game, shown: true };
}

export const isPlayed = (game, card) => game.plays.some((play) => play.card === card);

const ASIDES = new Map([["RE", concede], ["SC", show]]);
export const isAside = (move) => ASIDES.has(move);

/** The game after a move. A card is spelt by its name, a burial as BURIAL. Only an aside may be out of turn. */
export function afterMove(game, move, position = game.turn) {
  rule(game.turn !== null, "DEAL_OVER");
  if (!isAside(move)) return game.phase(game, move);
  rule(game.contract, "ONLY_IN_PLAY");
  return ASIDES.get(move)(game, position);
}

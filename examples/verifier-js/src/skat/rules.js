// 06, 13: the moves of one deal, on public knowledge.
import { present, rule } from "../fault.js";
import { BIDS, CARD_NAMES, CONTRACTS, highestCard } from "./cards.js";
import { spitzeCard } from "./spitze.js";

/** @import { AsideMove } from "./asides.js" */
/** @import { Contract } from "./cards.js" */

/**
 * @typedef {object} Game Players are given by position.
 * @property {string[]} features
 * @property {Map<string, AsideMove>} asides
 * @property {Phase} phase
 * @property {number | null} turn Null once the moves are over.
 * @property {number} bidder
 * @property {number} listener
 * @property {number} bid
 * @property {number[]} bidders Those who have bid or held.
 * @property {number | null} declarer
 * @property {Contract | null} contract
 * @property {{ position: number, card: number }[]} plays
 * @property {number[]} trick The one under way.
 * @property {{ winner: number, cards: number[] }[]} tricks
 * @property {number[]} conceded After a claim, both defenders.
 * @property {boolean} shown
 * @property {{ afterPlays: number } | null} kontra
 * @property {"owed" | "declined" | null} answer To the Kontra.
 * @property {boolean} re
 * @property {boolean} ramsch
 * @property {number} unseenPushes
 */
/** @typedef {(game: Game, move: string, hand: number[]) => Game} Phase Takes the move of the player in turn. */

export const BURIAL = "??.??";

/** @type {(features: string[], asides: Map<string, AsideMove>, isRamschRound: boolean) => Game} */
export const newGame = (features, asides, isRamschRound) => ({
  features,
  asides,
  phase: isRamschRound ? grandHandOrPass : bidding,
  turn: isRamschRound ? 0 : 1,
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
  answer: null,
  re: false,
  ramsch: false,
  unseenPushes: 0,
});

/** @type {(move: string) => boolean} */
const isBid = (move) => /^[1-9][0-9]*$/.test(move);

/** @type {(game: Game, declarer: number) => Game} */
const declaredBy = (game, declarer) => ({ ...game, phase: choosing, declarer, turn: declarer });

/** @type {(game: Game) => number} */
const nextTurn = ({ turn }) => (present(turn) + 1) % 3;

/** @type {(game: Game) => Game} */
const withBidder = (game) => ({ ...game, bidders: [...game.bidders, present(game.turn)] });

/** @type {Phase} */
function bidding(game, move) {
  if (move === "p") return survive(game, game.listener);
  rule(isBid(move), "BID_OR_PASS");
  rule(BIDS.has(Number(move)), "NO_SUCH_BID");
  rule(Number(move) > game.bid, "BID_TOO_LOW");
  return { ...withBidder(game), phase: listening, bid: Number(move), turn: game.listener };
}

/** @type {Phase} */
function listening(game, move) {
  if (move === "p") return survive(game, game.bidder);
  rule(move === "y", "HOLD_OR_PASS");
  return { ...withBidder(game), phase: bidding, turn: game.bidder };
}

/** @type {(game: Game, survivor: number) => Game} */
function survive(game, survivor) {
  if (game.bidder === 1) return { ...game, phase: bidding, bidder: 2, listener: survivor, turn: 2 };
  return game.bid ? declaredBy(game, survivor) : { ...game, phase: loneForehand, turn: 0 };
}

/** @type {Phase} */
function loneForehand(game, move) {
  if (move === "18") return declaredBy({ ...game, bid: 18 }, 0);
  rule(move === "p", "LONE_FOREHAND");
  if (!game.features.includes("ramsch")) return { ...game, turn: null };
  return beginRamsch(game, game.features.includes("schieberamsch") ? offering : playing);
}

/** @type {Phase} */
function grandHandOrPass(game, move, hand) {
  if (move === "p") return game.turn === 2 ? beginRamsch(game, offering) : { ...game, turn: nextTurn(game) };
  const contract = CONTRACTS.get(move);
  rule(contract?.game === "G" && contract.hand, "GRAND_HAND_OR_PASS");
  return declare({ ...game, declarer: game.turn }, contract, hand);
}

/** @type {(game: Game, phase: Phase) => Game} */
function beginRamsch(game, phase) {
  // The contract only gives the cards their ranks.
  return { ...game, phase, ramsch: true, contract: present(CONTRACTS.get("G")), turn: 0 };
}

/** @type {Phase} */
function offering(game, move) {
  if (move === "s") return { ...game, phase: pushing };
  rule(move === "p", "TAKE_OR_PUSH");
  return passSkatOn({ ...game, unseenPushes: game.unseenPushes + 1 });
}

/** @type {Phase} */
function pushing(game, move) {
  rule(move === BURIAL, "BURY_FIRST");
  return passSkatOn(game);
}

/** @type {(game: Game) => Game} */
const passSkatOn = (game) => ({ ...game, phase: game.turn === 2 ? playing : offering, turn: nextTurn(game) });

/** @type {Phase} */
function choosing(game, move, hand) {
  if (move === "s") return { ...game, phase: burying };
  const contract = CONTRACTS.get(move);
  rule(contract?.hand, "PICK_UP_OR_HAND");
  return declare(game, contract, hand);
}

/** @type {Phase} */
function burying(game, move) {
  rule(move === BURIAL, "BURY_FIRST");
  return { ...game, phase: declaring };
}

/** @type {Phase} */
function declaring(game, move, hand) {
  const contract = CONTRACTS.get(move);
  rule(contract, "DECLARE");
  rule(!contract.hand, "HAND_AFTER_PICK_UP");
  return declare(game, contract, hand);
}

/** @type {(game: Game, contract: Contract, hand: number[]) => Game} */
function declare(game, contract, hand) {
  if (contract.spitze) {
    rule(game.features.includes("spitze"), "NO_SPITZE");
    rule(!contract.ouvert || hand.includes(spitzeCard(contract)), "NOT_HELD");
  }
  rule(contract.game !== "N" || contract.base >= game.bid, "NULL_BELOW_BID");
  return { ...game, phase: playing, contract, turn: 0 };
}

/** @type {Phase} */
function playing(game, move) {
  const card = CARD_NAMES.indexOf(move);
  rule(card >= 0, "PLAY_A_CARD");
  rule(!isPlayed(game, card), "ALREADY_PLAYED");
  const plays = [...game.plays, { position: present(game.turn), card }];
  const trick = [...game.trick, card];
  if (trick.length < 3) return { ...game, plays, trick, turn: nextTurn(game) };
  const highest = highestCard(present(game.contract).game, trick);
  const winner = present(plays.find((play) => play.card === highest)).position;
  const tricks = [...game.tricks, { winner, cards: trick }];
  const over = tricks.length === 10 || (game.contract?.game === "N" && winner === game.declarer);
  return { ...game, plays, trick: [], tricks, turn: over ? null : winner };
}

/** @type {(game: Game, card: number) => boolean} */
export const isPlayed = (game, card) => game.plays.some((play) => play.card === card);

/**
 * Null once the moves are over.
 * @type {(game: Game) => number | null}
 */
export const toMove = ({ answer, declarer, turn }) => (answer === "owed" ? declarer : turn);

/**
 * The game after a move. A card is spelt by its name, a burial or a push as BURIAL.
 * Only an aside may be out of turn, and only a claim and an Ouvert game need the `hand`.
 * @type {(game: Game, move: string, position: number, hand?: number[]) => Game}
 */
export function afterMove(game, move, position, hand = []) {
  rule(game.turn !== null, "DEAL_OVER");
  if (game.answer === "owed") {
    rule(position === game.declarer && (move === "XX" || move === "p"), "ANSWER_KONTRA");
    if (move === "p") return { ...game, answer: "declined" };
  }
  const aside = game.asides.get(move);
  if (!aside) {
    rule(position === game.turn, "OUT_OF_TURN");
    return game.phase(game, move, hand);
  }
  rule(!game.ramsch, "NOT_IN_RAMSCH");
  rule(game.contract, "ONLY_IN_PLAY");
  return aside(game, position, hand);
}

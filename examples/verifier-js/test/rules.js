import assert from "node:assert/strict";
import { test } from "node:test";
import { BIDS, CARD_NAMES, CONTRACTS, follows } from "../src/cards.js";
import { Fault, demand } from "../src/fault.js";
import { chunks, range } from "../src/lists.js";
import { BURIAL, NEW_GAME, afterMove } from "../src/rules.js";
import { scoreDeal, scoreGame } from "../src/scoring.js";
import { afterDeal, afterLeaving, newSheet, places, players } from "../src/sheet.js";
import { each, load } from "./vectors.js";

const legal = load("legal-moves");
const scoring = load("scoring");
const words = (text) => text.split(/[ .]/).filter(Boolean);
const cardsOf = (text) => words(text).map((name) => CARD_NAMES.indexOf(name));

/** The vectors have open cards, so the hands stand in for the proofs here. */
function withOpenCards({ game, hands, skat }, move) {
  const next = afterMove(game, move.includes(".") ? BURIAL : move);
  const hand = move === "s" ? [...hands[game.turn], ...skat] : hands[game.turn];
  const given = cardsOf(move).filter((card) => card >= 0);
  demand(new Set(given).size === given.length, "BURY_TWO");
  demand(given.every((card) => hand.includes(card)), "NOT_HELD");
  const fits = (card) => follows(game.contract.game, game.trick[0], card);
  demand(game.trick.length === 0 || given.every(fits) || !hand.some(fits), "FOLLOW");
  const rest = hand.filter((card) => !given.includes(card));
  return { game: next, hands: hands.with(game.turn, rest), skat: given.length === 2 ? given : skat };
}

function play(cards, moves) {
  const hands = chunks(Buffer.from(cardsOf(cards).slice(0, 30)), 10).map((hand) => [...hand]);
  const start = { game: NEW_GAME, hands, skat: cardsOf(cards).slice(30) };
  return moves.split(" ").filter(Boolean).reduce(withOpenCards, start);
}

function allows(position, move) {
  try {
    return Boolean(withOpenCards(position, move));
  } catch (error) {
    if (error instanceof Fault) return false;
    throw error;
  }
}

const BURIALS = CARD_NAMES.flatMap((first, index) => CARD_NAMES.slice(index + 1).map((second) => `${first}.${second}`));
const MOVES = ["y", "p", "s", "018", "NHO", "GS", ...range(300).map(String), ...CONTRACTS.keys(), ...CARD_NAMES, ...BURIALS];
const asSet = (moves) => new Set(moves.filter(Boolean).map((move) => words(move).sort().join(".")));

test("knows the bids", () => assert.deepEqual(BIDS, new Set(legal.bid_values)));

each("finds the legal moves", legal.accepted, (one) => {
  const position = play(legal.cards, one.moves);
  assert.equal(position.game.turn, one.to_move);
  assert.deepEqual(asSet(MOVES.filter((move) => allows(position, move))), asSet(one.legal.split(" ")));
});

each("refuses a move", legal.refused, (one) => {
  const position = play(legal.cards, one.moves);
  assert.throws(() => withOpenCards(position, one.move), new RegExp(`\\b${one.reason}$`));
});

each("scores a game", scoring.games, (one) =>
  assert.deepEqual(scoreGame({ ...one, contract: CONTRACTS.get(one.contract), twelve: cardsOf(one.cards) }), one.result),
);

each("scores a deal", scoring.deals, (one) => {
  const { game, hands, skat } = play(scoring.cards, one.moves);
  assert.deepEqual(scoreDeal(game, skat, hands[game.declarer]), one.result);
});

each("gives no score", scoring.refused, (one) => {
  const { game } = play(scoring.cards, one.moves);
  assert.throws(() => scoreDeal(game, [], []), Fault);
});

each("keeps a sheet", scoring.sheets, (one) => {
  let sheet = newSheet(one.seats, one);
  for (const event of one.events) {
    if ("leave" in event) {
      sheet = afterLeaving(sheet, event.leave);
    } else {
      assert.deepEqual(players(sheet), event.players);
      sheet = afterDeal(sheet, event.declarer, event.value);
      assert.deepEqual(sheet.totals, event.totals);
    }
  }
  assert.deepEqual(places(sheet), one.places);
});

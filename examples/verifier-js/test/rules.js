import assert from "node:assert/strict";
import { test } from "node:test";
import { Fault } from "../src/fault.js";
import { range } from "../src/lists.js";
import { BIDS, CARD_NAMES, CONTRACTS } from "../src/skat/cards.js";
import { countMatadors, scoreDeal, scoreGame, scoreNull } from "../src/skat/scoring.js";
import { afterDeal, afterLeaving, newSheet, places, players, totals } from "../src/skat/sheet.js";
import { allows, cardsOf, play, withOpenCards, words } from "./open-cards.js";
import { each, load } from "./vectors.js";

const legal = load("legal-moves");
const scoring = load("scoring");

const BURIALS = CARD_NAMES.flatMap((first, index) => CARD_NAMES.slice(index + 1).map((second) => `${first}.${second}`));
const MOVES = ["y", "p", "s", "018", "NHO", "GS", ...range(300).map(String), ...CONTRACTS.keys(), ...CARD_NAMES, ...BURIALS];
const asSet = (moves) => new Set(moves.filter(Boolean).map((move) => words(move).toSorted().join(".")));

function assertScore(score, expected) {
  const { won, matadors, gameValue, value } = score ?? {};
  assert.deepEqual(score && { won, matadors, game_value: gameValue, value }, expected);
}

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

each("scores a game", scoring.games, (one) => {
  const contract = CONTRACTS.get(one.contract);
  const matadors = countMatadors(contract, cardsOf(one.cards));
  assertScore(contract.game === "N" ? scoreNull(contract, one.tricks === 0) : scoreGame({ ...one, contract, matadors }), one.result);
});

each("scores a deal", scoring.deals, (one) => {
  const { game, hands, skat } = play(scoring.cards, one.moves);
  assertScore(scoreDeal(game, skat, hands[game.declarer]), one.result);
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
      const changes = range(3).map((position) => (position === event.declarer ? event.value : 0));
      sheet = afterDeal(sheet, { ...event, changes });
      assert.deepEqual(totals(sheet), event.totals);
    }
  }
  assert.deepEqual(places(sheet), one.places);
});

// The vectors of house rules and claims, and the edges that their random play does not reach.
import assert from "node:assert/strict";
import { test } from "node:test";
import { afterAction, newDeal } from "../src/deck/deal.js";
import { range } from "../src/lists.js";
import { isRankedByRoot } from "../src/log/root.js";
import { PROTOCOL } from "../src/protocol.js";
import { causesBock } from "../src/skat/bock.js";
import { CONTRACTS, DECK } from "../src/skat/cards.js";
import { claimHolds } from "../src/skat/claims.js";
import { limitOf } from "../src/skat/house-rules.js";
import { scoreRamsch } from "../src/skat/ramsch.js";
import { dealResult } from "../src/skat/result.js";
import { afterMove } from "../src/skat/rules.js";
import { afterDeal, isBockDeal, isComplete, isRamschRound, newSheet, totals } from "../src/skat/sheet.js";
import { allows, cardsOf, play, withOpenCards } from "./open-cards.js";
import { EDITIONS, EDITION_2, each, load } from "./vectors.js";

const { matches, endings } = load("house-rules");

each("keeps the house rules", matches, (one) => {
  let sheet = newSheet(one.seats, one);
  for (const deal of one.deals) {
    const states = [play(deal.cards, "", one.features, PROTOCOL, isRamschRound(sheet))];
    for (const move of deal.moves.split(" ")) states.push(withOpenCards(states.at(-1), move));
    for (const [after, move, reason] of deal.refused) {
      assert.throws(() => withOpenCards(states[after], move), new RegExp(`\\b${reason}$`));
    }
    const mayClaim = (state) => allows(state, `${state.game.declarer ?? 0}:CL`);
    assert.deepEqual(range(states.length).filter((after) => mayClaim(states[after])), deal.claims);
    const { game, hands, skat } = states.at(-1);
    const bock = isBockDeal(sheet);
    const result = dealResult(game, skat, hands[game.declarer], bock);
    sheet = afterDeal(sheet, result);
    assert.deepEqual([bock, result.changes, totals(sheet), sheet.owed], [deal.bock, deal.changes, deal.totals, deal.owed]);
    assert.equal(isComplete(sheet), deal === one.deals.at(-1));
  }
});

const SORTED = "CJ SJ HJ DJ CA CT CK CQ C9 C8 C7 SA ST SK SQ S9 S8 S7 HA HT HK HQ H9 H8 H7 DA DT DK DQ D9 D8 D7";

test("edition 1 has no claims", () => {
  assert.deepEqual(EDITIONS.map((edition) => allows(play(SORTED, "p p 18 GH", [], edition), "CL")), [true, true, false]);
});

test("in edition 2, Re may be said until the declarer's next card", () => {
  const after = (moves) => play(SORTED, `p p 18 GH CJ X C7 HK ${moves}`, ["kontra"], EDITION_2);
  assert.ok(withOpenCards(after(""), "0:XX").game.re);
  assert.throws(() => withOpenCards(after("SJ"), "0:XX"), /RE_TOO_LATE/);
});

test("of several figures the greatest counts", () => {
  assert.equal(limitOf(["bierlachs=2000", "ramsch_cap=1000", "ramsch_cap=250"], "ramsch_cap"), 1000);
});

test("a total causes Bock by its last digits", () => {
  const causing = (cause) => [0, -55, 122, 222, -300, 1000, -1555].filter((total) => causesBock([cause], {}, [total]));
  assert.deepEqual([causing("bock_after_schnapszahl"), causing("bock_after_hundred")], [[222, 1000, -1555], [-300, 1000]]);
});

test("a Spitze is made by a claim only with the card", () => {
  const values = ["CHP", "GHP"].map((contract) => {
    const { game, hands, skat } = play(SORTED, "p p 18", ["spitze"]);
    const claimed = afterMove(afterMove(game, contract, 0), "CL", 0, hands[0]);
    return dealResult(claimed, skat, hands[0], false).value;
  });
  assert.deepEqual(values, [-2 * 15 * 12, 9 * 24]);
});

test("a Spitze in an Ouvert game needs the card", () => {
  assert.throws(() => play(SORTED, "p p 18 COP", ["spitze"]), /rule NOT_HELD/);
});

each("judges a claim", endings, ({ game, hand, outstanding, leader, trick, holds }) => {
  const cards = cardsOf(trick);
  const open = cards.map((card, index) => ({ position: (leader + index) % 3, card }));
  const earlier = DECK.filter((card) => !cardsOf(`${hand} ${outstanding} ${trick}`).includes(card)).map((card) => ({ card }));
  const turn = (leader + cards.length) % 3;
  const state = { contract: CONTRACTS.get(game), declarer: 0, turn, trick: cards, plays: [...earlier, ...open] };
  assert.equal(claimHolds(state, cardsOf(hand)), holds);
});

// The first three tricks have 10 points each, the others none, and the skat has 4.
const RAMSCH = [
  { name: "all ten tricks", winners: "1111111111", changes: [0, 120, 0] },
  { name: "the last trick takes the skat", winners: "0120000002", changes: [0, 0, -14] },
  { name: "a player without a trick", winners: "0011111111", changes: [-40, 0, 0] },
  { name: "three losers", winners: "0120000002", features: ["skat_to_loser"], changes: [0, 0, 0] },
  { name: "two losers each add the skat", winners: "0122222222", tens: 2, features: ["skat_to_loser"], changes: [-14, -14, 0] },
];

each("scores a Ramsch", RAMSCH, ({ winners, tens = 3, features = [], changes }) => {
  const tricks = [...winners].map((winner, index) => ({ winner: Number(winner), cards: cardsOf(index < tens ? "CT" : "") }));
  assert.deepEqual(scoreRamsch({ tricks, features }, cardsOf("CK C7")), changes);
});

const LAYING_AWAY = [
  { name: "a burial in a Ramsch", moves: "p p p s", type: "Bury", fault: /pushed, not buried/ },
  { name: "a push by a declarer", moves: "p p 18 s", type: "Push", fault: /only in a Ramsch/ },
];

each("refuses an action", LAYING_AWAY, ({ moves, type, fault }) => {
  const features = ["ramsch", "schieberamsch"];
  const { game } = play(matches[0].deals[0].cards, moves, features);
  const deal = newDeal({ protocol: PROTOCOL, settings: { features } }, 1, range(3));
  assert.throws(() => afterAction({ ...deal, steps: [], game }, { type }), fault);
});

test("any house rule makes a match unranked, but doing without hints does not", () => {
  const rankedWith = (changes, roster = []) =>
    isRankedByRoot({ settings: { ranked: true, scoring: 0, cycles: 4, features: [], ...changes }, roster });
  const harmless = ["early_end", "no_hints", "take_backs"];
  const others = ["bierlachs=501", "bock_after_72", "five_seats", "follows", "kontra", "ramsch_cap=1", "ramsch_round", "spitze"];
  assert.deepEqual([...harmless, ...others].filter((name) => rankedWith({ features: [name] })), harmless);
  assert.ok(![{ ranked: false }, { scoring: 1 }, { cycles: 5 }].some((changes) => rankedWith(changes)));
  assert.ok(!rankedWith({}, [{ bot: true }]));
});

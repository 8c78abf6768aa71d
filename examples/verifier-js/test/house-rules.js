// The vectors of house rules and claims, and the edges that their random play does not reach.
import assert from "node:assert/strict";
import { test } from "node:test";
import { CONTRACTS, DECK } from "../src/cards.js";
import { claimHolds } from "../src/claims.js";
import { afterAction, newDeal } from "../src/deal.js";
import { extraRules, houseRules, isRanked } from "../src/house-rules.js";
import { range } from "../src/lists.js";
import { scoreRamsch } from "../src/ramsch.js";
import { dealResult } from "../src/result.js";
import { afterDeal, newSheet } from "../src/sheet.js";
import { VERSIONS } from "../src/versions.js";
import { allows, cardsOf, play, withOpenCards } from "./open-cards.js";
import { each, load } from "./vectors.js";

const protocol = VERSIONS[1];
const { matches, endings } = load("house-rules", protocol);

each("keeps the house rules", matches, (one) => {
  let sheet = newSheet(one.seats, one);
  for (const deal of one.deals) {
    const states = [play(deal.cards, "", extraRules(protocol, one))];
    for (const move of deal.moves.split(" ")) states.push(withOpenCards(states.at(-1), move));
    for (const [after, move, reason] of deal.refused) {
      assert.throws(() => withOpenCards(states[after], move), new RegExp(`\\b${reason}$`));
    }
    const mayClaim = (state) => allows(state, `${state.game.declarer ?? 0}:CL`);
    assert.deepEqual(range(states.length).filter((after) => mayClaim(states[after])), deal.claims);
    const { game, hands, skat } = states.at(-1);
    const bock = sheet.bockDeals > 0;
    const result = dealResult(game, skat, hands[game.declarer], bock);
    sheet = afterDeal(sheet, result);
    assert.deepEqual([bock, result.changes, sheet.totals], [deal.bock, deal.changes, deal.totals]);
  }
  assert.deepEqual(sheet.dealers, []);
});

test("version 1 has no claims", () => {
  const cards = "CJ SJ HJ DJ CA CT CK CQ C9 C8 C7 SA ST SK SQ S9 S8 S7 HA HT HK HQ H9 H8 H7 DA DT DK DQ D9 D8 D7";
  assert.deepEqual(VERSIONS.map((one) => allows(play(cards, "p p 18 GH", extraRules(one, {})), "CL")), [false, true]);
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
  { name: "all ten tricks", winners: "1111111111", unseenPushes: 1, changes: [0, 240, 0] },
  { name: "the last trick takes the skat", winners: "0120000002", changes: [0, 0, -14] },
  { name: "a player without a trick", winners: "0011111111", unseenPushes: 2, changes: [-160, 0, 0] },
  { name: "three losers", winners: "0120000002", options: 32, changes: [0, 0, 0] },
  { name: "two losers each add the skat", winners: "0122222222", tens: 2, options: 32, changes: [-14, -14, 0] },
];

each("scores a Ramsch", RAMSCH, ({ winners, tens = 3, options, unseenPushes = 0, changes }) => {
  const tricks = [...winners].map((winner, index) => ({ winner: Number(winner), cards: cardsOf(index < tens ? "CT" : "") }));
  assert.deepEqual(scoreRamsch({ tricks, unseenPushes, rules: extraRules(protocol, { options }) }, cardsOf("CK C7")), changes);
});

const LAYING_AWAY = [
  { name: "a burial in a Ramsch", moves: "p p p s", type: "Bury", fault: /pushed, not buried/ },
  { name: "a push by a declarer", moves: "p p 18 s", type: "Push", fault: /only in a Ramsch/ },
];

each("refuses an action", LAYING_AWAY, ({ moves, type, fault }) => {
  const rules = extraRules(protocol, { options: 8 + 16 });
  const { game } = play(matches[0].deals[0].cards, moves, rules);
  assert.throws(() => afterAction({ ...newDeal({ protocol, rules }, 1, range(3)), steps: [], game }, { type }), fault);
});

test("any house rule makes a match unranked, but doing without hints does not", () => {
  const rankedWith = (changes, roster = []) =>
    isRanked({ settings: { ranked: true, scoring: 0, cycles: 4, ...changes }, roster });
  assert.deepEqual(range(128).filter((options) => rankedWith({ options })), [0, 1]);
  assert.ok(![{ ranked: false }, { scoring: 1 }, { cycles: 5 }].some((changes) => rankedWith(changes)));
  assert.ok(!rankedWith({}, [{ bot: true }]));
  assert.deepEqual(houseRules({ options: 1 + 2 + 64 }), ["kontra", "bock"]);
});

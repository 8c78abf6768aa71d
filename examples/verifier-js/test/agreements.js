// The edges of ending early that the vectors do not reach.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Fault } from "../src/fault.js";
import { range } from "../src/lists.js";
import { afterFinish, afterStop } from "../src/log/agreements.js";
import { isRanked } from "../src/log/outcome.js";
import { PROTOCOL } from "../src/protocol.js";
import { afterDeal, isComplete, newSheet } from "../src/skat/sheet.js";

const PASSED_IN = { declarer: null, value: null, changes: [0, 0, 0] };

function tableAfter(deals, features = [], start = {}) {
  const settings = { cycles: 2, scoring: 0, ranked: true, features: [...features, "early_end"] };
  const sheet = range(deals).reduce((before) => afterDeal(before, PASSED_IN), newSheet(3, settings, start));
  return { root: { protocol: PROTOCOL, settings, roster: [] }, sheet, deal: { attempt: 1 } };
}

const wishes = (word, head = null) => range(3).map((signer) => ({ signer, word, scope: 1, hand: null, head }));

test("a stop leaves a match ranked only at the end of a cycle", () => {
  const ranked = range(5).map((deals) => {
    const { root, sheet } = afterStop(tableAfter(deals), wishes("stop"));
    const last = afterDeal(sheet, PASSED_IN);
    assert.ok(isComplete(last));
    return isRanked({ root, sheet: last, ending: "complete" });
  });
  assert.deepEqual(ranked, [false, false, true, false, false]);
});

test("the last deal can be stopped only in a Ramsch round", () => {
  assert.throws(() => afterStop(tableAfter(5), wishes("stop")), /last already/);
  assert.ok(afterStop(tableAfter(0, ["bock", "ramsch_round"], { deals: 1, owed: "R" }), wishes("stop")).sheet.stopped);
});

test("a stop may follow a last cycle, but not the other way round", () => {
  assert.ok(afterStop(afterFinish(tableAfter(0), wishes("finish")), wishes("stop")).sheet.stopped);
  assert.throws(() => afterFinish(afterStop(tableAfter(0), wishes("stop")), wishes("finish")), /last already/);
});

test("a wish has no head", () => assert.throws(() => afterStop(tableAfter(0), wishes("stop", Buffer.alloc(32))), Fault));

test("cycles count from the first dealer", () => {
  assert.deepEqual(afterFinish(tableAfter(1, [], { firstDealer: 1 }), wishes("finish")).sheet.dealers, [2, 0]);
});

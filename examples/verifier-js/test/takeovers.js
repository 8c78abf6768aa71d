// Matches that follow each other: the vectors, and the edges that they do not reach.
import assert from "node:assert/strict";
import { test } from "node:test";
import { decodeStrictly } from "../src/encoding.js";
import { Fault } from "../src/fault.js";
import { checkTakeovers, inSequence, takeoverLeft } from "../src/files/evening.js";
import { range } from "../src/lists.js";
import { Takeover } from "../src/log/records.js";
import { startOf, takeoverAfter } from "../src/log/takeover.js";
import { afterLeaving, newSheet } from "../src/skat/sheet.js";
import { assertResult, read } from "./results.js";
import { bytes, each, load } from "./vectors.js";

const { evening, refused } = load("takeovers");
const files = () => evening.map(({ hex }) => read(bytes(hex)));

each("follows an evening", evening, (one) => {
  const file = read(bytes(one.hex));
  assertResult([file], one);
  assert.deepEqual(takeoverLeft(file), one.leaves && decodeStrictly(Takeover, bytes(one.leaves)));
});

each("refuses a root", refused, (one) => assert.throws(() => read(bytes(one.hex)), Fault));

test("puts the matches of an evening in order, unless one is missing", () => {
  const all = files();
  const sequence = all.map((file) => [file]);
  assert.deepEqual(inSequence(all.toReversed()), sequence);
  assert.equal(checkTakeovers(sequence).faults.size, 0);
  assert.equal(inSequence(all.toSpliced(2, 1)), null);
});

test("a false takeover ends the evening", () => {
  const [first, second, third] = files();
  const withOutcome = (changes) => [{ ...first, outcome: { ...first.outcome, ...changes } }];
  for (const [earlier, fault] of [
    [withOutcome({ sheet: { ...first.outcome.sheet, owed: "" } }), /not what the earlier match leaves/],
    [withOutcome({ ending: null }), /leaves no takeover/],
    [withOutcome({ culprit: 1 }), /leaves no takeover/],
  ]) {
    const { sound, faults } = checkTakeovers([earlier, [second], [third]]);
    assert.equal(sound.length, 1);
    assert.match(faults.get(second).message, fault);
    assert.match(faults.get(third).message, /one that is refused/);
  }
});

/** Players and columns are spelt `name/key`. Each column's total is its index and 1. */
function rootOf(players, columns, changes) {
  const people = (spelt) => spelt.split(" ").map((one) => ({ name: one.split("/")[0], key: Buffer.from(one.split("/")[1]) }));
  const stated = people(columns).map((one, index) => ({ ...one, total: index + 1 }));
  const takeover = { deals_before: 0, deals_left: 3, columns: stated, dealers: [0], owed: "", ...changes };
  return { roster: people(players), takeover };
}

const sheetOf = (root, features = []) => newSheet(root.roster.length, { cycles: 2, scoring: 0, features }, startOf(root));

test("a column goes by key, and by name only if its key has gone", () => {
  assert.deepEqual(sheetOf(rootOf("B/c A/new C/other", "A/a B/b C/c")).carried, [3, 1, 0]);
});

test("without a dealer or a deal to take over, the list is the usual one", () => {
  assert.deepEqual(sheetOf(rootOf("B/b C/c D/d", "A/a B/b C/c", { deals_left: 0 })).dealers, [2, 0, 1, 2, 0, 1]);
});

test("only those deals are owed that the table plays", () => {
  const root = rootOf("A/a B/b C/c", "A/a B/b C/c", { owed: "BRRB" });
  const owed = [["ramsch_round"], ["bock"], ["bock", "ramsch_round"]].map((features) => sheetOf(root, features).owed);
  assert.deepEqual(owed, ["", "BB", "BRRB"]);
});

test("a takeover stays within its bounds", () => {
  const root = rootOf("0/0 X/x Y/y", range(12).map((index) => `${index}/${index}`).join(" "), { deals_before: 10 ** 9 });
  const sheet = { ...afterLeaving(sheetOf(root), 0), rows: [{ points: [10 ** 9, 0, 0] }], owed: "B".repeat(121) };
  const { deals_before, columns, dealers, owed } = takeoverAfter({ root, sheet });
  assert.equal(columns.map(({ name }) => name).join(" "), "0 3 4 5 6 7 8 9 10 11 X Y");
  assert.deepEqual([deals_before, columns[0].total, [...dealers], owed.length], [10 ** 9, 10 ** 9, [10, 11], 120]);
});

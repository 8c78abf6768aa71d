// The edges of the log: joins, spare voters, stands, uncalled leaves and signed results.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pack } from "../src/encoding.js";
import { range } from "../src/lists.js";
import { finalDecisions } from "../src/log/decisions.js";
import { confirmingSeats, resultDigest } from "../src/log/ends.js";
import { Log } from "../src/log/log.js";
import { outcomeOf } from "../src/log/outcome.js";
import { Kind } from "../src/log/records.js";
import { readRoot } from "../src/log/root.js";
import { dueSeat } from "../src/log/table.js";
import { PROTOCOL } from "../src/protocol.js";
import { accepted, calls, isLate, leaves, nonceOf, rosterOf, sign } from "./signing.js";
import { each } from "./vectors.js";

const joinWith = (table, nonce, name) => accepted(table, pack([0, [14, nonce, name, 0]]));
const joins = (table) => joinWith(table, nonceOf(dueSeat(table)), "Anna");

/** The log after some joins, and the table before each of them. */
function joined(seats, count = seats) {
  const log = new Log(readRoot(PROTOCOL, pack([26, 0, [[], 1, 0, null, 1000, false], rosterOf(seats), []])));
  const tables = range(count).map((height) => {
    const { table } = log;
    log.certify(height, joins(table));
    return table;
  });
  return { log, tables };
}

const INVALID = [
  { name: "a join of edition 1", make: (table) => accepted(table, pack([0, [0]])), fault: /unexpected tag/ },
  { name: "another seat's nonce", make: (table) => joinWith(table, nonceOf(1), "Anna"), fault: /nonce/ },
  { name: "a name that ends in a space", make: (table) => joinWith(table, nonceOf(0), "Anna "), fault: /forbidden/ },
  { name: "a call of a leave two heights ahead", make: (table) => calls(table, 1, 2), fault: /call cites a leave/ },
];

each("holds invalid", INVALID, ({ make, fault }) => {
  const { log } = joined(3, 0);
  log.certify(0, make(log.table));
  assert.throws(() => log.checkLastHeight(), fault);
});

const VOTES = [
  { name: "one leave accepts at three", seats: 3, entry: true, left: [1], late: [], final: 1 },
  { name: "one leave does not accept at four", seats: 4, entry: true, left: [1], late: [], final: 0 },
  { name: "two leaves accept at four", seats: 4, entry: true, left: [1, 2], late: [], final: 1 },
  { name: "a leave and a late do not drop at three", seats: 3, left: [1], late: [2], final: 0 },
  { name: "a leave and two lates drop at four", seats: 4, left: [1], late: [2, 3], final: 1 },
  { name: "two leaves and a late do not", seats: 4, left: [1, 2], late: [3], final: 0 },
];

each("counts spare voters", VOTES, ({ seats, entry, left, late, final }) => {
  const { table } = joined(seats, 0).log;
  const votes = [...left.flatMap((seat) => leaves(table, seat)), ...late.map((seat) => sign(table, seat, Kind.LATE))];
  assert.equal(finalDecisions(table, entry ? [joins(table)[0], ...votes] : votes).length, final);
});

// Seat 0 has joined at height 0, and has also signed a leave for it.
const STANDS = [
  { name: "two decisions alone are no fork", stands: [], fork: false },
  { name: "the culprit's stand makes none", stands: [[1, joins], [0, leaves]], fork: false },
  { name: "nor do two stands of one signer", stands: [[1, joins], [1, leaves]], fork: false },
  { name: "nor two for one head", stands: [[1, joins], [2, joins]], fork: false },
  { name: "two other players' stands do", stands: [[1, joins], [0, leaves], [2, leaves]], fork: true },
];

each("weighs stands", STANDS, ({ stands, fork }) => {
  const { log, tables: [table] } = joined(3);
  log.certify(0, leaves(table));
  for (const [signer, make] of stands) {
    const statements = make(table);
    log.stand({ signer, height: 0, head: finalDecisions(table, statements)[0].head, statements });
  }
  assert.deepEqual(log.fork, fork ? { height: 0, culprit: 0 } : null);
});

// Each leave is [seat, height].
const UNCALLED = [
  { name: "the lowest ends a match of three", seats: 3, gone: [[1, 3], [2, 2]], ending: "forfeit", left: [2] },
  { name: "one for a later height does not count", seats: 3, gone: [[1, 4]], ending: null, left: [] },
  { name: "one of four changes nothing", seats: 4, gone: [[1, 4]], ending: null, left: [] },
  { name: "two of four go by seat", seats: 4, gone: [[3, 4], [1, 4]], ending: "forfeit", left: [1, 3] },
  { name: "one cancels before all have joined", seats: 4, count: 2, gone: [[0, 2]], ending: "cancelled", left: [0] },
];

each("applies uncalled leaves", UNCALLED, ({ seats, count, gone, ending, left }) => {
  const { log } = joined(seats, count);
  for (const [seat, height] of gone) log.hold(...leaves({ ...log.table, height }, seat));
  const outcome = outcomeOf(log);
  assert.deepEqual([outcome.ending, outcome.sheet.left, outcome.head], [ending, left, log.table.head]);
});

test("a seat confirms once, and only with the match's head and result", () => {
  const { log, tables: [first] } = joined(3);
  log.certify(3, isLate(log.table));
  const outcome = outcomeOf(log);
  const end = { signer: 2, head: outcome.head, result: resultDigest(outcome) };
  const ends = [end, end, { ...end, signer: 0, head: first.head }, { ...end, signer: 1, result: resultDigest(first) }];
  assert.deepEqual(confirmingSeats(outcome, ends, log), [2]);
});

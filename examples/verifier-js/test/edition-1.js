// What edition 1's vectors leave out: the culprit when several seats signed twice, the sheet after a fork, long bodies.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pack } from "../src/encoding.js";
import { range } from "../src/lists.js";
import { Log } from "../src/log/log.js";
import { Kind } from "../src/log/records.js";
import { readRoot } from "../src/log/root.js";
import { voters } from "../src/log/table.js";
import { accepted, calls, isLate, leaves, rosterOf, sign } from "./signing.js";
import { EDITION_1, bytes, each } from "./vectors.js";

const { outcomeOf } = EDITION_1;
const [root, rootOfFour] = [3, 4].map((seats) => readRoot(EDITION_1, pack([10, 0, [1, 0, null, 1000, false], rosterOf(seats)])));
const { match } = root;
const JOIN = bytes("92009100");

const statement = (...fields) => sign({ root, height: 0, head: match }, ...fields);

const entry = statement(0, Kind.ENTRY, JOIN);
const ack = (seat) => accepted(new Log(root).table, JOIN, seat)[1];
const leave = (seat) => statement(seat, Kind.LEAVE, bytes(""), Buffer.alloc(32));
const lates = [1, 2].map((seat) => statement(seat, Kind.LATE));

const CASES = [
  { name: "the first ack counts", statements: [...lates, ack(2), ack(1), entry], culprit: 2 },
  { name: "an ack before a leave", statements: [...lates, leave(1), ack(2), entry], culprit: 2 },
  { name: "the lowest voter's leave", statements: [...lates, leave(2), leave(1), entry], culprit: 1 },
  { name: "the due seat's leave before the lates", statements: [...lates, leave(0), ack(1), entry], culprit: 0 },
  { name: "later statements change nothing", statements: [...lates, ack(2), entry, leave(0)], culprit: 2 },
];

each("finds the culprit", CASES, ({ statements, culprit }) => {
  const log = new Log(root);
  for (const one of statements) log.hold(one);
  assert.deepEqual(outcomeOf(log).sheet.left, [culprit]);
});

const padded = (seat, kind, length) => statement(seat, kind, Buffer.alloc(length));
const longTwice = (seat, kind) => [33, 34].map((length) => padded(seat, kind, length));

const BODIES = [
  { name: "a late of 32 bytes counts", statements: [padded(1, Kind.LATE, 32), lates[1]], final: 1 },
  { name: "a late of 33 bytes does not", statements: [padded(1, Kind.LATE, 33), lates[1]], final: 0 },
  { name: "a long leave counts", statements: [padded(0, Kind.LEAVE, 33)], final: 1 },
  { name: "the due seat's long entry counts", statements: [padded(0, Kind.ENTRY, 33), leave(1)], final: 1 },
  { name: "long acks take no place", statements: [...longTwice(1, Kind.ACK), ...lates], final: 1 },
  { name: "a voter's long entries take no place", statements: [...longTwice(1, Kind.ENTRY), ...lates], final: 1 },
];

each("minds the length of a body", BODIES, ({ statements, final }) => {
  const log = new Log(root);
  for (const one of statements) log.hold(one);
  assert.equal(log.decisions().length, final);
});

const joins = (table) => accepted(table, JOIN);
const writesAgain = (table) => accepted(table, bytes("92019100"), voters(table)[1]);
const callsDealer = (table) => calls(table, 3);

/** The log after four joins and some more decisions, and the table before each of them. */
function play(decisions) {
  const log = new Log(rootOfFour);
  const tables = [...range(4).map(() => joins), ...decisions].map((decide) => {
    const { table } = log;
    log.certify(table.height, decide(table));
    return table;
  });
  return { log, tables };
}

// Seat n is due at height n of the joins, and seat 0 at height 4.
const SHEETS = [
  { name: "a last decision at the fork's height is undone", decisions: [callsDealer], height: 4, left: [0] },
  { name: "a call above the fork stands", decisions: [callsDealer], height: 1, left: [3, 1] },
  { name: "a drop by a leave stands", decisions: [leaves], height: 3, left: [0, 3] },
  { name: "another seat's drop by lates is undone", decisions: [isLate], height: 1, left: [1] },
  { name: "the lowest drop by lates counts", decisions: [isLate, isLate], height: 2, left: [2] },
  { name: "what came before a drop by lates stands", decisions: [leaves, isLate], height: 2, left: [0, 2] },
  { name: "the culprit's own drop by lates stands", decisions: [isLate, leaves], height: 0, left: [0, 1] },
  { name: "the culprit forfeits a match that was over", decisions: [leaves, leaves], height: 2, left: [0, 1, 2] },
];

each("finds the sheet after a fork", SHEETS, ({ decisions, height, left }) => {
  const { log, tables } = play(decisions);
  log.certify(height, writesAgain(tables[height]));
  const { ending, head, sheet } = outcomeOf(log);
  assert.deepEqual([ending, head, sheet.left], ["forfeit", tables[height].head, left]);
});

test("a leave in a certificate may show a lower fork", () => {
  const { log, tables } = play([]);
  log.certify(3, writesAgain(tables[3]));
  log.certify(3, [joins(tables[3])[0], ...leaves(tables[1])]);
  assert.deepEqual(log.fork, { height: 1, culprit: 1 });
});

const AHEAD = [{ name: "acks", kind: Kind.ACK }, { name: "entries", kind: Kind.ENTRY }];

each("gives no place to long statements that came early", AHEAD, ({ kind }) => {
  const [first, second] = play([]).tables;
  const log = new Log(rootOfFour);
  for (const length of [33, 34]) log.hold(sign(second, 0, kind, Buffer.alloc(length)));
  log.certify(0, joins(first));
  for (const late of isLate(second)) log.hold(late);
  assert.equal(log.decisions().length, 1);
});

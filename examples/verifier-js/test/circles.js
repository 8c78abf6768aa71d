import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { readCircle } from "../src/circle/circle.js";
import { matchOf } from "../src/circle/matches.js";
import { readMinute } from "../src/circle/minutes.js";
import { pack } from "../src/encoding.js";
import { Fault } from "../src/fault.js";
import { readTranscript } from "../src/files/transcript.js";
import { hex, sum } from "../src/lists.js";
import { Kind } from "../src/log/records.js";
import { readRoot } from "../src/log/root.js";
import { newTable } from "../src/log/table.js";
import { PROTOCOL } from "../src/protocol.js";
import { CHECKED } from "./checked.js";
import { rosterOf, sign } from "./signing.js";
import { bytes, each, load } from "./vectors.js";

const { cases, founding_by_match: founded } = load("circles");
const EMPTY_BUCKET = createHash("sha256").digest("hex").slice(0, 32);

const matchFrom = ({ stakes: [cents, per, cap], evening, ...rest }) => ({
  ...rest,
  stakes: { cents, per, cap },
  started: (24 * evening + 20) * 3600,
});

/** In the shape of the vectors. */
function described({ sound, counting, people, balances, digests }) {
  return {
    sound,
    counting,
    people: Object.fromEntries([...people].map(([id, { name, keys, isMember }]) => [id, { name, keys, is_member: isMember }])),
    balances: Object.fromEntries([...balances].map(([id, cents]) => [id, Number(cents)])),
    digests: Object.fromEntries([...digests.map(hex).entries()].filter(([, digest]) => digest !== EMPTY_BUCKET)),
  };
}

const ORDERS = {
  "as given": (minutes) => minutes,
  reversed: (minutes) => minutes.toReversed(),
  "sorted, and each twice": (minutes) => [...minutes, ...minutes].toSorted(),
};

for (const [order, arrange] of Object.entries(ORDERS)) {
  each(`reads a circle, minutes ${order}`, cases, ({ name, circle, reader, minutes, matches, ...expected }) => {
    const held = { circle, reader, minutes: arrange(minutes).map(bytes), matches: matches.map(matchFrom) };
    assert.deepEqual(described(readCircle(held)), expected, name);
  });
}

const STUB_FIELDS = ["signer", "height", "parent", "kind", "bodyDigest", "signature"];
const file = readTranscript(bytes(founded.transcript));
const stubs = file.log.applied.map(({ entry }) => STUB_FIELDS.map((field) => entry[field]));

/** The root is the file's first part. */
function joinsWith(someStubs) {
  const start = file.bytes.indexOf("\n") + 3;
  const root = file.bytes.subarray(start, start + file.bytes.readUInt16BE(start - 2));
  return Buffer.concat([bytes("9302"), root, pack(someStubs)]);
}

test("a transcript's root and first entries are its Joins", () => assert.equal(hex(joinsWith(stubs)), founded.joins));

test("a match founds a circle, and counts for it at the label's stakes", () => {
  const match = { ...matchOf([file]), deals: [[48, -24, -24]] };
  const keys = file.log.root.roster.map(({ key }) => hex(key));
  const list = readCircle({ circle: founded.circle, reader: keys[0], minutes: [bytes(founded.joins)], matches: [match] });
  assert.deepEqual(list.counting, [founded.circle]);
  assert.deepEqual([...list.people.keys()], keys);
  assert.deepEqual(keys.map((key) => list.balances.get(key)), [24n, -12n, -12n]);
});

test("five can found a circle", () => {
  const label = ["circle", pack([null, "Stammtisch", 60, [1, 1, 0]])];
  const root = [26, 1_800_000_000, [["five_seats"], 1, 0, null, 1000, false], rosterOf(5), [label]];
  const table = newTable(readRoot(PROTOCOL, pack(root)));
  const entries = table.root.roster.map((_, seat) => sign(table, seat, Kind.ENTRY));
  const minute = pack([2, root, entries.map((entry) => STUB_FIELDS.map((field) => entry[field]))]);
  const circle = readMinute(minute).draft.id;
  const list = readCircle({ circle, reader: hex(table.root.roster[0].key), minutes: [minute], matches: [] });
  assert.deepEqual([list.counting, list.people.size], [[circle], 5]);
});

test("Joins needs a true entry of each seat, in order", () => {
  const forged = stubs.with(2, stubs[2].with(1, 3));
  for (const wrong of [stubs.toReversed(), stubs.with(2, stubs[1]), forged]) {
    assert.throws(() => readMinute(joinsWith(wrong)), Fault);
  }
});

test("a match without bots has the leads of its transcript", () => {
  for (const { hex: encoded, leads, started } of load("transcripts").accepted) {
    const transcript = readTranscript(bytes(encoded), CHECKED);
    if (transcript.log.root.roster.some(({ bot }) => bot)) continue;
    const match = matchOf([transcript]);
    const parts = [...match.deals, ...match.charges.map((charge) => charge.leads)];
    assert.deepEqual([match.started, match.seats.map((_, seat) => sum(parts.map((part) => part[seat])))], [started, leads]);
  }
});

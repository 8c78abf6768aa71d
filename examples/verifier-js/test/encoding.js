import assert from "node:assert/strict";
import { test } from "node:test";
import { digest, scalar, wide } from "../src/crypto/hashes.js";
import { keyOrNull, signatureHolds } from "../src/crypto/signatures.js";
import { fixedPoints } from "../src/deck/fixed-points.js";
import { decodeStrictly } from "../src/encoding.js";
import { Fault } from "../src/fault.js";
import { hex } from "../src/lists.js";
import { PROTOCOL } from "../src/protocol.js";
import { EDITION_1, bytes, each, eachInAll, load } from "./vectors.js";

const IN_TRANSCRIPTS = ["Root", "Statement", "Certificate", "Reveal", "Entry", "End", "Stand"];

const ROOT_TAG = "1a";

function decode({ schema, hex: encoded }) {
  const { Entry, Item, Root } = PROTOCOL;
  return decodeStrictly(schema === "entry" ? Entry : encoded.startsWith(ROOT_TAG, 2) ? Root : Item, bytes(encoded));
}

function asInVectors(field, item) {
  if (field === "head" && item === null) return "";
  return item?.type === "Buffer" ? hex(Buffer.from(item.data)) : item;
}

const withHex = (value) => JSON.parse(JSON.stringify(value, asInVectors));

const { accepted, refused, skipped } = load("encoding");

each("decodes", accepted.filter(({ value }) => IN_TRANSCRIPTS.includes(value.type)), (one) =>
  assert.deepEqual(withHex(decode(one)), one.value),
);

each("refuses bytes", [...refused, ...skipped.map((encoded) => ({ hex: encoded }))], (one) =>
  assert.throws(() => decode(one), Fault),
);

each("names a feature", refused.filter(({ reason }) => reason.includes("unknown feature")), (one) =>
  assert.throws(() => decode(one), { feature: one.error }),
);

eachInAll("hashes", "hashed-points", "hashes", (one, protocol) => {
  const { domain, group } = protocol;
  const fields = one.inputs.map((input) => input.number ?? input.text ?? bytes(input.bytes));
  assert.equal(hex(wide(one.label, domain, ...fields)), one.wide);
  assert.equal(hex(digest(one.label, domain, ...fields)), one.digest);
  assert.deepEqual([scalar(one.label, protocol, ...fields)], group.readScalars(bytes(one.scalar), 1));
});

eachInAll("finds a fixed point", "hashed-points", "points", ({ label, index, point }, protocol) =>
  assert.equal(hex(protocol.group.pack([fixedPoints(protocol)[`${label}s`][index]])), point),
);

eachInAll("refuses a point", "hashed-points", "refused", (one, { group }) => {
  assert.equal(group.pointOrNull(bytes(one.hex)), null);
  assert.throws(() => group.readPoints(bytes(one.hex), 1), Fault);
});

test("hashes a computed identity", () => {
  const identities = [EDITION_1, PROTOCOL].map(({ group }) => hex(group.pack([group.combine([[0n, group.G]]), group.sum([])])));
  assert.deepEqual(identities, ["01".padEnd(64, "0").repeat(2), "00".repeat(66)]);
});

each("judges a signature", load("agreement").signatures, (one) => {
  const key = keyOrNull(bytes(one.key));
  assert.equal(key !== null && signatureHolds(key, bytes(one.message), bytes(one.signature)), one.valid);
});

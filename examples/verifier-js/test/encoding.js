import assert from "node:assert/strict";
import { test } from "node:test";
import { EDWARDS25519 } from "../src/edwards25519.js";
import { decodeStrictly } from "../src/encoding.js";
import { Fault } from "../src/fault.js";
import { fixedPoints } from "../src/fixed-points.js";
import { digest, scalar, wide } from "../src/hashes.js";
import { hex } from "../src/lists.js";
import { signatureHolds } from "../src/signatures.js";
import { VERSIONS } from "../src/versions.js";
import { bytes, each, eachInAll, load } from "./vectors.js";

const IN_TRANSCRIPTS = ["Root", "Statement", "Certificate", "Reveal", "Entry", "Root2", "End", "Stand"];

const decode = (one, { Entry, Message }) => decodeStrictly(one.schema === "entry" ? Entry : Message, bytes(one.hex));
const withHex = (value) =>
  JSON.parse(JSON.stringify(value, (_, item) => (item?.type === "Buffer" ? hex(Buffer.from(item.data)) : item)));

const inTranscripts = ({ accepted }) => accepted.filter((one) => IN_TRANSCRIPTS.includes(one.value.type));

eachInAll("decodes", "encoding", inTranscripts, (one, protocol) =>
  assert.deepEqual(withHex(decode(one, protocol)), one.value),
);

eachInAll("refuses bytes", "encoding", ({ refused }) => refused, (one, protocol) =>
  assert.throws(() => decode(one, protocol), Fault),
);

each("version 1 refuses bytes of version 2", load("encoding", VERSIONS[1]).refused_by_version_1, (one) =>
  assert.throws(() => decode(one, VERSIONS[0]), Fault),
);

eachInAll("hashes", "hashed-points", ({ hashes }) => hashes, (one, protocol) => {
  const { domain, group } = protocol;
  const fields = one.inputs.map((input) => input.number ?? input.text ?? bytes(input.bytes));
  assert.equal(hex(wide(one.label, domain, ...fields)), one.wide);
  assert.equal(hex(digest(one.label, domain, ...fields)), one.digest);
  assert.deepEqual([scalar(one.label, protocol, ...fields)], group.readScalars(bytes(one.scalar), 1));
});

eachInAll("finds a fixed point", "hashed-points", ({ points }) => points, ({ label, index, point }, protocol) =>
  assert.equal(hex(protocol.group.pack([fixedPoints(protocol)[`${label}s`][index]])), point),
);

eachInAll("refuses a point", "hashed-points", ({ refused }) => refused, (one, { group }) => {
  assert.equal(group.pointOrNull(bytes(one.hex)), null);
  assert.throws(() => group.readPoints(bytes(one.hex), 1), Fault);
});

test("hashes a computed identity", () => {
  const identities = VERSIONS.map(({ group }) => hex(group.pack([group.combine([[0n, group.G]]), group.sum([])])));
  assert.deepEqual(identities, ["01".padEnd(64, "0").repeat(2), "00".repeat(66)]);
});

each("judges a signature", load("agreement").signatures, (one) => {
  const key = EDWARDS25519.pointOrNull(bytes(one.key));
  assert.equal(key !== null && signatureHolds(key, bytes(one.message), bytes(one.signature)), one.valid);
});

import assert from "node:assert/strict";
import { decodeStrictly } from "../src/encoding.js";
import { Fault } from "../src/fault.js";
import { CARD_POINTS, GENERATORS } from "../src/fixed-points.js";
import { pack, pointOrNull, readPoints, readScalars } from "../src/group.js";
import { digest, scalar, wide } from "../src/hashes.js";
import { hex } from "../src/lists.js";
import { signatureHolds } from "../src/signatures.js";
import { VERSIONS } from "../src/versions.js";
import { bytes, each, eachInAll, load } from "./vectors.js";

const hashed = load("hashed-points");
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

eachInAll("hashes", "hashed-points", ({ hashes }) => hashes, (one, { domain }) => {
  const fields = one.inputs.map((input) => input.number ?? input.text ?? bytes(input.bytes));
  assert.equal(hex(wide(one.label, domain, ...fields)), one.wide);
  assert.equal(hex(digest(one.label, domain, ...fields)), one.digest);
  assert.deepEqual([scalar(one.label, domain, ...fields)], readScalars(bytes(one.scalar), 1));
});

each("finds a fixed point", hashed.points, ({ label, index, point }) =>
  assert.equal(hex(pack([{ card: CARD_POINTS, generator: GENERATORS }[label][index]])), point),
);

each("refuses a point", hashed.refused, (one) => assert.throws(() => readPoints(bytes(one.hex), 1), Fault));

each("judges a signature", load("agreement").signatures, (one) => {
  const key = pointOrNull(bytes(one.key));
  assert.equal(key !== null && signatureHolds(key, bytes(one.message), bytes(one.signature)), one.valid);
});

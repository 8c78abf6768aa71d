import assert from "node:assert/strict";
import { decodeStrictly } from "../src/encoding.js";
import { Fault } from "../src/fault.js";
import { CARD_POINTS, GENERATORS } from "../src/fixed-points.js";
import { pack, pointOrNull, readPoints, readScalars } from "../src/group.js";
import { digest, scalar, wide } from "../src/hashes.js";
import { hex } from "../src/lists.js";
import { Entry, Message } from "../src/records.js";
import { signatureHolds } from "../src/signatures.js";
import { bytes, each, load } from "./vectors.js";

const encoding = load("encoding");
const hashed = load("hashed-points");
const IN_TRANSCRIPTS = ["Root", "Statement", "Certificate", "Reveal", "Entry"];

const decode = (one) => decodeStrictly(one.schema === "entry" ? Entry : Message, bytes(one.hex));
const withHex = (value) =>
  JSON.parse(JSON.stringify(value, (_, item) => (item?.type === "Buffer" ? hex(Buffer.from(item.data)) : item)));

each("decodes", encoding.accepted.filter((one) => IN_TRANSCRIPTS.includes(one.value.type)), (one) =>
  assert.deepEqual(withHex(decode(one)), one.value),
);

each("refuses bytes", encoding.refused, (one) => assert.throws(() => decode(one), Fault));

each("hashes", hashed.hashes, (one) => {
  const fields = one.inputs.map((input) => input.number ?? input.text ?? bytes(input.bytes));
  assert.equal(hex(wide(one.label, ...fields)), one.wide);
  assert.equal(hex(digest(one.label, ...fields)), one.digest);
  assert.deepEqual([scalar(one.label, ...fields)], readScalars(bytes(one.scalar), 1));
});

each("finds a fixed point", hashed.points, ({ label, index, point }) =>
  assert.equal(hex(pack([{ card: CARD_POINTS, generator: GENERATORS }[label][index]])), point),
);

each("refuses a point", hashed.refused, (one) => assert.throws(() => readPoints(bytes(one.hex), 1), Fault));

each("judges a signature", load("agreement").signatures, (one) => {
  const key = pointOrNull(bytes(one.key));
  assert.equal(key !== null && signatureHolds(key, bytes(one.message), bytes(one.signature)), one.valid);
});

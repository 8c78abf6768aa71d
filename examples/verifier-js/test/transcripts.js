import assert from "node:assert/strict";
import { Fault } from "../src/fault.js";
import { UnknownFeature } from "../src/log/features.js";
import { assertResult, read } from "./results.js";
import { EDITION_1, EDITION_2, bytes, each, eachInAll, load } from "./vectors.js";

const orders = (items) =>
  items.length < 2 ? [items] : items.flatMap((first, at) => orders(items.toSpliced(at, 1)).map((rest) => [first, ...rest]));

function assertJointResult(files, expected) {
  for (const order of orders(files.map(read))) assertResult(order, expected);
}

eachInAll("accepts a transcript", "transcripts", "accepted", (one) => assertResult([read(bytes(one.hex))], one));

eachInAll("refuses a transcript", "transcripts", "refused", (one) =>
  assert.throws(() => read(bytes(one.hex)), one.reason === "an unknown feature" ? UnknownFeature : Fault),
);

const evidence = load("evidence");

function assemble({ parts, seal }) {
  const encoded = parts.split(" ").map((index) => evidence.parts[index]);
  const framed = encoded.map((part) => (part.length / 2).toString(16).padStart(4, "0") + part);
  return Buffer.concat([Buffer.from("skatnet transcript 3\n"), bytes(framed.join("") + seal)]);
}

each("judges files together", evidence.sets, (one) =>
  assertJointResult(one.files.map((name) => assemble(evidence.files[name])), one),
);

for (const edition of [EDITION_2, EDITION_1]) {
  const { accepted, sets } = load("transcripts", edition);
  const fileOf = (name) => bytes(accepted.find((one) => one.name === name).hex);
  each(`edition ${edition.version} judges files together`, sets, (one) => assertJointResult(one.files.map(fileOf), one));
}

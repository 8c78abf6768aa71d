import assert from "node:assert/strict";
import { Fault } from "../src/fault.js";
import { newContext } from "../src/hashes.js";
import { checkCards, checkHandOver, checkKey, checkShares, checkShuffle, checkVoid } from "../src/proofs.js";
import { deriveSecrets } from "../src/seeds.js";
import { bytes, eachInAll } from "./vectors.js";

const contextOf = ({ context: { match, attempt, seat, head } }, protocol) =>
  newContext(protocol, bytes(match), attempt, seat, bytes(head));

function check(one, protocol) {
  const { group } = protocol;
  const [context, [key], proof] = [contextOf(one, protocol), group.readPoints(bytes(one.key), 1), bytes(one.proof)];
  if (one.label === "key proof") return checkKey(context, key, bytes(one.commitment), proof);
  const count = bytes(one.ciphertexts).length / (2 * group.pointBytes);
  const inputs = group.readCiphertexts(bytes(one.ciphertexts), count);
  switch (one.label) {
    case "shuffle proof":
      return checkShuffle(context, key, inputs, group.readCiphertexts(bytes(one.outputs), count), proof);
    case "hand over proof": {
      const [taker] = group.readPoints(bytes(one.taker), 1);
      return checkHandOver(context, key, taker, inputs, group.readCiphertexts(bytes(one.outputs), count), proof);
    }
    case "share proof":
      return checkShares(context, key, inputs, group.readPoints(bytes(one.shares), count), proof);
    case "void proof":
      return checkVoid(context, key, inputs, one.cards, proof);
    default:
      return checkCards(one.label, context, key, inputs, one.cards, proof);
  }
}

eachInAll("accepts a proof", "proofs", ({ accepted }) => accepted, check);

eachInAll("refuses a proof", "proofs", ({ refused }) => refused, (one, protocol) =>
  assert.throws(() => check(one, protocol), Fault),
);

eachInAll("derives from a seed", "proofs", ({ seeds }) => seeds, (one, protocol) =>
  assert.deepEqual(deriveSecrets(contextOf(one, protocol), bytes(one.seed)), {
    commitment: bytes(one.commitment),
    secretKey: protocol.group.readScalars(bytes(one.secret_key), 1)[0],
    order: one.permutation,
    randomisers: protocol.group.readScalars(bytes(one.randomisers), 32),
  }),
);

import assert from "node:assert/strict";
import { newContext } from "../src/crypto/hashes.js";
import { checkCards, checkHandOver, checkKey, checkShares, checkShuffle, checkVoid } from "../src/deck/proofs.js";
import { deriveSecrets } from "../src/deck/seeds.js";
import { Fault } from "../src/fault.js";
import { PROTOCOL } from "../src/protocol.js";
import { bytes, each, load } from "./vectors.js";

const { group } = PROTOCOL;
const vectors = load("proofs");

const contextOf = ({ context: { match, attempt, seat, head } }) =>
  newContext(PROTOCOL, bytes(match), attempt, seat, bytes(head));

function check(one) {
  const [context, [key], proof] = [contextOf(one), group.readPoints(bytes(one.key), 1), bytes(one.proof)];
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

each("accepts a proof", vectors.accepted, check);

each("refuses a proof", vectors.refused, (one) =>
  assert.throws(() => check(one), Fault),
);

each("derives from a seed", vectors.seeds, (one) =>
  assert.deepEqual(deriveSecrets(contextOf(one), bytes(one.seed)), {
    commitment: bytes(one.commitment),
    secretKey: group.readScalars(bytes(one.secret_key), 1)[0],
    order: one.permutation,
    randomisers: group.readScalars(bytes(one.randomisers), 32),
  }),
);

// What the vectors leave out: who is the culprit when several seats signed twice.
import assert from "node:assert/strict";
import { ed25519 } from "@noble/curves/ed25519.js";
import { digest } from "../src/hashes.js";
import { Log } from "../src/log.js";
import { Kind } from "../src/records.js";
import { authentic, readRoot } from "../src/root.js";
import { bytes, each, load } from "./vectors.js";

const { secret_keys: secretKeys, matches } = load("matches");
const root = readRoot(bytes(matches[0].root));
const { match } = root;
const JOIN = bytes("92009100");

function statement(signer, kind, body = bytes(""), parent = match) {
  const signed = digest("statement", match, signer, 0, parent, kind, digest("body", body));
  const signature = Buffer.from(ed25519.sign(signed, bytes(secretKeys[signer])));
  return authentic(root, { match, signer, height: 0, parent, kind, body, signature });
}

const entry = statement(0, Kind.ENTRY, JOIN);
const ack = (seat) => statement(seat, Kind.ACK, digest("entry", match, 0, digest("body", JOIN)));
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
  assert.deepEqual(log.outcome().sheet.left, [culprit]);
});

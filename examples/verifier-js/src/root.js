// 04: the root of a match, and the signatures made under it.
import { decodeStrictly } from "./encoding.js";
import { demand } from "./fault.js";
import { pointOrNull } from "./group.js";
import { digest } from "./hashes.js";
import { hex } from "./lists.js";
import { Message } from "./records.js";
import { signatureHolds } from "./signatures.js";

const BAD_NAME = /^ | $|[\0-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f\ufeff\ufff9-\ufffb]/u;

const allDiffer = (values) => new Set(values).size === values.length;

export function readRoot(encoded) {
  const root = decodeStrictly(Message, encoded);
  demand(root.type === "Root", "the root must come first");
  const keys = root.roster.map((player) => player.key);
  const names = root.roster.map((player) => player.name);
  const points = keys.map(pointOrNull);
  demand(points.every(Boolean), "a key in the roster is not in the group");
  demand(allDiffer(keys.map(hex)) && allDiffer(names), "two players have the same key or name");
  demand(!names.some((name) => BAD_NAME.test(name)), "a name holds a forbidden character");
  return { ...root, match: digest("match", encoded), keys: points.map((point) => point.precompute(4)) };
}

export const isSigned = (root, seat, signed, signature) =>
  seat < root.keys.length && signatureHolds(root.keys[seat], signed, signature);

/** Checks a statement or a stub, and adds `signed`, which tells whether two are the same. */
export function authentic(root, statement) {
  const { match = root.match, signer, height, parent, kind, signature } = statement;
  const bodyDigest = statement.body_digest ?? digest("body", statement.body);
  const signed = digest("statement", match, signer, height, parent, kind, bodyDigest);
  // Anyone can write a false signature, so the fault is not the named signer's.
  demand(match.equals(root.match), `a statement in the name of seat ${signer} is for another match`, { height });
  demand(isSigned(root, signer, signed, signature), `a signature in the name of seat ${signer} is false`, { height });
  return { ...statement, bodyDigest, signed: hex(signed) };
}

export function checkReveal(root, { match, signer, attempt, seed, signature }) {
  demand(match.equals(root.match), `a seed in the name of seat ${signer} is for another match`);
  const signed = digest("reveal", match, signer, attempt, seed);
  demand(isSigned(root, signer, signed, signature), `the signature on a seed of seat ${signer} is false`);
}

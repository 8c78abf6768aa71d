// 04: the root of a match, and the signatures made under it.
import { EDWARDS25519 } from "./edwards25519.js";
import { decodeStrictly } from "./encoding.js";
import { demand } from "./fault.js";
import { digest } from "./hashes.js";
import { extraRules } from "./house-rules.js";
import { hex } from "./lists.js";
import { signatureHolds } from "./signatures.js";

const BAD_NAME = /^ | $|[\0-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f\ufeff\ufff9-\ufffb]/u;

const allDiffer = (values) => new Set(values).size === values.length;

export function readRoot(protocol, encoded) {
  const root = decodeStrictly(protocol.Message, encoded);
  demand(root.type === protocol.rootType, `a root of version ${protocol.version} must come first`);
  const keys = root.roster.map((player) => player.key);
  const names = root.roster.map((player) => player.name);
  const points = keys.map((key) => EDWARDS25519.pointOrNull(key));
  demand(points.every(Boolean), "a key in the roster is not in the group");
  demand(allDiffer(keys.map(hex)) && allDiffer(names), "two players have the same key or name");
  demand(!names.some((name) => BAD_NAME.test(name)), "a name holds a forbidden character");
  const match = digest("match", protocol.domain, encoded);
  const rules = extraRules(protocol, root.settings);
  return { ...root, protocol, match, rules, keys: points.map((point) => EDWARDS25519.withTable(point)) };
}

export const isSigned = (root, seat, signed, signature) =>
  seat < root.keys.length && signatureHolds(root.keys[seat], signed, signature);

/** Checks a statement or a stub, and adds `signed`, which tells whether two are the same. */
export function authentic(root, statement) {
  const { match = root.match, signer, height, parent, kind, signature } = statement;
  const { domain } = root.protocol;
  const bodyDigest = statement.body_digest ?? digest("body", domain, statement.body);
  const signed = digest("statement", domain, match, signer, height, parent, kind, bodyDigest);
  // Anyone can write a false signature, so the fault is not the named signer's.
  demand(match.equals(root.match), `a statement in the name of seat ${signer} is for another match`, { height });
  demand(isSigned(root, signer, signed, signature), `a signature in the name of seat ${signer} is false`, { height });
  return { ...statement, bodyDigest, signed: hex(signed) };
}

function checkSigned(root, what, { match, signer, signature }, label, ...fields) {
  demand(match.equals(root.match), `${what} in the name of seat ${signer} is for another match`);
  const signed = digest(label, root.protocol.domain, match, signer, ...fields);
  demand(isSigned(root, signer, signed, signature), `the signature on ${what} of seat ${signer} is false`);
}

export const checkReveal = (root, reveal) => checkSigned(root, "a seed", reveal, "reveal", reveal.attempt, reveal.seed);

export const checkEnd = (root, end) => checkSigned(root, "a result", end, "end", end.head, end.result);

export function checkAside(root, aside) {
  const hand = aside.hand ? [aside.hand.cards, aside.hand.proof] : [];
  checkSigned(root, "an aside", aside, "aside", aside.word, aside.scope, ...hand);
}

/** Checks a stand and the statements of its certificate. */
export function authenticStand(root, stand) {
  const { signer, head, certificate } = stand;
  const { height, statements } = certificate;
  checkSigned(root, "a stand", stand, "stand", height, head);
  return { signer, head, height, statements: statements.map((statement) => authentic(root, statement)) };
}

// 04, 12: the signatures that players make under a root.
import { digest } from "../crypto/hashes.js";
import { signatureHolds } from "../crypto/signatures.js";
import { demand } from "../fault.js";
import { hex } from "../lists.js";

/** @import { Field } from "../crypto/hashes.js" */
/** @import { Aside, ItemOf, Stub } from "./records.js" */
/** @import { Root } from "./root.js" */

/**
 * @typedef {{ bodyDigest: Buffer, signed: string }} Digests Two statements are the same if `signed` is.
 * @typedef {ItemOf<"Statement"> & Digests} Statement One whose signature holds.
 * @typedef {{ signer: number, head: Buffer, height: number, statements: Statement[] }} Stand Likewise.
 * @typedef {{ match: Buffer, signer: number, signature: Buffer }} Signed
 */

/** @type {(root: Root, seat: number, signed: Buffer, signature: Buffer) => boolean} */
export const isSigned = (root, seat, signed, signature) =>
  seat < root.keys.length && signatureHolds(root.keys[seat], signed, signature);

/** @type {<T extends ItemOf<"Statement"> | Stub>(root: Root, statement: T) => T & Digests} */
export function authentic(root, statement) {
  const { signer, height, parent, kind, signature } = statement;
  const { domain } = root.protocol;
  const match = statement.type === "Stub" ? root.match : statement.match;
  const bodyDigest = statement.type === "Stub" ? statement.body_digest : digest("body", domain, statement.body);
  const signed = digest("statement", domain, match, signer, height, parent, kind, bodyDigest);
  // Anyone can write a false signature, so the fault is not the named signer's.
  demand(match.equals(root.match), `a statement in the name of seat ${signer} is for another match`, { height });
  demand(isSigned(root, signer, signed, signature), `a signature in the name of seat ${signer} is false`, { height });
  return { ...statement, bodyDigest, signed: hex(signed) };
}

/** @type {(root: Root, what: string, item: Signed, label: string, ...fields: Field[]) => void} */
function checkSigned(root, what, { match, signer, signature }, label, ...fields) {
  demand(match.equals(root.match), `${what} in the name of seat ${signer} is for another match`);
  const signed = digest(label, root.protocol.domain, match, signer, ...fields);
  demand(isSigned(root, signer, signed, signature), `the signature on ${what} of seat ${signer} is false`);
}

/** @type {(root: Root, reveal: ItemOf<"Reveal">) => void} */
export const checkReveal = (root, reveal) => checkSigned(root, "a seed", reveal, "reveal", reveal.attempt, reveal.seed);

/** @type {(root: Root, end: ItemOf<"End">) => void} */
export const checkEnd = (root, end) => checkSigned(root, "a result", end, "end", end.head, end.result);

/** @type {(root: Root, aside: Aside) => void} */
export function checkAside(root, aside) {
  const hand = aside.hand ? [aside.hand.cards, aside.hand.proof] : [];
  const head = aside.head ? [aside.head] : [];
  checkSigned(root, "an aside", aside, "aside", aside.word, aside.scope, ...hand, ...head);
}

/** @type {(root: Root, stand: ItemOf<"Stand">) => Stand} */
export function authenticStand(root, stand) {
  const { signer, head, certificate } = stand;
  const { height, statements } = certificate;
  checkSigned(root, "a stand", stand, "stand", height, head);
  return { signer, head, height, statements: statements.map((statement) => authentic(root, statement)) };
}

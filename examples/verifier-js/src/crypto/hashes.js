// 01, 05: labelled hashes.
import { createHash } from "node:crypto";
import { bytesToNumberLE, numberToBytesBE } from "@noble/curves/utils.js";
import { range } from "../lists.js";

/** @import { Protocol } from "../protocol.js" */

/**
 * @typedef {number | string | Uint8Array | number[]} Field A list of numbers stands for those bytes.
 * @typedef {{ protocol: Protocol, ctx: Field[] }} Context Where a proof is made.
 */

/** For the hashes that outlast a protocol. */
export const LASTING_DOMAIN = "skatnet/1";

/** @type {(label: string, domain: string, ...fields: Field[]) => Buffer} */
export function wide(label, domain, ...fields) {
  const hash = createHash("sha512");
  for (const field of [label, domain, ...fields]) {
    const bytes = typeof field === "number" ? numberToBytesBE(field, 8) : Buffer.from(field);
    hash.update(numberToBytesBE(bytes.length, 4)).update(bytes);
  }
  return hash.digest();
}

/** @type {(label: string, domain: string, ...fields: Field[]) => Buffer} */
export const digest = (label, domain, ...fields) => wide(label, domain, ...fields).subarray(0, 32);

/** @type {(label: string, protocol: Protocol, ...fields: Field[]) => bigint} */
export const scalar = (label, { domain, group }, ...fields) =>
  group.Fn.create(bytesToNumberLE(wide(label, domain, ...fields)));

/** @type {(protocol: Protocol, match: Buffer, attempt: number, seat: number, head: Buffer) => Context} */
export const newContext = (protocol, match, attempt, seat, head) => ({ protocol, ctx: [match, attempt, seat, head] });

/** @type {(label: string, count: number, context: Context, ...fields: Field[]) => bigint[]} */
export function scalars(label, count, { protocol, ctx }, ...fields) {
  const source = digest(label, protocol.domain, ...ctx, ...fields);
  return range(count).map((index) => scalar("element", protocol, source, index));
}

/** @type {(label: string, count: number, context: Context, ...fields: Field[]) => number[]} */
export function permutation(label, count, context, ...fields) {
  const keys = scalars(label, count, context, ...fields);
  return range(count).toSorted((left, right) => Number(keys[left] - keys[right]));
}

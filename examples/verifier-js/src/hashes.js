// 01, 05: labelled hashes.
import { createHash } from "node:crypto";
import { bytesToNumberLE, numberToBytesBE } from "@noble/curves/utils.js";
import { range } from "./lists.js";

/** For the hashes that all versions have in common. */
export const SHARED_DOMAIN = "skatnet/1";

export function wide(label, domain, ...fields) {
  const hash = createHash("sha512");
  for (const field of [label, domain, ...fields]) {
    const bytes = typeof field === "number" ? numberToBytesBE(field, 8) : Buffer.from(field);
    hash.update(numberToBytesBE(bytes.length, 4)).update(bytes);
  }
  return hash.digest();
}

export const digest = (label, domain, ...fields) => wide(label, domain, ...fields).subarray(0, 32);

export const scalar = (label, { domain, group }, ...fields) =>
  group.Fn.create(bytesToNumberLE(wide(label, domain, ...fields)));

/** Where a proof is made: the version, which gives the domain and the group, and the four hash fields. */
export const newContext = (protocol, match, attempt, seat, head) => ({ protocol, ctx: [match, attempt, seat, head] });

export function scalars(label, count, { protocol, ctx }, ...fields) {
  const source = digest(label, protocol.domain, ...ctx, ...fields);
  return range(count).map((index) => scalar("element", protocol, source, index));
}

export function permutation(label, count, context, ...fields) {
  const keys = scalars(label, count, context, ...fields);
  return range(count).sort((left, right) => Number(keys[left] - keys[right]));
}

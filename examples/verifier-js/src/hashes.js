// 01, 05: labelled hashes. A context is an array: the domain, then match, attempt, seat and head.
import { createHash } from "node:crypto";
import { bytesToNumberLE, numberToBytesBE } from "@noble/curves/utils.js";
import { ORDER } from "./group.js";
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
export const scalar = (label, domain, ...fields) => bytesToNumberLE(wide(label, domain, ...fields)) % ORDER;

export function scalars(label, count, context, ...fields) {
  const [domain] = context;
  const source = digest(label, ...context, ...fields);
  return range(count).map((index) => scalar("element", domain, source, index));
}

export function permutation(label, count, context, ...fields) {
  const keys = scalars(label, count, context, ...fields);
  return range(count).sort((left, right) => Number(keys[left] - keys[right]));
}

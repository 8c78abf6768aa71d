// 01, 05: labelled hashes. A context is an array of four fields: match, attempt, seat, head.
import { createHash } from "node:crypto";
import { bytesToNumberLE, numberToBytesBE } from "@noble/curves/utils.js";
import { ORDER } from "./group.js";
import { range } from "./lists.js";

export function wide(label, ...fields) {
  const hash = createHash("sha512");
  for (const field of [label, "skatnet/1", ...fields]) {
    const bytes = typeof field === "number" ? numberToBytesBE(field, 8) : Buffer.from(field);
    hash.update(numberToBytesBE(bytes.length, 4)).update(bytes);
  }
  return hash.digest();
}

export const digest = (label, ...fields) => wide(label, ...fields).subarray(0, 32);
export const scalar = (label, ...fields) => bytesToNumberLE(wide(label, ...fields)) % ORDER;

export function scalars(label, count, context, ...fields) {
  const source = digest(label, ...context, ...fields);
  return range(count).map((index) => scalar("element", source, index));
}

export function permutation(label, count, context, ...fields) {
  const keys = scalars(label, count, context, ...fields);
  return range(count).sort((left, right) => Number(keys[left] - keys[right]));
}

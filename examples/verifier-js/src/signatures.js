// 01: Ed25519 to the letter of the page, because the libraries' own checks differ on the edges.
import { createHash } from "node:crypto";
import { bytesToNumberLE } from "@noble/curves/utils.js";
import { EDWARDS25519 as group } from "./edwards25519.js";

/** `key` is a point that has passed version 1's test for a received point. */
export function signatureHolds(key, message, signature) {
  const [r, s] = [signature.subarray(0, 32), bytesToNumberLE(signature.subarray(32))];
  const k = bytesToNumberLE(createHash("sha512").update(r).update(group.pack([key])).update(message).digest());
  return s < group.Fn.ORDER && r.equals(group.pack([group.combine([[s, group.G], [-k, key]])]));
}

// 01: Ed25519 to the letter of the page, because the libraries' own checks differ on the edges.
import { createHash } from "node:crypto";
import { bytesToNumberLE } from "@noble/curves/utils.js";
import { G, ORDER, pack } from "./group.js";

/** `key` is a point that has passed the test for a received point. */
export function signatureHolds(key, message, signature) {
  const [r, s] = [signature.subarray(0, 32), bytesToNumberLE(signature.subarray(32))];
  const k = bytesToNumberLE(createHash("sha512").update(r).update(pack([key])).update(message).digest()) % ORDER;
  return s < ORDER && r.equals(G.multiplyUnsafe(s).subtract(key.multiplyUnsafe(k)).toBytes());
}

// 01: Ed25519. Node makes checks 2 and 3 of the page as they are written, but takes keys of any order.
import { createPublicKey, verify } from "node:crypto";
import { EDWARDS25519 } from "./edwards25519.js";

/** @import { KeyObject } from "node:crypto" */

/**
 * Null unless the bytes are a point of prime order.
 * @type {(bytes: Buffer) => KeyObject | null}
 */
export const keyOrNull = (bytes) =>
  EDWARDS25519.pointOrNull(bytes) &&
  createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x: bytes.toString("base64url") } });

/** @type {(key: KeyObject, message: Buffer, signature: Buffer) => boolean} */
export const signatureHolds = (key, message, signature) => verify(null, message, key, signature);

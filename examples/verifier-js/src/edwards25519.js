// 01: the group of version 1, and of all signatures.
import { createPrivateKey, createPublicKey, diffieHellman } from "node:crypto";
import { edwards } from "@noble/curves/abstract/edwards.js";
import { ed25519 } from "@noble/curves/ed25519.js";
import { numberToBytesLE } from "@noble/curves/utils.js";
import { foldingField } from "./field.js";
import { Group } from "./group.js";

const Fp = foldingField(ed25519.Point.Fp);
const Point = edwards(ed25519.Point.CURVE(), { Fp });

const base64 = (number) => Buffer.from(numberToBytesLE(number, 32)).toString("base64url");
const x25519Key = (fields) => ({ format: "jwk", key: { kty: "OKP", crv: "X25519", x: "", ...fields } });
const ORDER_TEST = createPrivateKey(x25519Key({ d: base64(5n * Point.Fn.ORDER - 1n) }));

/**
 * Node's X25519 does this several times faster than a multiplication by q here. 5q − 1 survives its clamping, and is
 * 0 mod 8 and −1 mod q. So it drops a point's part of small order and negates the rest, which keeps u only at order q.
 */
function hasPrimeOrder(point) {
  // X25519 refuses to give the identity.
  if (point.isSmallOrder()) return false;
  const u = base64(Fp.div(Fp.add(point.Z, point.Y), Fp.sub(point.Z, point.Y)));
  const publicKey = createPublicKey(x25519Key({ x: u }));
  return diffieHellman({ privateKey: ORDER_TEST, publicKey }).toString("base64url") === u;
}

export const EDWARDS25519 = new Group({
  Point,
  pointBytes: 32,
  hashPrefix: [],
  decode: (bytes) => ed25519.Point.fromBytes(bytes, false).toAffine(),
  encode: (point) => point.toBytes(),
  hasPrimeOrder,
  shorten: (terms) => terms,
});

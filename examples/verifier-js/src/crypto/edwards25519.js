// 01: the group of all signatures, and of the deck in edition 1.
import { createPrivateKey, createPublicKey, diffieHellman } from "node:crypto";
import { ed25519 } from "@noble/curves/ed25519.js";
import { numberToBytesLE } from "@noble/curves/utils.js";
import { folder } from "./field.js";
import { Group } from "./group.js";

/** @import { Curve } from "./group.js" */
/** @import { Formulas } from "./multiples.js" */

const { Point } = ed25519;
const { Fp } = Point;
const fold = folder(Fp);
const TWICE_D = 2n * Point.CURVE().d;

/**
 * The last step of the complete formulas for extended coordinates.
 * @type {(e: bigint, f: bigint, g: bigint, h: bigint) => bigint[]}
 */
const fromFactors = (e, f, g, h) => [fold(e * f), fold(g * h), fold(f * g), fold(e * h)];

/** @type {Formulas["add"]} */
function add([x1, y1, z1, t1], [x2, y2, z2, t2]) {
  const a = fold((y1 - x1) * (y2 - x2));
  const b = fold((y1 + x1) * (y2 + x2));
  const c = fold(fold(t1 * t2) * TWICE_D);
  const d = fold(z1 * (z2 + z2));
  return fromFactors(b - a, d - c, d + c, b + a);
}

/** @type {Formulas["double"]} */
function double([x, y, z]) {
  const a = fold(x * x);
  const b = fold(y * y);
  const g = a - b;
  return fromFactors(-fold(x * (y + y)), fold(z * (z + z)) + g, g, a + b);
}

/** @type {(number: bigint) => string} */
const base64 = (number) => Buffer.from(numberToBytesLE(number, 32)).toString("base64url");

/** @type {(fields: { x?: string, d?: string }) => import("node:crypto").JsonWebKeyInput} */
const x25519Key = (fields) => ({ format: "jwk", key: { kty: "OKP", crv: "X25519", x: "", ...fields } });
const ORDER_TEST = createPrivateKey(x25519Key({ d: base64(5n * Point.Fn.ORDER - 1n) }));

/**
 * Node's X25519 does this several times faster than a multiplication by q here. 5q − 1 survives its clamping, and is
 * 0 mod 8 and −1 mod q. So it drops a point's part of small order and negates the rest, which keeps u only at order q.
 * @type {(point: typeof Point.BASE) => boolean}
 */
function hasPrimeOrder(point) {
  // X25519 refuses to give the identity.
  if (point.isSmallOrder()) return false;
  const u = base64(Fp.div(Fp.add(point.Z, point.Y), Fp.sub(point.Z, point.Y)));
  const publicKey = createPublicKey(x25519Key({ x: u }));
  return diffieHellman({ privateKey: ORDER_TEST, publicKey }).toString("base64url") === u;
}

/** @type {Curve<typeof Point.BASE>} */
const CURVE = {
  Point,
  pointBytes: 32,
  hashPrefix: [],
  decode: (bytes) => ed25519.Point.fromBytes(bytes, false),
  encode: (point) => point.toBytes(),
  hasPrimeOrder,
  shorten: (terms) => terms,
  coordinates: ({ X, Y, Z, T }) => [X, Y, Z, T],
  zero: [0n, 1n, 1n, 0n],
  negate: ([x, y, z, t]) => [-x, y, z, -t],
  add,
  double,
};

export const EDWARDS25519 = new Group(CURVE);

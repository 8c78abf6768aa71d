// 01: points and scalars. All values are public, so nothing has to run in constant time.
import { mulAddUnsafe } from "@noble/curves/abstract/curve.js";
import { ed25519 } from "@noble/curves/ed25519.js";
import { bytesToNumberLE } from "@noble/curves/utils.js";
import { demand } from "./fault.js";
import { chunks } from "./lists.js";

const { Point } = ed25519;
export const G = Point.BASE;
export const { Fn } = Point;
export const { ORDER } = Fn;

// Encoding costs an inversion, and most points are hashed several times.
const encodings = new WeakMap();

/** The point of order q that these bytes encode, or null. */
export function pointOrNull(bytes) {
  let point;
  try {
    point = Point.fromBytes(bytes, false);
  } catch {
    return null;
  }
  if (point.is0() || !point.isTorsionFree()) return null;
  encodings.set(point, bytes);
  return point;
}

export function readPoints(bytes, count) {
  demand(bytes.length === 32 * count, `expected ${count} points`);
  return chunks(bytes, 32).map((chunk) => {
    const point = pointOrNull(chunk);
    demand(point, "a point is not in the group");
    return point;
  });
}

export function readScalars(bytes, count) {
  demand(bytes.length === 32 * count, `expected ${count} scalars`);
  const values = chunks(bytes, 32).map((chunk) => bytesToNumberLE(chunk));
  demand(values.every((value) => value < ORDER), "a scalar is not below the group's order");
  return values;
}

/** A ciphertext is a pair of points, [A, B]. */
export function readCiphertexts(bytes, count) {
  const points = readPoints(bytes, 2 * count);
  return Array.from({ length: count }, (_, index) => points.slice(2 * index, 2 * index + 2));
}

/** Points or ciphertexts, end to end. */
export function pack(points) {
  const flat = points.flat();
  for (const point of flat) if (!encodings.has(point)) encodings.set(point, point.toBytes());
  return Buffer.concat(flat.map((point) => encodings.get(point)));
}

export const sum = (points) => points.reduce((total, point) => total.add(point), Point.ZERO);

/** The sum of scalar·point over [scalar, point] terms, as one multi-scalar multiplication. */
export function combine(terms) {
  const points = terms.map(([, point]) => point);
  return mulAddUnsafe(Point, points, terms.map(([factor]) => Fn.create(factor)));
}

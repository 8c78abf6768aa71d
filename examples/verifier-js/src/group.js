// 01: points and scalars of any curve. All values are public, so nothing has to run in constant time.
import { bytesToNumberLE } from "@noble/curves/utils.js";
import { demand } from "./fault.js";
import { chunks, range } from "./lists.js";
import { newTable, sumOfMultiples } from "./multiples.js";

const SCALAR_BYTES = 32;
// The shapes of tables, by how often their point is multiplied.
const ONCE = { width: 5 };
const OFTEN = { width: 6, stride: 33 };
const ALWAYS = { width: 9, stride: 13 };

export class Group {
  #curve;
  // Encoding costs an inversion, and most points are hashed several times.
  #encodings = new WeakMap();
  #tables = new WeakMap();

  /**
   * `curve.decode` throws on bytes that are not on the curve.
   * `curve.hashPrefix` goes before a digest that is tried as a fixed point.
   * `curve.shorten` may rewrite terms so that they have the same sum and shorter scalars.
   * `curve.coordinates` takes a point apart for the formulas that multiples.js needs, in the order of `Point`'s constructor.
   */
  constructor(curve) {
    this.#curve = curve;
    this.pointBytes = curve.pointBytes;
    this.hashPrefix = curve.hashPrefix;
    this.Fn = curve.Point.Fn;
    this.G = curve.Point.BASE;
    this.withTable(this.G, ALWAYS);
  }

  /** The point of order q that these bytes encode, or null. */
  pointOrNull(bytes) {
    if (bytes.length !== this.pointBytes) return null;
    let point;
    try {
      point = this.#curve.decode(bytes);
    } catch {
      return null;
    }
    if (!this.#curve.hasPrimeOrder(point)) return null;
    this.#encodings.set(point, bytes);
    return point;
  }

  readPoints(bytes, count) {
    demand(bytes.length === this.pointBytes * count, `expected ${count} points`);
    return chunks(bytes, this.pointBytes).map((chunk) => {
      const point = this.pointOrNull(chunk);
      demand(point, "a point is not in the group");
      return point;
    });
  }

  readScalars(bytes, count) {
    demand(bytes.length === SCALAR_BYTES * count, `expected ${count} scalars`);
    const values = chunks(bytes, SCALAR_BYTES).map((chunk) => bytesToNumberLE(chunk));
    demand(values.every((value) => value < this.Fn.ORDER), "a scalar is not below the group's order");
    return values;
  }

  /** A ciphertext is a pair of points, [A, B]. */
  readCiphertexts(bytes, count) {
    const points = this.readPoints(bytes, 2 * count);
    return range(count).map((index) => points.slice(2 * index, 2 * index + 2));
  }

  /** Points or ciphertexts, end to end. */
  pack(points) {
    const flat = points.flat();
    for (const point of flat) if (!this.#encodings.has(point)) this.#encodings.set(point, this.#curve.encode(point));
    return Buffer.concat(flat.map((point) => this.#encodings.get(point)));
  }

  sum(points) {
    return points.reduce((total, point) => total.add(point), this.#curve.Point.ZERO);
  }

  /** Keeps a table for a point that will be multiplied often. */
  withTable(point, shape = OFTEN) {
    if (!this.#tables.has(point)) this.#tables.set(point, this.#newTable(point, shape));
    return point;
  }

  /** The sum of scalar·point over [scalar, point] terms. */
  combine(terms) {
    const { Point, shorten } = this.#curve;
    const factors = new Map();
    for (const [factor, point] of terms) factors.set(point, this.Fn.create(factor + (factors.get(point) ?? 0n)));
    const merged = [...factors].map(([point, factor]) => [factor, point]);
    const hasTable = ([, point]) => this.#tables.has(point);
    const total = sumOfMultiples(this.#curve, [
      ...merged.filter(hasTable).map(([factor, point]) => [factor, this.#tables.get(point)]),
      ...shorten(merged.filter((term) => !hasTable(term))).map(([factor, point]) => [factor, this.#newTable(point, ONCE)]),
    ]);
    return new Point(...total.map((coordinate) => Point.Fp.create(coordinate)));
  }

  #newTable(point, shape) {
    return newTable(this.#curve, this.#curve.coordinates(point), shape);
  }
}

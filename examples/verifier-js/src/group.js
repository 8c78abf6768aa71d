// 01: points and scalars of any curve. All values are public, so nothing has to run in constant time.
import { mulAddUnsafe } from "@noble/curves/abstract/curve.js";
import { bytesToNumberLE } from "@noble/curves/utils.js";
import { demand } from "./fault.js";
import { chunks, range } from "./lists.js";

const SCALAR_BYTES = 32;

export class Group {
  #curve;
  // Encoding costs an inversion, and most points are hashed several times.
  #encodings = new WeakMap();
  #tabled = new WeakSet();

  /**
   * `curve.decode` gives affine coordinates, or throws.
   * `curve.hashPrefix` goes before a digest that is tried as a fixed point.
   * `curve.shorten` may rewrite terms so that they have the same sum and shorter scalars.
   */
  constructor(curve) {
    this.#curve = curve;
    this.pointBytes = curve.pointBytes;
    this.hashPrefix = curve.hashPrefix;
    this.Fn = curve.Point.Fn;
    this.G = curve.Point.BASE;
    this.withTable(this.G, 8);
  }

  /** The point of order q that these bytes encode, or null. */
  pointOrNull(bytes) {
    if (bytes.length !== this.pointBytes) return null;
    let point;
    try {
      point = this.#curve.Point.fromAffine(this.#curve.decode(bytes));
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

  /** Gives the point a table of multiples, built on first use. It pays from about five multiplications on. */
  withTable(point, windowBits = 4) {
    if (!this.#tabled.has(point)) this.#tabled.add(point.precompute(windowBits));
    return point;
  }

  /** The sum of scalar·point over [scalar, point] terms. Points without a table share one chain of doublings. */
  combine(terms) {
    const factors = new Map();
    for (const [factor, point] of terms) factors.set(point, this.Fn.create(factor + (factors.get(point) ?? 0n)));
    const merged = [...factors].map(([point, factor]) => [factor, point]);
    const tabled = merged.filter(([, point]) => this.#tabled.has(point));
    const rest = this.#curve.shorten(merged.filter(([, point]) => !this.#tabled.has(point)));
    const joint = mulAddUnsafe(this.#curve.Point, rest.map(([, point]) => point), rest.map(([factor]) => factor));
    return tabled.reduce((total, [factor, point]) => total.add(point.multiplyUnsafe(factor)), joint);
  }
}

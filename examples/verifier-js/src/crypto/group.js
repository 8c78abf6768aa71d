// 01: points and scalars of any curve. All values are public, so nothing has to run in constant time.
import { bytesToNumberLE } from "@noble/curves/utils.js";
import { demand } from "../fault.js";
import { chunks, range } from "../lists.js";
import { newTable, sumOfMultiples } from "./multiples.js";

/** @import { Coordinates, Formulas, Shape } from "./multiples.js" */

/**
 * @typedef {{ add(other: Point): Point, subtract(other: Point): Point, equals(other: Point): boolean }} Point
 * @typedef {Point[]} Ciphertext The pair [A, B].
 * @typedef {[bigint, Point]} Term A scalar times a point.
 * @typedef {{ ORDER: bigint, create(value: bigint): bigint, mul(left: bigint, right: bigint): bigint }} Residues
 */
/**
 * @template P The library's type for the curve's points.
 * @typedef {object} Points
 * @property {{ new (...coordinates: bigint[]): P, BASE: P, ZERO: P, Fp: Residues, Fn: Residues }} Point
 * @property {number} pointBytes
 * @property {number[]} hashPrefix Goes before a digest that is tried as a fixed point.
 * @property {(bytes: Buffer) => P} decode Throws on bytes that are not on the curve.
 * @property {(point: P) => Uint8Array} encode
 * @property {(point: P) => boolean} hasPrimeOrder
 * @property {(terms: [bigint, P][]) => [bigint, P][]} shorten May give terms with the same sum and shorter scalars.
 * @property {(point: P) => Coordinates} coordinates In the order of `Point`'s constructor.
 */
/** @template P @typedef {Points<P> & Formulas} Curve */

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

  /** @param {Curve<any>} curve */
  constructor(curve) {
    this.#curve = curve;
    this.pointBytes = curve.pointBytes;
    this.hashPrefix = curve.hashPrefix;
    this.Fn = curve.Point.Fn;
    /** @type {Point} */
    this.G = curve.Point.BASE;
    this.withTable(this.G, ALWAYS);
  }

  /**
   * The point of order q that these bytes encode, or null.
   * @param {Buffer} bytes @returns {Point | null}
   */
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

  /** @param {Buffer} bytes @param {number} count */
  readPoints(bytes, count) {
    demand(bytes.length === this.pointBytes * count, `expected ${count} points`);
    return chunks(bytes, this.pointBytes).map((chunk) => {
      const point = this.pointOrNull(chunk);
      demand(point, "a point is not in the group");
      return point;
    });
  }

  /** @param {Buffer} bytes @param {number} count */
  readScalars(bytes, count) {
    demand(bytes.length === SCALAR_BYTES * count, `expected ${count} scalars`);
    const values = chunks(bytes, SCALAR_BYTES).map((chunk) => bytesToNumberLE(chunk));
    demand(values.every((value) => value < this.Fn.ORDER), "a scalar is not below the group's order");
    return values;
  }

  /** @param {Buffer} bytes @param {number} count @returns {Ciphertext[]} */
  readCiphertexts(bytes, count) {
    const points = this.readPoints(bytes, 2 * count);
    return range(count).map((index) => points.slice(2 * index, 2 * index + 2));
  }

  /**
   * Points or ciphertexts, end to end.
   * @param {Point[] | Ciphertext[]} points
   */
  pack(points) {
    const flat = points.flat();
    for (const point of flat) if (!this.#encodings.has(point)) this.#encodings.set(point, this.#curve.encode(point));
    return Buffer.concat(flat.map((point) => this.#encodings.get(point)));
  }

  /** @param {Point[]} points @returns {Point} */
  sum(points) {
    return points.reduce((total, point) => total.add(point), this.#curve.Point.ZERO);
  }

  /**
   * Keeps a table for a point that will be multiplied often.
   * @param {Point} point
   */
  withTable(point, shape = OFTEN) {
    if (!this.#tables.has(point)) this.#tables.set(point, this.#newTable(point, shape));
    return point;
  }

  /**
   * The sum of the terms.
   * @param {Term[]} terms @returns {Point}
   */
  combine(terms) {
    const { Point, shorten } = this.#curve;
    const factors = new Map();
    for (const [factor, point] of terms) factors.set(point, this.Fn.create(factor + (factors.get(point) ?? 0n)));
    /** @type {Term[]} */
    const merged = [...factors].map(([point, factor]) => [factor, point]);
    const hasTable = (/** @type {Term} */ [, point]) => this.#tables.has(point);
    const shortened = [...merged.filter(hasTable), ...shorten(merged.filter((term) => !hasTable(term)))];
    const total = sumOfMultiples(
      this.#curve,
      shortened.map(([factor, point]) => [factor, this.#tables.get(point) ?? this.#newTable(point, ONCE)]),
    );
    return new Point(...total.map((coordinate) => Point.Fp.create(coordinate)));
  }

  /** @param {Point} point @param {Shape} shape */
  #newTable(point, shape) {
    return newTable(this.#curve, this.#curve.coordinates(point), shape);
  }
}

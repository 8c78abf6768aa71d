// Sums of multiples of points, by Straus's method with signed windows. They take most of the verifier's time, so they
// work on bare coordinates, with a curve's own `add`, `double` and `negate`, which are right for all points.

/**
 * @typedef {bigint[]} Coordinates
 * @typedef {{ width: number, stride?: number }} Shape
 * @typedef {{ width: number, stride: number, rows: Coordinates[][] }} Multiples
 */
/**
 * @typedef {object} Formulas
 * @property {(left: Coordinates, right: Coordinates) => Coordinates} add
 * @property {(point: Coordinates) => Coordinates} double
 * @property {(point: Coordinates) => Coordinates} negate
 * @property {Coordinates} zero
 */

// A scalar's 256 bits, and one for the last carry.
const POSITIONS = 257;

/**
 * Row r holds the odd multiples below 2^(width − 1) of 2^(r·stride)·point.
 * More rows take longer to build, but leave only `stride` doublings to each sum.
 * @type {(formulas: Formulas, point: Coordinates, shape: Shape) => Multiples}
 */
export function newTable({ add, double }, point, { width, stride = POSITIONS }) {
  const rows = [];
  for (let position = 0, base = point; ; ) {
    const [row, twice] = [[base], double(base)];
    while (row.length < 2 ** (width - 2)) row.push(add(row[row.length - 1], twice));
    rows.push(row);
    if (rows.length * stride >= POSITIONS) return { width, stride, rows };
    for (; position < rows.length * stride; position++) base = double(base);
  }
}

/**
 * The scalar as [position, digit] pairs. Each digit is odd, and smaller in size than 2^(width − 1).
 * @type {(factor: bigint, width: number) => number[][]}
 */
function signedDigits(factor, width) {
  const bits = factor.toString(2);
  const bitAt = (/** @type {number} */ position) => (bits[bits.length - 1 - position] === "1" ? 1 : 0);
  const digits = [];
  for (let position = 0, carry = 0; position < bits.length || carry > 0; position++) {
    if (bitAt(position) === carry) continue;
    let window = carry;
    for (let offset = 0; offset < width; offset++) window += bitAt(position + offset) << offset;
    carry = window >> (width - 1);
    digits.push([position, window - (carry << width)]);
    position += width - 1;
  }
  return digits;
}

/**
 * Each term is [scalar, table], with a scalar from 0 to 2^256 − 1.
 * @type {(formulas: Formulas, terms: (readonly [bigint, Multiples])[]) => Coordinates}
 */
export function sumOfMultiples({ add, double, negate, zero }, terms) {
  /** @type {Coordinates[][]} */
  const steps = [];
  for (const [factor, { width, stride, rows }] of terms) {
    for (const [position, digit] of signedDigits(factor, width)) {
      const multiple = rows[Math.floor(position / stride)][Math.abs(digit) >> 1];
      (steps[position % stride] ??= []).push(digit < 0 ? negate(multiple) : multiple);
    }
  }
  let total = zero;
  for (let step = steps.length - 1; step >= 0; step--) total = (steps[step] ?? []).reduce(add, double(total));
  return total;
}

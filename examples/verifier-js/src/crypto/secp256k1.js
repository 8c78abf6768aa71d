// 01: the group of the deck.
import { secp256k1 } from "@noble/curves/secp256k1.js";
import { folder } from "./field.js";
import { Group } from "./group.js";

/** @import { Curve } from "./group.js" */
/** @import { Formulas } from "./multiples.js" */

/** @typedef {[bigint, typeof Point.BASE]} Term */

const { Point } = secp256k1;
const { Fp } = Point;
const fold = folder(Fp);

/**
 * The complete formulas of Renes, Costello and Batina for projective coordinates. 21 is three times the curve's b.
 * @type {Formulas["add"]}
 */
function add([x1, y1, z1], [x2, y2, z2]) {
  const xx = fold(x1 * x2);
  const yy = fold(y1 * y2);
  const zz = fold(z1 * z2);
  const xy = fold((x1 + y1) * (x2 + y2)) - xx - yy;
  const yz = fold((y1 + z1) * (y2 + z2)) - yy - zz;
  const xz21 = 21n * (fold((x1 + z1) * (x2 + z2)) - xx - zz);
  const xx3 = 3n * xx;
  const zz21 = 21n * zz;
  const less = yy - zz21;
  const more = yy + zz21;
  return [fold(xy * less - yz * xz21), fold(more * less + xx3 * xz21), fold(yz * more + xx3 * xy)];
}

/** @type {Formulas["double"]} */
function double([x, y, z]) {
  const yy = fold(y * y);
  const yy8 = 8n * yy;
  const zz21 = 21n * fold(z * z);
  const less = yy - 3n * zz21;
  return [fold(fold(x * y) * (less + less)), fold(less * (yy + zz21) + yy8 * zz21), fold(yy8 * fold(y * z))];
}

// (x, y) ↦ (BETA·x, y) multiplies by some λ, and both (A1, B1) and (A2, A1) solve a + b·λ = 0 mod q.
const BETA = 0x7ae96a2b657c07106e64479eac3434e99cf0497512f58995c1396c28719501een;
const A1 = 0x3086d221a7d46bcde86c90e49284eb15n;
const B1 = -0xe4437ed6010e88286f547fa90abfe4c3n;
const A2 = 0x114ca50f7a8e2f3f657c1108d9d44cfd8n;
// With more terms, the extra points cost as much as the doublings that are saved.
const MAX_SPLIT_TERMS = 16;

/**
 * k·P as k1·P + k2·λP with scalars of half the length, after Gallant, Lambert and Vanstone.
 * @type {(term: Term) => Term[]}
 */
function split([factor, point]) {
  const [c1, c2] = [A1, -B1].map((entry) => (entry * factor) / Point.Fn.ORDER);
  const image = new Point(Fp.mul(BETA, point.X), point.Y, point.Z);
  /** @type {Term[]} */
  const halves = [[factor - c1 * A1 - c2 * A2, point], [-c1 * B1 - c2 * A1, image]];
  return halves.map(([half, base]) => (half < 0n ? [-half, base.negate()] : [half, base]));
}

/** @type {Curve<typeof Point.BASE>} */
const CURVE = {
  Point,
  pointBytes: 33,
  hashPrefix: [2],
  decode: (bytes) => secp256k1.Point.fromBytes(bytes),
  // A writer can make a computed point the identity, which the library refuses to encode.
  encode: (point) => (point.is0() ? Buffer.alloc(33) : point.toBytes(true)),
  // The whole curve has the order q, and no 33 bytes decode to the identity.
  hasPrimeOrder: () => true,
  shorten: (terms) => (terms.length > MAX_SPLIT_TERMS ? terms : terms.flatMap(split)),
  coordinates: ({ X, Y, Z }) => [X, Y, Z],
  zero: [0n, 1n, 0n],
  negate: ([x, y, z]) => [x, -y, z],
  add,
  double,
};

export const SECP256K1 = new Group(CURVE);

// The shortcuts in the arithmetic, against the plain ways of the library.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ED25519_TORSION_SUBGROUP, ed25519 } from "@noble/curves/ed25519.js";
import { secp256k1 } from "@noble/curves/secp256k1.js";
import { EDWARDS25519 } from "../src/crypto/edwards25519.js";
import { SECP256K1 } from "../src/crypto/secp256k1.js";
import { range } from "../src/lists.js";
import { each } from "./vectors.js";

const CURVES = [
  { name: "edwards25519", group: EDWARDS25519, Point: ed25519.Point },
  { name: "secp256k1", group: SECP256K1, Point: secp256k1.Point },
];

each("multiplies with each shape of table", CURVES, ({ group, Point: { Fn } }) => {
  const points = [group.G, group.withTable(group.G.double()), group.G.double().double()];
  for (const factor of [0n, 1n, -1n, 31n, 1n << 128n, (1n << 252n) - 1n, 3n ** 158n, Fn.ORDER / 2n, Fn.ORDER]) {
    for (const point of points) assert.ok(group.combine([[factor, point]]).equals(point.multiplyUnsafe(Fn.create(factor))));
  }
});

each("adds equal points, opposite points and the identity", CURVES, ({ group, Point }) => {
  const copies = range(20).map(() => Point.BASE.double());
  assert.ok(group.combine(copies.map((point) => [-1n, point])).equals(Point.BASE.multiplyUnsafe(40n).negate()));
  assert.ok(group.combine([[5n, copies[0]], [-10n, group.G], [7n, Point.ZERO]]).equals(Point.ZERO));
});

test("takes a point of edwards25519 only if its order is q", () => {
  const { Point } = ed25519;
  for (const small of ED25519_TORSION_SUBGROUP.map((encoded) => Point.fromHex(encoded))) {
    for (const factor of [0n, 1n, 2n, 3n ** 150n, Point.Fn.ORDER - 1n]) {
      const point = Point.BASE.multiplyUnsafe(factor).add(small);
      assert.equal(EDWARDS25519.pointOrNull(Buffer.from(point.toBytes())) !== null, factor > 0n && small.is0());
    }
  }
});

// The shortcuts in the arithmetic, against the plain ways of the library.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ED25519_TORSION_SUBGROUP, ed25519 } from "@noble/curves/ed25519.js";
import { secp256k1 } from "@noble/curves/secp256k1.js";
import { EDWARDS25519 } from "../src/edwards25519.js";
import { foldingField } from "../src/field.js";
import { SECP256K1 } from "../src/secp256k1.js";
import { each } from "./vectors.js";

const FIELDS = [{ name: "edwards25519", Fp: ed25519.Point.Fp }, { name: "secp256k1", Fp: secp256k1.Point.Fp }];

each("folds a product", FIELDS, ({ Fp }) => {
  const folding = foldingField(Fp);
  const top = 1n << BigInt(Fp.BITS);
  // The library also passes in factors that are negative or not reduced.
  const edges = [1n, Fp.ORDER, top, Fp.ORDER ** 2n, 3n ** 160n].flatMap((edge) => [edge - 1n, edge, edge + 1n, -edge]);
  for (const a of edges) {
    assert.equal(folding.sqr(a), Fp.sqr(a));
    for (const b of edges) assert.equal(folding.mul(a, b), Fp.mul(a, b));
  }
});

test("splits a scalar of secp256k1", () => {
  const { ORDER } = SECP256K1.Fn;
  const [point, plain] = [SECP256K1.G.double(), secp256k1.Point.BASE.double()];
  for (const factor of [0n, 1n, 1n << 128n, 3n ** 160n, ORDER / 2n, ORDER - 1n]) {
    assert.deepEqual(SECP256K1.combine([[factor, point]]).toAffine(), plain.multiplyUnsafe(factor).toAffine());
  }
  assert.ok(SECP256K1.combine([[5n, point], [-10n, SECP256K1.G], [7n, SECP256K1.sum([])]]).is0());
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

// Prime fields for the curve library, whose own reduction, a division, takes half of the verifier's time.

/** `Fp` with faster products. Its prime is a little below 2^BITS, so the high bits can be folded onto the low ones. */
export function foldingField(Fp) {
  const { ORDER } = Fp;
  const bits = BigInt(Fp.BITS);
  const mask = (1n << bits) - 1n;
  const gap = (1n << bits) - ORDER;
  function reduce(value) {
    let folded = (value & mask) + (value >> bits) * gap;
    while (folded < 0n || folded > mask) folded = (folded & mask) + (folded >> bits) * gap;
    return folded < ORDER ? folded : folded - ORDER;
  }
  return Object.create(Fp, { mul: { value: (a, b) => reduce(a * b) }, sqr: { value: (a) => reduce(a * a) } });
}

// Reduction without a division, for a prime that is a little below a power of two.

/**
 * Gives a function that folds the high bits of a product onto the low ones. Its result has the same residue and about the
 * length of the prime, so it can be multiplied again, but it may be negative or above the prime.
 * @type {(field: { ORDER: bigint, BITS: number }) => (value: bigint) => bigint}
 */
export function folder({ ORDER, BITS }) {
  const bits = BigInt(BITS);
  const mask = (1n << bits) - 1n;
  const gap = (1n << bits) - ORDER;
  return (value) => {
    const once = (value & mask) + (value >> bits) * gap;
    return (once & mask) + (once >> bits) * gap;
  };
}

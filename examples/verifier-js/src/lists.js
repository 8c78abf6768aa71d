/** @typedef {number | boolean | Buffer} Comparable */

/** @type {(length: number, start?: number) => number[]} */
export const range = (length, start = 0) => Array.from({ length }, (_, index) => start + index);

/** @type {(numbers: number[]) => number} */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @type {(number: number, bound: number) => number} */
export const clamp = (number, bound) => Math.max(-bound, Math.min(number, bound));

/** @type {(values: string[]) => boolean} */
export const allDiffer = (values) => new Set(values).size === values.length;

/** @type {(bytes: Buffer, size: number) => Buffer[]} */
export const chunks = (bytes, size) =>
  range(bytes.length / size).map((index) => bytes.subarray(index * size, (index + 1) * size));

/** @type {(bytes: Buffer) => string} */
export const hex = (bytes) => bytes.toString("hex");

/** @type {(left: Comparable, right: Comparable) => number} */
const compare = (left, right) =>
  Buffer.isBuffer(left) && Buffer.isBuffer(right) ? left.compare(right) : Number(left) - Number(right);

/**
 * Rising by the first key, then by the second, and so on. Equal items keep their order.
 * @type {<T>(items: T[], keysOf: (item: T) => Comparable[]) => T[]}
 */
export const sortedBy = (items, keysOf) =>
  items
    .map((item) => ({ item, keys: keysOf(item) }))
    .toSorted((left, right) => left.keys.map((key, at) => compare(key, right.keys[at])).find(Boolean) ?? 0)
    .map(({ item }) => item);

/** @type {<T>(items: T[], keysOf: (item: T) => Comparable[]) => T} */
export const greatestBy = (items, keysOf) => sortedBy(items, keysOf)[items.length - 1];

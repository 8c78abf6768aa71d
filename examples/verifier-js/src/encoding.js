// 01: the types of fields, and strict msgpack.
import { decode, encode } from "@msgpack/msgpack";
import { Fault, demand } from "./fault.js";

/**
 * Checks a decoded value, and gives it its shape.
 * @template T
 * @typedef {(value: unknown) => T} Type
 */

export const MAX_TEXT_BYTES = 2000;
const LIMITS = { maxArrayLength: 32, maxStrLength: MAX_TEXT_BYTES, maxMapLength: 0, maxExtLength: 0 };
const MAX_MESSAGE_BYTES = 60_000;

/** @type {(size: number, least: number, most: number) => boolean} */
const within = (size, least, most) => size >= least && size <= most;

/** @type {(least: number, most: number) => Type<number>} */
export const int = (least, most) => (value) => {
  const fits = typeof value === "number" && Number.isSafeInteger(value) && within(value, least, most);
  demand(fits, `expected int(${least}..${most})`);
  return value;
};

/** @type {(least: number, most: number) => Type<Buffer>} */
export const bytes = (least, most) => (value) => {
  demand(Buffer.isBuffer(value) && within(value.length, least, most), `expected bytes(${least}..${most})`);
  return value;
};

/** @type {(least: number, most: number) => Type<string>} */
export const text = (least, most) => (value) => {
  const fits = typeof value === "string" && value.isWellFormed() && within([...value].length, least, most);
  demand(fits, `expected text(${least}..${most})`);
  return value;
};

/** @type {<T>(type: Type<T>, least: number, most: number) => Type<T[]>} */
export const list = (type, least, most) => (value) => {
  demand(Array.isArray(value) && within(value.length, least, most), `expected list(${least}..${most})`);
  return value.map((item) => type(item));
};

/** @type {<T>(type: Type<T>) => Type<T | null>} */
export const optional = (type) => (value) => (value === null ? null : type(value));

/** @type {Type<boolean>} */
export function bool(value) {
  demand(typeof value === "boolean", "expected bool");
  return value;
}

/**
 * The fields are checked in their order.
 * @template {string} Name
 * @template {Record<string, Type<unknown>>} Fields
 * @param {Name} type @param {Fields} fields
 * @returns {Type<{ type: Name } & { [Field in keyof Fields]: ReturnType<Fields[Field]> }>}
 */
export const record = (type, fields) => (value) => {
  const entries = Object.entries(fields);
  demand(Array.isArray(value) && value.length === entries.length, `${type} has ${entries.length} fields`);
  const values = Object.fromEntries(entries.map(([name, read], at) => [name, read(value[at])]));
  return /** @type {any} */ ({ type, ...values });
};

/**
 * @template {Record<number, Type<any>>} Records
 * @param {Records} records
 * @returns {Type<ReturnType<Records[keyof Records & number]>>}
 */
export const tagged = (records) => (value) => {
  demand(Array.isArray(value) && Number.isInteger(value[0]) && value[0] in records, "unexpected tag");
  return records[value[0]](value.slice(1));
};

/** @type {(value: unknown) => Buffer} */
export const pack = (value) => Buffer.from(encode(value));

/** @type {<T>(type: Type<T>, encoded: Buffer) => T} */
export function decodeStrictly(type, encoded) {
  demand(encoded.length <= MAX_MESSAGE_BYTES, "the message is too long");
  let value;
  try {
    value = decode(encoded, LIMITS);
  } catch (error) {
    throw new Fault(`not msgpack: ${error}`);
  }
  // The type comes first: it bounds the nesting before the recursive encoder sees the value.
  const result = type(value);
  demand(encoded.equals(encode(value)), "not the shortest encoding");
  return result;
}

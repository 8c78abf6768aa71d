// 01: the types of fields, and strict msgpack. A type is a function that checks and converts a value.
import { decode, encode } from "@msgpack/msgpack";
import { Fault, demand } from "./fault.js";

const LIMITS = { maxArrayLength: 16, maxStrLength: 2000, maxMapLength: 0, maxExtLength: 0 };
const MAX_MESSAGE_BYTES = 60_000;

const bounded = (name, sizeOf) => (least, most) => (value) => {
  const size = sizeOf(value);
  demand(size >= least && size <= most, `expected ${name}(${least}..${most})`);
  return value;
};

export const int = bounded("int", (value) => (Number.isSafeInteger(value) ? value : NaN));
export const bytes = bounded("bytes", (value) => (Buffer.isBuffer(value) ? value.length : NaN));
export const text = bounded("text", (value) =>
  typeof value === "string" && value.isWellFormed() ? [...value].length : NaN,
);
const array = bounded("list", (value) => (Array.isArray(value) ? value.length : NaN));

export const list = (type, least, most) => (value) => array(least, most)(value).map(type);
export const optional = (type) => (value) => (value === null ? null : type(value));

export function bool(value) {
  demand(typeof value === "boolean", "expected bool");
  return value;
}

export const record = (type, fields) => (value) => {
  const entries = Object.entries(fields);
  demand(Array.isArray(value) && value.length === entries.length, `${type} has ${entries.length} fields`);
  return { type, ...Object.fromEntries(entries.map(([name, read], at) => [name, read(value[at])])) };
};

export const tagged = (records) => (value) => {
  demand(Array.isArray(value) && Number.isInteger(value[0]) && value[0] in records, "unexpected tag");
  return records[value[0]](value.slice(1));
};

export function decodeStrictly(type, encoded) {
  demand(encoded.length <= MAX_MESSAGE_BYTES, "the message is too long");
  let value;
  try {
    value = decode(encoded, LIMITS);
  } catch (error) {
    throw new Fault(`not msgpack: ${error.message}`);
  }
  // The type comes first: it bounds the nesting before the recursive encoder sees the value.
  const result = type(value);
  demand(encoded.equals(encode(value)), "not the shortest encoding");
  return result;
}

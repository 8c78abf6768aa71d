import { readFileSync } from "node:fs";
import { test } from "node:test";

export const bytes = (hex) => Buffer.from(hex, "hex");

export const load = (name) => JSON.parse(readFileSync(new URL(`../../../protocol/vectors/${name}.json`, import.meta.url)));

/** One test for each case. */
export function each(title, cases, check) {
  if (cases.length === 0) throw new Error(`no cases for: ${title}`);
  cases.forEach((one, index) => test(`${title}: ${one.name ?? one.reason ?? one.label ?? index}`, () => check(one)));
}

import { readFileSync } from "node:fs";
import { test } from "node:test";
import { VERSIONS } from "../src/versions.js";

export const bytes = (hex) => Buffer.from(hex, "hex");

export function load(name, { version } = VERSIONS[0]) {
  const folder = version === 1 ? "" : `${version}/`;
  return JSON.parse(readFileSync(new URL(`../../../protocol/vectors/${folder}${name}.json`, import.meta.url)));
}

/** One test for each case. */
export function each(title, cases, check) {
  if (cases.length === 0) throw new Error(`no cases for: ${title}`);
  cases.forEach((one, index) => test(`${title}: ${one.name ?? one.reason ?? one.label ?? index}`, () => check(one)));
}

/** One test for each case that `pick` takes from a file, in every version. */
export function eachInAll(title, name, pick, check) {
  for (const protocol of VERSIONS) {
    const vectors = load(name, protocol);
    each(`version ${protocol.version} ${title}`, pick(vectors), (one) => check(one, protocol, vectors));
  }
}

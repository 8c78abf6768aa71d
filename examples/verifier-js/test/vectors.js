import { readFileSync } from "node:fs";
import { test } from "node:test";
import { OLDER_EDITIONS } from "../src/older-editions.js";
import { PROTOCOL } from "../src/protocol.js";

export const [EDITION_2, EDITION_1] = OLDER_EDITIONS;
export const EDITIONS = [PROTOCOL, EDITION_2, EDITION_1];

export const bytes = (hex) => Buffer.from(hex, "hex");

const read = (name) => JSON.parse(readFileSync(new URL(`../../../protocol/vectors/${name}.json`, import.meta.url)));

export const load = (name, edition = PROTOCOL) => (edition === PROTOCOL ? read(name) : read(`editions/${edition.version}`)[name]);

/** One test for each case. */
export function each(title, cases, check) {
  if (cases.length === 0) throw new Error(`no cases for: ${title}`);
  cases.forEach((one, index) => test(`${title}: ${one.name ?? one.reason ?? one.label ?? index}`, () => check(one)));
}

/** One test for each case of a group, in every edition. */
export function eachInAll(title, name, group, check) {
  for (const edition of EDITIONS) {
    each(`edition ${edition.version} ${title}`, load(name, edition)[group], (one) => check(one, edition));
  }
}

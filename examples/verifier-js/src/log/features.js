// 04: the features that a root may name.
import { MAX_TEXT_BYTES, list, text } from "../encoding.js";
import { Fault, demand } from "../fault.js";
import { isHouseRule } from "../skat/house-rules.js";

const OTHER_FEATURES = ["early_end", "five_seats", "follows", "no_hints", "take_backs"];

/** The file may well be sound, but only a later verifier can tell. */
export class UnknownFeature extends Fault {
  /** @param {string} feature */
  constructor(feature) {
    super(`the match has the unknown feature ${feature}, and needs a newer verifier`);
    this.feature = feature;
  }
}

/** @type {(value: unknown) => string[]} */
export function features(value) {
  const names = list(text(0, MAX_TEXT_BYTES), 0, 32)(value);
  const unknown = names.find((name) => !isHouseRule(name) && !OTHER_FEATURES.includes(name));
  if (unknown !== undefined) throw new UnknownFeature(unknown);
  demand(names.every((name, at) => at === 0 || names[at - 1] < name), "the features are not in rising order");
  return names;
}

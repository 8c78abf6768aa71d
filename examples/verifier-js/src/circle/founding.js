// 16: the label by which a match names its circle, and the founding that a match gives.
import { decodeStrictly, pack } from "../encoding.js";
import { Fault, demand, orFault } from "../fault.js";
import { authentic } from "../log/authenticity.js";
import { Kind } from "../log/records.js";
import { CircleLabel } from "./records.js";

/** @import { Stub } from "../log/records.js" */
/** @import { Root } from "../log/root.js" */

/** @param {Root} root */
export function labelOf({ context }) {
  const first = context.find(({ name }) => name === "circle");
  const label = first ? orFault(() => decodeStrictly(CircleLabel, first.value)) : null;
  return label instanceof Fault ? null : label;
}

/** @type {(root: Root) => Buffer} */
function packSettings({ settings: { features, cycles, scoring, clock, grace_ms, ranked } }) {
  return pack([features, cycles, scoring, clock && [clock.start_ms, clock.increment_ms], grace_ms, ranked]);
}

/**
 * The encoded founding, if the stubs prove it.
 * @type {(root: Root, stubs: Stub[]) => Buffer}
 */
export function foundingBy(root, stubs) {
  const label = labelOf(root);
  demand(label && label.circle === null, "the match founds no circle");
  const hasEntries = stubs.every(({ signer, kind }, seat) => signer === seat && kind === Kind.ENTRY);
  demand(hasEntries && stubs.length === root.roster.length, "the stubs are not one entry of each seat");
  for (const stub of stubs) authentic(root, stub);
  const members = root.roster.filter(({ bot }) => !bot).map(({ name, key }) => [name, key]);
  demand(members.length > 0, "bots found no circle");
  const { cents, per, cap } = label.stakes;
  const terms = [0, [cents, per, cap], packSettings(root)];
  return pack([null, [], members[0][1], root.started, [1, label.name, label.zone, terms, members, [root.match]]]);
}

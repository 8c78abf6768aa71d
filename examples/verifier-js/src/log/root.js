// 04: the root of a match.
import { digest } from "../crypto/hashes.js";
import { keyOrNull } from "../crypto/signatures.js";
import { decodeStrictly } from "../encoding.js";
import { demand } from "../fault.js";
import { hex } from "../lists.js";
import { HOUSE_RULES } from "./features.js";

/** @import { Protocol } from "../protocol.js" */
/** @import { RootRecord } from "./records.js" */
/** @import { KeyObject } from "node:crypto" */

/** @typedef {RootRecord & { protocol: Protocol, match: Buffer, keys: KeyObject[] }} Root */

const BAD_NAME = /^ | $|[\p{Cc}\u00ad\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f\ufeff\ufff9-\ufffb]/u;

/** @type {(values: string[]) => boolean} */
const allDiffer = (values) => new Set(values).size === values.length;

/** @type {(name: string) => void} */
export const checkName = (name) => demand(!BAD_NAME.test(name), "a name holds a forbidden character");

/** @type {(protocol: Protocol, encoded: Buffer) => Root} */
export function readRoot(protocol, encoded) {
  const root = decodeStrictly(protocol.Root, encoded);
  const keys = root.roster.map((player) => keyOrNull(player.key));
  const names = root.roster.map((player) => player.name);
  demand(keys.every((key) => key !== null), "a key in the roster is not in the group");
  demand(allDiffer(root.roster.map(({ key }) => hex(key))) && allDiffer(names), "two players have the same key or name");
  names.forEach(checkName);
  return { ...root, protocol, match: digest("match", protocol.domain, encoded), keys };
}

/** @type {(root: RootRecord) => boolean} */
export const isRanked = ({ settings, roster }) =>
  settings.ranked &&
  settings.scoring === 0 &&
  settings.cycles <= 4 &&
  !settings.features.some((feature) => HOUSE_RULES.includes(feature)) &&
  !roster.some((player) => player.bot);

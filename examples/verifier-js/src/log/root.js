// 04: the root of a match.
import { digest } from "../crypto/hashes.js";
import { keyOrNull } from "../crypto/signatures.js";
import { decodeStrictly } from "../encoding.js";
import { demand } from "../fault.js";
import { allDiffer, hex } from "../lists.js";
import { isHouseRule } from "../skat/house-rules.js";
import { checkName } from "./names.js";
import { readTakeover } from "./takeover.js";

/** @import { Protocol } from "../protocol.js" */
/** @import { RootRecord, Takeover } from "./records.js" */
/** @import { KeyObject } from "node:crypto" */

/** @typedef {RootRecord & { protocol: Protocol, match: Buffer, keys: KeyObject[], takeover: Takeover | null }} Root */

/** @type {(protocol: Protocol, encoded: Buffer) => Root} */
export function readRoot(protocol, encoded) {
  const root = decodeStrictly(protocol.Root, encoded);
  const keys = root.roster.map((player) => keyOrNull(player.key));
  const names = root.roster.map((player) => player.name);
  demand(keys.every((key) => key !== null), "a key in the roster is not in the group");
  demand(allDiffer(root.roster.map(({ key }) => hex(key))) && allDiffer(names), "two players have the same key or name");
  names.forEach(checkName);
  demand(names.length < 5 || root.settings.features.includes("five_seats"), "five players need the feature five_seats");
  return { ...root, protocol, match: digest("match", protocol.domain, encoded), keys, takeover: readTakeover(root) };
}

/** @type {(root: RootRecord) => boolean} */
export const isRankedByRoot = ({ settings, roster }) =>
  settings.ranked &&
  settings.scoring === 0 &&
  settings.cycles <= 4 &&
  !settings.features.some((feature) => isHouseRule(feature) || feature === "five_seats" || feature === "follows") &&
  !roster.some((player) => player.bot);

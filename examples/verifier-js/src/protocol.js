// Protocol 3, as the list of what an older edition may do otherwise. A root carries its own as `protocol`.
import { SECP256K1 } from "./crypto/secp256k1.js";
import { tagged } from "./encoding.js";
import { present } from "./fault.js";
import { jointResult } from "./files/joint-result.js";
import { witnessed } from "./files/witnesses.js";
import { outcomeOf } from "./log/outcome.js";
import { ACTIONS, ITEMS, Root, entryWith } from "./log/records.js";
import { surcharges } from "./money/surcharges.js";
import { ASIDES, isTooEarly } from "./skat/asides.js";

/** @import { Group } from "./crypto/group.js" */
/** @import { Type } from "./encoding.js" */
/** @import { Reading, Transcript } from "./files/transcript.js" */
/** @import { Witnessed } from "./files/witnesses.js" */
/** @import { Fork, Log } from "./log/log.js" */
/** @import { Outcome } from "./log/outcome.js" */
/** @import { Action, Item, RootRecord } from "./log/records.js" */
/** @import { Table } from "./log/table.js" */
/** @import { AsideMove } from "./skat/asides.js" */
/** @import { Game } from "./skat/rules.js" */

/**
 * @typedef {object} Protocol
 * @property {number} version
 * @property {string} domain
 * @property {Group} group
 * @property {Type<RootRecord>} Root
 * @property {Type<Item>} Item
 * @property {Type<{ action: Action }>} Entry
 * @property {Map<string, AsideMove>} asides
 * @property {(game: Game, move: string) => boolean} isTooEarly
 * @property {(table: Table) => number} finishScope
 * @property {(game: Game) => boolean} canBeAbandoned
 * @property {(voters: number) => number} spare
 * @property {(log: Log, height: number) => Fork | null} forkWithoutStands
 * @property {(log: Log) => Outcome} outcomeOf
 * @property {(files: Transcript[]) => Reading} jointResult
 * @property {typeof surcharges} surcharges
 * @property {(files: Transcript[], outcome: Outcome) => Witnessed} witnessed
 */

/** @type {Protocol} */
export const PROTOCOL = {
  version: 3,
  domain: "skatnet/3",
  group: SECP256K1,
  Root,
  Item: tagged(ITEMS),
  Entry: entryWith(ACTIONS),
  asides: ASIDES,
  isTooEarly,
  finishScope: ({ deal }) => present(deal).attempt,
  canBeAbandoned: ({ declarer, ramsch }) => declarer !== null || ramsch,
  spare: (voters) => voters - 2,
  forkWithoutStands: () => null,
  outcomeOf,
  jointResult,
  surcharges,
  witnessed,
};

// 04: which seats have signed the result of a match.
import { digest } from "../crypto/hashes.js";
import { seated, totals } from "../skat/sheet.js";

/** @import { Log } from "./log.js" */
/** @import { ItemOf } from "./records.js" */
/** @import { Table } from "./table.js" */

export const MIN_CONFIRMING = 2;

/** @type {(outcome: Table) => Buffer} */
export const resultDigest = ({ root, sheet }) =>
  digest("result", root.protocol.domain, sheet.rows.length, sheet.left, totals(sheet).join(" "));

/**
 * For a finished match, and ends whose signatures hold.
 * @type {(outcome: Table, ends: ItemOf<"End">[], log: Log) => number[]}
 */
export function confirmingSeats(outcome, ends, log) {
  const result = resultDigest(outcome);
  const matching = ends.filter((end) => end.head.equals(outcome.head) && end.result.equals(result));
  return seated(outcome.sheet).filter((seat) => matching.some(({ signer }) => signer === seat) && !log.hasSignedTwice(seat));
}

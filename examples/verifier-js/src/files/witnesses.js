// 14: whose signatures let a ranking take a match.
import { hex } from "../lists.js";
import { filesThatCount } from "./joint-result.js";

/** @import { Outcome } from "../log/outcome.js" */
/** @import { Transcript } from "./transcript.js" */

const MIN_STAYING = 2;

/**
 * `byAll`: every ranking may take the match. Otherwise only those of the `witnesses` may.
 * @typedef {{ byAll: boolean, witnesses: number[] }} Witnessed
 */

/** @type {(given: Transcript[], outcome: Outcome) => Witnessed} */
export function witnessed(given, outcome) {
  const files = filesThatCount(given);
  const tables = new Map(files.flatMap(({ log }) => log.tables).map((table) => [hex(table.head), table]));
  const testimony = files.flatMap(({ ends }) => ends).flatMap(({ signer, head }) => {
    const table = tables.get(hex(head));
    return table ? [{ signer, stayed: !(table.ending ? table : outcome).sheet.left.includes(signer) }] : [];
  });
  const staying = new Set(testimony.filter(({ stayed }) => stayed).map(({ signer }) => signer));
  return { byAll: staying.size >= MIN_STAYING, witnesses: testimony.map(({ signer }) => signer) };
}

// 14, steps 3 and 4: the result of several files of one match, with the forks that lie between them.
import { sortedBy, sum } from "../lists.js";
import { culprit as culpritOf } from "../log/decisions.js";
import { afterFork, outcomeOf } from "../log/outcome.js";
import { Kind } from "../log/records.js";
import { charges } from "../money/charges.js";
import { leads } from "../money/leads.js";
import { beginsWith, mergeLogs, mergeSeeds } from "./merge.js";

/** @import { SeedOf } from "../deck/seeds.js" */
/** @import { Fork, Log } from "../log/log.js" */
/** @import { Outcome } from "../log/outcome.js" */
/** @import { Reading, Transcript } from "./transcript.js" */

/**
 * The seats that a file shows to have taken its decision at this height.
 * @type {(file: Transcript, height: number) => number[]}
 */
function followers({ sealer, log, ends }, height) {
  const decisions = log.applied.slice(height);
  const later = decisions.slice(1).flatMap(({ certificate }) => certificate.filter(({ kind }) => kind !== Kind.LEAVE));
  const ending = ends.filter((end) => decisions.some(({ head }) => head.equals(end.head)));
  return [sealer, ...[...later, ...ending].map(({ signer }) => signer)];
}

/** @type {(log: Log, branch: Transcript) => Fork | null} */
function forkBetween(log, branch) {
  const height = log.applied.findIndex(({ head }, at) => !head.equals(branch.log.applied[at].head));
  const culprit = culpritOf(log.tables[height], log.applied[height], branch.log.applied[height]);
  return followers(branch, height).some((seat) => seat !== culprit) ? { height, culprit } : null;
}

/** @type {(outcome: Outcome, branch: Outcome, culprit: number, seedOf: SeedOf) => Outcome} */
function worseForCulprit(outcome, branch, culprit, seedOf) {
  const { rows } = outcome.sheet;
  const others = branch.sheet.rows;
  const sources = rows.map((row, at) => (others[at] && leads(others[at])[culprit] < leads(row)[culprit] ? branch : outcome));
  /** @type {(one: Outcome) => number} */
  const charged = ({ abandoned }) => sum(charges(abandoned, seedOf).map((charge) => charge.leads[culprit]));
  const isDearer = others.length === rows.length && charged(branch) < charged(outcome);
  return {
    ...outcome,
    sheet: { ...outcome.sheet, rows: sources.map(({ sheet }, at) => sheet.rows[at]) },
    scored: sources.map(({ scored }, at) => scored[at]),
    abandoned: (isDearer ? branch : outcome).abandoned,
  };
}

/**
 * A file from before the last join is ignored beside a later one.
 * @type {(given: Transcript[]) => Transcript[]}
 */
export function filesThatCount(given) {
  const begun = given.filter(({ log }) => log.table.deal);
  return begun.length > 0 ? begun : given;
}

/** @type {(given: Transcript[]) => Reading} */
export function jointResult(given) {
  const files = filesThatCount(given);
  const log = mergeLogs(files);
  const seedOf = mergeSeeds(files);
  const evidence = { log, seedOf, ends: files.flatMap(({ ends }) => ends) };
  const branches = files.filter((file) => !beginsWith(log, file.log));
  const forks = [log.fork, ...branches.map((branch) => forkBetween(log, branch))].filter((one) => one !== null);
  const [fork] = sortedBy(forks, ({ height, culprit }) => [height, culprit]);
  if (!fork) return { ...evidence, outcome: outcomeOf(log) };
  const reaching = branches.map((branch) => branch.log).filter(({ table }) => table.height > fork.height);
  const ordered = sortedBy(reaching, ({ applied }) => [Buffer.concat(applied.map(({ head }) => head))]);
  const rivals = ordered.map((branch) => afterFork(branch, fork));
  const outcome = rivals.reduce((worst, rival) => worseForCulprit(worst, rival, fork.culprit, seedOf), afterFork(log, fork));
  return { ...evidence, outcome, surcharges: log.root.protocol.surcharges(outcome, rivals, fork.culprit, seedOf) };
}

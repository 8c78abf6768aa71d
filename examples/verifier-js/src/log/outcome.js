// 04: how a log ends, after a fork or with uncalled leaves.
import { sortedBy } from "../lists.js";
import { isInMidCycle, seated } from "../skat/sheet.js";
import { isDropByLates } from "./decisions.js";
import { isRankedByRoot } from "./root.js";
import { abandonedBy, afterDrop, dueSeat } from "./table.js";

/** @import { Statement } from "./authenticity.js" */
/** @import { Fork, Log } from "./log.js" */
/** @import { Abandoned, Table } from "./table.js" */

/** @typedef {Table & { culprit: number | null }} Outcome */

/** @type {(outcome: Outcome) => boolean} */
export const isFinished = ({ ending }) => ending === "complete" || ending === "forfeit";

/** @type {(outcome: Outcome) => boolean} */
export const isRanked = ({ root, sheet, ending }) => isRankedByRoot(root) && !(ending === "complete" && isInMidCycle(sheet));

/**
 * The match as ended by the seats whose leaves cover this height, or as it is if it would go on without them.
 * @type {(table: Table, leaves: Statement[]) => Table}
 */
function afterUncalledLeaves(table, leaves) {
  const covering = leaves.filter(({ signer, height }) => height <= table.height && seated(table.sheet).includes(signer));
  const last = sortedBy(covering, ({ height, signer }) => [height, signer]).reduce(
    (next, { signer }) => (next.ending ? next : afterDrop(next, signer)),
    table,
  );
  if (!last.ending) return table;
  const uncalled = last.abandoned.slice(table.abandoned.length).map((one) => ({ ...one, uncalled: true }));
  return { ...last, abandoned: [...table.abandoned, ...uncalled] };
}

/**
 * The states in which a seat other than the culprit was dropped by lates, from the fork's height on.
 * @type {(log: Log, fork: Fork) => Table[]}
 */
export const doubtfulDrops = ({ tables, applied }, { height, culprit }) =>
  tables.slice(height, -1).filter((table) => isDropByLates(applied[table.height]) && dueSeat(table) !== culprit);

/** @type {(log: Log, fork: Fork) => Outcome} */
export function afterFork(log, fork) {
  const { table } = log;
  const { culprit } = fork;
  const excused = doubtfulDrops(log, fork).map(dueSeat);
  /** @type {(abandoned: Abandoned) => Abandoned} */
  const reassigned = (abandoned) => {
    if (!excused.includes(abandoned.leaver)) return abandoned;
    if (abandoned.deal.players.includes(culprit)) return { ...abandoned, leaver: culprit, takenOver: true };
    return { ...abandoned, guarantor: culprit };
  };
  const left = [culprit, ...table.sheet.left.filter((seat) => seat !== culprit && !excused.includes(seat))];
  return {
    ...table,
    head: log.tables[fork.height].head,
    sheet: { ...table.sheet, left },
    abandoned: [...table.abandoned.map(reassigned), ...abandonedBy(table, culprit)],
    ending: table.deal ? "forfeit" : "cancelled",
    culprit,
  };
}

/** @type {(log: Log) => Outcome} */
export const outcomeOf = (log) =>
  log.fork ? afterFork(log, log.fork) : { ...afterUncalledLeaves(log.table, log.leaves), culprit: null };

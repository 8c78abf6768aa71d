// 18: what a match takes over from the one that it follows, and what it leaves to the next.
import { decodeStrictly } from "../encoding.js";
import { demand } from "../fault.js";
import { allDiffer, clamp, hex, range } from "../lists.js";
import { hasLostBierlachs, seatedFrom, totals } from "../skat/sheet.js";
import { checkName } from "./names.js";
import { MAX_COLUMNS, MAX_FIGURE, MAX_OWED, Takeover } from "./records.js";

/** @import { Start } from "../skat/sheet.js" */
/** @import { RootRecord } from "./records.js" */
/** @import { Root } from "./root.js" */
/** @import { Table } from "./table.js" */

/** @typedef {Takeover["columns"][number]} Column */

/**
 * Null unless the match follows another.
 * @type {(root: RootRecord) => Takeover | null}
 */
export function readTakeover({ settings, context }) {
  if (!settings.features.includes("follows")) return null;
  const labels = context.filter(({ name }) => name === "follows");
  demand(labels.length === 1, "a match that follows another needs exactly one takeover");
  const takeover = decodeStrictly(Takeover, labels[0].value);
  const { columns, dealers, owed } = takeover;
  demand(dealers.every((dealer) => dealer < columns.length), "a dealer of the takeover has no column");
  demand(/^[BR]*$/.test(owed), "the takeover owes an unknown kind of deal");
  demand(allDiffer(columns.map(({ key }) => hex(key))), "two columns of the takeover have the same key");
  for (const { name } of columns) checkName(name);
  return takeover;
}

/**
 * The columns as the match begins, and the index of each seat's.
 * @type {(root: Root) => { columns: Column[], bySeat: number[] }}
 */
function takeColumns({ roster, takeover }) {
  const stated = takeover?.columns ?? [];
  const isFree = (/** @type {Column} */ column) => !roster.some(({ key }) => key.equals(column.key));
  const columns = [...stated];
  const bySeat = roster.map(({ name, key }) => {
    const byKey = stated.findIndex((column) => column.key.equals(key));
    const byName = stated.findIndex((column) => column.name === name && isFree(column));
    const index = [byKey, byName].find((found) => found >= 0) ?? columns.length;
    columns[index] = { type: "Column", name, key, total: stated[index]?.total ?? 0 };
    return index;
  });
  return { columns, bySeat };
}

/**
 * The points in which the sheet does not begin as usual.
 * @type {(root: Root) => Start}
 */
export function startOf(root) {
  if (!root.takeover) return {};
  const { dealers, deals_left: dealsLeft, owed } = root.takeover;
  const { columns, bySeat } = takeColumns(root);
  return {
    carried: bySeat.map((index) => columns[index].total),
    firstDealer: [...dealers].map((index) => bySeat.indexOf(index)).find((seat) => seat >= 0),
    deals: dealsLeft > 0 ? dealsLeft : undefined,
    owed,
  };
}

/**
 * For a finished match in which nobody has signed twice.
 * @type {(outcome: Table) => Takeover | null}
 */
export function takeoverAfter({ root, sheet }) {
  if (hasLostBierlachs(sheet)) return null;
  const { columns, bySeat } = takeColumns(root);
  for (const [seat, total] of totals(sheet).entries()) columns[bySeat[seat]].total = clamp(total, MAX_FIGURE);
  const gone = range(columns.length).filter((index) => !bySeat.includes(index));
  const dropped = gone.slice(0, Math.max(columns.length - MAX_COLUMNS, 0));
  const kept = range(columns.length).filter((index) => !dropped.includes(index));
  const nextDealer = sheet.dealers[0] ?? sheet.rows[sheet.rows.length - 1].dealer + 1;
  return {
    type: "Takeover",
    match: root.match,
    deals_before: Math.min(sheet.rows.length + (root.takeover?.deals_before ?? 0), MAX_FIGURE),
    deals_left: sheet.dealers.length,
    columns: kept.map((index) => columns[index]),
    dealers: Buffer.from(seatedFrom(sheet, nextDealer).map((seat) => kept.indexOf(bySeat[seat]))),
    owed: sheet.owed.slice(0, MAX_OWED),
  };
}

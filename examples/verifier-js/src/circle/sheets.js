// 16: evenings with real cards: their rows, their leads and their corrections.
import { demand } from "../fault.js";
import { range, sortedBy, sum } from "../lists.js";
import { leads } from "../money/leads.js";
import { unhex } from "./records.js";
import { handleOf } from "./roll.js";

/** @import { Note } from "./notes.js" */
/** @import { BodyOf, Row } from "./records.js" */

/** @typedef {BodyOf<"Sheet">} Sheet */

const SEEGER_FABIAN = 1;

/** @type {(row: Row) => number[]} */
const seatedIn = ({ seated, points }) => (seated.length > 0 ? seated : range(points.length));

/** @type {(sheet: Sheet) => void} */
export function checkSheet({ players, pages, totals }) {
  const seats = players.length;
  demand(new Set(players.map(handleOf)).size === seats, "a sheet has a player twice");
  demand(totals.length === 0 || totals.length === seats, "the totals are not one for each seat");
  for (const row of pages.flat()) {
    const seated = seatedIn(row);
    demand(row.points.length === seats && seated.every((seat) => seat < seats), "a row does not fit the sheet's seats");
    const scoring = range(seats).filter((seat) => row.points[seat] !== 0);
    const active = [...row.players, ...scoring, ...(row.declarer === null ? [] : [row.declarer])];
    demand(active.every((seat) => seated.includes(seat)), "somebody who is not seated plays, declares or scores");
  }
}

/**
 * The leads of some points, where `won` and `lost` are each seat's games as the declarer.
 * @type {(scoring: number, seated: number[], bySeat: { points: number, won: number, lost: number }[]) => number[]}
 */
function leadsWithBonus(scoring, seated, bySeat) {
  const share = Math.floor(120 / Math.max(seated.length, 3));
  const allLost = sum(bySeat.map(({ lost }) => lost));
  const points = bySeat.map(({ points: own, won, lost }) =>
    scoring === SEEGER_FABIAN ? own + 50 * (won - lost) + share * (allLost - lost) : own,
  );
  return leads({ points, seated });
}

/** @type {(sheet: Sheet) => number[]} */
export function leadsOfSheet({ players, pages, totals, scoring }) {
  const rows = pages.flat().map((row) => {
    const bySeat = row.points.map((points, seat) => {
      const declares = seat === row.declarer;
      return { points, won: Number(declares && row.won), lost: Number(declares && !row.won) };
    });
    return leadsWithBonus(scoring, seatedIn(row), bySeat);
  });
  if (totals.length > 0) rows.push(leadsWithBonus(scoring, range(players.length), totals));
  return players.map((_, seat) => sum(rows.map((row) => row[seat])));
}

/** @type {(notes: Note[]) => Map<string, Sheet>} */
export const sheetsById = (notes) => new Map(notes.flatMap(({ body }) => (body.type === "Sheet" ? [[body.id, body]] : [])));

/**
 * The sheet, the one that it replaces, and so on back to the first. Null if one is missing.
 * @type {(sheet: Sheet, held: Map<string, Sheet>) => Sheet[] | null}
 */
export function versionsOf(sheet, held) {
  const versions = [sheet];
  for (let { replaces } = sheet; replaces !== null; ) {
    const earlier = held.get(replaces);
    if (!earlier) return null;
    versions.push(earlier);
    replaces = earlier.replaces;
  }
  return versions;
}

/**
 * The sheets that the list has, each by the id of its first version.
 * @type {(counting: Note[], sound: Note[]) => Map<string, Sheet>}
 */
export function latestSheets(counting, sound) {
  const held = sheetsById(sound);
  const histories = [...sheetsById(counting).values()].map((sheet) => versionsOf(sheet, held)).filter((one) => one !== null);
  const latestLast = sortedBy(histories, (versions) => [versions.length, unhex(versions[0].id)]);
  return new Map(latestLast.map((versions) => [versions[versions.length - 1].id, versions[0]]));
}

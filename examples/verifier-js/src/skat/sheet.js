// 06, 12, 13, 18: the score sheet of a match: dealers, cycles, totals, owed deals, leavers and places.
import { range, sum } from "../lists.js";
import { causesBock, playable, rounds } from "./bock.js";
import { limitOf } from "./house-rules.js";

/** @import { DealResult } from "./result.js" */

/**
 * @typedef {object} Sheet
 * @property {number} seats
 * @property {number} scoring
 * @property {string[]} features
 * @property {number[]} carried The totals before the first deal.
 * @property {number} firstDealer
 * @property {number[]} dealers Those to come, the present one first.
 * @property {number[]} lineUp Who was seated when the present attempt began, from the seat after the dealer.
 * @property {Row[]} rows
 * @property {number[]} left The one with the last place first.
 * @property {number} cycle
 * @property {string} owed
 * @property {boolean} stopped Whether all have agreed on a last deal.
 */
/**
 * @typedef {object} Row
 * @property {number[]} points By seat, with Seeger-Fabian's, and as a Bierlachs writes them.
 * @property {number[]} seated
 * @property {number} dealer
 * @property {number | null} declarer A seat.
 * @property {number | null} value The declarer's score.
 * @property {boolean} bock
 * @property {boolean} ramschRound
 */
/** @typedef {{ carried?: number[], firstDealer?: number, deals?: number, owed?: string }} Start */

const SEEGER_FABIAN = 1;

/** @type {(seats: number, settings: { cycles: number, scoring: number, features?: string[] }, start?: Start) => Sheet} */
export function newSheet(seats, { cycles, scoring, features = [] }, start = {}) {
  const { carried = range(seats).fill(0), firstDealer = seats - 1, deals = seats * cycles, owed = "" } = start;
  return linedUp({
    seats,
    scoring,
    features,
    carried,
    firstDealer,
    dealers: range(deals, firstDealer).map((seat) => seat % seats),
    lineUp: [],
    rows: [],
    left: [],
    cycle: 1,
    owed: playable(features, owed),
    stopped: false,
  });
}

/**
 * Upwards and round from `first`.
 * @type {(sheet: Sheet, first: number) => number[]}
 */
export const seatedFrom = ({ seats, left }, first) =>
  range(seats, first).map((seat) => seat % seats).filter((seat) => !left.includes(seat));

/** @type {(sheet: Sheet) => number[]} */
export const seated = (sheet) => seatedFrom(sheet, 0);

/** @type {(sheet: Sheet) => number[]} */
export const totals = ({ carried, rows }) => carried.map((total, seat) => total + sum(rows.map(({ points }) => points[seat])));

/** @type {(sheet: Sheet) => boolean} */
export const isBockDeal = ({ owed }) => owed.startsWith("B");

/** @type {(sheet: Sheet) => boolean} */
export const isRamschRound = ({ owed }) => owed.startsWith("R");

/**
 * The sheet at the beginning of an attempt.
 * @type {(sheet: Sheet) => Sheet}
 */
export const linedUp = (sheet) => ({ ...sheet, lineUp: sheet.dealers.length > 0 ? seatedFrom(sheet, sheet.dealers[0] + 1) : [] });

/**
 * The seats of forehand, middlehand and rearhand.
 * @type {(sheet: Sheet) => number[]}
 */
export const players = ({ lineUp }) => (lineUp.length === 5 ? lineUp.toSpliced(2, 1) : lineUp).slice(0, 3);

/** @type {(sheet: Sheet, points: number[]) => number[]} */
function withBierlachs(sheet, points) {
  if (limitOf(sheet.features, "bierlachs") === Infinity) return points;
  const best = Math.max(...seated(sheet).map((seat) => points[seat]));
  return points.map((own, seat) => (sheet.left.includes(seat) ? own : own - best));
}

/**
 * What the deal under way comes to with this result.
 * @type {(sheet: Sheet, result: DealResult) => Row}
 */
export function rowFor(sheet, { declarer: position, value, changes }) {
  const three = players(sheet);
  const declarer = position === null ? null : three[position];
  /** @type {(seat: number) => number} */
  const seegerFabian = (seat) => {
    if (sheet.scoring !== SEEGER_FABIAN || value === null || sheet.left.includes(seat)) return 0;
    if (seat === declarer) return 50 * Math.sign(value);
    return value > 0 ? 0 : 120 / sheet.lineUp.length;
  };
  const points = range(sheet.seats).map((seat) => (changes[three.indexOf(seat)] ?? 0) + seegerFabian(seat));
  return {
    points: withBierlachs(sheet, points),
    seated: seated(sheet),
    dealer: sheet.dealers[0],
    declarer,
    value,
    bock: isBockDeal(sheet),
    ramschRound: isRamschRound(sheet),
  };
}

/** @type {(sheet: Sheet, result: DealResult) => Sheet} */
export function afterDeal(sheet, result) {
  const { features, dealers, rows, cycle, owed } = sheet;
  const row = rowFor(sheet, result);
  const scored = { ...sheet, rows: [...rows, row] };
  const newTotals = totals(scored).filter((_, seat) => row.points[seat] !== 0);
  const added = causesBock(features, result.feats ?? {}, newTotals) ? rounds(features, row.seated.length) : "";
  // A Grand in a Ramsch round is an extra deal.
  if (row.ramschRound && row.declarer !== null) return linedUp({ ...scored, owed: owed + added });
  const endsCycle = restOfCycle(sheet).length === 1;
  return linedUp({ ...scored, dealers: dealers.slice(1), cycle: cycle + Number(endsCycle), owed: owed.slice(1) + added });
}

/** @type {(sheet: Sheet) => boolean} */
export const hasLostBierlachs = (sheet) =>
  sheet.rows.length > 0 && seated(sheet).some((seat) => totals(sheet)[seat] <= -limitOf(sheet.features, "bierlachs"));

/**
 * For a sheet on which a deal has just been scored.
 * @type {(sheet: Sheet) => boolean}
 */
export const isComplete = (sheet) => sheet.dealers.length === 0 || sheet.stopped || hasLostBierlachs(sheet);

/** @type {(sheet: Sheet, dealer: number) => number} */
const turnOf = ({ seats, firstDealer }, dealer) => (dealer - firstDealer + seats) % seats;

/**
 * For the sheet of a complete match.
 * @type {(sheet: Sheet) => boolean}
 */
export function isInMidCycle(sheet) {
  const { stopped, dealers, rows } = sheet;
  return stopped && dealers.length > 0 && turnOf(sheet, dealers[0]) >= turnOf(sheet, rows[rows.length - 1].dealer);
}

/**
 * The dealers up to where the deal comes back round.
 * @type {(sheet: Sheet) => number[]}
 */
export function restOfCycle(sheet) {
  const turns = sheet.dealers.map((dealer) => turnOf(sheet, dealer));
  const end = turns.findIndex((turn, index) => index > 0 && turn <= turns[index - 1]);
  return end < 0 ? sheet.dealers : sheet.dealers.slice(0, end);
}

/** @type {(sheet: Sheet, seat: number) => Sheet} */
export function afterLeaving(sheet, seat) {
  const without = { ...sheet, left: [...sheet.left, seat] };
  // After a forfeit the list stays whole, for a match that follows.
  if (seated(without).length < 3) return without;
  const next = { ...without, dealers: sheet.dealers.filter((dealer, turn) => turn === 0 || dealer !== seat) };
  return players(sheet).includes(seat) ? linedUp(next) : next;
}

/** @type {(sheet: Sheet) => number[]} */
export function places(sheet) {
  const { seats, left, rows, scoring } = sheet;
  const merits = totals(sheet).map((total, seat) => {
    const games = scoring === SEEGER_FABIAN ? rows.filter(({ declarer }) => declarer === seat) : [];
    const won = games.filter(({ value }) => Number(value) > 0).length;
    return { total, won, lost: games.length - won };
  });
  return merits.map((own, seat) => {
    if (left.includes(seat)) return seats - left.indexOf(seat);
    const rivals = seated(sheet).map((other) => merits[other]);
    return 1 + rivals.filter(({ total, won, lost }) => (total - own.total || won - own.won || own.lost - lost) > 0).length;
  });
}

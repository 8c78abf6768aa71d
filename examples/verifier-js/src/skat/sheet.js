// 06, 12, 13: the score sheet of a match: dealers, cycles, totals, Bock deals to come, leavers and places.
import { range, sum } from "../lists.js";

/** @import { DealResult } from "./result.js" */

/**
 * @typedef {object} Sheet
 * @property {number} seats
 * @property {number} scoring
 * @property {number[]} dealers Those to come, the present one first.
 * @property {Row[]} rows
 * @property {number[]} left The one with the last place first.
 * @property {number} cycle
 * @property {number} bockDeals
 */
/**
 * @typedef {object} Row
 * @property {number[]} points By seat, with Seeger-Fabian's.
 * @property {number[]} seated
 * @property {number | null} declarer A seat.
 * @property {number | null} value The declarer's score.
 * @property {boolean} bock
 */

const SEEGER_FABIAN = 1;

/** @type {(seats: number, settings: { cycles: number, scoring: number }) => Sheet} */
export function newSheet(seats, { cycles, scoring }) {
  const dealers = range(seats * cycles).map((turn) => (turn + seats - 1) % seats);
  return { seats, scoring, dealers, rows: [], left: [], cycle: 1, bockDeals: 0 };
}

/** @type {(sheet: Sheet) => number[]} */
export const seated = ({ seats, left }) => range(seats).filter((seat) => !left.includes(seat));

/** @type {(sheet: Sheet) => number[]} */
export const totals = ({ seats, rows }) => range(seats).map((seat) => sum(rows.map(({ points }) => points[seat])));

/** @type {(sheet: Sheet) => boolean} */
export const isBockDeal = ({ bockDeals }) => bockDeals > 0;

/**
 * The seats of forehand, middlehand and rearhand.
 * @type {(sheet: Sheet) => number[]}
 */
export function players({ seats, dealers, left }) {
  const clockwise = range(seats, dealers[0] + 1).map((seat) => seat % seats);
  return clockwise.filter((seat) => !left.includes(seat)).slice(0, 3);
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
    if (value > 0) return 0;
    return three.includes(sheet.dealers[0]) ? 40 : 30;
  };
  const points = range(sheet.seats).map((seat) => (changes[three.indexOf(seat)] ?? 0) + seegerFabian(seat));
  return { points, seated: seated(sheet), declarer, value, bock: isBockDeal(sheet) };
}

/** @type {(sheet: Sheet, result: DealResult) => Sheet} */
export const afterDeal = (sheet, result) => ({
  ...sheet,
  dealers: sheet.dealers.slice(1),
  rows: [...sheet.rows, rowFor(sheet, result)],
  cycle: sheet.cycle + (restOfCycle(sheet).length === 1 ? 1 : 0),
  bockDeals: Math.max(sheet.bockDeals - 1, 0) + (result.startsBock ? seated(sheet).length : 0),
});

/**
 * The dealers up to where the deal comes back round.
 * @type {(sheet: Sheet) => number[]}
 */
export function restOfCycle({ dealers, seats }) {
  const turns = dealers.map((dealer) => (dealer + 1) % seats);
  const end = turns.findIndex((turn, index) => index > 0 && turn <= turns[index - 1]);
  return end < 0 ? dealers : dealers.slice(0, end);
}

/** @type {(sheet: Sheet, seat: number) => Sheet} */
export function afterLeaving(sheet, seat) {
  const dealers = sheet.dealers.filter((dealer, turn) => turn === 0 || dealer !== seat);
  return { ...sheet, dealers, left: [...sheet.left, seat] };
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

// 06, 12, 13: the score sheet of a match: dealers, cycles, totals, Bock deals to come, leavers and places.
import { range } from "./lists.js";

const SEEGER_FABIAN = 1;

export function newSheet(seats, { cycles, scoring }) {
  const dealers = range(seats * cycles).map((turn) => (turn + seats - 1) % seats);
  return { scoring, dealers, totals: Array(seats).fill(0), left: [], cycle: 1, bockDeals: 0 };
}

export const seated = ({ totals, left }) => range(totals.length).filter((seat) => !left.includes(seat));

/** The seats of forehand, middlehand and rearhand. */
export function players(sheet) {
  const seats = sheet.totals.length;
  const clockwise = range(seats, sheet.dealers[0] + 1).map((seat) => seat % seats);
  return clockwise.filter((seat) => !sheet.left.includes(seat)).slice(0, 3);
}

function seegerFabian(sheet, seat, { declarer, value }) {
  if (sheet.scoring !== SEEGER_FABIAN || value === null || sheet.left.includes(seat)) return 0;
  const three = players(sheet);
  if (seat === three[declarer]) return 50 * Math.sign(value);
  if (value > 0) return 0;
  return three.includes(sheet.dealers[0]) ? 40 : 30;
}

/** `result` is as `dealResult` gives it. */
export function afterDeal(sheet, result) {
  const gain = (seat) => (result.changes[players(sheet).indexOf(seat)] ?? 0) + seegerFabian(sheet, seat, result);
  return {
    ...sheet,
    dealers: sheet.dealers.slice(1),
    totals: sheet.totals.map((total, seat) => total + gain(seat)),
    cycle: sheet.cycle + (restOfCycle(sheet).length === 1),
    bockDeals: Math.max(sheet.bockDeals - 1, 0) + (result.startsBock ? seated(sheet).length : 0),
  };
}

/** The dealers up to where the deal comes back round. */
export function restOfCycle({ dealers, totals }) {
  const turn = (index) => (dealers[index] + 1) % totals.length;
  const end = dealers.findIndex((_, index) => index > 0 && turn(index) <= turn(index - 1));
  return end < 0 ? dealers : dealers.slice(0, end);
}

export function afterLeaving(sheet, seat) {
  const dealers = sheet.dealers.filter((dealer, turn) => turn === 0 || dealer !== seat);
  return { ...sheet, dealers, left: [...sheet.left, seat] };
}

export function places(sheet) {
  const { totals, left } = sheet;
  const above = (total) => seated(sheet).filter((other) => totals[other] > total).length;
  return totals.map((total, seat) => (left.includes(seat) ? totals.length - left.indexOf(seat) : 1 + above(total)));
}

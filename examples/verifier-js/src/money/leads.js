// 15: what a deal is worth to each seat, in points of the stake.
import { sum } from "../lists.js";

/** @import { Row } from "../skat/sheet.js" */

/** @type {(row: Pick<Row, "points" | "seated">) => number[]} */
export const leads = ({ points, seated }) =>
  points.map((own, seat) => (seated.includes(seat) ? sum(seated.map((other) => own - points[other])) : 0));

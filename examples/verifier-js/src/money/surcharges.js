// 14, step 4: what a culprit pays on top of a scored deal, if another branch was worse for them.
import { range, sum } from "../lists.js";
import { charges } from "./charges.js";
import { leads } from "./leads.js";

/** @import { SeedOf } from "../deck/seeds.js" */
/** @import { Outcome } from "../log/outcome.js" */
/** @import { Charge } from "./charges.js" */

/**
 * The seat's lead in each scored deal and in the next one, each with the abandoned deals of its number.
 * @type {(outcome: Outcome, seat: number, seedOf: SeedOf) => number[]}
 */
function worthOfDeals({ sheet, abandoned }, seat, seedOf) {
  const worth = [...sheet.rows.map((row) => leads(row)[seat]), 0];
  for (const charge of charges(abandoned, seedOf)) worth[charge.deal - 1] += charge.leads[seat];
  return worth;
}

/**
 * Equal parts. What is left over goes to the first payees.
 * @type {(seats: number, payer: number, payees: number[], amount: number) => number[]}
 */
function payment(seats, payer, payees, amount) {
  const parts = range(seats).map((seat) => {
    const rank = payees.indexOf(seat);
    return rank < 0 ? 0 : Math.floor(amount / payees.length) + (rank < amount % payees.length ? 1 : 0);
  });
  return parts.with(payer, -sum(parts));
}

/** @type {(outcome: Outcome, branches: Outcome[], culprit: number, seedOf: SeedOf) => Charge[]} */
export function surcharges(outcome, branches, culprit, seedOf) {
  const { sheet, scored } = outcome;
  const [booked, ...elsewhere] = [outcome, ...branches].map((one) => worthOfDeals(one, culprit, seedOf));
  return sheet.rows.flatMap(({ seated }, at) => {
    const amount = booked[at] - Math.min(...elsewhere.map((worth) => worth[at] ?? Infinity));
    if (amount <= 0) return [];
    const payees = seated.filter((seat) => seat !== culprit);
    return [{ deal: at + 1, attempt: scored[at].attempt, leaver: culprit, leads: payment(sheet.seats, culprit, payees, amount) }];
  });
}

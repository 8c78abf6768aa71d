// 16: matches, sheets and payments in one shape: who is in them, and the parts that can be struck.
import { sum } from "../lists.js";
import { leadsOfSheet } from "./sheets.js";

/** @import { Match } from "./matches.js" */
/** @import { BodyOf, Somebody, Stakes } from "./records.js" */
/** @import { Roll } from "./roll.js" */

/**
 * @typedef {object} Item
 * @property {Somebody[]} seats
 * @property {{ name: string, leads: number[], leaver?: number | null }[]} parts
 * @property {{ evening: number, stakes: Stakes } | null} play Null for a payment, whose leads are cents.
 */

const DAY_SECONDS = 86_400;
const DAY_BEGINS = 6 * 3600;

/** @type {(part: { deal: number, is_charge: boolean }) => string} */
export const partName = ({ deal, is_charge }) => `${is_charge ? "charge" : "deal"} ${deal}`;

const WHOLE = partName({ deal: 0, is_charge: false });

/** @type {(match: Match, founding: BodyOf<"Founding">) => Item} */
export const itemOfMatch = ({ seats, deals, charges, started, stakes, zone }, founding) => ({
  seats,
  parts: [
    ...deals.map((leads, at) => ({ name: partName({ deal: at + 1, is_charge: false }), leads })),
    ...charges.map(({ deal, leaver, leads }) => ({ name: partName({ deal, is_charge: true }), leads, leaver })),
  ],
  play: {
    evening: Math.floor((started + 60 * (zone ?? founding.zone) - DAY_BEGINS) / DAY_SECONDS),
    stakes: stakes ?? founding.terms.stakes,
  },
});

/** @type {(sheet: BodyOf<"Sheet">) => Item} */
export const itemOfSheet = (sheet) => ({
  seats: sheet.players,
  parts: [{ name: WHOLE, leads: leadsOfSheet(sheet) }],
  play: { evening: sheet.day, stakes: sheet.stakes },
});

/** @type {(payment: BodyOf<"Payment">) => Item} */
export const itemOfPayment = ({ payer, payee, cents }) => ({
  seats: [payer, payee],
  parts: [{ name: WHOLE, leads: [cents, -cents] }],
  play: null,
});

/**
 * Each person's lead in what is not struck, by their id on that roll.
 * @type {(item: Item, struck: Set<string>, roll: Roll) => Map<string, number>}
 */
export function leadsByPerson({ seats, parts }, struck, roll) {
  const standing = struck.has(WHOLE) ? [] : parts.filter(({ name }) => !struck.has(name));
  const leads = new Map();
  seats.forEach((somebody, seat) => {
    const { id } = roll.person(somebody);
    leads.set(id, (leads.get(id) ?? 0) + sum(standing.map((part) => part.leads[seat])));
  });
  return leads;
}

// 16: what a circle takes from a match, and whether it takes it.
import { readingOf } from "../files/reading.js";
import { hex, sum } from "../lists.js";
import { charges } from "../money/charges.js";
import { leads } from "../money/leads.js";
import { date } from "../report.js";
import { labelOf } from "./founding.js";
import { keysIn } from "./records.js";

/** @import { Transcript } from "../files/transcript.js" */
/** @import { BodyOf, Stakes } from "./records.js" */
/** @import { Roll } from "./roll.js" */

/**
 * @typedef {object} Match Without its bots: `leads` and `leaver` go by `seats`.
 * @property {string} id
 * @property {string | null} circle The label's.
 * @property {Stakes | null} stakes The label's.
 * @property {number} [zone] The label's.
 * @property {number} started Its date, in seconds since 1970.
 * @property {{ name: string, key: string }[]} seats
 * @property {number[][]} deals The leads of each scored deal.
 * @property {{ deal: number, leaver: number | null, leads: number[] }[]} charges The leaver is null for a bot.
 */

/**
 * A charge's leads among these seats alone.
 * @type {(all: number[], people: number[]) => number[]}
 */
export function chargeAmong(all, people) {
  const own = people.map((seat) => Math.floor(sum(people.map((other) => all[seat] - all[other])) / all.length));
  const highest = own.indexOf(Math.max(...own));
  return own.map((lead, at) => (at === highest ? lead - sum(own) : lead));
}

/**
 * Of one or more files, all of one match.
 * @type {(files: Transcript[]) => Match}
 */
export function matchOf(files) {
  const { outcome, seedOf, surcharges = [] } = readingOf(files);
  const { root, sheet, abandoned } = outcome;
  const label = labelOf(root);
  const people = root.roster.flatMap(({ bot }, seat) => (bot ? [] : [seat]));
  return {
    id: hex(root.match),
    circle: label?.circle ?? null,
    stakes: label?.stakes ?? null,
    zone: label?.zone,
    started: date(outcome),
    seats: people.map((seat) => ({ name: root.roster[seat].name, key: hex(root.roster[seat].key) })),
    deals: sheet.rows.map(({ points, seated }) => {
      const all = leads({ points, seated: seated.filter((seat) => people.includes(seat)) });
      return people.map((seat) => all[seat]);
    }),
    charges: [...charges(abandoned, seedOf), ...surcharges].map((charge) => ({
      deal: charge.deal,
      leaver: people.includes(charge.leaver) ? people.indexOf(charge.leaver) : null,
      leads: chargeAmong(charge.leads, people),
    })),
  };
}

/** @type {(match: Match, circle: string, founding: BodyOf<"Founding">, present: Roll) => boolean} */
export function countsFor(match, circle, founding, present) {
  const members = match.seats.map((seat) => present.person(seat)).filter(({ wasMember }) => wasMember);
  const isListed = founding.matches.includes(match.id) && match.seats.every(({ key }) => keysIn(founding).includes(key));
  return new Set(members).size >= 2 && (match.circle === circle || isListed);
}

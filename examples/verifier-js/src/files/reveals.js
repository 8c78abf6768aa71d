// 04: finding a seed by its attempt and seat.

/** @import { SeedOf } from "../deck/seeds.js" */
/** @import { ItemOf } from "../log/records.js" */

/** @type {(attempt: number, seat: number) => string} */
export const seedKey = (attempt, seat) => `${attempt} ${seat}`;

/**
 * Of several for one attempt and seat, the first counts.
 * @type {(reveals: ItemOf<"Reveal">[]) => SeedOf}
 */
export function indexReveals(reveals) {
  const seeds = new Map(reveals.toReversed().map(({ attempt, signer, seed }) => [seedKey(attempt, signer), seed]));
  return (attempt, seat) => seeds.get(seedKey(attempt, seat));
}

// 05, 13: opening a deal with the seeds that were revealed.
import { digest, permutation, scalar, scalars } from "../crypto/hashes.js";
import { present } from "../fault.js";
import { DECK } from "../skat/cards.js";
import { SKAT, handSlots } from "./deal.js";
import { cardAt } from "./fixed-points.js";

/** @import { Context } from "../crypto/hashes.js" */
/** @import { Deal } from "./deal.js" */

/**
 * @typedef {{ commitment: Buffer, secretKey: bigint, order: number[], randomisers: bigint[] }} Secrets
 * @typedef {(attempt: number, seat: number) => Buffer | undefined} SeedOf
 * @typedef {{ attempt: number, seat: number, fault: "missing" | "false" | "shuffle" }} SeedFault
 */

/** @type {(context: Context, seed: Buffer) => Secrets} */
export const deriveSecrets = (context, seed) => ({
  commitment: digest("seed commitment", context.protocol.domain, ...context.ctx, seed),
  secretKey: scalar("deal key", context.protocol, ...context.ctx, seed),
  order: permutation("permutation", 32, context, seed),
  randomisers: scalars("randomisers", 32, context, seed),
});

/**
 * Null if the seed is missing or false.
 * @type {(deal: Deal, position: number, seed: Buffer | undefined) => Secrets | null}
 */
export function trueSecrets({ protocol: { group }, commits }, position, seed) {
  if (!seed) return null;
  const { context, commitment, key } = commits[position];
  const secrets = deriveSecrets(context, seed);
  return secrets.commitment.equals(commitment) && group.combine([[secrets.secretKey, group.G]]).equals(key) ? secrets : null;
}

/**
 * The shuffle is proven, so the A agree if the B do.
 * @type {(deal: Deal, position: number, secrets: Secrets) => boolean}
 */
function shuffledAsCommitted({ protocol: { group }, decks, jointKey }, position, { order, randomisers }) {
  return decks[position + 1].every(([, b], slot) =>
    decks[position][order[slot]][1].add(group.combine([[randomisers[slot], present(jointKey)]])).equals(b),
  );
}

/**
 * The cards that a player was dealt, by slot, and the skat for the first who took it and laid two cards away.
 * @type {(deal: Deal, position: number, secrets: Secrets) => Map<number, number>}
 */
export function dealtTo({ protocol, takers, beforeBurial, slots }, position, { secretKey }) {
  const own = [...handSlots(position), ...(position === takers[0] ? SKAT : [])];
  return new Map(
    own.map((slot) => {
      const [a, b] = (beforeBurial ?? slots)[slot];
      return [slot, cardAt(protocol, b.subtract(protocol.group.combine([[secretKey, a]])))];
    }),
  );
}

/**
 * The cards by slot as they were dealt (null where unknown), and what is wrong with whose seed.
 * @type {(deal: Deal, seedOf: SeedOf) => { cards: (number | null)[], faults: SeedFault[] }}
 */
export function openDeal(deal, seedOf) {
  const { attempt } = deal;
  /** @type {(number | null)[]} */
  const cards = DECK.map(() => null);
  /** @type {SeedFault[]} */
  const faults = [];
  for (const [position, seat] of deal.players.entries()) {
    const seed = seedOf(attempt, seat);
    const secrets = trueSecrets(deal, position, seed);
    if (!secrets) {
      faults.push({ attempt, seat, fault: seed ? "false" : "missing" });
      continue;
    }
    if (!shuffledAsCommitted(deal, position, secrets)) faults.push({ attempt, seat, fault: "shuffle" });
    for (const [slot, card] of dealtTo(deal, position, secrets)) cards[slot] = card;
  }
  const leftOver = DECK.filter((card) => !cards.includes(card));
  if (leftOver.length === 2) cards.splice(30, 2, ...leftOver);
  return { cards, faults };
}

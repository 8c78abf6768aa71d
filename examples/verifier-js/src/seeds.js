// 05: opening a finished deal with the seeds that were revealed.
import { CARD_NAMES, DECK } from "./cards.js";
import { SKAT, handSlots } from "./deal.js";
import { cardAt } from "./fixed-points.js";
import { G } from "./group.js";
import { digest, permutation, scalar, scalars } from "./hashes.js";

export const deriveSecrets = (context, seed) => ({
  commitment: digest("seed commitment", ...context, seed),
  secretKey: scalar("deal key", ...context, seed),
  order: permutation("permutation", 32, context, seed),
  randomisers: scalars("randomisers", 32, context, seed),
});

function shuffledAsCommitted({ decks, jointKey }, position, { order, randomisers }) {
  return decks[position + 1].every((output, slot) =>
    [G, jointKey].every((base, half) =>
      decks[position][order[slot]][half].add(base.multiplyUnsafe(randomisers[slot])).equals(output[half]),
    ),
  );
}

/** The cards by slot as they were dealt (null where unknown), and what is wrong with whose seed. */
export function openDeal(deal, seedOf) {
  const cards = Array(32).fill(null);
  const faults = [];
  deal.jointKey.precompute(4);
  deal.players.forEach((seat, position) => {
    const report = (fault) => faults.push({ attempt: deal.attempt, seat, fault });
    const seed = seedOf(seat);
    if (!seed) return report("missing");
    const { context, commitment, key } = deal.commits[position];
    const secrets = deriveSecrets(context, seed);
    if (!secrets.commitment.equals(commitment) || !G.multiplyUnsafe(secrets.secretKey).equals(key)) {
      return report("false");
    }
    if (!shuffledAsCommitted(deal, position, secrets)) report("shuffle");
    const pickedUp = deal.beforeBurial && position === deal.game.declarer;
    for (const slot of [...handSlots(position), ...(pickedUp ? SKAT : [])]) {
      const [a, b] = (deal.beforeBurial ?? deal.slots)[slot];
      cards[slot] = cardAt(b.subtract(a.multiplyUnsafe(secrets.secretKey)));
    }
  });
  const leftOver = DECK.filter((card) => !cards.includes(card));
  if (leftOver.length === 2) cards.splice(30, 2, ...leftOver);
  return { cards: cards.map((card) => CARD_NAMES[card] ?? null), faults };
}

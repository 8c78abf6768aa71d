// 05, 13: opening a finished deal with the seeds that were revealed.
import { CARD_NAMES, DECK } from "./cards.js";
import { SKAT, handSlots } from "./deal.js";
import { cardAt } from "./fixed-points.js";
import { digest, permutation, scalar, scalars } from "./hashes.js";

export const deriveSecrets = (context, seed) => ({
  commitment: digest("seed commitment", context.protocol.domain, ...context.ctx, seed),
  secretKey: scalar("deal key", context.protocol, ...context.ctx, seed),
  order: permutation("permutation", 32, context, seed),
  randomisers: scalars("randomisers", 32, context, seed),
});

/** The shuffle is proven, so the A agree if the B do. */
function shuffledAsCommitted({ protocol: { group }, decks, jointKey }, position, { order, randomisers }) {
  return decks[position + 1].every(([, b], slot) =>
    decks[position][order[slot]][1].add(group.combine([[randomisers[slot], jointKey]])).equals(b),
  );
}

/** The cards by slot as they were dealt (null where unknown), and what is wrong with whose seed. */
export function openDeal(deal, seedOf) {
  const { group } = deal.protocol;
  const cards = Array(32).fill(null);
  const faults = [];
  deal.players.forEach((seat, position) => {
    const report = (fault) => faults.push({ attempt: deal.attempt, seat, fault });
    const seed = seedOf(seat);
    if (!seed) return report("missing");
    const { context, commitment, key } = deal.commits[position];
    const secrets = deriveSecrets(context, seed);
    if (!secrets.commitment.equals(commitment) || !group.combine([[secrets.secretKey, group.G]]).equals(key)) {
      return report("false");
    }
    if (!shuffledAsCommitted(deal, position, secrets)) report("shuffle");
    for (const slot of [...handSlots(position), ...(position === deal.takers[0] ? SKAT : [])]) {
      const [a, b] = (deal.beforeBurial ?? deal.slots)[slot];
      cards[slot] = cardAt(deal.protocol, b.subtract(group.combine([[secrets.secretKey, a]])));
    }
  });
  const leftOver = DECK.filter((card) => !cards.includes(card));
  if (leftOver.length === 2) cards.splice(30, 2, ...leftOver);
  return { cards: cards.map((card) => CARD_NAMES[card] ?? null), faults };
}

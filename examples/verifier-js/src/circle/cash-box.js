// 16: from leads to balances in cents. All of it is exact: fractions are bigints over one denominator.
import { present } from "../fault.js";
import { sortedBy } from "../lists.js";

/** @import { Item } from "./items.js" */
/** @import { Stakes } from "./records.js" */

/** @typedef {Map<string, number>} Leads By the person's id. */

/** @type {(amounts: bigint[]) => bigint} */
const total = (amounts) => amounts.reduce((sum, amount) => sum + amount, 0n);

/** @type {(amounts: Map<string, bigint>, id: string, amount: bigint) => void} */
const add = (amounts, id, amount) => void amounts.set(id, (amounts.get(id) ?? 0n) + amount);

/**
 * Amounts in cents over `denominator`, with each loss limited and the gains scaled to fit.
 * @type {(amounts: bigint[], denominator: bigint, cap: number) => { amounts: bigint[], denominator: bigint }}
 */
function capped(amounts, denominator, cap) {
  const gains = total(amounts.filter((amount) => amount > 0n));
  if (cap === 0 || gains === 0n) return { amounts, denominator };
  const floor = -BigInt(cap) * denominator;
  const limited = amounts.map((amount) => (amount < floor ? floor : amount));
  const losses = -total(limited.filter((amount) => amount < 0n));
  return { amounts: limited.map((amount) => amount * (amount > 0n ? losses : gains)), denominator: denominator * gains };
}

/**
 * Whole cents that still add up to 0.
 * @type {(ids: string[], exact: { amounts: bigint[], denominator: bigint }) => [string, bigint][]}
 */
function rounded(ids, { amounts, denominator }) {
  const shares = ids.map((id, at) => {
    const remainder = ((amounts[at] % denominator) + denominator) % denominator;
    return { id, remainder, cents: (amounts[at] - remainder) / denominator };
  });
  const spare = -total(shares.map(({ cents }) => cents));
  return sortedBy(shares, ({ id }) => [Buffer.from(id)])
    .toSorted((left, right) => Number(right.remainder - left.remainder))
    .map(({ id, cents }, rank) => [id, rank < spare ? cents + 1n : cents]);
}

/**
 * What was played on one evening under one cap.
 * @type {(played: { stakes: Stakes, leads: Leads }[]) => [string, bigint][]}
 */
function settle(played) {
  const denominator = [...new Set(played.map(({ stakes }) => BigInt(stakes.per)))].reduce((product, per) => product * per);
  /** @type {Map<string, bigint>} */
  const amounts = new Map();
  for (const { stakes, leads } of played) {
    const stake = (BigInt(stakes.cents) * denominator) / BigInt(stakes.per);
    for (const [id, lead] of leads) add(amounts, id, BigInt(lead) * stake);
  }
  return rounded([...amounts.keys()], capped([...amounts.values()], denominator, played[0].stakes.cap));
}

/**
 * In cents, by the person's id. Those of 0 are left out.
 * @type {(entries: { play: Item["play"], leads: Leads }[]) => Map<string, bigint>}
 */
export function balancesOf(entries) {
  /** @type {Map<string, bigint>} */
  const balances = new Map();
  /** @type {Map<string, { stakes: Stakes, leads: Leads }[]>} */
  const evenings = new Map();
  for (const { play, leads } of entries) {
    if (play) {
      const which = `${play.evening} ${play.stakes.cap}`;
      if (!evenings.has(which)) evenings.set(which, []);
      present(evenings.get(which)).push({ stakes: play.stakes, leads });
    } else {
      for (const [id, cents] of leads) add(balances, id, BigInt(cents));
    }
  }
  for (const [id, cents] of [...evenings.values()].flatMap(settle)) add(balances, id, cents);
  return new Map([...balances].filter(([, cents]) => cents !== 0n));
}

// 06: cards, contracts and who takes a trick.
import { range } from "../lists.js";

/**
 * @typedef {object} Contract
 * @property {string} game One of C, S, H, D, G and N.
 * @property {number} base In Null, the whole value.
 * @property {boolean} hand
 * @property {boolean} ouvert
 * @property {boolean} [schneider] Announced.
 * @property {boolean} [schwarz] Announced.
 * @property {boolean} [spitze]
 */

const SUITS = "CSHD";
const RANKS = "ATKQJ987";
const NULL_RANKS = "AKQJT987";
const POINTS = [11, 10, 4, 3, 2, 0, 0, 0];
export const JACKS = [4, 12, 20, 28];
const BASE_VALUES = { C: 12, S: 11, H: 10, D: 9, G: 24 };

export const DECK = range(32);
export const CARD_NAMES = DECK.map((card) => SUITS[card >> 3] + RANKS[card & 7]);

/** @type {(cards: number[]) => number} */
export const cardPoints = (cards) => cards.reduce((total, card) => total + POINTS[card & 7], 0);

/**
 * By spelling. Each ending of a spelling implies those before it.
 * @type {Map<string, Contract>}
 */
export const CONTRACTS = new Map();
for (const [game, base] of Object.entries(BASE_VALUES)) {
  for (const [step, ending] of ["", "H", "HS", "HZ", "O"].entries()) {
    const contract = { game, base, hand: step > 0, schneider: step > 1, schwarz: step > 2, ouvert: step > 3 };
    CONTRACTS.set(game + ending, contract);
    CONTRACTS.set(`${game}${ending}P`, { ...contract, spitze: true });
  }
}
for (const [spelling, base] of Object.entries({ N: 23, NH: 35, NO: 46, NOH: 59 })) {
  CONTRACTS.set(spelling, { game: "N", base, hand: spelling.includes("H"), ouvert: spelling.includes("O") });
}

export const BIDS = new Set([
  ...[9, 10, 11, 12].flatMap((base) => range(17, 2).map((level) => base * level)),
  ...range(10, 2).map((level) => 24 * level),
  23, 35, 46, 59,
]);

/**
 * Highest first.
 * @type {(game: string) => number[]}
 */
export function trumps(game) {
  if (game === "N") return [];
  return [...JACKS, ...DECK.filter((card) => SUITS[card >> 3] === game && !JACKS.includes(card))];
}

/** @type {(game: string, lead: number, card: number) => boolean} */
export function follows(game, lead, card) {
  const suitOf = (/** @type {number} */ any) => (trumps(game).includes(any) ? "trump" : any >> 3);
  return suitOf(lead) === suitOf(card);
}

/** @type {(game: string, trick: number[]) => number} */
export function highestCard(game, trick) {
  const rankOf = (/** @type {number} */ card) => (game === "N" ? NULL_RANKS : RANKS).indexOf(CARD_NAMES[card][1]);
  const following = trick.filter((card) => follows(game, trick[0], card));
  return trumps(game).find((card) => trick.includes(card)) ?? following.toSorted((a, b) => rankOf(a) - rankOf(b))[0];
}

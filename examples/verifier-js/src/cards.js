// 06: cards, contracts and who takes a trick.
import { range } from "./lists.js";

const SUITS = "CSHD";
const RANKS = "ATKQJ987";
const NULL_RANKS = "AKQJT987";
const POINTS = [11, 10, 4, 3, 2, 0, 0, 0];
export const JACKS = [4, 12, 20, 28];
const BASE_VALUES = { C: 12, S: 11, H: 10, D: 9, G: 24 };

export const DECK = range(32);
export const CARD_NAMES = DECK.map((card) => SUITS[card >> 3] + RANKS[card & 7]);
export const cardPoints = (cards) => cards.reduce((total, card) => total + POINTS[card & 7], 0);

/** By spelling. `base` is the whole value in Null. Each ending of a spelling implies those before it. */
export const CONTRACTS = new Map([
  ...Object.entries(BASE_VALUES).flatMap(([game, base]) =>
    ["", "H", "HS", "HZ", "O"].map((ending, step) => [
      game + ending,
      { game, base, hand: step > 0, schneider: step > 1, schwarz: step > 2, ouvert: step > 3 },
    ]),
  ),
  ...Object.entries({ N: 23, NH: 35, NO: 46, NOH: 59 }).map(([spelling, base]) => [
    spelling,
    { game: "N", base, hand: spelling.includes("H"), ouvert: spelling.includes("O") },
  ]),
]);

export const BIDS = new Set([
  ...[9, 10, 11, 12].flatMap((base) => range(17, 2).map((level) => base * level)),
  ...range(10, 2).map((level) => 24 * level),
  ...[23, 35, 46, 59],
]);

/** Highest first. */
export function trumps(game) {
  if (game === "N") return [];
  return [...JACKS, ...DECK.filter((card) => SUITS[card >> 3] === game && !JACKS.includes(card))];
}

export function follows(game, lead, card) {
  const suitOf = (any) => (trumps(game).includes(any) ? "trump" : any >> 3);
  return suitOf(lead) === suitOf(card);
}

export function highestCard(game, trick) {
  const rankOf = (card) => (game === "N" ? NULL_RANKS : RANKS).indexOf(CARD_NAMES[card][1]);
  const following = trick.filter((card) => follows(game, trick[0], card));
  return trumps(game).find((card) => trick.includes(card)) ?? following.sort((a, b) => rankOf(a) - rankOf(b))[0];
}

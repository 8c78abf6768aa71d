// 05: the points that stand for the cards, and the generators of the shuffle proof.
import { pointOrNull } from "./group.js";
import { SHARED_DOMAIN, digest } from "./hashes.js";
import { range } from "./lists.js";

function hashedPoint(label, index) {
  for (let counter = 0; ; counter++) {
    const point = pointOrNull(digest(label, SHARED_DOMAIN, index, counter));
    if (point) return point;
  }
}

export const CARD_POINTS = range(32).map((card) => hashedPoint("card", card));
export const GENERATORS = range(33).map((index) => hashedPoint("generator", index));

export const cardAt = (point) => CARD_POINTS.findIndex((candidate) => candidate.equals(point));

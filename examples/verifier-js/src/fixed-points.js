// 05: the points that stand for the cards, and the generators of the shuffle proof.
import { digest } from "./hashes.js";
import { range } from "./lists.js";

function hashedPoint({ group, domain }, label, index) {
  for (let counter = 0; ; counter++) {
    const point = group.pointOrNull(Buffer.from([...group.hashPrefix, ...digest(label, domain, index, counter)]));
    if (point) return point;
  }
}

const found = new Map();

/** Found on first use, since a file needs those of one version only. */
export function fixedPoints(protocol) {
  if (!found.has(protocol)) {
    const points = (label, count) => range(count).map((index) => hashedPoint(protocol, label, index));
    found.set(protocol, { cards: points("card", 32), generators: points("generator", 33) });
  }
  return found.get(protocol);
}

export const cardAt = (protocol, point) => fixedPoints(protocol).cards.findIndex((card) => card.equals(point));

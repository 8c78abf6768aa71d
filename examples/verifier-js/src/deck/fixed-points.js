// 05: the points that stand for the cards, and the generators of the shuffle proof.
import { digest } from "../crypto/hashes.js";
import { range } from "../lists.js";

/** @import { Point } from "../crypto/group.js" */
/** @import { Protocol } from "../protocol.js" */

/** @type {(protocol: Protocol, label: string, index: number) => Point} */
function hashedPoint({ group, domain }, label, index) {
  for (let counter = 0; ; counter++) {
    const point = group.pointOrNull(Buffer.from([...group.hashPrefix, ...digest(label, domain, index, counter)]));
    if (point) return point;
  }
}

const found = new Map();

/**
 * Found on first use, since a file needs those of one edition only.
 * @type {(protocol: Protocol) => { cards: Point[], generators: Point[] }}
 */
export function fixedPoints(protocol) {
  if (!found.has(protocol)) {
    const points = (/** @type {string} */ label, /** @type {number} */ count) =>
      range(count).map((index) => hashedPoint(protocol, label, index));
    found.set(protocol, { cards: points("card", 32), generators: points("generator", 33) });
  }
  return found.get(protocol);
}

/** @type {(protocol: Protocol, point: Point) => number} */
export const cardAt = (protocol, point) => fixedPoints(protocol).cards.findIndex((card) => card.equals(point));

// 13: the causes of Bock, and the queue of owed deals: a text with B for a Bock deal and R for one of a Ramsch round.
import { BOCK_CAUSES } from "./house-rules.js";

/**
 * @typedef {object} Feats What a deal's play has to show, as far as a cause asks for it.
 * @property {boolean} [isSplit] A suit game or Grand has ended 60 to 60.
 * @property {boolean} [lostKontra]
 * @property {boolean} [re]
 * @property {boolean} [wonGrandHand]
 * @property {number} [wonValue] The game value of a won game.
 */

const USUAL_CAUSES = BOCK_CAUSES.slice(0, 4);

/** @type {Record<string, (feats: Feats, newTotals: number[]) => unknown>} */
const IS_MET = {
  bock_after_sixty: ({ isSplit }) => isSplit,
  bock_after_kontra: ({ lostKontra }) => lostKontra,
  bock_after_re: ({ re }) => re,
  bock_after_grand_hand: ({ wonGrandHand }) => wonGrandHand,
  bock_after_schnapszahl: (_, newTotals) => newTotals.some((total) => /(\d)\1\1$/.test(String(total))),
  bock_after_hundred: (_, newTotals) => newTotals.some((total) => total !== 0 && total % 100 === 0),
  bock_after_72: ({ wonValue = 0 }) => wonValue >= 72,
  bock_after_96: ({ wonValue = 0 }) => wonValue >= 96,
};

/**
 * `newTotals` are only those that the deal has changed.
 * @type {(features: string[], feats: Feats, newTotals: number[]) => boolean}
 */
export function causesBock(features, feats, newTotals) {
  const named = BOCK_CAUSES.filter((cause) => features.includes(cause));
  return (named.length > 0 ? named : USUAL_CAUSES).some((cause) => IS_MET[cause](feats, newTotals));
}

/**
 * Those of the owed deals that a table with these features plays.
 * @type {(features: string[], owed: string) => string}
 */
export function playable(features, owed) {
  if (!features.includes("bock")) return "";
  return features.includes("ramsch_round") ? owed : owed.replaceAll("R", "");
}

/**
 * What one cause adds to the queue.
 * @type {(features: string[], seated: number) => string}
 */
export const rounds = (features, seated) => playable(features, "B".repeat(seated) + "R".repeat(seated));

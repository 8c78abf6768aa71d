// 13: the result of a deal, with the house rules on top of the score of 06.
import { POSITIONS } from "./positions.js";
import { scoreRamsch } from "./ramsch.js";
import { declarersShare, scoreDeal } from "./scoring.js";

/** @import { Game } from "./rules.js" */

/**
 * @typedef {object} DealResult
 * @property {number | null} declarer A position. Null in a Ramsch and in a deal that was passed in.
 * @property {number | null} value The declarer's score.
 * @property {number[]} changes By position.
 * @property {boolean} [startsBock]
 */

/** @type {(game: Game, isBock: boolean) => number} */
const multiplier = ({ kontra, re, unseenPushes }, isBock) => 2 ** (unseenPushes + [kontra, re, isBock].filter(Boolean).length);

/** @type {(game: Game, score: number, isBock: boolean) => DealResult} */
export function declarersResult(game, score, isBock) {
  const { declarer } = game;
  const value = score * multiplier(game, isBock);
  return { declarer, value, changes: POSITIONS.map((position) => (position === declarer ? value : 0)) };
}

/** @type {(game: Game, scores: number[], isBock: boolean) => DealResult} */
export const resultWithoutDeclarer = (game, scores, isBock) => ({
  declarer: null,
  value: null,
  changes: scores.map((score) => score * multiplier(game, isBock)),
});

/** @type {(game: Game, skat: number[], unplayed: number[], isBock: boolean) => DealResult} */
export function dealResult(game, skat, unplayed, isBock) {
  const { contract, kontra, re } = game;
  const score = scoreDeal(game, skat, unplayed);
  if (!score || !contract) return resultWithoutDeclarer(game, game.ramsch ? scoreRamsch(game, skat) : [0, 0, 0], isBock);
  const isSplit = contract.game !== "N" && declarersShare(game, skat).points === 60;
  const isNotable = re || (score.won ? contract.game === "G" && contract.hand : isSplit || kontra !== null);
  return { ...declarersResult(game, score.value, isBock), startsBock: game.features.includes("bock") && isNotable };
}

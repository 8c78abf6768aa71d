// 13: the result of a deal, with the house rules on top of the score of 06.
import { clamp } from "../lists.js";
import { limitOf } from "./house-rules.js";
import { POSITIONS } from "./positions.js";
import { DURCHMARSCH, scoreRamsch } from "./ramsch.js";
import { declarersShare, scoreDeal } from "./scoring.js";

/** @import { Feats } from "./bock.js" */
/** @import { Game } from "./rules.js" */

/**
 * @typedef {object} DealResult
 * @property {number | null} declarer A position. Null in a Ramsch and in a deal that was passed in.
 * @property {number | null} value The declarer's score.
 * @property {number[]} changes By position.
 * @property {Feats} [feats]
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
  changes: scores.map((score) => clamp(score * multiplier(game, isBock), limitOf(game.features, "ramsch_cap"))),
  feats: { wonValue: scores.includes(DURCHMARSCH) ? DURCHMARSCH : 0 },
});

/** @type {(game: Game, skat: number[], unplayed: number[], isBock: boolean) => DealResult} */
export function dealResult(game, skat, unplayed, isBock) {
  const { contract, kontra, re } = game;
  const score = scoreDeal(game, skat, unplayed);
  if (!score || !contract) return resultWithoutDeclarer(game, game.ramsch ? scoreRamsch(game, skat) : [0, 0, 0], isBock);
  const feats = {
    isSplit: contract.game !== "N" && declarersShare(game, skat).points === 60,
    lostKontra: !score.won && kontra !== null,
    re,
    wonGrandHand: score.won && contract.game === "G" && contract.hand,
    wonValue: score.won ? score.gameValue : 0,
  };
  return { ...declarersResult(game, score.value, isBock), feats };
}

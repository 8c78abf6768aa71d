// 13: the result of a deal, with the house rules on top of the score of 06.
import { POSITIONS } from "./positions.js";
import { scoreRamsch } from "./ramsch.js";
import { declarersShare, scoreDeal } from "./scoring.js";

/** `changes` are by position. `declarer` and `value` are null in a Ramsch and in a deal that was passed in. */
export function dealResult(game, skat, unplayed, isBock) {
  const bock = isBock ? 2 : 1;
  const { contract, declarer, kontra, re } = game;
  if (declarer === null) {
    const changes = game.ramsch ? scoreRamsch(game, skat).map((change) => change * bock) : [0, 0, 0];
    return { declarer, value: null, changes, startsBock: false };
  }
  const score = scoreDeal(game, skat, unplayed);
  const value = score.value * bock * (kontra ? 2 : 1) * (re ? 2 : 1);
  const isSplit = contract.game !== "N" && declarersShare(game, skat).points === 60;
  const isNotable = re || (score.won ? contract.game === "G" && contract.hand : isSplit || kontra !== null);
  const changes = POSITIONS.map((position) => (position === declarer ? value : 0));
  return { declarer, value, changes, startsBock: game.rules.has("bock") && isNotable };
}

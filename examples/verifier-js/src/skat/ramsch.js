// 13: what each position scores in a Ramsch.
import { cardPoints } from "./cards.js";
import { POSITIONS } from "./positions.js";
import { takenBy } from "./scoring.js";

/** @import { Game } from "./rules.js" */
/** @import { Share } from "./scoring.js" */

export const DURCHMARSCH = 120;

/**
 * Before any doubling by pushes. `toLoser` is added once the losers are found.
 * @type {(shares: Share[], toLoser?: number) => number[]}
 */
export function scoreShares(shares, toLoser = 0) {
  if (shares.some(({ tricks }) => tricks === 10)) return shares.map(({ tricks }) => (tricks === 10 ? DURCHMARSCH : 0));
  const most = Math.max(...shares.map(({ points }) => points));
  if (shares.every(({ points }) => points === most)) return [0, 0, 0];
  const loss = (most + toLoser) * (shares.some(({ tricks }) => tricks === 0) ? 2 : 1);
  return shares.map(({ points }) => (points === most ? -loss : 0));
}

/** @type {(game: Game, skat: number[]) => number[]} */
export function scoreRamsch(game, skat) {
  const shares = POSITIONS.map((position) => takenBy(game, [position]));
  if (game.features.includes("skat_to_loser")) return scoreShares(shares, cardPoints(skat));
  const { winner } = game.tricks[9];
  return scoreShares(shares.with(winner, { ...shares[winner], points: shares[winner].points + cardPoints(skat) }));
}

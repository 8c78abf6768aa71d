// 06, 13: the value of one deal.
import { demand, present } from "../fault.js";
import { cardPoints, trumps } from "./cards.js";
import { others } from "./positions.js";
import { isSpitzeMade } from "./spitze.js";

/** @import { Contract } from "./cards.js" */
/** @import { Game } from "./rules.js" */

/**
 * @typedef {{ points: number, tricks: number }} Share Card points and tricks.
 * @typedef {{ won: boolean, matadors: number, gameValue: number, value: number }} Score
 */

/**
 * Positive "with", negative "without".
 * @type {(contract: Contract, twelve: number[]) => number}
 */
export function countMatadors({ game }, twelve) {
  const held = trumps(game).map((card) => twelve.includes(card));
  const run = held.includes(!held[0]) ? held.indexOf(!held[0]) : held.length;
  return held[0] ? run : -run;
}

/** @type {(contract: Contract, won: boolean) => Score} */
export const scoreNull = ({ base }, won) => ({ won, matadors: 0, gameValue: base, value: won ? base : -2 * base });

/**
 * A suit game or Grand. `early`: the declarer conceded before having played two cards.
 * @type {(facts: Share & { contract: Contract, bid: number, matadors: number, early?: boolean, spitzeMade?: boolean }) => Score}
 */
export function scoreGame({ contract, bid, matadors, points, tricks, early = false, spitzeMade = false }) {
  const { base, hand, schneider, schwarz, ouvert, spitze } = contract;
  const isSchneider = schneider || (!early && (points <= 30 || points >= 90));
  const isSchwarz = schwarz || (!early && (tricks === 0 || tricks === 10));
  const levels = [true, hand, isSchneider, schneider, isSchwarz, schwarz, ouvert, spitze].filter(Boolean).length;
  const gameValue = base * (Math.abs(matadors) + levels);
  const won = points >= (schneider ? 90 : 61) && (!schwarz || tricks === 10) && (!spitze || spitzeMade) && gameValue >= bid;
  const loss = -2 * Math.max(gameValue, base * Math.ceil(bid / base));
  return { won, matadors, gameValue, value: won ? gameValue : loss };
}

/** @type {(game: Game, position: number) => number[]} */
export const playedBy = ({ plays }, position) => plays.filter((play) => play.position === position).map(({ card }) => card);

/**
 * The finished tricks of these positions.
 * @type {(game: Game, positions: number[]) => Share}
 */
export function takenBy({ tricks }, positions) {
  const taken = tricks.filter(({ winner }) => positions.includes(winner));
  return { points: cardPoints(taken.flatMap(({ cards }) => cards)), tricks: taken.length };
}

/**
 * All that the other two have not taken yet.
 * @type {(game: Game, position: number) => Share}
 */
export function withTheRest(game, position) {
  const { points, tricks } = takenBy(game, others(position));
  return { points: 120 - points, tricks: 10 - tricks };
}

/** @type {(game: Game) => boolean} */
export const defendersConceded = ({ conceded, declarer }) => conceded.filter((position) => position !== declarer).length === 2;

/** @type {(game: Game) => boolean} */
export const concededEarly = (game) =>
  game.conceded.some((position) => position === game.declarer && playedBy(game, position).length < 2);

/** @type {(game: Game, skat: number[]) => Share} */
export function declarersShare(game, skat) {
  const declarer = present(game.declarer);
  if (defendersConceded(game)) return withTheRest(game, declarer);
  const { points, tricks } = takenBy(game, [declarer]);
  return { points: points + cardPoints(skat), tricks };
}

/**
 * Null if nobody declared. `skat` and the declarer's `unplayed` cards do not matter in Null.
 * @type {(game: Game, skat: number[], unplayed: number[]) => Score | null}
 */
export function scoreDeal(game, skat, unplayed) {
  demand(game.turn === null, "the deal is not over");
  const { contract, bid, declarer, conceded } = game;
  if (declarer === null || !contract) return null;
  if (contract.game === "N") return scoreNull(contract, takenBy(game, [declarer]).tricks === 0 && !conceded.includes(declarer));
  const hand = [...playedBy(game, declarer), ...unplayed];
  const twelve = [...hand, ...skat];
  demand(twelve.length === 12, "the declarer's twelve cards are not known");
  const matadors = countMatadors(contract, twelve);
  const spitzeMade = isSpitzeMade(game, hand);
  return scoreGame({ contract, bid, matadors, ...declarersShare(game, skat), early: concededEarly(game), spitzeMade });
}

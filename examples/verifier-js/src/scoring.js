// 06: the value of one deal.
import { cardPoints, trumps } from "./cards.js";
import { demand } from "./fault.js";

/** Positive "with", negative "without". */
function countMatadors(game, twelve) {
  const held = trumps(game).map((card) => twelve.includes(card));
  const run = held.includes(!held[0]) ? held.indexOf(!held[0]) : held.length;
  return held[0] ? run : -run;
}

function scoreNull({ base }, won) {
  return { won, matadors: 0, game_value: base, value: won ? base : -2 * base };
}

export function scoreGame({ contract, bid, twelve, points, tricks, conceded = false, early = false }) {
  if (contract.game === "N") return scoreNull(contract, tricks === 0 && !conceded);
  const { base, hand, schneider, schwarz, ouvert } = contract;
  const matadors = countMatadors(contract.game, twelve);
  const isSchneider = schneider || (!early && (points <= 30 || points >= 90));
  const isSchwarz = schwarz || (!early && (tricks === 0 || tricks === 10));
  const levels = [true, hand, isSchneider, schneider, isSchwarz, schwarz, ouvert].filter(Boolean).length;
  const value = base * (Math.abs(matadors) + levels);
  const won = points >= (schneider ? 90 : 61) && (!schwarz || tricks === 10) && value >= bid;
  const loss = -2 * Math.max(value, base * Math.ceil(bid / base));
  return { won, matadors, game_value: value, value: won ? value : loss };
}

/** The declarer's card points P and tricks T. */
export function declarersShare({ tricks, declarer, conceded, contract }, skat) {
  const taken = tricks.filter((trick) => trick.winner === declarer);
  const lost = tricks.filter((trick) => trick.winner !== declarer);
  const pointsIn = (some) => cardPoints(some.flatMap((trick) => trick.cards));
  const getsTheRest = !conceded.includes(declarer) && conceded.length === 2 && contract.game !== "N";
  if (getsTheRest) return { points: 120 - pointsIn(lost), tricks: 10 - lost.length };
  return { points: pointsIn(taken) + cardPoints(skat), tricks: taken.length };
}

/** Null if nobody declared. `skat` and the declarer's `unplayed` cards do not matter in Null. */
export function scoreDeal(game, skat, unplayed) {
  demand(game.turn === null, "the deal is not over");
  const { contract, bid, declarer } = game;
  if (declarer === null) return null;
  const played = game.plays.filter((play) => play.position === declarer).map((play) => play.card);
  const twelve = [...played, ...unplayed, ...skat];
  demand(contract.game === "N" || twelve.length === 12, "the declarer's twelve cards are not known");
  const conceded = game.conceded.includes(declarer);
  const early = conceded && played.length < 2;
  return scoreGame({ contract, bid, twelve, ...declarersShare(game, skat), conceded, early });
}

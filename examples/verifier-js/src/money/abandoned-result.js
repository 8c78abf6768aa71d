// 15: the points of an abandoned deal. All that is still open goes against the leaver.
import { present } from "../fault.js";
import { sortedBy, sum } from "../lists.js";
import { DECK, cardPoints } from "../skat/cards.js";
import { POSITIONS, others } from "../skat/positions.js";
import { scoreShares } from "../skat/ramsch.js";
import { declarersResult, resultWithoutDeclarer } from "../skat/result.js";
import { isPlayed } from "../skat/rules.js";
import { concededEarly, defendersConceded, scoreGame, scoreNull, takenBy, withTheRest } from "../skat/scoring.js";
import { isSpitzeAlive, spitzeCard } from "../skat/spitze.js";
import { possibleMatadors } from "./possible-matadors.js";

/** @import { DealResult } from "../skat/result.js" */
/** @import { Game } from "../skat/rules.js" */
/** @import { Share } from "../skat/scoring.js" */
/** @import { Known } from "./possible-matadors.js" */

/** @type {(game: Game, leaver: number) => boolean} */
const declarerGetsTheRest = (game, leaver) => defendersConceded(game) || (game.turn !== null && leaver !== game.declarer);

/** @type {(game: Game, leaver: number) => Share} */
function declarersShare(game, leaver) {
  const declarer = present(game.declarer);
  if (declarerGetsTheRest(game, leaver)) return withTheRest(game, declarer);
  const { points, tricks } = takenBy(game, [declarer]);
  if (leaver === declarer) return { points, tricks };
  const unplayed = DECK.filter((card) => !isPlayed(game, card));
  const bestSkat = sortedBy(unplayed, (card) => [cardPoints([card])]).slice(-2);
  return { points: points + cardPoints(bestSkat), tricks };
}

/** @type {(game: Game, stays: boolean, known: Known) => boolean} */
function countsAsHeld(game, stays, known) {
  const card = spitzeCard(present(game.contract));
  if (isPlayed(game, card) || known.laidOpen.includes(card)) return true;
  return stays && (known.uncalled || known.opened[present(game.declarer)].includes(card));
}

/** @type {(game: Game, leaver: number, known: Known) => number} */
function declarersScore(game, leaver, known) {
  const { contract, bid } = game;
  const declarer = present(game.declarer);
  const stays = leaver !== declarer;
  if (!contract) return stays ? bid : -2 * bid;
  if (contract.game === "N") return scoreNull(contract, stays).value;
  const spitzeMade = declarerGetsTheRest(game, leaver) && isSpitzeAlive(game) && countsAsHeld(game, stays, known);
  const facts = { contract, bid, ...declarersShare(game, leaver), early: concededEarly(game), spitzeMade };
  const scores = possibleMatadors(game, known).map((matadors) => scoreGame({ ...facts, matadors }));
  const holdsSeedBack = stays && !known.uncalled && known.opened[declarer].length === 0;
  return (scores.find(({ won }) => won && !holdsSeedBack) ?? scores[0]).value;
}

/** @type {(game: Game, leaver: number) => Share[][]} */
function ramschEndings(game, leaver) {
  const taken = POSITIONS.map((position) => takenBy(game, [position]));
  const finished = game.tricks.length;
  const rest = withTheRest(game, leaver);
  const first = taken.with(leaver, { ...rest, tricks: Math.min(rest.tricks, 9) });
  const allCanTakeOne = 10 - finished >= taken.filter(({ tricks }) => tricks === 0).length;
  const marching = others(leaver).filter((stayer) => finished > 0 && taken[stayer].tricks === finished);
  return [
    first,
    ...(allCanTakeOne ? [first.map((share) => ({ ...share, tricks: 1 }))] : []),
    ...marching.map((stayer) => taken.with(stayer, withTheRest(game, stayer))),
  ];
}

/** @type {(game: Game, leaver: number, isBock: boolean) => DealResult} */
function ramschResult(game, leaver, isBock) {
  const results = ramschEndings(game, leaver).map((shares) => {
    const scores = scoreShares(shares);
    return resultWithoutDeclarer(game, others(leaver).every((stayer) => scores[stayer] < 0) ? [0, 0, 0] : scores, isBock);
  });
  return sortedBy(results, ({ changes }) => [3 * changes[leaver] - sum(changes)])[0];
}

/**
 * `leaver` is a position.
 * @type {(game: Game, leaver: number, known: Known, isBock: boolean) => DealResult}
 */
export const abandonedResult = (game, leaver, known, isBock) =>
  game.ramsch ? ramschResult(game, leaver, isBock) : declarersResult(game, declarersScore(game, leaver, known), isBock);

// 13, 15: the announcement that the lowest trump will take the last trick.
import { present } from "../fault.js";
import { trumps } from "./cards.js";

/** @import { Contract } from "./cards.js" */
/** @import { Game } from "./rules.js" */

const PLAYS_BEFORE_LAST_TRICK = 27;

/** @type {(contract: Contract) => number} */
export const spitzeCard = ({ game }) => present(trumps(game).at(-1));

/**
 * Whether the card is unplayed, or the declarer has played it to the tenth trick.
 * @type {(game: Game) => boolean}
 */
export function isSpitzeAlive({ contract, declarer, plays }) {
  const at = plays.findIndex(({ card }) => card === spitzeCard(present(contract)));
  return at < 0 || (at >= PLAYS_BEFORE_LAST_TRICK && plays[at].position === declarer);
}

/**
 * For a suit game or Grand that is over. `hand` is the declarer's ten cards, played or not.
 * @type {(game: Game, hand: number[]) => boolean}
 */
export function isSpitzeMade(game, hand) {
  const declarer = present(game.declarer);
  const hasLastTrick = game.tricks.length === 10 ? game.tricks[9].winner === declarer : !game.conceded.includes(declarer);
  return hasLastTrick && hand.includes(spitzeCard(present(game.contract))) && isSpitzeAlive(game);
}

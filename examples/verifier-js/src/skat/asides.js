// 06, 13: the five moves that use up no turn.
import { present, rule } from "../fault.js";
import { claimHolds } from "./claims.js";
import { others } from "./positions.js";
import { playedBy } from "./scoring.js";

/** @import { Game } from "./rules.js" */

/** @typedef {(game: Game, position: number, hand: number[]) => Game} AsideMove `hand` is what the move lays open. */

/** @type {AsideMove} */
function concede(game, position) {
  rule(!game.conceded.includes(position), "ALREADY_CONCEDED");
  const conceded = [...game.conceded, position];
  const over = position === game.declarer || conceded.length === 2;
  return { ...game, conceded, turn: over ? null : game.turn };
}

/** @type {AsideMove} */
function show(game, position) {
  rule(position === game.declarer, "ONLY_DECLARER_SHOWS");
  rule(!game.shown, "ALREADY_SHOWN");
  return { ...game, shown: true };
}

/** @type {AsideMove} */
export function kontra(game, position) {
  rule(game.features.includes("kontra"), "NO_KONTRA");
  rule(position !== game.declarer, "ONLY_DEFENDERS_KONTRA");
  rule(!game.kontra, "ALREADY_KONTRA");
  rule(!game.features.includes("kontra_bidders") || game.bidders.includes(position), "ONLY_BIDDERS_KONTRA");
  rule(playedBy(game, position).length === 0, "KONTRA_TOO_LATE");
  return { ...game, kontra: { afterPlays: game.plays.length }, answer: "owed" };
}

/** @type {AsideMove} */
export function re(game, position) {
  rule(game.features.includes("kontra"), "NO_KONTRA");
  rule(position === game.declarer, "ONLY_DECLARER_RE");
  rule(game.kontra, "RE_NEEDS_KONTRA");
  rule(!game.re, "ALREADY_RE");
  rule(game.answer !== "declined", "RE_DECLINED");
  return { ...game, re: true, answer: null };
}

/** @type {AsideMove} */
function claim(game, position, hand) {
  rule(position === game.declarer, "ONLY_DECLARER_CLAIMS");
  rule(claimHolds(game, hand), "CLAIM_UNPROVEN");
  return { ...game, conceded: others(position), turn: null };
}

export const ASIDES = new Map([["RE", concede], ["SC", show], ["X", kontra], ["XX", re], ["CL", claim]]);

/**
 * For a move that is cited, in a game that has a declarer.
 * @type {(game: Game, move: string) => boolean}
 */
export const isTooEarly = (game, move) =>
  game.features.includes("kontra") &&
  (move === "RE" || move === "CL") &&
  others(present(game.declarer)).some((defender) => playedBy(game, defender).length === 0);

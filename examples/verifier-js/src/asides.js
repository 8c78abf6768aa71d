// 06, 13: the five moves that use up no turn. Each takes the game, the position that makes it, and an open hand.
import { claimHolds } from "./claims.js";
import { rule } from "./fault.js";
import { others } from "./positions.js";

const hasPlayed = (game, position, since = 0) => game.plays.slice(since).some((play) => play.position === position);

function concede(game, position) {
  rule(!game.conceded.includes(position), "ALREADY_CONCEDED");
  const conceded = [...game.conceded, position];
  const over = position === game.declarer || conceded.length === 2;
  return { ...game, conceded, turn: over ? null : game.turn };
}

function show(game, position) {
  rule(position === game.declarer, "ONLY_DECLARER_SHOWS");
  rule(!game.shown, "ALREADY_SHOWN");
  return { ...game, shown: true };
}

function kontra(game, position) {
  rule(game.rules.has("kontra"), "NO_KONTRA");
  rule(position !== game.declarer, "ONLY_DEFENDERS_KONTRA");
  rule(!game.kontra, "ALREADY_KONTRA");
  rule(!game.rules.has("bidders-kontra") || game.bidders.includes(position), "ONLY_BIDDERS_KONTRA");
  rule(!hasPlayed(game, position), "KONTRA_TOO_LATE");
  return { ...game, kontra: { afterPlays: game.plays.length } };
}

function re(game, position) {
  rule(game.rules.has("kontra"), "NO_KONTRA");
  rule(position === game.declarer, "ONLY_DECLARER_RE");
  rule(game.kontra, "RE_NEEDS_KONTRA");
  rule(!game.re, "ALREADY_RE");
  rule(!hasPlayed(game, position, game.kontra.afterPlays), "RE_TOO_LATE");
  return { ...game, re: true };
}

function claim(game, position, hand) {
  // To version 1, "CL" is just a word that is no card.
  rule(game.rules.has("claims"), "PLAY_A_CARD");
  rule(position === game.declarer, "ONLY_DECLARER_CLAIMS");
  rule(claimHolds(game, hand), "CLAIM_UNPROVEN");
  return { ...game, conceded: others(position), turn: null };
}

export const ASIDES = new Map([["RE", concede], ["SC", show], ["X", kontra], ["XX", re], ["CL", claim]]);

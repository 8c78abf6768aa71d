// 09: all that is particular to transcripts of editions 2 and 1.
import { EDWARDS25519 } from "./crypto/edwards25519.js";
import { int, record, tagged } from "./encoding.js";
import { present, rule } from "./fault.js";
import { greatestBy } from "./lists.js";
import { culprit, isAgreed } from "./log/decisions.js";
import { doubtfulDrops, isFinished } from "./log/outcome.js";
import { ACTIONS, ITEMS, PLAIN_SETTINGS, Roster, b32, entryWith, time } from "./log/records.js";
import { PROTOCOL } from "./protocol.js";
import { ASIDES, kontra, re } from "./skat/asides.js";
import { afterLeaving, places } from "./skat/sheet.js";

/** @import { Type } from "./encoding.js" */
/** @import { Transcript } from "./files/transcript.js" */
/** @import { Comparable } from "./lists.js" */
/** @import { RootRecord } from "./log/records.js" */
/** @import { Protocol } from "./protocol.js" */
/** @import { AsideMove } from "./skat/asides.js" */

/** From the lowest bit. */
const OPTIONS = ["no_hints", "kontra", "kontra_bidders", "ramsch", "schieberamsch", "skat_to_loser", "bock"];

/** @type {Type<RootRecord["settings"]>} */
const plainSettings = (value) => ({ ...record("Settings", PLAIN_SETTINGS)(value), features: [] });

/** @type {Type<RootRecord["settings"]>} */
function settingsWithOptions(value) {
  if (!Array.isArray(value) || value.length !== 6) return plainSettings(value);
  const { options, ...settings } = record("Settings", { ...PLAIN_SETTINGS, options: int(1, 127) })(value);
  return { ...settings, features: OPTIONS.filter((_, bit) => options & (1 << bit)).toSorted() };
}

/** @type {(tag: number, settings: Type<RootRecord["settings"]>) => Type<RootRecord>} */
const rootWith = (tag, settings) => (value) => ({
  ...tagged({ [tag]: record("Root", { started: time, settings, roster: Roster }) })(value),
  context: [],
});

/** @type {(...tags: number[]) => Parameters<typeof entryWith>[0]} */
const actionsWithout = (...tags) => Object.fromEntries(Object.entries(ACTIONS).filter(([tag]) => !tags.includes(Number(tag))));

/** @type {AsideMove} */
const unansweredKontra = (game, position, hand) => ({ ...kontra(game, position, hand), answer: null });

/** @type {AsideMove} */
function reBeforeNextCard(game, position, hand) {
  const next = re(game, position, hand);
  rule(game.plays.slice(present(game.kontra).afterPlays).every((play) => play.position !== position), "RE_TOO_LATE");
  return next;
}

/** @type {Protocol} */
const EDITION_2 = {
  ...PROTOCOL,
  version: 2,
  domain: "skatnet/2",
  Root: rootWith(16, settingsWithOptions),
  Entry: entryWith({ ...actionsWithout(14), 10: record("Join", { nonce: b32 }) }),
  asides: new Map([...ASIDES, ["X", unansweredKontra], ["XX", reBeforeNextCard]]),
  isTooEarly: () => false,
  finishScope: ({ sheet }) => sheet.cycle,
  canBeAbandoned: () => false,
  surcharges: () => [],
};

/** @type {Protocol["forkWithoutStands"]} */
function forkOfTwoDecisions(log, height) {
  const [first, second] = log.decisions(height);
  return second ? { height, culprit: culprit(log.tables[height], first, second) } : null;
}

/** @type {Protocol["outcomeOf"]} */
function outcomeOfEdition1(log) {
  const { fork, table, tables } = log;
  if (!fork) return { ...table, culprit: null };
  const before = tables[fork.height];
  const { sheet, scored } = table.height <= fork.height + 1 ? before : (doubtfulDrops(log, fork)[0] ?? table);
  return {
    ...before,
    sheet: sheet.left.includes(fork.culprit) ? sheet : afterLeaving(sheet, fork.culprit),
    scored,
    ending: table.deal ? "forfeit" : "cancelled",
    culprit: fork.culprit,
  };
}

/** @type {(file: Transcript) => Comparable[]} */
function weightOfFile({ log, outcome, certified, reveals }) {
  const { sheet, head, ending } = outcome;
  const finished = isFinished(outcome);
  const credible = log.applied.filter((one) => isAgreed(one) || (finished && one.entry && !sheet.left.includes(one.entry.signer)));
  const result = Buffer.from(finished ? [...head, ...places(sheet)] : []);
  return [credible.length, finished, ending === "complete", !log.fork, sheet.rows.length, result, certified.size + reveals.length];
}

/** @type {Protocol} */
const EDITION_1 = {
  ...EDITION_2,
  version: 1,
  domain: "skatnet/1",
  group: EDWARDS25519,
  Root: rootWith(10, plainSettings),
  Item: tagged({ 11: ITEMS[11], 12: ITEMS[12], 13: ITEMS[13] }),
  Entry: entryWith({ ...actionsWithout(11, 12, 13, 14), 0: record("Join", {}) }),
  asides: new Map([...ASIDES].filter(([move]) => move !== "CL")),
  spare: () => 0,
  forkWithoutStands: forkOfTwoDecisions,
  outcomeOf: outcomeOfEdition1,
  jointResult: (files) => greatestBy(files, weightOfFile),
  witnessed: () => ({ byAll: true, witnesses: [] }),
};

export const OLDER_EDITIONS = [EDITION_2, EDITION_1];

// The result of a match as the verifier prints it. README.md describes the fields.
import { openDeal } from "./deck/seeds.js";
import { takeoverLeft } from "./files/evening.js";
import { readingOf } from "./files/reading.js";
import { hex, range, sum } from "./lists.js";
import { MIN_CONFIRMING, confirmingSeats } from "./log/ends.js";
import { isFinished, isRanked } from "./log/outcome.js";
import { charges } from "./money/charges.js";
import { leads } from "./money/leads.js";
import { CARD_NAMES } from "./skat/cards.js";
import { places, totals } from "./skat/sheet.js";

/** @import { Reading, Transcript } from "./files/transcript.js" */
/** @import { Outcome } from "./log/outcome.js" */
/** @import { Takeover } from "./log/records.js" */

/**
 * The median of the joins' times, the lower one at a table of four.
 * @type {(outcome: Outcome) => number}
 */
export function date({ root, joins }) {
  if (joins.length < root.roster.length) return root.started;
  const times = joins.map(({ time }) => time ?? root.started).toSorted((left, right) => left - right);
  return times[Math.floor((times.length - 1) / 2)];
}

/** @param {Outcome} outcome */
function describeMatch(outcome) {
  const { root, joins } = outcome;
  return {
    protocol: root.protocol.version,
    match: hex(root.match),
    started: date(outcome),
    names: root.roster.map(({ name }, seat) => joins[seat]?.name ?? name),
    keys: root.roster.map(({ key }) => hex(key)),
    features: root.settings.features,
    ranked: isRanked(outcome),
  };
}

/** @param {Transcript[]} files @param {Reading} reading */
function describeEnding(files, { outcome, ends, log }) {
  const { root, sheet } = outcome;
  const finished = isFinished(outcome);
  const confirming = finished ? confirmingSeats(outcome, ends, log) : [];
  const { byAll, witnesses } = root.protocol.witnessed(files, outcome);
  const counts = finished && isRanked(outcome);
  return {
    reason: finished ? outcome.ending : "unfinished",
    head: hex(outcome.head),
    scores: totals(sheet),
    winners: finished ? places(sheet).flatMap((place, seat) => (place === 1 ? [seat] : [])) : [],
    left: sheet.left,
    culprit: outcome.culprit,
    confirmed: confirming.length >= MIN_CONFIRMING,
    confirmed_by: confirming,
    rated: counts && byAll,
    rated_by: range(sheet.seats).filter((seat) => counts && (byAll || witnesses.includes(seat))),
  };
}

/** @param {Reading} reading */
function describeDeals({ outcome: { sheet, scored, abandoned }, seedOf, surcharges = [] }) {
  const opened = scored.map((deal) => openDeal(deal, seedOf));
  const deals = sheet.rows.map((row, at) => {
    const { attempt, players } = scored[at];
    const { declarer, value, bock, ramschRound, points } = row;
    const cards = opened[at].cards.map((card) => (card === null ? null : CARD_NAMES[card]));
    return { attempt, players, declarer, value, bock, ramsch_round: ramschRound, points, leads: leads(row), cards };
  });
  const charged = [...charges(abandoned, seedOf), ...surcharges];
  return {
    leads: range(sheet.seats).map((seat) => sum([...deals, ...charged].map((deal) => deal.leads[seat]))),
    charges: charged,
    seed_faults: opened.flatMap(({ faults }) => faults),
    deals,
  };
}

/** @param {Takeover | null} takeover */
const describeTakeover = (takeover) =>
  takeover && {
    match: hex(takeover.match),
    deals_before: takeover.deals_before,
    deals_left: takeover.deals_left,
    columns: takeover.columns.map(({ name, key, total }) => ({ name, key: hex(key), total })),
    dealers: [...takeover.dealers],
    owed: takeover.owed,
  };

/** @param {Transcript[]} files One or more, all of one match. */
export function report(files) {
  const reading = readingOf(files);
  return {
    ...describeMatch(reading.outcome),
    ...describeEnding(files, reading),
    ...describeDeals(reading),
    takes_over: describeTakeover(reading.outcome.root.takeover),
    hands_on: describeTakeover(takeoverLeft(reading)),
  };
}

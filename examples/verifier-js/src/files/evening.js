// 18: the files of several matches, each of which follows the one before.
import { isDeepStrictEqual } from "node:util";
import { Fault } from "../fault.js";
import { hex, range } from "../lists.js";
import { isFinished } from "../log/outcome.js";
import { takeoverAfter } from "../log/takeover.js";
import { readingOf } from "./reading.js";

/** @import { Takeover } from "../log/records.js" */
/** @import { Reading, Transcript } from "./transcript.js" */

/** @type {(reading: Reading) => Takeover | null} */
export function takeoverLeft({ outcome, log }) {
  const hasCheat = outcome.culprit !== null || range(outcome.sheet.seats).some((seat) => log.hasSignedTwice(seat));
  return isFinished(outcome) && !hasCheat ? takeoverAfter(outcome) : null;
}

/**
 * The files by match, the earliest first. Null unless each match follows the one before.
 * @type {(files: Transcript[]) => Transcript[][] | null}
 */
export function inSequence(files) {
  const ids = new Set(files.map(({ log }) => hex(log.root.match)));
  const matches = [...ids].map((id) => files.filter(({ log }) => hex(log.root.match) === id));
  /** @type {(earlier: Transcript[], later: Transcript[]) => boolean} */
  const isFollowedBy = ([earlier], [later]) => later.log.root.takeover?.match.equals(earlier.log.root.match) ?? false;
  const sequence = [];
  let next = matches.find((match) => !matches.some((earlier) => isFollowedBy(earlier, match)));
  while (next) {
    const last = next;
    sequence.push(last);
    next = matches.find((later) => isFollowedBy(last, later));
  }
  return sequence.length === matches.length ? sequence : null;
}

/** @type {(earlier: Transcript[], later: Transcript[]) => Fault | null} */
function faultInFollowing(earlier, [later]) {
  const left = takeoverLeft(readingOf(earlier));
  if (!left) return new Fault("the match follows one that, by the files given, leaves no takeover");
  return isDeepStrictEqual(left, later.log.root.takeover) ? null : new Fault("the takeover is not what the earlier match leaves");
}

/**
 * The matches before the first false takeover, and the fault of each file from there on.
 * @type {(sequence: Transcript[][]) => { sound: Transcript[][], faults: Map<Transcript, Fault> }}
 */
export function checkTakeovers(sequence) {
  for (const at of range(sequence.length).slice(1)) {
    const fault = faultInFollowing(sequence[at - 1], sequence[at]);
    if (!fault) continue;
    const inherited = new Fault("the match follows one that is refused");
    const faults = new Map(sequence.slice(at).flat().map((file) => [file, sequence[at].includes(file) ? fault : inherited]));
    return { sound: sequence.slice(0, at), faults };
  }
  return { sound: sequence, faults: new Map() };
}

// 16: which notes count, and with that the present roll.
import { inOrder, rollAfter } from "./notes.js";
import { isChange } from "./records.js";
import { Roll } from "./roll.js";
import { sheetsById, versionsOf } from "./sheets.js";
import { Signers, isSignedChange, isSignedPayment, isSignedSheet } from "./signers.js";

/** @import { Note } from "./notes.js" */

/** @type {(note: Note, reader: string) => boolean} */
function isAgreedInCompany(note, reader) {
  if (note.body.type === "Founding" || !note.agreed.has(reader)) return false;
  const roll = isChange(note.body) && isSignedChange(note) ? rollAfter(note) : note.roll;
  return roll.voices.length >= 2 && roll.hasVoice(reader);
}

/**
 * The notes that the reader has agreed to in company, and all that they reach.
 * @type {(notes: Note[], reader: string) => Set<Note>}
 */
function coveredBy(notes, reader) {
  const covered = new Set(notes.filter((note) => isAgreedInCompany(note, reader)));
  // A set's iterator also visits what is added on the way.
  for (const note of covered) for (const cited of note.cited) covered.add(cited);
  return covered;
}

/**
 * Whether it is no lone note, or one that somebody else stands behind.
 * @type {(note: Note, present: Roll, covered: Set<Note>) => boolean}
 */
function hasCompany(note, present, covered) {
  if (note.roll.voices.length !== 1 || covered.has(note)) return true;
  const writer = present.idOf(note.writer);
  return [...note.agreed].map((key) => present.owner(key)).some(({ id, wasMember }) => wasMember && id !== writer);
}

/** @type {(note: Note, present: Roll) => boolean} */
const isByOnlyVoice = ({ writer }, present) => present.voices.length === 1 && present.voices[0].id === present.idOf(writer);

/**
 * A strike never stops a note that cites it, so strikes are judged last, when their targets are known. `strikes` are
 * those that count if they have their signatures; `counting` is everything else that counts.
 * @type {(notes: Note[], reader: string) => { counting: Note[], strikes: Note[], present: Roll }}
 */
export function whatCounts(notes, reader) {
  const covered = coveredBy(notes, reader);
  const sheets = sheetsById(notes);
  /** @type {Set<Note>} */
  const passed = new Set();
  let present = new Roll([]);

  /** @param {Note} note */
  function isSigned(note) {
    const { body } = note;
    if (body.type === "Payment") return isSignedPayment(new Signers(note, present), body);
    if (body.type !== "Sheet") return isSignedChange(note);
    const versions = versionsOf(body, sheets);
    return versions !== null && isSignedSheet(new Signers(note, present), versions);
  }
  /** @param {Note} note */
  const isStrike = ({ body }) => body.type === "Strike";

  function nextToPass() {
    const unblocked = notes.filter((note) => !passed.has(note) && note.cited.every((cited) => passed.has(cited)));
    const ready = unblocked.filter((note) => isStrike(note) || isSigned(note));
    const next = ready.filter((note) => isStrike(note) || hasCompany(note, present, covered));
    return next.length > 0 ? next : ready.filter((note) => isByOnlyVoice(note, present));
  }

  for (let next = nextToPass(); next.length > 0; next = nextToPass()) {
    for (const note of next) passed.add(note);
    present = new Roll(inOrder([...passed].filter(({ body }) => isChange(body))));
  }
  const all = inOrder(passed);
  return {
    counting: all.filter((note) => !isStrike(note)),
    strikes: all.filter((note) => isStrike(note) && (hasCompany(note, present, covered) || isByOnlyVoice(note, present))),
    present,
  };
}

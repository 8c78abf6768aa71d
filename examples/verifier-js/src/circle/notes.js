// 16: which minutes are sound, and each note's depth and past.
import { Fault, orFault } from "../fault.js";
import { sortedBy } from "../lists.js";
import { readMinute } from "./minutes.js";
import { isChange, keysIn, unhex } from "./records.js";
import { Roll } from "./roll.js";
import { isSignedChange } from "./signers.js";

/** @import { Answer, Draft } from "./minutes.js" */

/**
 * @typedef {object} Note One that is sound.
 * @property {string} id
 * @property {string} writer
 * @property {Draft["body"]} body
 * @property {Note[]} cited
 * @property {number} depth
 * @property {Note[]} past In the order in which they apply.
 * @property {Roll} roll That of its past.
 * @property {Set<string>} agreed
 * @property {Set<string>} refused
 */

const MAX_MERGES = 64;
const MAX_SPEAKING_KEYS = 8;

/** @type {(notes: Iterable<Note>) => Note[]} */
export const inOrder = (notes) => sortedBy([...notes], ({ depth, id }) => [depth, unhex(id)]);

/** @type {(note: Note) => Note[]} */
const pastWithItself = (note) => (isChange(note.body) ? [...note.past, note] : note.past);

/** @type {(note: Note) => Roll} */
export const rollAfter = (note) => new Roll(pastWithItself(note));

/** @type {(note: Note) => boolean} */
function fitsItsPast(note) {
  const { writer, body, roll } = note;
  if (body.type === "Founding") return true;
  if (!roll.hasVoice(writer) || roll.owner(writer).merges > MAX_MERGES) return false;
  if (body.type === "Admission") return !roll.person(body.person).isMember;
  if (body.type === "Removal") return roll.person(body.person).isMember;
  if (body.type !== "SamePerson" || body.is_lost) return true;
  const after = rollAfter(note);
  return after.speakingKeys(after.person(body.person)).length <= MAX_SPEAKING_KEYS;
}

/** The sound notes so far. Each `take` says whether it is done with its argument, or has to be asked again. */
class Book {
  /** @type {Map<string, Note>} */
  notes = new Map();
  /** The changes that have their signatures. @type {Set<Note>} */
  #signed = new Set();
  /** The keys that may answer any note. @type {Set<string>} */
  #known = new Set();

  /** @param {Draft} draft */
  takeNote({ id, writer, body, cites }) {
    if (this.notes.has(id)) return true;
    const cited = cites.flatMap((one) => this.notes.get(one) ?? []);
    if (cited.length < cites.length || cited.some((one) => isChange(one.body) && !this.#signed.has(one))) return false;
    const depth = 1 + Math.max(-1, ...cited.map((one) => one.depth));
    const past = inOrder(new Set(cited.flatMap(pastWithItself)));
    const note = { id, writer, body, cited, depth, past, roll: new Roll(past), agreed: new Set(), refused: new Set() };
    if (!fitsItsPast(note)) return true;
    this.notes.set(id, note);
    if (body.type === "Sheet") this.#introduce(note);
    return true;
  }

  /** @param {Answer} answer */
  takeAnswer({ note: id, key, agrees }) {
    const note = this.notes.get(id);
    if (!note || !(this.#known.has(key) || keysIn(note.body).includes(key))) return false;
    (agrees ? note.agreed : note.refused).add(key);
    if (isChange(note.body) && isSignedChange(note)) {
      this.#signed.add(note);
      this.#introduce(note);
    }
    return true;
  }

  /** @param {Note} note */
  #introduce({ body }) {
    for (const key of keysIn(body)) this.#known.add(key);
  }
}

/**
 * The sound notes of one circle, in the order in which they apply. All other minutes are passed over.
 * @type {(circle: string, minutes: Buffer[]) => Note[]}
 */
export function soundNotes(circle, minutes) {
  const read = minutes.map((minute) => orFault(() => readMinute(minute))).flatMap((one) => (one instanceof Fault ? [] : one));
  let drafts = read.flatMap(({ draft }) => (draft && (draft.circle ?? draft.id) === circle ? draft : []));
  let answers = read.flatMap((one) => one.answers);
  const book = new Book();
  for (let waiting = Infinity; drafts.length + answers.length < waiting; ) {
    waiting = drafts.length + answers.length;
    drafts = drafts.filter((draft) => !book.takeNote(draft));
    answers = answers.filter((answer) => !book.takeAnswer(answer));
  }
  return inOrder(book.notes.values());
}

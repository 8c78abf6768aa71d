// 16: the signatures that each kind of note needs. Those of a strike are in strikes.js.

/** @import { Note } from "./notes.js" */
/** @import { BodyOf, Somebody } from "./records.js" */
/** @import { Person, Roll } from "./roll.js" */

/** Who has signed a note. Persons are those of its past. */
export class Signers {
  #note;
  #present;

  /** @param {Note} note @param {Roll} [present] For a payment, a sheet or a strike. */
  constructor(note, present) {
    this.#note = note;
    this.#present = present;
    this.roll = note.roll;
    this.voices = this.roll.voices.filter((person) => this.include(person));
    this.twoMembers = this.voices.length >= (this.roll.voices.length === 1 ? 1 : 2);
  }

  /** @param {Person} person */
  include(person) {
    return [...this.#note.agreed].some((key) => this.#signsFor(key, person));
  }

  /**
   * By the named key, or without one by any that speaks for them.
   * @param {Somebody} somebody
   */
  includeAsNamed(somebody) {
    return somebody.key ? this.#note.agreed.has(somebody.key) : this.include(this.roll.person(somebody));
  }

  /** @param {Person} person */
  canSign(person) {
    return this.roll.speakingKeys(person).length > 0;
  }

  /** @param {string} key @param {Person} person */
  #signsFor(key, person) {
    if (this.roll.lostBy.has(key)) return false;
    if (person.keys.includes(key)) return true;
    const present = this.#present;
    if (!present || present.idOf(key) !== present.idOf(person.id)) return false;
    return !this.#note.past.some(({ id }) => id === present.lostBy.get(key));
  }
}

/** @type {(signers: Signers, body: BodyOf<"SamePerson">) => boolean} */
function isSignedMerge(signers, { person, other, is_lost }) {
  const { roll } = signers;
  const named = [person, other];
  const withKeys = named.filter((one) => signers.canSign(roll.person(one)));
  if (withKeys.length < 2) return signers.twoMembers && withKeys.every((one) => signers.includeAsNamed(one));
  if (!signers.includeAsNamed(other)) return false;
  const sides = named.map((one) => roll.person(one));
  if (signers.voices.filter((voice) => !sides.includes(voice)).length >= 2) return true;
  if (is_lost || named.some(({ key }) => key === null || roll.lostBy.has(key))) return false;
  return signers.includeAsNamed(person) && (sides.some((side) => side.isMember) || signers.twoMembers);
}

/** @type {(note: Note) => boolean} */
export function isSignedChange(note) {
  const { body, roll, agreed } = note;
  /** @type {(somebody: Somebody) => boolean} */
  const byNamedKey = ({ key }) => key === null || agreed.has(key);
  if (body.type === "Founding") return body.members.every(byNamedKey);
  const signers = new Signers(note);
  if (body.type === "Admission") {
    const hasKey = body.person.key !== null || signers.canSign(roll.person(body.person));
    return signers.twoMembers && (!hasKey || signers.includeAsNamed(body.person));
  }
  if (body.type === "SamePerson") return isSignedMerge(signers, body);
  return 2 * signers.voices.length > roll.voices.length;
}

/** @type {(signers: Signers, payment: BodyOf<"Payment">) => boolean} */
export function isSignedPayment(signers, payment) {
  const payee = signers.roll.person(payment.payee);
  if (!signers.canSign(payee)) return signers.twoMembers;
  return signers.include(payee) && (payee.isMember || signers.twoMembers);
}

/**
 * `versions` has the sheet, then the one that it replaces, and so on back to the first.
 * @type {(signers: Signers, versions: BodyOf<"Sheet">[]) => boolean}
 */
export function isSignedSheet(signers, versions) {
  const players = versions.map((sheet) => sheet.players.map((player) => signers.roll.person(player)));
  const asked = [...players.slice(0, 2).flat(), ...players[players.length - 1].filter((person) => person.isMember)];
  const missing = asked.filter((person) => signers.canSign(person) && !signers.include(person));
  return signers.twoMembers && new Set(missing.map(({ id }) => id)).size <= 1;
}

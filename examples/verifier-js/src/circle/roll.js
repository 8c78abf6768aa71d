// 16: who is who, after some changes of the roll.

/** @import { Body, BodyOf, Somebody } from "./records.js" */

/**
 * @typedef {object} Person
 * @property {string} id Their first key, or else `name:` and their name.
 * @property {string} name
 * @property {string[]} keys Lost ones too.
 * @property {boolean} isMember
 * @property {boolean} wasMember Now or at any earlier time.
 * @property {number} merges How many `SamePerson` notes are about them.
 */

/**
 * What a person is looked up by. A person's id is one of their handles.
 * @type {(somebody: Somebody) => string}
 */
export const handleOf = ({ name, key }) => key ?? `name:${name}`;

export class Roll {
  /** By handle. @type {Map<string, Person>} */
  #people = new Map();
  /** The id of the note by which each lost key is lost. @type {Map<string, string>} */
  lostBy = new Map();

  /** @param {{ id: string, body: Body }[]} changes In the order in which they apply. */
  constructor(changes) {
    for (const { id, body } of changes) {
      if (body.type === "Founding") body.members.forEach((member) => this.#setMember(member, true));
      if (body.type === "Admission" || body.type === "Removal") this.#setMember(body.person, body.type === "Admission");
      if (body.type === "SamePerson") this.#merge(body, id);
    }
    this.people = [...new Set(this.#people.values())];
    this.voices = this.people.filter((person) => person.isMember && this.speakingKeys(person).length > 0);
  }

  /**
   * A guest, if the roll does not have them.
   * @type {(somebody: Somebody) => Person}
   */
  person(somebody) {
    const id = handleOf(somebody);
    const keys = somebody.key ? [somebody.key] : [];
    return this.#people.get(id) ?? { id, name: somebody.name, keys, isMember: false, wasMember: false, merges: 0 };
  }

  /** @param {string} key */
  owner(key) {
    return this.person({ name: "", key });
  }

  /** @param {string} handle */
  idOf(handle) {
    return this.#people.get(handle)?.id ?? handle;
  }

  /** @param {Person} person */
  speakingKeys(person) {
    return person.keys.filter((key) => !this.lostBy.has(key));
  }

  /** @param {string} key */
  hasVoice(key) {
    return this.owner(key).isMember && !this.lostBy.has(key);
  }

  /** @param {Somebody} somebody @param {boolean} isMember */
  #setMember(somebody, isMember) {
    const person = this.person(somebody);
    person.isMember = isMember;
    person.wasMember ||= isMember;
    this.#people.set(handleOf(somebody), person);
  }

  /** @param {BodyOf<"SamePerson">} body @param {string} note */
  #merge(body, note) {
    const named = [body.person, body.other];
    const [person, other] = named.map((somebody) => this.person(somebody));
    const sides = person.id === other.id ? [person] : [person, other];
    if (sides.length === 2 && other.wasMember && !person.wasMember) sides.reverse();
    const keys = sides.flatMap((side) => side.keys);
    const merged = {
      id: keys[0] ?? sides[0].id,
      name: sides[0].name,
      keys,
      isMember: person.isMember || other.isMember,
      wasMember: person.wasMember || other.wasMember,
      merges: sides.reduce((total, side) => total + side.merges, 1),
    };
    if (body.is_lost && body.other.key) {
      for (const key of keys) if (!this.lostBy.has(key)) this.lostBy.set(key, note);
      this.lostBy.delete(body.other.key);
    } else if (sides.length === 2) {
      this.#passOnLoss(named);
    }
    for (const [handle, known] of this.#people) if (sides.includes(known)) this.#people.set(handle, merged);
    for (const somebody of named) this.#people.set(handleOf(somebody), merged);
  }

  /**
   * A guest who is joined to a lost key shares its loss.
   * @param {Somebody[]} named
   */
  #passOnLoss(named) {
    const losses = named.map(({ key }) => (key ? this.lostBy.get(key) : undefined));
    named.forEach((somebody, at) => {
      const side = this.person(somebody);
      const loss = losses[1 - at];
      if (loss && !losses[at] && !side.wasMember) for (const key of this.speakingKeys(side)) this.lostBy.set(key, loss);
    });
  }
}

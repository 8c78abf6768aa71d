// 16: whom a strike costs money, who has to sign it, and what it leaves struck.
import { present } from "../fault.js";
import { leadsByPerson, partName } from "./items.js";
import { Signers } from "./signers.js";

/** @import { Item } from "./items.js" */
/** @import { Note } from "./notes.js" */
/** @import { BodyOf } from "./records.js" */
/** @import { Person, Roll } from "./roll.js" */

/** @typedef {BodyOf<"Strike">} Strike */

/** @type {(struck: Set<string>, strike: Strike) => Set<string>} */
function afterStrike(struck, strike) {
  const own = partName(strike);
  return new Set(strike.restores ? [...struck].filter((part) => part !== own) : [...struck, own]);
}

/**
 * For each strike, the parts that its cited strikes of the same target leave struck.
 * @type {(notes: Note[]) => Map<Note, Set<string>>}
 */
function struckByCited(notes) {
  /** @type {Map<Note, Set<string>>} */
  const before = new Map();
  for (const note of notes) {
    if (note.body.type !== "Strike") continue;
    const { target } = note.body;
    const parts = note.cited.flatMap((cited) =>
      cited.body.type === "Strike" && cited.body.target === target
        ? [...afterStrike(present(before.get(cited)), cited.body)]
        : [],
    );
    before.set(note, new Set(parts));
  }
  return before;
}

/** @type {(strike: Strike, item: Item, cited: Set<string>, roll: Roll) => Person[]} */
function losers(strike, item, cited, roll) {
  const nothingElse = new Set(strike.restores ? [partName(strike)] : []);
  return [nothingElse, cited].flatMap((struck) => {
    const [before, after] = [struck, afterStrike(struck, strike)].map((parts) => leadsByPerson(item, parts, roll));
    return item.seats.map((seat) => roll.person(seat)).filter(({ id }) => present(after.get(id)) < present(before.get(id)));
  });
}

/**
 * The second way to strike a charge: by whoever was charged, and a voice that did not play.
 * @type {(signers: Signers, strike: Strike, item: Item) => boolean}
 */
function isPardon(signers, strike, { seats, parts }) {
  const charges = parts.filter(({ name }) => name === partName(strike));
  if (!strike.is_charge || strike.restores || charges.length === 0) return false;
  const players = seats.map((seat) => signers.roll.person(seat));
  const byLeavers = charges.every(({ leaver }) => typeof leaver === "number" && signers.include(players[leaver]));
  return byLeavers && signers.voices.some((voice) => !players.includes(voice));
}

/**
 * Those of `strikes` that have their signatures.
 * @type {(strikes: Note[], sound: Note[], items: Map<string, Item>, presentRoll: Roll) => Note[]}
 */
export function signedStrikes(strikes, sound, items, presentRoll) {
  const cited = struckByCited(sound);
  return strikes.filter((note) => {
    const signers = new Signers(note, presentRoll);
    const strike = /** @type {Strike} */ (note.body);
    const item = items.get(strike.target);
    if (!signers.twoMembers || !item) return false;
    const asked = losers(strike, item, present(cited.get(note)), note.roll).filter(({ keys }) => keys.length > 0);
    return asked.every((person) => signers.include(person)) || isPardon(signers, strike, item);
  });
}

/**
 * The struck parts of each target, after the notes that count.
 * @type {(counting: Note[]) => Map<string, Set<string>>}
 */
export function struckParts(counting) {
  const struck = new Map();
  for (const { body } of counting) {
    if (body.type === "Strike") struck.set(body.target, afterStrike(struck.get(body.target) ?? new Set(), body));
  }
  return struck;
}

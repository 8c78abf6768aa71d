// Circles made up for a test. "Anna2" is a second key with the name Anna, and "-Emil" is Emil without a key.
import { createHash } from "node:crypto";
import { ed25519 } from "@noble/curves/ed25519.js";
import { readCircle } from "../src/circle/circle.js";
import { LASTING_DOMAIN, digest } from "../src/crypto/hashes.js";
import { pack } from "../src/encoding.js";
import { hex } from "../src/lists.js";

const secretOf = (who) => createHash("sha256").update(who).digest();
const keyOf = (who) => Buffer.from(ed25519.getPublicKey(secretOf(who)));
const words = (text) => text.split(" ");

export const idOf = (who) => (who.startsWith("-") ? `name:${who.slice(1)}` : hex(keyOf(who)));
export const somebody = (who) => [who.replace(/^-|\d$/g, ""), who.startsWith("-") ? null : keyOf(who)];

export const samePerson = (person, other, isLost = false) => [4, somebody(person), somebody(other), isLost];
export const payment = (payer, payee, cents) => [6, 20_000, somebody(payer), somebody(payee), cents];
export const strike = (target, { deal = 0, isCharge = false, restores = false } = {}) =>
  [5, target, deal, isCharge, restores, []];
export const sheetId = (body) => digest("sheet", LASTING_DOMAIN, pack(body));

export const row = (points, { seated = [], declarer = null, won = false, contract = "", levels = [] } = {}) =>
  pack([[], seated, points, declarer, contract, won, 0, levels, 0, 0, false, "", false, 0]);

export const sheet = (players, rows, { totals = [], scoring = 0, replaces = null } = {}) =>
  [7, 20_000, 1, words(players).map(somebody), [rows], totals, scoring, [1, 1, 0], false, replaces];

export class MadeCircle {
  minutes = [];
  matches = [];
  circle = null;

  constructor(members) {
    const founding = [1, "Stammtisch", 60, [0, [1, 1, 0], Buffer.alloc(0)], words(members).map(somebody), []];
    this.circle = this.write(founding, members.replace(/ -\w+/g, ""), []);
  }

  /** The first signer is the writer. Gives the note's id. */
  write(body, signers, cites = [this.circle]) {
    const [writer, ...others] = words(signers);
    const note = pack([this.circle, cites.toSorted(Buffer.compare), keyOf(writer), this.minutes.length, body]);
    const id = digest("note", LASTING_DOMAIN, note);
    const yes = (who) => ed25519.sign(digest("answer", LASTING_DOMAIN, id, keyOf(who), 1), secretOf(who));
    this.minutes.push(pack([0, note, yes(writer)]), ...others.map((who) => pack([1, id, keyOf(who), true, yes(who)])));
    return id;
  }

  /** Gives the match's id. */
  play(players, deals, more = {}) {
    const id = Buffer.alloc(32, this.matches.length);
    const seats = words(players).map((who) => ({ name: who, key: idOf(who) }));
    const label = { circle: hex(this.circle), stakes: null };
    this.matches.push({ id: hex(id), ...label, started: 1_800_000_000, seats, deals, charges: [], ...more });
    return id;
  }

  read(reader = "Anna") {
    return readCircle({ circle: hex(this.circle), reader: idOf(reader), minutes: this.minutes, matches: this.matches });
  }

  /** For each note: "counts", "waits" or "unsound". */
  states(notes, reader) {
    const { sound, counting } = this.read(reader);
    return notes.map(hex).map((id) => (counting.includes(id) ? "counts" : sound.includes(id) ? "waits" : "unsound"));
  }

  balances(people) {
    const { balances } = this.read();
    return words(people).map((who) => Number(balances.get(idOf(who)) ?? 0));
  }
}

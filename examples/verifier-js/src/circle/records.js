// 16: the records of a circle. Ids and keys are read as hex, so that they can go into sets and maps.
import { LASTING_DOMAIN, digest } from "../crypto/hashes.js";
import { keyOrNull } from "../crypto/signatures.js";
import { bool, bytes, decodeStrictly, int, list, optional, pack, record, tagged, text } from "../encoding.js";
import { demand } from "../fault.js";
import { hex } from "../lists.js";
import { checkName } from "../log/names.js";
import { Root, Stub, b32, count, signature, time } from "../log/records.js";
import { CONTRACTS } from "../skat/cards.js";

/** @import { Type } from "../encoding.js" */

const MAX_NOTE_BYTES = 48_000;
const LEVELS = ["GAME", "HAND", "SCHNEIDER", "SCHNEIDER_ANNOUNCED", "SCHWARZ", "SCHWARZ_ANNOUNCED", "OUVERT", "SPITZE"];

/** @type {<T extends number | string>(type: Type<T>) => Type<T[]>} */
const set = (type) => (value) => {
  const items = list(type, 0, 32)(value);
  demand(items.every((item, at) => at === 0 || items[at - 1] < item), "a set is not in rising order");
  return items;
};

/** @type {(words: string[]) => Type<string>} */
const oneOf = (words) => (value) => {
  demand(typeof value === "string" && words.includes(value), `expected one of: ${words.join(", ")}`);
  return value;
};

/** @type {(most: number) => Type<string>} */
const name = (most) => (value) => {
  const read = text(1, most)(value);
  checkName(read);
  return read;
};

/** @type {Type<string>} */
const id = (value) => hex(b32(value));

/** @type {Type<string>} */
function key(value) {
  demand(keyOrNull(b32(value)), "a key is not in the group");
  return id(value);
}

const zone = int(-840, 840);
const day = int(365, 84_005);
const place = int(0, 15);
const points = int(-999_999, 999_999);
const games = int(0, 99_999);

const Somebody = record("Somebody", { name: name(20), key: optional(key) });
const Stakes = record("Stakes", { cents: int(0, 10 ** 10), per: int(1, 10 ** 4), cap: int(0, 10 ** 8) });
const TERMS = { stakes: Stakes, table: bytes(0, 512) };
/** Without a site, the array ends with the table. @param {unknown} value */
const Terms = (value) =>
  Array.isArray(value) && value.length > Object.keys(TERMS).length
    ? record("Terms", { ...TERMS, site: text(1, 200) })(value)
    : record("Terms", TERMS)(value);

const Row = record("Row", {
  players: list(place, 0, 16),
  seated: set(place),
  points: list(points, 1, 16),
  declarer: optional(place),
  contract: oneOf(["", ...CONTRACTS.keys()]),
  won: bool,
  matadors: int(-11, 11),
  levels: list(oneOf(LEVELS), 0, 8),
  overbid_at: int(0, 264),
  kontra: int(0, 2),
  bock: bool,
  variant: oneOf(["", "Ramsch", "Schieberamsch"]),
  jungfrau: bool,
  unseen_pushes: int(0, 3),
});

const SheetFields = record("Sheet", {
  day,
  part: int(1, 9999),
  players: list(Somebody, 1, 16),
  pages: list(list((value) => decodeStrictly(Row, bytes(0, MAX_NOTE_BYTES)(value)), 0, 32), 0, 16),
  totals: list(record("Total", { points, won: games, lost: games }), 0, 16),
  scoring: int(0, 1),
  stakes: Stakes,
  is_imported: bool,
  replaces: optional(id),
});

/** With its sheet id. @param {unknown} fields */
const Sheet = (fields) => ({
  ...SheetFields(fields),
  id: hex(digest("sheet", LASTING_DOMAIN, pack([7, .../** @type {unknown[]} */ (fields)]))),
});

const Body = tagged({
  0: Terms,
  1: record("Founding", {
    name: name(40),
    zone,
    terms: tagged({ 0: Terms }),
    members: list(Somebody, 1, 32),
    matches: list(id, 0, 32),
  }),
  2: record("Admission", { person: Somebody }),
  3: record("Removal", { person: Somebody }),
  4: record("SamePerson", { person: Somebody, other: Somebody, is_lost: bool }),
  5: record("Strike", { target: id, deal: count, is_charge: bool, restores: bool, players: list(key, 0, 16) }),
  6: record("Payment", { day, payer: Somebody, payee: Somebody, cents: int(1, 10 ** 8) }),
  7: Sheet,
});

export const NoteRecord = record("Note", { circle: optional(id), cites: set(id), writer: key, written: time, body: Body });

/** @type {Type<Buffer>} */
function encodedRoot(value) {
  Root(value);
  return pack(value);
}

export const Minute = tagged({
  0: record("Written", { note: bytes(1, MAX_NOTE_BYTES), signature }),
  1: record("Answer", { note: id, key, agrees: bool, signature }),
  2: record("Joins", { root: encodedRoot, stubs: list(Stub, 3, 5) }),
});

export const CircleLabel = record("CircleLabel", { circle: optional(id), name: name(40), zone, stakes: Stakes });

/** @type {(digits: string) => Buffer} */
export const unhex = (digits) => Buffer.from(digits, "hex");

/** @type {(body: Body) => boolean} */
export const isChange = ({ type }) => type !== "Strike" && type !== "Payment" && type !== "Sheet";

/** @type {(body: Body) => Somebody[]} */
function peopleIn(body) {
  if (body.type === "Founding") return body.members;
  if (body.type === "SamePerson") return [body.person, body.other];
  if (body.type === "Payment") return [body.payer, body.payee];
  if (body.type === "Sheet") return body.players;
  return "person" in body ? [body.person] : [];
}

/** @type {(body: Body) => string[]} */
export const keysIn = (body) => (body.type === "Strike" ? body.players : peopleIn(body).flatMap((one) => one.key ?? []));

/**
 * @typedef {{ name: string, key: string | null }} Somebody
 * @typedef {{ cents: number, per: number, cap: number }} Stakes
 * @typedef {ReturnType<typeof Row>} Row
 * @typedef {ReturnType<typeof Body>} Body
 */
/** @template {Body["type"]} Name @typedef {Extract<Body, { type: Name }>} BodyOf */

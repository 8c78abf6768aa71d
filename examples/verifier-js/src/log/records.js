// 04, 05, 06, 12, 13, 18: the records that a transcript can hold.
import { bool, bytes, int, list, optional, pack, record, tagged, text } from "../encoding.js";
import { features } from "./features.js";

export const Kind = Object.freeze({ ENTRY: 0, ACK: 1, LATE: 2, LEAVE: 3 });

export const b32 = bytes(32, 32);
export const time = int(0, 2 ** 34);
export const signature = bytes(64, 64);
const blob = bytes(0, 8192);
const seat = int(0, 4);
export const count = int(0, 2 ** 32 - 1);
const move = text(1, 4);
const name = text(1, 20);

const Clock = record("Clock", { start_ms: int(1, 86_400_000), increment_ms: int(0, 3_600_000) });
export const PLAIN_SETTINGS = {
  cycles: int(1, 12),
  scoring: int(0, 1),
  clock: optional(Clock),
  grace_ms: int(1, 86_400_000),
  ranked: bool,
};
export const Roster = list(record("Player", { name, key: b32, nonce: b32, bot: bool }), 3, 5);
export const Root = tagged({
  26: record("Root", {
    started: time,
    settings: record("Settings", { features, ...PLAIN_SETTINGS }),
    roster: Roster,
    context: list(record("Label", { name: text(1, 24), value: bytes(0, 2048) }), 0, 4),
  }),
});

export const MAX_FIGURE = 10 ** 9;
export const MAX_COLUMNS = 12;
export const MAX_OWED = 120;
export const Takeover = record("Takeover", {
  match: b32,
  deals_before: int(0, MAX_FIGURE),
  deals_left: int(0, 60),
  columns: list(record("Column", { name, key: b32, total: int(-MAX_FIGURE, MAX_FIGURE) }), 3, MAX_COLUMNS),
  dealers: bytes(1, 5),
  owed: text(0, MAX_OWED),
});

const claim = { signer: seat, height: count, parent: b32, kind: int(0, 3) };
const Statement = record("Statement", { match: b32, ...claim, body: bytes(0, 12_000), signature });
const Certificate = record("Certificate", { height: count, statements: list(tagged({ 11: Statement }), 1, 4) });

export const ITEMS = {
  11: Statement,
  12: Certificate,
  13: record("Reveal", { match: b32, signer: seat, attempt: count, seed: b32, signature }),
  17: record("End", { match: b32, signer: seat, head: b32, result: b32, signature }),
  18: record("Stand", { match: b32, signer: seat, head: b32, certificate: tagged({ 12: Certificate }), signature }),
};

export const Stub = record("Stub", { ...claim, body_digest: b32, signature });
const Opened = record("Opened", { cards: bytes(0, 10), proof: blob });
const ASIDE = { match: b32, signer: seat, word: text(1, 6), scope: count, hand: optional(Opened), signature };

/** Without a head, the array ends with the signature. @param {unknown} value */
const Aside = (value) =>
  Array.isArray(value) && value.length > Object.keys(ASIDE).length
    ? record("Aside", { ...ASIDE, head: b32 })(value)
    : { ...record("Aside", ASIDE)(value), head: null };

export const ACTIONS = {
  1: record("Commit", { commitment: b32, key: bytes(32, 33), proof: blob }),
  2: record("Shuffle", { cards: blob, proof: blob }),
  3: record("Share", { shares: blob, proof: blob }),
  4: record("Say", { move }),
  5: record("Bury", { cards: blob, proof: blob }),
  6: record("Play", { slot: int(0, 31), card: int(0, 31), proof: blob, void_proof: optional(blob) }),
  7: record("Open", { move, hand: Opened }),
  8: record("Disclose", { hand: Opened, buried: optional(Opened) }),
  9: record("Call", { evidence: list(Stub, 1, 2) }),
  11: record("Cite", { asides: list(tagged({ 40: Aside }), 1, 5) }),
  12: record("Push", { cards: blob, proof: blob, no_jack_proof: blob }),
  13: record("HandOver", { cards: blob, proof: blob }),
  14: record("Join", { nonce: b32, name, time }),
};

/** @param {Record<number, (value: unknown) => Action>} actions */
export const entryWith = (actions) => record("Entry", { spent_ms: count, action: tagged(actions) });

/** @type {(statement: ItemOf<"Statement">) => unknown[]} */
const statementFields = (one) => [11, one.match, one.signer, one.height, one.parent, one.kind, one.body, one.signature];

/** @type {(statement: ItemOf<"Statement">) => Buffer} */
export const packStatement = (statement) => pack(statementFields(statement));

/** @type {(height: number, statements: ItemOf<"Statement">[]) => Buffer} */
export const packCertificate = (height, statements) => pack([12, height, statements.map(statementFields)]);

/**
 * @typedef {ReturnType<typeof Root>} RootRecord
 * @typedef {ReturnType<typeof Takeover>} Takeover
 * @typedef {ReturnType<typeof Stub>} Stub
 * @typedef {ReturnType<typeof Opened>} Opened
 * @typedef {ReturnType<typeof Aside>} Aside
 * @typedef {{ type: "Join", nonce?: Buffer, name?: string, time?: number }} Join An older edition's has fewer fields.
 * @typedef {ReturnType<(typeof ITEMS)[keyof typeof ITEMS]>} Item
 * @typedef {ReturnType<(typeof ACTIONS)[Exclude<keyof typeof ACTIONS, 14>]> | Join} Action
 */
/** @template {Item["type"]} Name @typedef {Extract<Item, { type: Name }>} ItemOf */
/** @template {Action["type"]} Name @typedef {Extract<Action, { type: Name }>} ActionOf */

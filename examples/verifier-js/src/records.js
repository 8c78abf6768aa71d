// 04, 05, 06, 12, 13: the records that a transcript can hold.
import { bool, bytes, int, list, optional, record, tagged, text } from "./encoding.js";

export const Kind = Object.freeze({ ENTRY: 0, ACK: 1, LATE: 2, LEAVE: 3 });

const ALL_OPTIONS = 127;

const b32 = bytes(32, 32);
const signature = bytes(64, 64);
const blob = bytes(0, 8192);
const seat = int(0, 3);
const count = int(0, 2 ** 32 - 1);
const move = text(1, 3);

const Clock = record("Clock", { start_ms: int(1, 86_400_000), increment_ms: int(0, 3_600_000) });
const settingsFields = {
  cycles: int(1, 12),
  scoring: int(0, 1),
  clock: optional(Clock),
  grace_ms: int(1, 86_400_000),
  ranked: bool,
};
const Settings = record("Settings", settingsFields);
const SettingsWithOptions = record("Settings", { ...settingsFields, options: int(1, ALL_OPTIONS) });
/** The options are left out while they are 0. */
const Settings2 = (value) => (value?.length === 6 ? SettingsWithOptions : Settings)(value);
const Player = record("Player", { name: text(1, 20), key: b32, nonce: b32, bot: bool });
const claim = { signer: seat, height: count, parent: b32, kind: int(0, 3) };
const Statement = record("Statement", { match: b32, ...claim, body: bytes(0, 12_000), signature });
const Stub = record("Stub", { ...claim, body_digest: b32, signature });
const Opened = record("Opened", { cards: bytes(0, 10), proof: blob });
const Certificate = record("Certificate", { height: count, statements: list(tagged({ 11: Statement }), 1, 3) });
const rootFields = { started: int(0, 2 ** 34), settings: Settings, roster: list(Player, 3, 4) };

const MESSAGES_1 = {
  10: record("Root", rootFields),
  11: Statement,
  12: Certificate,
  13: record("Reveal", { match: b32, signer: seat, attempt: count, seed: b32, signature }),
};

const MESSAGES_2 = {
  ...MESSAGES_1,
  16: record("Root2", { ...rootFields, settings: Settings2 }),
  17: record("End", { match: b32, signer: seat, head: b32, result: b32, signature }),
  18: record("Stand", { match: b32, signer: seat, head: b32, certificate: tagged({ 12: Certificate }), signature }),
};

const ACTIONS = {
  1: record("Commit", { commitment: b32, key: bytes(32, 33), proof: blob }),
  2: record("Shuffle", { cards: blob, proof: blob }),
  3: record("Share", { shares: blob, proof: blob }),
  4: record("Say", { move }),
  5: record("Bury", { cards: blob, proof: blob }),
  6: record("Play", { slot: int(0, 31), card: int(0, 31), proof: blob, void_proof: optional(blob) }),
  7: record("Open", { move, hand: Opened }),
  8: record("Disclose", { hand: Opened, buried: optional(Opened) }),
  9: record("Call", { evidence: list(Stub, 1, 2) }),
};

const ACTIONS_1 = { ...ACTIONS, 0: record("Join", {}) };
const Aside = record("Aside", { match: b32, signer: seat, word: text(1, 6), scope: count, hand: optional(Opened), signature });
const ACTIONS_2 = {
  ...ACTIONS,
  10: record("Join2", { nonce: b32 }),
  11: record("Cite", { asides: list(tagged({ 40: Aside }), 1, 4) }),
  12: record("Push", { cards: blob, proof: blob, no_jack_proof: blob }),
  13: record("HandOver", { cards: blob, proof: blob }),
};

const schemas = (messages, actions) => ({
  Message: tagged(messages),
  Entry: record("Entry", { spent_ms: count, action: tagged(actions) }),
});

/** By version. A root of version 1 decodes in version 2 as well, since a link may carry an older match. */
export const SCHEMAS = { 1: schemas(MESSAGES_1, ACTIONS_1), 2: schemas(MESSAGES_2, ACTIONS_2) };

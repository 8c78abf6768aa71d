// 04, 05, 06: the records that a transcript can hold.
import { bool, bytes, int, list, optional, record, tagged, text } from "./encoding.js";

export const Kind = Object.freeze({ ENTRY: 0, ACK: 1, LATE: 2, LEAVE: 3 });

const b32 = bytes(32, 32);
const signature = bytes(64, 64);
const blob = bytes(0, 8192);
const seat = int(0, 3);
const count = int(0, 2 ** 32 - 1);
const move = text(1, 3);

const Clock = record("Clock", { start_ms: int(1, 86_400_000), increment_ms: int(0, 3_600_000) });
const Settings = record("Settings", {
  cycles: int(1, 12),
  scoring: int(0, 1),
  clock: optional(Clock),
  grace_ms: int(1, 86_400_000),
  ranked: bool,
});
const Player = record("Player", { name: text(1, 20), key: b32, nonce: b32, bot: bool });
const claim = { signer: seat, height: count, parent: b32, kind: int(0, 3) };
const Statement = record("Statement", { match: b32, ...claim, body: bytes(0, 12_000), signature });
const Stub = record("Stub", { ...claim, body_digest: b32, signature });
const Opened = record("Opened", { cards: bytes(0, 10), proof: blob });

export const Message = tagged({
  10: record("Root", { started: int(0, 2 ** 34), settings: Settings, roster: list(Player, 3, 4) }),
  11: Statement,
  12: record("Certificate", { height: count, statements: list(tagged({ 11: Statement }), 1, 3) }),
  13: record("Reveal", { match: b32, signer: seat, attempt: count, seed: b32, signature }),
});

export const Entry = record("Entry", {
  spent_ms: count,
  action: tagged({
    0: record("Join", {}),
    1: record("Commit", { commitment: b32, key: b32, proof: blob }),
    2: record("Shuffle", { cards: blob, proof: blob }),
    3: record("Share", { shares: blob, proof: blob }),
    4: record("Say", { move }),
    5: record("Bury", { cards: blob, proof: blob }),
    6: record("Play", { slot: int(0, 31), card: int(0, 31), proof: blob, void_proof: optional(blob) }),
    7: record("Open", { move, hand: Opened }),
    8: record("Disclose", { hand: Opened, buried: optional(Opened) }),
    9: record("Call", { evidence: list(Stub, 1, 2) }),
  }),
});

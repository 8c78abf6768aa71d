"""Messages and entries as bytes."""

from msgpack import packb

from skatnet.wire import entries, messages
from skatnet.wire.codec import encode
from skatnet.wire.entries import Entry, Opened
from skatnet.wire.statements import (
    Beacon,
    Certificate,
    Clock,
    Have,
    Kind,
    Reveal,
    Settings,
    Statement,
    Stub,
)

from .common import Json, as_json, fixed, root_for

FIELDS = {
    "schema": "'message' for what travels on a link, 'entry' for the body of an entry statement",
    "hex": "the encoding",
    "value": "the decoded record: its name as 'type', then its fields in order, bytes as hex",
    "reason": "why the bytes must be refused",
    "error": "part of skatnet's own wording of the refusal; informative",
}
MATCH, HEAD, PROOF, SIGNATURE = fixed("match"), fixed("head"), fixed("proof", 64), fixed("sig", 64)


def _lobby_messages() -> list[object]:
    roster, token = root_for("encoding", 4, Settings()).roster, fixed("token", 12)
    contacts = (
        messages.Contact(roster[1].key, "192.0.2.7", 32120, None),
        messages.Contact(roster[2].key, "2001:db8::7", 65_535, None),
        messages.Contact(roster[3].key, None, None, token),
    )
    return [
        messages.Hello("Bruno", fixed("nonce"), False, None),
        messages.Hello("Jörg", None, True, MATCH),
        messages.Lobby(fixed("table"), 4, Settings(), roster[:2]),
        *map(messages.Refuse, messages.Refusal),
        messages.UnknownMatch(MATCH),
        messages.Chat(roster[0].key, 1_800_000_000_000, "Gut Blatt! ♣", SIGNATURE),
        messages.Chat(roster[0].key, 1, "ü" * 300, SIGNATURE),
        messages.Listening(40_000, None),
        messages.Listening(None, token),
        messages.Contacts(()),
        messages.Contacts(contacts),
        messages.Bye(),
    ]


def _messages() -> list[object]:
    ack = Statement(MATCH, 2, 300, HEAD, Kind.ACK, fixed("next"), SIGNATURE)
    leave = Statement(MATCH, 0, 7, bytes(32), Kind.LEAVE, b"", SIGNATURE)
    edges = (0, 127, 128, 255, 256, 65_535, 65_536, 2**32 - 1)
    return [
        *_lobby_messages(),
        root_for("encoding", 3, Settings()),
        root_for("encoding", 4, Settings(12, 1, Clock(300_000, 5_000), 60_000, ranked=False)),
        ack,
        Statement(MATCH, 1, 4, HEAD, Kind.ENTRY, bytes(256), SIGNATURE),
        Certificate(7, (leave,)),
        Reveal(MATCH, 1, 1, fixed("seed"), SIGNATURE),
        Beacon(MATCH, 0, 1, 1, SIGNATURE),
        Beacon(MATCH, 3, 1, 2**53 - 1, SIGNATURE),
        *(Have(MATCH, height, HEAD) for height in edges),
    ]


def _entries() -> list[Entry]:
    hand = Opened(bytes([0, 4, 31]), PROOF)
    actions = (
        entries.Join(),
        entries.Commit(fixed("commitment"), fixed("key"), PROOF),
        entries.Shuffle(fixed("cards"), PROOF),
        entries.Share(fixed("shares"), PROOF),
        entries.Say("18"),
        entries.Bury(fixed("cards"), PROOF),
        entries.Play(12, 4, PROOF, None),
        entries.Play(12, 4, PROOF, PROOF),
        entries.Open("NOH", hand),
        entries.Disclose(hand, None),
        entries.Disclose(Opened(b"", PROOF), Opened(bytes([5, 6]), PROOF)),
        entries.Call((Stub(1, 9, bytes(32), Kind.LEAVE, fixed("body"), SIGNATURE),)),
    )
    return [Entry(700 * index, action) for index, action in enumerate(actions)]


def _refused() -> list[tuple[str, bytes, str, str]]:
    def statement(signer: int = 0, kind: int = 0, body: bytes = b"") -> bytes:
        return packb([11, MATCH, signer, 0, HEAD, kind, body, SIGNATURE])

    return [
        ("entry", b"", "no bytes", "not msgpack"),
        ("entry", bytes.fromhex("920091"), "cut short", "not msgpack"),
        ("entry", bytes.fromhex("9200910000"), "a byte after the value", "not msgpack"),
        ("entry", bytes.fromhex("92cc009100"), "0 written as uint 8", "shortest"),
        ("entry", bytes.fromhex("92d101009100"), "256 written as int 16", "shortest"),
        ("entry", bytes.fromhex("dc0002009100"), "two items written as array 16", "shortest"),
        ("entry", bytes.fromhex("92009204d90170"), "one letter written as str 8", "shortest"),
        ("entry", bytes.fromhex("92009204a1ff"), "text that is not UTF-8", "not msgpack"),
        ("entry", packb([True, [0]]), "a boolean for a number", "expected int"),
        ("entry", packb([0.0, [0]]), "a float for a number", "expected int"),
        ("entry", packb([-1, [0]]), "a negative number", "expected a size"),
        ("entry", packb([2**32, [0]]), "a count above 2^32 - 1", "expected a size"),
        ("entry", packb([0, [0, 0]]), "a field too many", "Join has 0 fields"),
        ("entry", packb([0, [4]]), "a field too few", "Say has 1 fields"),
        ("entry", packb([0, [99]]), "an unknown action", "unknown message type"),
        ("entry", packb([0, [4, b"p"]]), "bytes for text", "expected str"),
        ("entry", packb([0, [4, "GHSZ"]]), "a move of four letters", "expected a size"),
        ("entry", packb([0, [6, 0, 32, PROOF, None]]), "card 32", "expected a size"),
        ("entry", packb([0, [9, []]]), "a call without evidence", "expected a size"),
        ("message", packb({"a": 1}), "a map", "not msgpack"),
        ("message", packb([15] * 17), "an array of 17 items", "not msgpack"),
        ("message", packb([99]), "an unknown message", "unknown message type"),
        ("message", packb([15, MATCH[:31], 0, HEAD]), "a hash of 31 bytes", "expected a size"),
        ("message", packb([0, "", None, False, None]), "an empty name", "expected a size"),
        ("message", packb([0, "A" * 21, None, False, None]), "a long name", "expected a size"),
        ("message", packb([0, "Anna", None, 0, None]), "a number for a boolean", "expected bool"),
        ("message", packb([2, 6]), "an unknown refusal", "unknown Refusal"),
        ("message", packb([4, HEAD, 1, "a" * 301, SIGNATURE]), "long chat", "expected a size"),
        ("message", packb([5, 0, None]), "port 0", "expected a size"),
        ("message", packb([5, None, bytes(11)]), "a token of 11 bytes", "expected a size"),
        ("message", packb([14, MATCH, 0, 1, 2**53, SIGNATURE]), "counter 2^53", "expected a size"),
        ("message", packb([20, HEAD]), "a record of the journal", "unknown message type"),
        ("message", statement(signer=4), "seat 4", "expected a size"),
        ("message", statement(kind=4), "an unknown kind of statement", "unknown Kind"),
        ("message", statement(body=bytes(12_001)), "a body of 12,001 bytes", "expected a size"),
    ]


def build() -> Json:
    values = [("message", each) for each in _messages()] + [("entry", each) for each in _entries()]
    return {
        "about": "The form of records (01-encoding.md). Signatures and proofs here are filler.",
        "fields": FIELDS,
        "accepted": [
            {"schema": schema, "value": as_json(value), "hex": encode(value).hex()}
            for schema, value in values
        ],
        "refused": [
            {"reason": reason, "schema": schema, "hex": data.hex(), "error": error}
            for schema, data, reason, error in _refused()
        ],
    }

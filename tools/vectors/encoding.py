"""Messages and entries as bytes."""

from msgpack import packb, unpackb

from skatnet.protocol import VERSION_1, VERSION_2, Protocol
from skatnet.wire import entries, messages
from skatnet.wire.codec import encode
from skatnet.wire.entries import Entry, Opened
from skatnet.wire.statements import (
    Aside,
    Beacon,
    Certificate,
    Clock,
    End,
    Have,
    Kind,
    Reveal,
    Root2,
    Settings,
    Stand,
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
FIELDS_2 = {"refused_by_version_1": "accepted here, but a reader of version 1 must refuse them"}
MATCH, HEAD, PROOF, SIGNATURE = fixed("match"), fixed("head"), fixed("proof", 64), fixed("sig", 64)


def _lobby_messages() -> list[object]:
    roster, token = root_for(VERSION_1, "encoding", 4, Settings()).roster, fixed("token", 12)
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
        root_for(VERSION_1, "encoding", 3, Settings()),
        root_for(
            VERSION_1, "encoding", 4, Settings(12, 1, Clock(300_000, 5_000), 60_000, ranked=False)
        ),
        ack,
        Statement(MATCH, 1, 4, HEAD, Kind.ENTRY, bytes(256), SIGNATURE),
        Certificate(7, (leave,)),
        Reveal(MATCH, 1, 1, fixed("seed"), SIGNATURE),
        Beacon(MATCH, 0, 1, 1, SIGNATURE),
        Beacon(MATCH, 3, 1, 2**53 - 1, SIGNATURE),
        *(Have(MATCH, height, HEAD) for height in edges),
    ]


def _added_in_2() -> list[tuple[str, object]]:
    root = root_for(VERSION_2, "encoding", 3, Settings())
    assert isinstance(root, Root2)
    join = Entry(0, entries.Join2(fixed("nonce")))
    entry = Statement(MATCH, 0, 0, MATCH, Kind.ENTRY, encode(join), SIGNATURE)
    ack = Statement(MATCH, 1, 0, MATCH, Kind.ACK, HEAD, SIGNATURE)
    added = (
        messages.Lobby2(fixed("table"), 4, Settings(), root.roster, (255, 2, 1)),
        messages.GoOn(MATCH),
        root,
        End(MATCH, 2, HEAD, fixed("result"), SIGNATURE),
        Stand(MATCH, 2, HEAD, Certificate(0, (entry, ack)), SIGNATURE),
        messages.Begun(root, entry),
    )
    shown = Aside(MATCH, 1, "SC", 3, Opened(bytes(range(10)), PROOF), SIGNATURE)
    actions = (
        entries.Cite((shown,)),
        entries.Push(fixed("cards"), PROOF, PROOF),
        entries.HandOver(fixed("cards"), PROOF),
    )
    evening = (
        Aside(MATCH, 2, "pause", 1, None, SIGNATURE),
        messages.Wishes(watch=True, ready=False),
        messages.Company(root.roster[2:], (root.roster[1].key,), is_starting=True),
        messages.Watching(root),
        messages.Offer((messages.Offered(MATCH, False, True, 150),)),
        messages.Want(MATCH, 16_384),
        messages.Piece(MATCH, 16_384, fixed("piece")),
    )
    return [
        *(("message", each) for each in (*added, *evening)),
        *(("entry", each) for each in (join, *(Entry(0, action) for action in actions))),
    ]


def _refused_in_2() -> list[tuple[str, bytes, str, str]]:
    lobby, _, _, end, stand, begun, *_ = (unpackb(encode(each)) for _, each in _added_in_2())
    old_root = unpackb(encode(root_for(VERSION_1, "encoding", 3, Settings())))
    size, unknown = "expected a size", "unknown message type"
    return [
        ("entry", packb([0, [0]]), "version 1's Join", unknown),
        ("entry", packb([0, [10, bytes(31)]]), "a nonce of 31 bytes", size),
        ("message", packb([*lobby[:-1], []]), "a Lobby2 without versions", size),
        ("message", packb([*lobby[:-1], [2, 2, 0]]), "version 0", size),
        ("message", packb([*lobby[:-1], [256, 2, 2]]), "version 256", size),
        ("message", packb(end[:-1]), "an End without its signature", "End has 5 fields"),
        ("message", packb([*stand[:4], [12, 0, []], SIGNATURE]), "a stand for no statements", size),
        ("message", packb([16, 0, [*lobby[3], 0], lobby[4]]), "options of 0 written out", size),
        ("message", packb([16, 0, [*lobby[3], 128], lobby[4]]), "an unknown option", size),
        ("message", packb([19, old_root, begun[2]]), "a Begun with version 1's Root", unknown),
    ]


def _entries(protocol: Protocol) -> list[Entry]:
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
    listed = [Entry(700 * index, action) for index, action in enumerate(actions)]
    return listed if protocol == VERSION_1 else listed[1:]


def _refused(protocol: Protocol) -> list[tuple[str, bytes, str, str]]:
    # Each case has just the fault that it names, so it needs a join that the version knows.
    join, fields = ([0], "Join has 0") if protocol == VERSION_1 else ([10, HEAD], "Join2 has 1")

    def before_join(text: str) -> bytes:
        return bytes.fromhex(text) + packb(join)

    def statement(signer: int = 0, kind: int = 0, body: bytes = b"") -> bytes:
        return packb([11, MATCH, signer, 0, HEAD, kind, body, SIGNATURE])

    return [
        ("entry", b"", "no bytes", "not msgpack"),
        ("entry", bytes.fromhex("920091"), "cut short", "not msgpack"),
        ("entry", before_join("9200") + b"\x00", "a byte after the value", "not msgpack"),
        ("entry", before_join("92cc00"), "0 written as uint 8", "shortest"),
        ("entry", before_join("92d10100"), "256 written as int 16", "shortest"),
        ("entry", before_join("dc000200"), "two items written as array 16", "shortest"),
        ("entry", bytes.fromhex("92009204d90170"), "one letter written as str 8", "shortest"),
        ("entry", bytes.fromhex("92009204a1ff"), "text that is not UTF-8", "not msgpack"),
        ("entry", packb([True, join]), "a boolean for a number", "expected int"),
        ("entry", packb([0.0, join]), "a float for a number", "expected int"),
        ("entry", packb([-1, join]), "a negative number", "expected a size"),
        ("entry", packb([2**32, join]), "a count above 2^32 - 1", "expected a size"),
        ("entry", packb([0, [*join, 0]]), "a field too many", f"{fields} fields"),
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


def build(protocol: Protocol) -> Json:
    values = [("message", each) for each in _messages()]
    values += [("entry", each) for each in _entries(protocol)]
    refused = _refused(protocol)
    if protocol >= VERSION_2:
        values += _added_in_2()
        refused += _refused_in_2()
    content = {
        "about": "The form of records (01-encoding.md). Signatures and proofs here are filler.",
        "fields": FIELDS,
        "accepted": [
            {"schema": schema, "value": as_json(value), "hex": encode(value).hex()}
            for schema, value in values
        ],
        "refused": [
            {"reason": reason, "schema": schema, "hex": data.hex(), "error": error}
            for schema, data, reason, error in refused
        ],
    }
    if protocol == VERSION_1:
        return content
    unknown = [
        {
            "reason": type(value.action if isinstance(value, Entry) else value).__name__,
            "schema": schema,
            "hex": encode(value).hex(),
            "error": "unknown message type",
        }
        for schema, value in _added_in_2()
    ]
    return content | {"fields": FIELDS | FIELDS_2, "refused_by_version_1": unknown}

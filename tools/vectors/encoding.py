"""Messages and entries as bytes."""

from msgpack import packb, unpackb

from skatnet.rules.rule_set import HOUSE_RULES, WITH_FIGURE
from skatnet.wire import entries, messages, notes
from skatnet.wire.codec import encode
from skatnet.wire.entries import Entry, Opened
from skatnet.wire.statements import (
    Aside,
    Beacon,
    Certificate,
    Clock,
    End,
    Feature,
    Have,
    Kind,
    Label,
    Reveal,
    Settings,
    Stand,
    Statement,
    Stub,
)

from .common import START, Json, as_json, fixed, root_for

FIELDS = {
    "schema": "'message' for what travels on a link, 'entry' for the body of an entry statement",
    "hex": "the encoding",
    "value": "the decoded record: its name as 'type', then its fields in order, bytes as hex",
    "skipped": "messages that a reader ignores on a link",
    "reason": "why the bytes must be refused",
    "error": "part of skatnet's own wording of the refusal; informative",
}
MATCH, HEAD, PROOF, SIGNATURE = fixed("match"), fixed("head"), fixed("proof", 64), fixed("sig", 64)
CONTEXT = Label("circle", fixed("circle")), Label("a name that nobody knows", b"")
JOIN = entries.Join(fixed("nonce"), "Jörg", START)


def _lobby_messages() -> list[object]:
    roster = root_for("encoding", 4, Settings()).roster
    contacts = (
        messages.Contact(roster[1].key, "192.0.2.7", 32120),
        messages.Contact(roster[2].key, "2001:db8::7", 65_535),
        messages.Contact(roster[3].key, None, None),
    )
    return [
        messages.Hello("Bruno", fixed("nonce"), False, None, START),
        messages.Hello("Jörg", None, True, MATCH, START),
        messages.Lobby(fixed("table"), Settings(), 4, roster[:2]),
        messages.Lobby(fixed("table"), Settings(), 3, roster[:1], CONTEXT),
        *map(messages.Refuse, messages.Refusal),
        messages.UnknownMatch(MATCH),
        messages.Chat(roster[0].key, 1_800_000_000_000, "Gut Blatt! ♣", SIGNATURE),
        messages.Chat(roster[0].key, 1, "ü" * 300, SIGNATURE),
        messages.Listening(40_000),
        messages.Listening(None),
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
        root_for(
            "encoding",
            4,
            Settings(
                (HOUSE_RULES - WITH_FIGURE).words.union(
                    Feature, (f"{rule}=250" for rule in WITH_FIGURE)
                ),
                12,
                1,
                Clock(300_000, 5_000),
                60_000,
                False,
            ),
            CONTEXT,
        ),
        ack,
        Statement(MATCH, 1, 4, HEAD, Kind.ENTRY, bytes(256), SIGNATURE),
        Certificate(7, (leave,)),
        Reveal(MATCH, 1, 1, fixed("seed"), SIGNATURE),
        Beacon(MATCH, 0, 1, 1, SIGNATURE),
        Beacon(MATCH, 3, 1, 2**53 - 1, SIGNATURE),
        *(Have(MATCH, height, HEAD) for height in edges),
    ]


def _other_messages() -> list[object]:
    root = root_for("encoding", 3, Settings())
    entry = Statement(MATCH, 0, 0, MATCH, Kind.ENTRY, encode(Entry(0, JOIN)), SIGNATURE)
    ack = Statement(MATCH, 1, 0, MATCH, Kind.ACK, HEAD, SIGNATURE)
    offered = messages.Offered(MATCH, fixed("evidence"), fixed("file"))
    return [
        messages.GoOn(MATCH),
        End(MATCH, 2, HEAD, fixed("result"), SIGNATURE),
        Stand(MATCH, 2, HEAD, Certificate(0, (entry, ack)), SIGNATURE),
        messages.Begun(root, entry),
        Aside(MATCH, 2, "pause", 1, None, SIGNATURE),
        Aside(MATCH, 4, "undo1", 30, None, SIGNATURE, HEAD),
        messages.Wishes(watch=True, ready=False),
        messages.Company(root.roster[2:], (root.roster[1].key,), is_starting=True),
        messages.Watching(encode(root)),
        messages.Holdings((offered,)),
        messages.Holdings((offered,) * 16),
        messages.Want(fixed("file"), 16_384),
        messages.Piece(fixed("file"), 16_384, fixed("piece")),
        messages.Consent((Label("circle", fixed("label")),), messages.Objection.OTHER_TERMS),
        notes.NotesHeld(fixed("circle"), b""),
        notes.Notes(fixed("circle"), (encode(notes.Answer(MATCH, MATCH, True, SIGNATURE)),)),
        notes.Petition("Stammtisch", notes.Written(fixed("note"), SIGNATURE)),
    ]


def _refused_roots() -> list[tuple[str, bytes, str, str]]:
    tag, started, settings, roster, _ = unpackb(encode(root_for("encoding", 3, Settings())))

    def root(features: object = (), players: object = roster, context: object = ()) -> bytes:
        return packb([tag, started, [features, *settings[1:]], players, context])

    size, six = "expected a size", [*roster, *roster]
    cases = [
        (root(["kontra", "no_such_rule"]), "an unknown feature", "no_such_rule"),
        (root(["wide_table"], six), "an unknown feature that widens a bound", "wide_table"),
        (root(players=six), "six players", size),
        (root(["bierlachs"]), "a feature without its figure", "bierlachs"),
        (root(["bierlachs=0301"]), "a figure with a leading zero", "bierlachs"),
        (root(["bierlachs=10000"]), "a figure of five digits", "bierlachs"),
        (root(["kontra=2"]), "a figure for a feature that has none", "kontra"),
        (root(["ramsch", "kontra"]), "features out of order", "rising order"),
        (root(["kontra", "kontra"]), "a feature twice", "rising order"),
        (root(context=[["a", b""]] * 5), "five labels", size),
        (root(context=[["", b""]]), "a label without a name", size),
        (root(context=[["a", bytes(2049)]]), "a label of 2,049 bytes", size),
        (packb([tag, started, settings, roster]), "a root without its context", "has 4 fields"),
        (packb([16, started, settings[1:], roster]), "an older edition's root", "unknown message"),
    ]
    return [("message", *case) for case in cases]


def _entries() -> list[Entry]:
    hand = Opened(bytes([0, 4, 31]), PROOF)
    actions = (
        JOIN,
        entries.Commit(fixed("commitment"), fixed("key", 33), PROOF),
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
        entries.Cite((Aside(MATCH, 1, "SC", 3, Opened(bytes(range(10)), PROOF), SIGNATURE),)),
        entries.Push(fixed("cards"), PROOF, PROOF),
        entries.HandOver(fixed("cards"), PROOF),
    )
    return [Entry(700 * index, action) for index, action in enumerate(actions)]


def _refused() -> list[tuple[str, bytes, str, str]]:
    join = unpackb(encode(JOIN))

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
        ("entry", packb([0, [*join, 0]]), "a field too many", "Join has 3 fields"),
        ("entry", packb([0, [4]]), "a field too few", "Say has 1 fields"),
        ("entry", packb([0, [99]]), "an unknown action", "unknown message type"),
        ("entry", packb([0, [10, HEAD]]), "an older edition's join", "unknown message type"),
        ("entry", packb([0, [4, b"p"]]), "bytes for text", "expected str"),
        ("entry", packb([0, [4, "GHSZP"]]), "a move of five letters", "expected a size"),
        ("entry", packb([0, [6, 0, 32, PROOF, None]]), "card 32", "expected a size"),
        ("entry", packb([0, [9, []]]), "a call without evidence", "expected a size"),
        ("message", packb({"a": 1}), "a map", "not msgpack"),
        ("message", packb([15] * 33), "an array of 33 items", "not msgpack"),
        ("message", packb([63]), "an unknown message", "unknown message type"),
        ("message", packb([15, MATCH[:31], 0, HEAD]), "a hash of 31 bytes", "expected a size"),
        ("message", packb([0, "", None, False, None, 0]), "an empty name", "expected a size"),
        ("message", packb([0, "A" * 21, None, False, None, 0]), "a long name", "expected a size"),
        (
            "message",
            packb([0, "Anna", None, 0, None, 0]),
            "a number for a boolean",
            "expected bool",
        ),
        ("message", packb([2, 99]), "an unknown refusal", "unknown Refusal"),
        ("message", packb([4, HEAD, 1, "a" * 301, SIGNATURE]), "long chat", "expected a size"),
        ("message", packb([5, 0]), "port 0", "expected a size"),
        ("message", packb([3, bytes(31)]), "a match id of 31 bytes", "expected a size"),
        ("message", packb([14, MATCH, 0, 1, 2**53, SIGNATURE]), "counter 2^53", "expected a size"),
        ("message", packb([20, HEAD]), "a record of the journal", "unknown message type"),
        ("message", statement(signer=5), "seat 5", "expected a size"),
        ("message", statement(kind=4), "an unknown kind of statement", "unknown Kind"),
        ("message", statement(body=bytes(12_001)), "a body of 12,001 bytes", "expected a size"),
    ]


def build() -> Json:
    values = [("message", each) for each in (*_messages(), *_other_messages())]
    values += [("entry", each) for each in _entries()]
    refused = [*_refused(), *_refused_roots()]
    return {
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
        "skipped": [packb(each).hex() for each in ([64], [127, {"a": -1.5}])],
    }

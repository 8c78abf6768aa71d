"""What the members of a circle sign, and the messages that carry it. See protocol/16-circles.md."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from .codec import MAX_ARRAY, MAX_SEATS, Bytes32, Count, Decoder, Signature, Span
from .statements import Name, Root, Stub, UnixTime

MAX_NOTE = 48_000
BUCKETS, BUCKET_DIGEST = 256, 16

CircleName = Annotated[str, Span(1, 40)]
Zone = Annotated[int, Span(-14 * 60, 14 * 60)]
"""Minutes east of Greenwich."""
Day = Annotated[int, Span(365, 84_005)]
"""Since 1970, from 1971 to 2199."""
Cents = Annotated[int, Span(0, 10**8)]
Points = Annotated[int, Span(-999_999, 999_999)]
Place = Annotated[int, Span(0, 15)]
Word = Annotated[str, Span(0, 20)]


@dataclass(frozen=True, slots=True)
class Somebody:
    name: Name
    key: Bytes32 | None


@dataclass(frozen=True, slots=True)
class Stakes:
    """`cents` for every `per` points."""

    cents: Annotated[int, Span(0, 10**10)] = 0
    per: Annotated[int, Span(1, 10**4)] = 1
    cap: Cents = 0


@dataclass(frozen=True, slots=True)
class CircleLabel:
    """The value of the label `circle` in a root."""

    circle: Bytes32 | None
    """None founds it."""
    name: CircleName
    zone: Zone
    stakes: Stakes


@dataclass(frozen=True, slots=True)
class Terms:
    TAG: ClassVar[int] = 0
    stakes: Stakes
    table: Annotated[bytes, Span(0, 512)]
    """Encoded `Settings`, so that a house rule which we lack does not hide the money."""
    LAST_IS_OPTIONAL: ClassVar[bool] = True
    site: Annotated[str, Span(1, 200)] = ""
    """For tablets. One that makes no sense counts as none."""


@dataclass(frozen=True, slots=True)
class Founding:
    TAG: ClassVar[int] = 1
    name: CircleName
    zone: Zone
    terms: Terms
    members: Annotated[tuple[Somebody, ...], Span(1, MAX_ARRAY)]
    matches: tuple[Bytes32, ...] = ()
    """They count for it, whatever their roots say."""


@dataclass(frozen=True, slots=True)
class Admission:
    TAG: ClassVar[int] = 2
    person: Somebody


@dataclass(frozen=True, slots=True)
class Removal:
    TAG: ClassVar[int] = 3
    person: Somebody


@dataclass(frozen=True, slots=True)
class SamePerson:
    TAG: ClassVar[int] = 4
    person: Somebody
    other: Somebody
    is_lost: bool = False
    """From now on, only the other's key speaks for them."""


@dataclass(frozen=True, slots=True)
class Strike:
    TAG: ClassVar[int] = 5
    target: Bytes32
    """A match, an evening with real cards, or a payment."""
    deal: Count
    """0 is all of it."""
    is_charge: bool
    """Only what that deal's leaver was charged."""
    restores: bool
    players: Annotated[tuple[Bytes32, ...], Span(0, 16)]
    """The keys in the target, so that a guest's answer is taken without it."""


@dataclass(frozen=True, slots=True)
class Payment:
    TAG: ClassVar[int] = 6
    day: Day
    payer: Somebody
    payee: Somebody
    cents: Annotated[int, Span(1, 10**8)]


@dataclass(frozen=True, slots=True)
class PaperRow:
    players: Annotated[tuple[Place, ...], Span(0, 16)]
    seated: frozenset[Place]
    points: Annotated[tuple[Points, ...], Span(1, 16)]
    declarer: Place | None
    contract: Word
    won: bool
    matadors: Annotated[int, Span(-11, 11)]
    levels: Annotated[tuple[Word, ...], Span(0, 8)]
    overbid_at: Annotated[int, Span(0, 264)]
    kontra: Annotated[int, Span(0, 2)]
    bock: bool
    variant: Word
    jungfrau: bool
    unseen_pushes: Annotated[int, Span(0, 3)]


@dataclass(frozen=True, slots=True)
class PaperTotals:
    points: Points
    won: Annotated[int, Span(0, 99_999)]
    lost: Annotated[int, Span(0, 99_999)]


@dataclass(frozen=True, slots=True)
class Sheet:
    TAG: ClassVar[int] = 7
    day: Day
    part: Annotated[int, Span(1, 9_999)]
    players: Annotated[tuple[Somebody, ...], Span(1, 16)]
    pages: Annotated[tuple[tuple[bytes, ...], ...], Span(0, 16)]
    """Each row is an encoded `PaperRow`. Rows repeat, so few have to be decoded."""
    totals: tuple[PaperTotals, ...]
    scoring: Annotated[int, Span(0, 1)]
    stakes: Stakes
    is_imported: bool
    replaces: Bytes32 | None


Membership = Founding | Terms | Admission | Removal | SamePerson
"""What changes the roll, and with it how later notes are judged."""
Body = Membership | Strike | Payment | Sheet


@dataclass(frozen=True, slots=True)
class Note:
    circle: Bytes32 | None
    """None in a founding, whose id names the circle."""
    cites: frozenset[Bytes32]
    writer: Bytes32
    written: UnixTime
    body: Body


@dataclass(frozen=True, slots=True)
class Written:
    """A note with its writer's yes."""

    TAG: ClassVar[int] = 0
    note: Annotated[bytes, Span(1, MAX_NOTE)]
    signature: Signature


@dataclass(frozen=True, slots=True)
class Answer:
    TAG: ClassVar[int] = 1
    note: Bytes32
    key: Bytes32
    agrees: bool
    signature: Signature


@dataclass(frozen=True, slots=True)
class Joins:
    """Proves a founding by the match that has made it."""

    TAG: ClassVar[int] = 2
    root: Root
    stubs: Annotated[tuple[Stub, ...], Span(3, MAX_SEATS)]


Minute = Written | Answer | Joins
decode_minute = Decoder[Minute](Minute)
decode_note = Decoder[Note](Note)
decode_row = Decoder[PaperRow](PaperRow)
decode_label = Decoder[CircleLabel](CircleLabel)


@dataclass(frozen=True, slots=True)
class NotesHeld:
    TAG: ClassVar[int] = 47
    circle: Bytes32
    digests: Annotated[bytes, Span(0, BUCKETS * BUCKET_DIGEST)]
    """One for each first byte of a note's id. None at all if the writer lacks the circle."""


@dataclass(frozen=True, slots=True)
class Notes:
    TAG: ClassVar[int] = 48
    circle: Bytes32
    minutes: Annotated[tuple[bytes, ...], Span(1, MAX_ARRAY)]
    """Encoded, so that one of a later kind is passed over."""


@dataclass(frozen=True, slots=True)
class Petition:
    """Asks a guest to sign one note, without showing them the circle."""

    TAG: ClassVar[int] = 49
    name: CircleName
    written: Written


CircleMessage = NotesHeld | Notes | Petition

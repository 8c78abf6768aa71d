"""The root of a match and the signed statements that make up its log."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum, auto
from typing import Annotated, ClassVar

from ..rules.rule_set import house_rule
from .codec import MAX_SEATS, Bytes32, Count, Known, Large, Seat, Signature, Span

MAX_BODY = 12_000
MAX_CLOCK_MS = 24 * 3_600_000
MAX_INCREMENT_MS = 3_600_000
MAX_GRACE_MS = 24 * 3_600_000
MAX_COLUMNS, MAX_OWED, MAX_TOTAL = 12, 120, 10**9
LATEST_START = 2**34  # in the year 2514, so that every system can print a start as a date

UnixTime = Annotated[int, Span(0, LATEST_START)]
Name = Annotated[str, Span(1, 20)]
Cards = Annotated[bytes, Span(0, 10)]
Blob = Annotated[bytes, Span(0, 8192)]


@dataclass(frozen=True, slots=True)
class Clock:
    start_ms: Annotated[int, Span(1, MAX_CLOCK_MS)]
    increment_ms: Annotated[int, Span(0, MAX_INCREMENT_MS)]


class Feature(StrEnum):
    """What a match may have beyond the tournament's game, apart from its house rules."""

    NO_HINTS = auto()
    FIVE_SEATS = auto()
    EARLY_END = auto()
    FOLLOWS = auto()
    TAKE_BACKS = auto()


def is_feature(word: str) -> bool:
    """Any other name is refused."""
    return word in {*Feature} or house_rule(word) is not None


@dataclass(frozen=True, slots=True)
class Settings:
    features: frozenset[Annotated[str, Known(is_feature)]] = frozenset()
    """They are read first, since a later feature may widen the bounds of what follows."""
    cycles: Annotated[int, Span(1, 12)] = 1
    scoring: Annotated[int, Span(0, 1)] = 0
    clock: Clock | None = None
    grace_ms: Annotated[int, Span(1, MAX_GRACE_MS)] = 300_000
    ranked: bool = True

    @property
    def allows_hints(self) -> bool:
        return not (self.ranked or Feature.NO_HINTS in self.features)


@dataclass(frozen=True, slots=True)
class Player:
    name: Name
    key: Bytes32
    nonce: Bytes32
    """A hash, which the player's join opens."""
    bot: bool


@dataclass(frozen=True, slots=True)
class Label:
    """Where a match belongs, such as to a circle. Only a feature can make one binding."""

    name: Annotated[str, Span(1, 24)]
    value: Annotated[bytes, Span(0, 2048)]


@dataclass(frozen=True, slots=True)
class Column:
    """One player's on the evening's sheet."""

    name: Name
    key: Bytes32
    total: Annotated[int, Span(-MAX_TOTAL, MAX_TOTAL)]


@dataclass(frozen=True, slots=True)
class Takeover:
    """What a match has left to one that follows it. It is the value of the label `follows`."""

    match: Bytes32
    deals_before: Annotated[int, Span(0, MAX_TOTAL)]
    deals_left: Annotated[int, Span(0, 12 * MAX_SEATS)]
    columns: Annotated[tuple[Column, ...], Span(3, MAX_COLUMNS)]
    """With those who have gone home."""
    dealers: Annotated[bytes, Span(1, MAX_SEATS)]
    """The columns of those who were still seated, clockwise from the next dealer."""
    owed: Annotated[str, Span(0, MAX_OWED)]


Roster = Annotated[tuple[Player, ...], Span(3, MAX_SEATS)]
Labels = Annotated[tuple[Label, ...], Span(0, 4)]


@dataclass(frozen=True, slots=True)
class Root:
    """What all agree to at START. Its hash names the match."""

    TAG: ClassVar[int] = 26
    started: UnixTime
    """By the host's clock. The joins date the match."""
    settings: Settings
    roster: Roster
    context: Labels = ()


class Kind(IntEnum):
    ENTRY = 0
    ACK = 1
    LATE = 2
    LEAVE = 3


@dataclass(frozen=True, slots=True)
class Statement:
    TAG: ClassVar[int] = 11
    match: Bytes32
    signer: Seat
    height: Count
    parent: Bytes32
    kind: Kind
    body: Annotated[bytes, Span(0, MAX_BODY)]
    signature: Signature


@dataclass(frozen=True, slots=True)
class Stub:
    """A statement with its body replaced by the body's digest; the signature still holds."""

    signer: Seat
    height: Count
    parent: Bytes32
    kind: Kind
    body_digest: Bytes32
    signature: Signature


@dataclass(frozen=True, slots=True)
class Certificate:
    """The statements that make one decision final."""

    TAG: ClassVar[int] = 12
    height: Count
    statements: Annotated[tuple[Statement, ...], Span(1, MAX_SEATS - 1)]


@dataclass(frozen=True, slots=True)
class Reveal:
    TAG: ClassVar[int] = 13
    match: Bytes32
    signer: Seat
    attempt: Count
    seed: Bytes32
    signature: Signature


@dataclass(frozen=True, slots=True)
class Beacon:
    TAG: ClassVar[int] = 14
    match: Bytes32
    signer: Seat
    run: Count
    counter: Large
    signature: Signature


@dataclass(frozen=True, slots=True)
class Have:
    """Where the sender stands, so that the other end can send what it lacks."""

    TAG: ClassVar[int] = 15
    match: Bytes32
    height: Count
    head: Bytes32


@dataclass(frozen=True, slots=True)
class End:
    """The signer has seen the match end with this result."""

    TAG: ClassVar[int] = 17
    match: Bytes32
    signer: Seat
    head: Bytes32
    result: Bytes32
    signature: Signature


@dataclass(frozen=True, slots=True)
class Stand:
    """Of several decisions at one height, the signer has applied this one."""

    TAG: ClassVar[int] = 18
    match: Bytes32
    signer: Seat
    head: Bytes32
    certificate: Certificate
    signature: Signature


@dataclass(frozen=True, slots=True)
class Opened:
    cards: Cards
    proof: Blob


FINISH, STOP, PAUSE, RESUME, HINT = "finish", "stop", "pause", "resume", "hint"
UNDO, REDEAL = tuple(f"undo{seat}" for seat in range(MAX_SEATS)), "redeal"
REFUSALS = {word: f"keep{seat}" for seat, word in enumerate(UNDO)} | {REDEAL: "keep"}
"""For each word that consents to a request, the one that refuses it."""


@dataclass(frozen=True, slots=True)
class Aside:
    """Something that a player says out of turn, and so outside the log."""

    TAG: ClassVar[int] = 40
    LAST_IS_OPTIONAL: ClassVar[bool] = True
    match: Bytes32
    signer: Seat
    word: Annotated[str, Span(1, 6)]
    """A move that may be made out of turn, or one of the words above."""
    scope: Count
    """For how long it holds: that differs from word to word."""
    hand: Opened | None
    """With a move that opens the hand: all ten cards, so that it holds however many are played."""
    signature: Signature
    head: Bytes32 = b""
    """With an answer to a request: the one position that it is meant for."""


Item = Statement | Certificate | Reveal | End | Stand
"""What a transcript holds after its root."""
MatchMessage = Item | Beacon | Have | Aside

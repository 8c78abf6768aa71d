"""The root of a match and the signed statements that make up its log."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum, auto
from typing import Annotated, ClassVar

from .codec import Bytes32, Count, Large, Seat, Signature, Span

MAX_BODY = 12_000
MAX_CLOCK_MS = 24 * 3_600_000
MAX_INCREMENT_MS = 3_600_000
MAX_GRACE_MS = 24 * 3_600_000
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
    """What a match may have beyond the tournament's game. An unknown name is refused."""

    NO_HINTS = auto()
    KONTRA = auto()
    KONTRA_BIDDERS = auto()
    RAMSCH = auto()
    SCHIEBERAMSCH = auto()
    SKAT_TO_LOSER = auto()
    BOCK = auto()


@dataclass(frozen=True, slots=True)
class Settings:
    features: frozenset[Feature] = frozenset()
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
    """Where a match belongs, such as to a circle. It changes no rule, so any name will do."""

    name: Annotated[str, Span(1, 24)]
    value: Annotated[bytes, Span(0, 256)]


Roster = Annotated[tuple[Player, ...], Span(3, 4)]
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
    statements: Annotated[tuple[Statement, ...], Span(1, 3)]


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


FINISH, PAUSE, RESUME, HINT = "finish", "pause", "resume", "hint"


@dataclass(frozen=True, slots=True)
class Aside:
    """Something that a player says out of turn, and so outside the log."""

    TAG: ClassVar[int] = 40
    match: Bytes32
    signer: Seat
    word: Annotated[str, Span(1, 6)]
    """A move that may be made out of turn, or one of the four words above."""
    scope: Count
    """The attempt of a move or a wish to finish; else which break, or a hint's height."""
    hand: Opened | None
    """With a move that opens the hand: all ten cards, so that it holds however many are played."""
    signature: Signature


Item = Statement | Certificate | Reveal | End | Stand
"""What a transcript holds after its root."""
MatchMessage = Item | Beacon | Have | Aside

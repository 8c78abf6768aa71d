"""What the due seat writes into the log. Points and scalars stand end to end."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from .codec import MAX_SEATS, Bytes32, Count, Span
from .statements import Aside, Blob, Name, Stub, UnixTime
from .statements import Opened as Opened

CardNumber = Annotated[int, Span(0, 31)]
MoveText = Annotated[str, Span(1, 4)]


@dataclass(frozen=True, slots=True)
class Join:
    TAG: ClassVar[int] = 14
    nonce: Bytes32
    """Opens the hash that the root holds for this seat."""
    name: Name
    """What the writer calls themselves. The roster's names are the host's doing."""
    time: UnixTime


@dataclass(frozen=True, slots=True)
class Commit:
    TAG: ClassVar[int] = 1
    commitment: Bytes32
    key: Annotated[bytes, Span(32, 33)]
    """A point. The proof's check refuses the size that the edition's group does not have."""
    proof: Blob


@dataclass(frozen=True, slots=True)
class Shuffle:
    TAG: ClassVar[int] = 2
    cards: Blob
    proof: Blob


@dataclass(frozen=True, slots=True)
class Share:
    TAG: ClassVar[int] = 3
    shares: Blob
    proof: Blob


@dataclass(frozen=True, slots=True)
class Say:
    """A move that needs no proof."""

    TAG: ClassVar[int] = 4
    move: MoveText


@dataclass(frozen=True, slots=True)
class Bury:
    TAG: ClassVar[int] = 5
    cards: Blob
    proof: Blob


@dataclass(frozen=True, slots=True)
class Push:
    """A burial in Schieberamsch."""

    TAG: ClassVar[int] = 12
    cards: Blob
    proof: Blob
    no_jack_proof: Blob


@dataclass(frozen=True, slots=True)
class HandOver:
    """The pushed skat, encrypted for the player who takes it."""

    TAG: ClassVar[int] = 13
    cards: Blob
    proof: Blob


@dataclass(frozen=True, slots=True)
class Play:
    TAG: ClassVar[int] = 6
    slot: CardNumber
    card: CardNumber
    proof: Blob
    void_proof: Blob | None


@dataclass(frozen=True, slots=True)
class Open:
    """An Ouvert declaration, showing the cards, or a claim."""

    TAG: ClassVar[int] = 7
    move: MoveText
    hand: Opened


@dataclass(frozen=True, slots=True)
class Disclose:
    """The declarer's cards, after a concession."""

    TAG: ClassVar[int] = 8
    hand: Opened
    buried: Opened | None


@dataclass(frozen=True, slots=True)
class Call:
    """Drops the signer of the evidence: one leave, or two statements for one height."""

    TAG: ClassVar[int] = 9
    evidence: Annotated[tuple[Stub, ...], Span(1, 2)]


@dataclass(frozen=True, slots=True)
class Cite:
    """Makes asides binding: one player's move, or what several have agreed on."""

    TAG: ClassVar[int] = 11
    asides: Annotated[tuple[Aside, ...], Span(1, MAX_SEATS)]


InDeal = Commit | Shuffle | Share | Say | Bury | Push | HandOver | Play | Open | Disclose
Action = Join | InDeal | Cite | Call


@dataclass(frozen=True, slots=True)
class Entry:
    spent_ms: Count
    action: Action

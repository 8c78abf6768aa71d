"""What the coach finds in a played deal."""

from dataclasses import dataclass
from enum import Enum, auto

from ..rules import Card, Contract, Position
from .contrast import Contrast


class Doubted(Enum):
    BID = auto()
    PASS = auto()
    GAME = auto()
    BURIAL = auto()
    SPITZE = auto()
    """Announced, where the same game without it was better."""
    GRAND_HAND = auto()
    RAMSCH = auto()
    """Each of these two was chosen in a Ramsch round, where the other was better."""


@dataclass(frozen=True, slots=True)
class Doubt:
    """About a decision before the first card, from what that player knew."""

    choice: Doubted
    player: Position
    bid: int
    contract: Contract
    """The best one that there was."""
    chance: float
    buried: frozenset[Card] = frozenset()
    own_chance: float = 0.0
    """Of the game as it was declared."""
    value: int = 0
    """Of that contract by the ten cards, for a doubt about a bid or a pass."""


@dataclass(frozen=True, slots=True)
class Turning:
    """A card that gave the game away to the other side."""

    trick: int
    player: Position
    card: Card
    better: tuple[Card, ...]
    mistake: Contrast | None = None
    """What its player could have seen. Without one, it was bad luck."""


@dataclass(frozen=True, slots=True)
class Review:
    declarer: Position
    winnable: bool | None
    """At the first lead, against the best defence. None if that was too hard to find out."""
    turnings: tuple[Turning, ...]
    from_trick: int
    """The first trick that could be searched."""
    doubts: tuple[Doubt, ...] = ()
    had_bidding: bool = True


@dataclass(frozen=True, slots=True)
class AllPassedReview:
    is_ramsch: bool
    turnings: tuple[Turning, ...]
    """In a Ramsch, each loser's worst mistake."""
    doubts: tuple[Doubt, ...]

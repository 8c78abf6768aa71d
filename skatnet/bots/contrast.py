"""What comes of comparing two cards in the same deals."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from ..rules import Card, Suit
from .events import Aim, Event

_STRIKING, _CLOSE = 0.25, 0.04


class Verdict(Enum):
    WINS_MORE = auto()
    MORE_POINTS = auto()
    """It wins no less often, and ends with more card points; in a Ramsch, with fewer."""
    EQUAL = auto()
    SAME = auto()
    """They count the same, and no card that is still in play ranks between them."""


class Aims(NamedTuple):
    own: Aim
    drawback: Aim | None = None
    """Of the other card."""

    @property
    def is_pointed(self) -> bool:
        return self.drawback is not None or not self.own.is_idle


class Bearing(Enum):
    """What an event has to do with the verdict."""

    CAUSE = auto()
    IN_PART = auto()
    IN_ITS_FAVOUR = auto()
    """Of the first of two cards that are about equal."""
    ALIKE = auto()


@dataclass(frozen=True, slots=True)
class Difference:
    event: Event
    share: float
    """Of the deals in which it happens, after the card that makes it likelier."""
    share_otherwise: float
    card: Card | None = None
    suit: Suit | None = None
    bearing: Bearing = Bearing.CAUSE
    after: Card | None = None
    """For an event that `is_now`."""
    purpose: Aim | None = None
    """Of the first card, for an event that `is_one_sided`."""

    @property
    def is_striking(self) -> bool:
        return self.share - self.share_otherwise >= _STRIKING

    @property
    def is_direct(self) -> bool:
        return self.bearing is not Bearing.IN_PART and not self.event.is_remote


@dataclass(frozen=True, slots=True)
class Contrast:
    """`card` is never clearly worse than `instead`."""

    card: Card
    instead: Card
    verdict: Verdict
    chance: float
    """That this seat's side wins, or in a Ramsch that this seat does not lose."""
    chance_instead: float
    points: float
    """The mean gain in card points."""
    deals: int
    is_ramsch: bool = False
    difference: Difference | Aims | None = None

    @property
    def is_better(self) -> bool:
        return self.verdict in (Verdict.WINS_MORE, Verdict.MORE_POINTS)

    @property
    def is_close(self) -> bool:
        return abs(self.chance - self.chance_instead) < _CLOSE

    @property
    def is_plain(self) -> bool:
        """Whether it has a reason that a learner can see in the cards."""
        cause = self.difference
        if not isinstance(cause, Difference) or cause.event.is_vague:
            return False
        is_sound = cause.purpose is not None or not cause.event.is_doubtful
        return is_sound and cause.is_direct and cause.is_striking

    @property
    def has_a_point(self) -> bool:
        """Whether its reason speaks for the first card."""
        if isinstance(cause := self.difference, Aims):
            return cause.is_pointed
        return cause is not None and cause.bearing is not Bearing.ALIKE

    @property
    def is_told(self) -> bool:
        cause = self.difference
        return (
            cause.is_pointed
            if isinstance(cause, Aims)
            else bool(cause and not cause.event.is_vague)
        )

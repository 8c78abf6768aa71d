"""What comes of comparing two cards in the same deals."""

from dataclasses import dataclass
from enum import Enum, auto

from ..rules import Card, Suit


class Verdict(Enum):
    WINS_MORE = auto()
    MORE_POINTS = auto()
    """It wins no less often, and ends with more card points; in a Ramsch, with fewer."""
    EQUAL = auto()
    SAME = auto()
    """They count the same, and no card that is still in play ranks between them."""


class Event(Enum):
    """What happens more often after the better card, or "otherwise" after the other one."""

    KEEPS_SPITZE = auto()
    SPITZE_HOLDS = auto()
    SPITZE_FAILS = auto()

    SMEARED = auto()
    """It goes into the partner's trick, and is otherwise lost. As far as `PARTNER_LOSES`, the
    subject is an ace or a ten."""
    BROUGHT_HOME = auto()
    GIVEN_AWAY = auto()
    TRUMPED = auto()
    UNGUARDED = auto()
    LOST = auto()
    TRUMPS_NOW = auto()
    CATCHES_NOW = auto()
    CATCHES = auto()
    KEPT_CATCHES = auto()
    THEY_CASH = auto()
    PARTNER_SMEARS = auto()
    PARTNER_LOSES = auto()

    DRAWS_TRUMPS = auto()
    FORCES_HIGH_TRUMP = auto()
    OVERTRUMPED = auto()
    PARTNER_TRUMPS = auto()
    TRICK_TRUMPED = auto()
    TRUMPS_LATER = auto()
    FORCES_TRUMP = auto()
    DECLARER_DISCARDS = auto()

    KEPT = auto()
    TAKES_LATER = auto()
    TAKES_TRICK = auto()
    IS_ENOUGH = auto()
    PARTNER_HAS_IT = auto()
    ADDS_POINTS = auto()
    SAVES_POINTS = auto()
    SHEDS_LOSER = auto()
    DECLARER_IN_THE_MIDDLE = auto()
    KEEPS_TRUMP = auto()
    LOSES_EARLY = auto()

    STUCK_NOW = auto()
    """From here on, in a Null or a Ramsch."""
    SHEDS = auto()
    KEEPS_LOW_CARD = auto()
    STUCK_IN_SUIT = auto()
    UNLOADS = auto()
    TAKES_CHEAPLY = auto()
    COSTS_LESS = auto()
    DECLARER_STUCK_NOW = auto()
    DECLARER_STUCK_IN_SUIT = auto()
    PARTNER_DISCARDS = auto()
    KEEPS_BAIT = auto()
    GETS_THE_LEAD = auto()


@dataclass(frozen=True, slots=True)
class Difference:
    event: Event
    share: float
    """Of the deals in which it happens, after the card that makes it likelier."""
    share_otherwise: float
    card: Card | None = None
    suit: Suit | None = None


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
    difference: Difference | None = None

    @property
    def is_better(self) -> bool:
        return self.verdict in (Verdict.WINS_MORE, Verdict.MORE_POINTS)

"""The score of a Ramsch, in which everyone plays to take as few card points as possible."""

from collections.abc import Sequence
from dataclasses import dataclass

from .auction import POSITIONS, Position
from .rule_set import RuleSet
from .scoring import TOTAL_POINTS, TRICKS


@dataclass(frozen=True, slots=True)
class Ramsch:
    """Tuples run from forehand to rearhand."""

    points: tuple[int, ...]
    """Card points, with the skat wherever it has gone."""
    tricks: tuple[int, ...]
    losers: tuple[Position, ...]
    unseen_pushes: int = 0
    bock: bool = False
    cap: int = 0
    """The most that anyone scores, after all doublings, or 0."""

    # As in a `Result`, for whoever does not care which of the two they have.
    declarer = None
    value = 0
    variant_name = "Ramsch"
    """A score sheet calls a Schieberamsch that too."""

    @classmethod
    def under(
        cls,
        rules: RuleSet,
        points: Sequence[int],
        tricks: Sequence[int],
        losers: Sequence[Position],
        unseen_pushes: int,
    ) -> "Ramsch":
        """Whether it was played here or with real cards."""
        bock, cap = RuleSet.IN_BOCK in rules, rules.figure(RuleSet.RAMSCH_CAP)
        return cls(tuple(points), tuple(tricks), tuple(losers), unseen_pushes, bock, cap)

    @property
    def durchmarsch(self) -> Position | None:
        """Who has taken every trick."""
        return next((each for each in POSITIONS if self.tricks[each] == TRICKS), None)

    @property
    def jungfrau(self) -> bool:
        return 0 in self.tricks and self.durchmarsch is None

    @property
    def plain_value(self) -> int:
        """What the winner or each loser scores, before any doubling."""
        if self.durchmarsch is not None:
            return TOTAL_POINTS
        return -self.points[self.losers[0]] if self.losers else 0

    @property
    def doubled_value(self) -> int:
        """Before the cap."""
        return self.plain_value << (self.jungfrau + self.unseen_pushes + self.bock)

    @property
    def changes(self) -> tuple[int, ...]:
        value = self.doubled_value
        if self.cap:
            value = max(-self.cap, min(value, self.cap))
        scorers = self.losers if value < 0 else (self.durchmarsch,)
        return tuple(value if each in scorers else 0 for each in POSITIONS)


def score_ramsch(
    taken: Sequence[int], tricks: Sequence[int], last: int, rules: RuleSet, unseen_pushes: int = 0
) -> Ramsch:
    """`taken` is the card points without the skat, and `last` has won the last trick."""
    skat, to_loser = TOTAL_POINTS - sum(taken), RuleSet.SKAT_TO_LOSER in rules
    points = list(taken)
    if not to_loser:
        points[last] += skat
    most = [each for each in POSITIONS if points[each] == max(points)]
    losers = () if len(most) == len(POSITIONS) else tuple(most)
    if to_loser:
        for each in losers:
            points[each] += skat
    losers = () if TRICKS in tricks else losers
    return Ramsch.under(rules, points, tricks, losers, unseen_pushes)

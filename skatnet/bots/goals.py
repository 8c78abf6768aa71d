"""What a declarer is playing for, as questions that the solver can answer.

The engine's own scoring is asked, so that announcements and the bid count: a fixed 61 would call
an overbid game won.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ..rules import Card, Deal, Ending, Game, Result, card_points
from ..rules.scoring import SCHNEIDER_POINTS, TOTAL_POINTS, TRICKS, WINNING_POINTS, score
from .solver import Solver

WIN_BONUS, LOSS_COST = 50, 50 + 40
"""Tournament points: a lost game also gives each opponent 40."""


def _scored(deal: Deal, twelve: frozenset[Card], points: int, tricks: int) -> Result:
    assert deal.contract is not None and deal.declarer is not None
    return score(deal.declarer, deal.contract, deal.bid, twelve, points, tricks, rules=deal.rules)


@dataclass(frozen=True, slots=True)
class Goal:
    """What the declarer needs in all: card points, or with `by_tricks` all 30 cards."""

    amount: int
    by_tricks: bool = False
    last: Card | None = None
    """The Spitze, if that is needed too."""

    @classmethod
    def of(cls, deal: Deal, twelve: frozenset[Card]) -> Goal:
        """From the engine's own scoring, so that announcements and the bid count."""
        contract = deal.contract
        assert contract is not None
        if contract.game is Game.NULL:
            return cls(0)
        for points in (61, 90):
            if _scored(deal, twelve, points, TRICKS - 1).won:
                return cls(points, last=contract.spitze_card)
        if _scored(deal, twelve, TOTAL_POINTS, TRICKS).won:
            return cls(3 * TRICKS, by_tricks=True, last=contract.spitze_card)
        return cls(TOTAL_POINTS + 1)

    @classmethod
    def if_given_the_rest(cls, deal: Deal, twelve: frozenset[Card]) -> Goal:
        """What it takes to win as much as a concession would give."""
        to_win = cls.of(deal, twelve)
        lost = [trick for trick in deal.tricks if trick.winner is not deal.declarer]
        if not to_win.amount or to_win.by_tricks:
            return to_win
        if not lost and to_win.amount <= TOTAL_POINTS:
            return replace(to_win, amount=3 * TRICKS, by_tricks=True)
        if sum(card_points(trick.cards) for trick in lost) > SCHNEIDER_POINTS:
            return to_win
        return replace(to_win, amount=max(to_win.amount, TOTAL_POINTS - SCHNEIDER_POINTS))

    def still_needed(self, deal: Deal, skat_points: int) -> int:
        assert deal.declarer is not None
        if self.by_tricks:
            return self.amount - 3 * deal.tricks_won_by(deal.declarer)
        return self.amount - deal.points_won_by(deal.declarer) - skat_points


class Solvers:
    """For one deal: a solver for each kind of goal, each with that many nodes."""

    def __init__(self, nodes: int) -> None:
        self._nodes = nodes
        self._solvers: dict[tuple[bool, Card | None], Solver] = {}

    def reaches(
        self,
        goal: Goal,
        skat_points: int,
        deal: Deal,
        hands: Sequence[frozenset[Card]],
        *card: Card,
    ) -> bool:
        """With open cards, and after that card if one is given. Raises `TooHard`."""
        assert deal.contract is not None and deal.declarer is not None
        game, need = deal.contract.game, goal.still_needed(deal, skat_points)
        if game is Game.NULL and deal.tricks_won_by(deal.declarer):
            return False
        if goal.last is not None and len(deal.tricks) == TRICKS:
            return need <= 0 and not deal.spitze_failed(Ending.PLAYED_OUT)
        if (kind := (goal.by_tricks, goal.last)) not in self._solvers:
            self._solvers[kind] = Solver(
                game, deal.declarer, self._nodes, by_tricks=goal.by_tricks, last=goal.last
            )
        rest, trick = [hand.difference(card) for hand in hands], (*deal.trick.cards, *card)
        return self._solvers[kind].reaches(rest, deal.trick.leader, trick, need)


@dataclass(frozen=True, slots=True)
class GoalSteps:
    """The goals that change the score, easiest first."""

    goals: tuple[Goal, ...]
    leads: tuple[int, ...]
    """The declarer's gain over each defender if none, one or more of them are reached."""

    @classmethod
    def of(cls, deal: Deal, twelve: frozenset[Card]) -> GoalSteps:
        contract = deal.contract
        assert contract is not None
        goals, ends = [Goal(0)], [(0, 1), (0, 0)]
        if contract.game is not Game.NULL:
            limits = SCHNEIDER_POINTS + 1, WINNING_POINTS, TOTAL_POINTS - SCHNEIDER_POINTS
            wins = [*map(Goal, limits[1:]), Goal(3 * TRICKS, by_tricks=True)]
            goals = [Goal(limits[0]), *(replace(each, last=contract.spitze_card) for each in wins)]
            ends = [*((points, 1) for points in (0, *limits)), (TOTAL_POINTS, TRICKS)]
        values = (_scored(deal, twelve, *end).plain_value for end in ends)
        return cls(tuple(goals), tuple(v + (WIN_BONUS if v > 0 else -LOSS_COST) for v in values))

    def lead(self, reaches: Callable[[Goal], bool]) -> int:
        """It begins at 61 points, since most games end near there."""
        reached = min(1, len(self.goals) - 1)
        while reached < len(self.goals) and reaches(self.goals[reached]):
            reached += 1
        if reached == 1 < len(self.goals) and not reaches(self.goals[0]):
            reached = 0
        return self.leads[reached]

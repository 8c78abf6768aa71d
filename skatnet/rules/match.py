"""A match: who deals, the score sheet, who has left and who wins."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import pairwise

from .ramsch import Ramsch
from .rule_set import RuleSet
from .scoring import Result

SERIES_CYCLES = 12
"""A club series: 36 deals at a table of three, 48 at a table of four."""
_FABIAN_DECLARER = 50
_FABIAN_OTHERS = {3: 40, 4: 30}


class Scoring(IntEnum):
    CLASSIC = 0
    SEEGER_FABIAN = 1


@dataclass(frozen=True, slots=True)
class Row:
    """One line of the score sheet. Players are seat numbers."""

    number: int
    dealer: int
    players: tuple[int, ...]
    result: Result | Ramsch | None
    totals: tuple[int, ...]
    points: tuple[int, ...]
    """What each seat gets for this deal in classic scoring."""
    bonuses: tuple[int, ...]
    """What Seeger-Fabian adds to that, whichever scoring the match has."""
    bock: bool = False

    @property
    def game(self) -> Result | None:
        """The result, if somebody has declared."""
        return self.result if isinstance(self.result, Result) else None

    @property
    def declarer(self) -> int | None:
        return None if self.game is None else self.players[self.game.declarer]


@dataclass(frozen=True, slots=True)
class Match:
    scoring: Scoring
    seated: tuple[int, ...]
    dealers: tuple[int, ...]
    """Who deals now, and who after that."""
    totals: tuple[int, ...]
    rows: tuple[Row, ...] = ()
    left: tuple[int, ...] = ()
    """In the order of leaving."""
    forfeited: bool = False
    rules: RuleSet = RuleSet.TOURNAMENT
    bock_owed: int = 0
    """Deals, with the current one. Those beyond the end of the match lapse."""

    @classmethod
    def new(
        cls,
        seats: int,
        cycles: int,
        scoring: Scoring = Scoring.CLASSIC,
        rules: RuleSet = RuleSet.TOURNAMENT,
    ) -> Match:
        if seats not in (3, 4) or cycles < 1:
            raise ValueError("a match has three or four seats and at least one cycle")
        dealers = tuple((turn - 1) % seats for turn in range(seats * cycles))
        return cls(scoring, tuple(range(seats)), dealers, (0,) * seats, rules=rules)

    @property
    def over(self) -> bool:
        return self.forfeited or not self.dealers

    @property
    def deal_number(self) -> int:
        return len(self.rows) + 1

    @property
    def deal_count(self) -> int:
        return len(self.rows) + len(self.dealers)

    @property
    def dealer(self) -> int:
        return self.dealers[0]

    @property
    def players(self) -> tuple[int, ...]:
        """The seats of forehand, middlehand and rearhand in the current deal."""
        seats = len(self.totals)
        clockwise = ((self.dealer + step) % seats for step in range(1, seats + 1))
        return tuple(seat for seat in clockwise if seat in self.seated)[:3]

    @property
    def bock_left(self) -> int:
        return 0 if self.over else min(self.bock_owed, len(self.dealers))

    @property
    def deal_rules(self) -> RuleSet:
        return self.rules | RuleSet.IN_BOCK if self.bock_owed else self.rules

    def after_deal(self, result: Result | Ramsch | None) -> Match:
        """The match once the current deal is scored; None for a deal that was passed in."""
        points, bonuses = [0] * len(self.totals), [0] * len(self.totals)
        for seat, change in zip(self.players, result.changes if result else (), strict=False):
            points[seat] = change
        bock_owed = max(0, self.bock_owed - 1)
        if isinstance(result, Result):
            bock_owed += len(self.seated) * (RuleSet.BOCK in self.rules and result.causes_bock)
            # The deal counts as played at a table of four even if its resting dealer has left.
            others = 0 if result.won else _FABIAN_OTHERS[len({*self.players, self.dealer})]
            for seat in self.seated:
                bonuses[seat] = others
            declarer = self.players[result.declarer]
            bonuses[declarer] = _FABIAN_DECLARER if result.won else -_FABIAN_DECLARER
        counts = self.scoring is Scoring.SEEGER_FABIAN
        totals = tuple(
            t + p + b * counts for t, p, b in zip(self.totals, points, bonuses, strict=True)
        )
        scores = totals, tuple(points), tuple(bonuses)
        row = Row(self.deal_number, self.dealer, self.players, result, *scores, self.bock_owed > 0)
        rows = (*self.rows, row)
        return replace(
            self, dealers=self.dealers[1:], totals=totals, rows=rows, bock_owed=bock_owed
        )

    @property
    def cycle(self) -> int:
        """Counted from 1. A cycle begins whenever the deal comes back round."""
        turns = [
            self._turn_of(dealer) for dealer in (*(r.dealer for r in self.rows), *self.dealers[:1])
        ]
        return 1 + sum(later <= earlier for earlier, later in pairwise(turns))

    def with_last_cycle(self) -> Match:
        """The match as it is if it ends with the cycle that is being played."""
        turns = list(map(self._turn_of, self.dealers))
        end = next((n for n in range(1, len(turns)) if turns[n] <= turns[n - 1]), len(turns))
        return replace(self, dealers=self.dealers[:end])

    @property
    def is_last_cycle(self) -> bool:
        return self.with_last_cycle().dealers == self.dealers

    def _turn_of(self, dealer: int) -> int:
        return (dealer + 1) % len(self.totals)

    def after_leaving(self, seat: int) -> Match:
        """The match without that seat. The deal is void if the seat was one of its `players`."""
        if self.over or seat not in self.seated:
            return self
        seated = tuple(other for other in self.seated if other != seat)
        coming = (dealer for dealer in self.dealers[1:] if dealer != seat)
        return replace(
            self,
            seated=seated,
            dealers=(self.dealer, *coming),
            left=(*self.left, seat),
            forfeited=len(seated) < 3,
        )

    def forfeited_by(self, seat: int) -> Match:
        """The match as forfeited by that seat, however many remain and even if it was over."""
        seated = tuple(other for other in self.seated if other != seat)
        left = self.left if seat in self.left else (*self.left, seat)
        return replace(self, seated=seated, left=left, forfeited=True)

    @property
    def places(self) -> tuple[int, ...]:
        """Each seat's place, from 1. A leaver ranks below everyone who stayed longer."""
        return tuple(
            len(self.totals) - self.left.index(seat)
            if seat in self.left
            else 1 + sum(self.totals[other] > total for other in self.seated)
            for seat, total in enumerate(self.totals)
        )

    @property
    def winners(self) -> tuple[int, ...]:
        if not self.over:
            return ()
        return tuple(seat for seat, place in enumerate(self.places) if place == 1)

"""A match: who deals, the score sheet, who has left and who wins."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import pairwise
from operator import add

from .auction import Position
from .ramsch import Ramsch
from .rule_set import RuleSet
from .scoring import Result

SERIES_CYCLES = 12
"""A club series: 36 deals at a table of three, 48 at a table of four."""
_FABIAN_DECLARER = 50
_FABIAN_TABLE = 120
"""Divided by the size of the table, it is what each of the others gets for a lost game."""


class Scoring(IntEnum):
    CLASSIC = 0
    SEEGER_FABIAN = 1

    def counted(self, points: Sequence[int], bonuses: Sequence[int]) -> Sequence[int]:
        return points if self is Scoring.CLASSIC else tuple(map(add, points, bonuses))

    def leads(
        self, points: Sequence[int], bonuses: Sequence[int], seated: Collection[int]
    ) -> tuple[int, ...]:
        """What one deal is worth in money: each seat's points over every other's, added up."""
        counted = self.counted(points, bonuses)
        everyone = sum(counted[seat] for seat in seated)
        return tuple(
            len(seated) * own - everyone if seat in seated else 0
            for seat, own in enumerate(counted)
        )


def fabian_bonuses(
    seats: int, seated: Collection[int], declarer: int, *, won: bool, table: int
) -> tuple[int, ...]:
    """What Seeger-Fabian adds to each seat for one game, at a table of that size."""
    others = 0 if won else _FABIAN_TABLE // table
    bonuses = [others if seat in seated else 0 for seat in range(seats)]
    bonuses[declarer] = _FABIAN_DECLARER if won else -_FABIAN_DECLARER
    return tuple(bonuses)


def fabian_totals(won: Sequence[int], lost: Sequence[int]) -> tuple[int, ...]:
    """What Seeger-Fabian adds to each seat for that many games, if all were seated throughout."""
    share = _FABIAN_TABLE // max(3, len(won))
    return tuple(
        _FABIAN_DECLARER * (wins - losses) + share * (sum(lost) - losses)
        for wins, losses in zip(won, lost, strict=True)
    )


def who_plays(clockwise: Sequence[int]) -> tuple[int, ...]:
    """Forehand, middlehand and rearhand, of those seated from the dealer's left to the dealer.

    With four the dealer rests, and with five the third as well.
    """
    return (*clockwise[:2], clockwise[3]) if len(clockwise) == 5 else tuple(clockwise[:3])


def bock_owed_after(owed: int, rules: RuleSet, seated: int, *, has_cause: bool) -> int:
    """How many Bock deals are still to come after a deal. A new round queues behind the old."""
    return max(0, owed - 1) + (seated if has_cause and RuleSet.BOCK in rules else 0)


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
    seated: tuple[int, ...] = ()
    """Those who had not left when it was scored. They settle it among themselves."""

    @property
    def game(self) -> Result | None:
        """The result, if somebody has declared."""
        return self.result if isinstance(self.result, Result) else None

    @property
    def variant_name(self) -> str:
        """What was played, if nobody has declared it; otherwise empty."""
        return "" if self.result is None else self.result.variant_name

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
        return who_plays([seat for seat in clockwise if seat in self.seated])

    @property
    def bock_left(self) -> int:
        return 0 if self.over else min(self.bock_owed, len(self.dealers))

    @property
    def deal_rules(self) -> RuleSet:
        return self.rules | RuleSet.IN_BOCK if self.bock_owed else self.rules

    def after_deal(self, result: Result | Ramsch | None) -> Match:
        """The match once the current deal is scored; None for a deal that was passed in."""
        points = self.by_seat(result.changes if result else (0, 0, 0))
        bonuses = self.by_seat((0, 0, 0))
        cause = result is not None and result.causes_bock
        bock_owed = bock_owed_after(self.bock_owed, self.rules, len(self.seated), has_cause=cause)
        if isinstance(result, Result):
            bonuses = self.bonuses(result.declarer, won=result.won)
        totals = tuple(map(add, self.totals, self.scoring.counted(points, bonuses)))
        scores, is_bock = (totals, points, bonuses), self.bock_owed > 0
        row = Row(
            self.deal_number, self.dealer, self.players, result, *scores, is_bock, self.seated
        )
        rows = (*self.rows, row)
        return replace(
            self, dealers=self.dealers[1:], totals=totals, rows=rows, bock_owed=bock_owed
        )

    def by_seat(self, by_position: Sequence[int]) -> tuple[int, ...]:
        changes = dict(zip(self.players, by_position, strict=True))
        return tuple(changes.get(seat, 0) for seat in range(len(self.totals)))

    def bonuses(self, declarer: Position, *, won: bool) -> tuple[int, ...]:
        """What Seeger-Fabian adds for the current deal."""
        # The deal counts as played at a table of four even if its resting dealer has left.
        seats, table = len(self.totals), len({*self.players, self.dealer})
        return fabian_bonuses(seats, self.seated, self.players[declarer], won=won, table=table)

    def leads_in(self, row: Row) -> tuple[int, ...]:
        return self.scoring.leads(row.points, row.bonuses, row.seated)

    def with_rows(self, rows: Sequence[Row]) -> Match:
        """The same match with other results, added up again."""
        totals, summed = (0,) * len(self.totals), []
        for row in rows:
            totals = tuple(map(add, totals, self.scoring.counted(row.points, row.bonuses)))
            summed.append(replace(row, totals=totals))
        return replace(self, totals=totals, rows=tuple(summed))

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

    def cheated_by(self, seat: int) -> Match:
        """A forfeit that ranks that seat below everyone, even those who left before it."""
        others = (other for other in self.left if other != seat)
        return replace(self.forfeited_by(seat), left=(seat, *others))

    def excusing(self, seats: Collection[int]) -> Match:
        """The match with these not counted as leavers."""
        left = tuple(seat for seat in self.left if seat not in seats)
        return replace(self, seated=tuple(sorted({*self.seated, *seats})), left=left)

    @property
    def places(self) -> tuple[int, ...]:
        """Each seat's place, from 1. A leaver ranks below everyone who stayed longer."""
        merits = list(map(self._merit, range(len(self.totals))))
        return tuple(
            len(self.totals) - self.left.index(seat)
            if seat in self.left
            else 1 + sum(merits[other] > merit for other in self.seated)
            for seat, merit in enumerate(merits)
        )

    def _merit(self, seat: int) -> tuple[int, ...]:
        """In Seeger-Fabian, equal totals go to more games won, then to fewer lost."""
        if self.scoring is Scoring.CLASSIC:
            return (self.totals[seat],)
        games = [row.game.won for row in self.rows if row.game and row.declarer == seat]
        return self.totals[seat], games.count(True), -games.count(False)

    @property
    def winners(self) -> tuple[int, ...]:
        if not self.over:
            return ()
        return tuple(seat for seat, place in enumerate(self.places) if place == 1)

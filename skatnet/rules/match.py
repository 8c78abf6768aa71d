"""A match: who deals, the score sheet, who has left and who wins."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import pairwise
from operator import add

from .auction import Position
from .ramsch import Ramsch
from .rounds import Owed, bock_causes
from .rule_set import RuleSet
from .scoring import Result

SEATS = range(3, 6)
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


def as_written(counted: Sequence[int], seated: Collection[int], rules: RuleSet) -> Sequence[int]:
    """What one deal adds to each total.

    Bierlachs writes only how far each is behind the best, so the money stays the same.
    """
    if not rules.figure(RuleSet.BIERLACHS):
        return counted
    best = max(counted[seat] for seat in seated)
    return [points - best if seat in seated else 0 for seat, points in enumerate(counted)]


def past_the_limit(totals: Sequence[int], seated: Collection[int], rules: RuleSet) -> list[int]:
    """The seats that have lost a Bierlachs."""
    limit = rules.figure(RuleSet.BIERLACHS)
    return [seat for seat in seated if limit and totals[seat] <= -limit]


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
    causes: RuleSet = RuleSet.TOURNAMENT
    """Why a Bock round follows, if one does."""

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
    table: tuple[int, ...]
    """Those who were seated when the current deal was dealt."""
    carried: tuple[int, ...]
    """The totals before the first deal. They are 0 unless this match follows another."""
    first_dealer: int
    rows: tuple[Row, ...] = ()
    left: tuple[int, ...] = ()
    """In the order of leaving."""
    forfeited: bool = False
    rules: RuleSet = RuleSet.TOURNAMENT
    owed: Owed = field(default_factory=Owed)
    stops_after: int = 0
    """The number of the deal after which all have agreed to stop, or 0."""

    @classmethod
    def new(
        cls,
        seats: int,
        cycles: int,
        scoring: Scoring = Scoring.CLASSIC,
        rules: RuleSet = RuleSet.TOURNAMENT,
    ) -> Match:
        if seats not in SEATS or cycles < 1:
            raise ValueError("a match has three to five seats and at least one cycle")
        everyone, nothing = tuple(range(seats)), (0,) * seats
        match = cls(scoring, everyone, (), nothing, everyone, nothing, 0, rules=rules)
        return match.starting_from(nothing, seats - 1, seats * cycles, Owed())

    def starting_from(self, totals: tuple[int, ...], dealer: int, deals: int, owed: Owed) -> Match:
        """For a match that has not begun."""
        dealers = tuple((dealer + turn) % len(totals) for turn in range(deals))
        match = replace(self, totals=totals, carried=totals, owed=owed.under(self.rules))
        return replace(match, dealers=dealers, first_dealer=dealer)

    @property
    def over(self) -> bool:
        return self.forfeited or not self.dealers or self.is_stopped or bool(self.past_the_limit)

    @property
    def is_stopped(self) -> bool:
        return 0 < self.stops_after <= len(self.rows)

    @property
    def past_the_limit(self) -> list[int]:
        if not (self.rows and self.rules):
            return []
        return past_the_limit(self.totals, self.rows[-1].seated, self.rules)

    @property
    def ends_in_mid_cycle(self) -> bool:
        """By agreement, so that not everyone has dealt equally often."""
        if not (self.is_stopped and self.dealers):
            return False
        return self._turn_of(self.dealer) >= self._turn_of(self.rows[-1].dealer)

    @property
    def deal_number(self) -> int:
        return len(self.rows) + 1

    @property
    def deal_count(self) -> int:
        return self.stops_after or len(self.rows) + len(self.dealers)

    @property
    def dealer(self) -> int:
        return self.dealers[0]

    @property
    def players(self) -> tuple[int, ...]:
        """The seats of forehand, middlehand and rearhand in the current deal."""
        seats = len(self.totals)
        clockwise = ((self.dealer + step) % seats for step in range(1, seats + 1))
        return who_plays([seat for seat in clockwise if seat in self.table])

    @property
    def deal_rules(self) -> RuleSet:
        return self.rules | self.owed.adds

    def after_deal(self, result: Result | Ramsch | None) -> Match:
        """The match once the current deal is scored; None for a deal that was passed in."""
        points = self.by_seat(result.changes if result else (0, 0, 0))
        bonuses = self.by_seat((0, 0, 0))
        if isinstance(result, Result):
            bonuses = self.bonuses(result.declarer, won=result.won)
        is_bock = self.owed.adds == RuleSet.IN_BOCK
        who = self.deal_number, self.dealer, self.players
        row = self._added_to(
            self.totals, Row(*who, result, (), points, bonuses, is_bock, self.seated)
        )
        changed = [new for old, new in zip(self.totals, row.totals, strict=True) if new != old]
        row = replace(row, causes=bock_causes(result, self.rules, changed))
        return replace(
            self.dealt_again(),
            dealers=self.dealers if self.owed.is_dealt_again(result) else self.dealers[1:],
            totals=row.totals,
            rows=(*self.rows, row),
            owed=self.owed.after(result, self.rules, len(self.seated), has_cause=bool(row.causes)),
        )

    def dealt_again(self) -> Match:
        return replace(self, table=self.seated)

    def _added_to(self, totals: tuple[int, ...], row: Row) -> Row:
        counted = self.scoring.counted(row.points, row.bonuses)
        written = as_written(counted, row.seated, self.rules)
        return replace(row, totals=tuple(map(add, totals, written)))

    def by_seat(self, by_position: Sequence[int]) -> tuple[int, ...]:
        changes = dict(zip(self.players, by_position, strict=True))
        return tuple(changes.get(seat, 0) for seat in range(len(self.totals)))

    def bonuses(self, declarer: Position, *, won: bool) -> tuple[int, ...]:
        """What Seeger-Fabian adds for the current deal."""
        seats, table = len(self.totals), len(self.table)
        return fabian_bonuses(seats, self.seated, self.players[declarer], won=won, table=table)

    def leads_in(self, row: Row) -> tuple[int, ...]:
        return self.scoring.leads(row.points, row.bonuses, row.seated)

    def with_rows(self, rows: Sequence[Row]) -> Match:
        """The same match with other results, added up again."""
        totals, summed = self.carried, []
        for row in rows:
            summed.append(self._added_to(totals, row))
            totals = summed[-1].totals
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
        return self.is_last_deal or self.with_last_cycle().dealers == self.dealers

    def with_last_deal(self) -> Match:
        """The other dealers stay on the list, for a match that follows this one."""
        return replace(self, stops_after=self.deal_number)

    @property
    def is_last_deal(self) -> bool:
        """In a Ramsch round, a Grand Hand could still bring another."""
        may_repeat = self.owed.adds == RuleSet.IN_RAMSCH_ROUND
        return bool(self.stops_after) or (len(self.dealers) < 2 and not may_repeat)

    def _turn_of(self, dealer: int) -> int:
        return (dealer - self.first_dealer) % len(self.totals)

    def after_leaving(self, seat: int) -> Match:
        """The match without that seat. The deal is void if the seat was one of its `players`."""
        if self.over or seat not in self.seated:
            return self
        seated = tuple(other for other in self.seated if other != seat)
        match = replace(self, seated=seated, left=(*self.left, seat))
        if len(seated) < 3:
            return replace(match, forfeited=True)
        coming = (dealer for dealer in self.dealers[1:] if dealer != seat)
        match = replace(match, dealers=(self.dealer, *coming))
        return match.dealt_again() if seat in self.players else match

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

"""The list of an evening with real cards, while it is being kept.

It holds what the players have said about each deal, and works the values out afresh. So a
correction also puts the Bock and Ramsch rounds after it right. Players are places in
`KeptSheet.people`.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from operator import add
from typing import NamedTuple

from ..rules import Game, Position, Ramsch, Result, Row, RuleSet, Scoring
from ..rules.match import as_written, fabian_bonuses, fabian_totals, past_the_limit, who_plays
from ..rules.rounds import Owed, bock_causes
from ..rules.stated import StatedGame, StatedRamsch
from .paper import PaperList, Totals
from .results import Person, SheetLine

MIN_SEATED, MAX_SEATED = 3, 5

Statement = StatedGame | StatedRamsch | int | SheetLine | None
"""A number is a declarer's plain value, and None a deal that was passed in. A `SheetLine` comes
from a finished list and stays as it was written. No Bock round doubles a value or such a line."""
_SCORES_NOTHING = StatedRamsch().result((), RuleSet.TOURNAMENT)
"""Stands in for a deal of which only the points are known, as its totals can still cause Bock."""


class SoFar(NamedTuple):
    """Where a list stands between two deals."""

    totals: tuple[int, ...]
    """As they are written, so in a Bierlachs only minus points."""
    owed: Owed


@dataclass(frozen=True, slots=True)
class KeptDeal:
    seated: tuple[int, ...]
    """Those who settle it among themselves."""
    players: tuple[int, ...]
    """Forehand, middlehand and rearhand."""
    scorers: tuple[int, ...] = ()
    """The declarer, the losers of a Ramsch, or who has taken every trick of one."""
    stated: Statement = None
    calls_bock: bool = False
    """A Bock round follows, for a cause that the rules cannot see."""

    def with_scorers(self, *scorers: int) -> KeptDeal:
        """Whoever scores has played, even if the list had them resting."""
        players = self.players
        if len(players) != len(Position) or not {*scorers} <= {*players}:
            players = tuple(dict.fromkeys((*scorers, *players, *self.seated)))[: len(Position)]
        return replace(self, players=players, scorers=scorers)

    def scored(self, before: SoFar, rules: RuleSet, scoring: Scoring) -> ScoredDeal:
        owed, people = before.owed, len(before.totals)
        result = self._result(rules | owed.adds)
        line = self._line(people, result, bock=owed.adds == RuleSet.IN_BOCK)
        seated, bonuses = tuple(sorted(self.seated)), (0,) * people
        if line.declarer is not None:
            table = max(MIN_SEATED, len(seated))
            bonuses = fabian_bonuses(people, seated, line.declarer, won=line.won, table=table)
        line = line._replace(bonuses=bonuses, seated=seated if len(seated) < people else ())

        changes = as_written(scoring.counted(line.points, bonuses), seated, rules)
        totals = tuple(map(add, before.totals, changes))
        changed = [total for total, change in zip(totals, changes, strict=True) if change]
        causes = bock_causes(result or _SCORES_NOTHING, rules, changed)
        has_cause = bool(causes) or (self.calls_bock and RuleSet.BOCK in rules)
        # Real players can play any game in a Ramsch round. All but a Grand Hand use their deal up.
        grand_hand = result if _is_grand_hand(result) else None
        after = SoFar(totals, owed.after(grand_hand, rules, len(seated), has_cause=has_cause))
        is_dealt_again = owed.is_dealt_again(grand_hand)
        return ScoredDeal(line, result, before, after, causes, has_cause, is_dealt_again)

    def _result(self, rules: RuleSet) -> Result | Ramsch | None:
        if not isinstance(self.stated, StatedGame | StatedRamsch):
            return None
        positions = [Position(self.players.index(each)) for each in self.scorers]
        if isinstance(self.stated, StatedGame):
            return self.stated.result(positions[0], rules)
        return self.stated.result(positions, rules)

    def _line(self, people: int, result: Result | Ramsch | None, *, bock: bool) -> SheetLine:
        def by_seat(changes: dict[int, int]) -> tuple[int, ...]:
            return tuple(changes.get(seat, 0) for seat in range(people))

        if isinstance(stated := self.stated, SheetLine):
            return stated._replace(points=by_seat(dict(enumerate(stated.points))))
        if isinstance(stated, int):
            (declarer,) = self.scorers
            points = by_seat({declarer: stated})
            return SheetLine(self.players, points, (), declarer, won=stated > 0, bock=bock)
        points = by_seat(dict(zip(self.players, result.changes, strict=True)) if result else {})
        return SheetLine.of(Row(0, 0, self.players, result, (), points, (), bock))


def _is_grand_hand(result: Result | Ramsch | None) -> bool:
    contract = result.contract if isinstance(result, Result) else None
    return contract is not None and contract.game is Game.GRAND and contract.hand


class ScoredDeal(NamedTuple):
    line: SheetLine
    result: Result | Ramsch | None
    before: SoFar
    after: SoFar
    causes: RuleSet
    """Those for Bock that the rules can see."""
    causes_bock: bool
    is_dealt_again: bool

    @property
    def is_in_ramsch_round(self) -> bool:
        return self.before.owed.adds == RuleSet.IN_RAMSCH_ROUND


@dataclass(frozen=True)
class KeptSheet:
    day: date
    people: tuple[Person, ...]
    """Everyone who has sat at the table tonight."""
    seated: tuple[int, ...]
    """Who sits there now, clockwise."""
    dealer: int
    rules: RuleSet = RuleSet.TOURNAMENT
    scoring: Scoring = Scoring.CLASSIC
    deals: tuple[KeptDeal, ...] = ()
    totals: tuple[Totals, ...] = ()
    """For each of the people, or none. They count beside the deals."""
    circle: str = ""
    """Empty for the user's own list."""
    replaces: str = ""
    """The id of the finished list that this one corrects."""
    part: int = 1

    @cached_property
    def scored(self) -> tuple[ScoredDeal, ...]:
        scored: list[ScoredDeal] = []
        for deal in self.deals:
            before = scored[-1].after if scored else self.before(0)
            scored.append(deal.scored(before, self.rules, self.scoring))
        return tuple(scored)

    def before(self, index: int) -> SoFar:
        """That deal. Totals that were entered come before the first, and stay as they are."""
        if index:
            return self.scored[index - 1].after
        if (lump := self.lump) is None:
            return SoFar((0,) * len(self.people), Owed())
        return SoFar(tuple(self.scoring.counted(lump.points, lump.bonuses)), Owed())

    @property
    def now(self) -> SoFar:
        return self.before(len(self.deals))

    @property
    def past_the_limit(self) -> list[int]:
        """Those who have lost the Bierlachs. The list goes on if the players do."""
        return past_the_limit(self.now.totals, range(len(self.people)), self.rules)

    @property
    def lump(self) -> SheetLine | None:
        """The totals, as one more line."""
        if not self.totals:
            return None
        points, won, lost = zip(*self.totals, strict=True)
        return SheetLine((), points, fabian_totals(won, lost))

    @property
    def lines(self) -> list[SheetLine]:
        """All that counts."""
        return [*(each.line for each in self.scored), *filter(None, [self.lump])]

    @property
    def next_deal(self) -> KeptDeal:
        after = self.seated.index(self.dealer) + 1
        return KeptDeal(self.seated, who_plays(self.seated[after:] + self.seated[:after]))

    def with_deal(self, index: int, deal: KeptDeal) -> KeptSheet:
        """One more deal has been played, even if it belongs further up, so the deal moves on."""
        return self._dealt_on(replace(self, deals=(*self.deals[:index], deal, *self.deals[index:])))

    def without_deal(self, index: int) -> KeptSheet:
        return self._dealt_on(replace(self, deals=self.deals[:index] + self.deals[index + 1 :]))

    def corrected(self, index: int, deal: KeptDeal) -> KeptSheet:
        deals = (*self.deals[:index], deal, *self.deals[index + 1 :])
        return self._dealt_on(replace(self, deals=deals))

    def under(self, rules: RuleSet) -> KeptSheet:
        return self._dealt_on(replace(self, rules=rules))

    def _dealt_on(self, changed: KeptSheet) -> KeptSheet:
        """Any change may move a Grand Hand into a Ramsch round or out of it, so all are counted."""
        return replace(changed, dealer=self._beside_dealer(changed._turns - self._turns))

    @property
    def _turns(self) -> int:
        """How often the deal has passed to the left."""
        if RuleSet.RAMSCH_ROUND not in self.rules:
            return len(self.deals)
        return sum(not each.is_dealt_again for each in self.scored)

    def _beside_dealer(self, step: int) -> int:
        return self.seated[(self.seated.index(self.dealer) + step) % len(self.seated)]

    def seating(self, clockwise: Sequence[Person]) -> KeptSheet:
        """From the next deal on. If the dealer goes, the deal passes to the left."""
        earlier = self.people if self.deals or self.totals else ()
        known = {each.id for each in earlier}
        people = (*earlier, *(each for each in clockwise if each.id not in known))
        places = {each.id: place for place, each in enumerate(people)}
        seated = tuple(places[each.id] for each in clockwise)
        due = (self.people[self._beside_dealer(step)].id for step in range(len(self.seated)))
        dealer = next((places[id] for id in due if places.get(id) in seated), seated[0])
        newcomers = (Totals(0),) * (len(people) - len(self.totals))
        totals = self.totals and self.totals + newcomers
        return replace(self, people=people, seated=seated, dealer=dealer, totals=totals)

    def seated_since(self, index: int) -> KeptSheet:
        """With those who sit there now as the table of that deal and all after it.

        Raises `ValueError` if somebody else has scored in one of them.
        """
        deals = list(self.deals[:index])
        for deal in self.deals[index:]:
            if not {*deal.scorers} <= {*self.seated}:
                raise ValueError("somebody who has gone has scored since")
            players = tuple(each for each in deal.players if each in self.seated)
            deal = replace(deal, seated=self.seated, players=players).with_scorers(*deal.scorers)
            if isinstance(deal.stated, SheetLine):
                deal = replace(deal, stated=deal.stated._replace(players=deal.players))
            deals.append(deal)
        return self._dealt_on(replace(self, deals=tuple(deals)))

    @property
    def paper(self) -> PaperList:
        """Somebody who was seated for no deal is left out."""
        kept = sorted({seat for deal in self.deals for seat in deal.seated})
        if self.totals:
            kept = list(range(len(self.people)))
        people = tuple(self.people[seat] for seat in kept)
        lines = tuple(_among(kept, each.line) for each in self.scored)
        return PaperList(self.day, people, lines, self.totals, self.part)


def _among(kept: list[int], line: SheetLine) -> SheetLine:
    return line._replace(
        players=tuple(map(kept.index, line.players)),
        points=tuple(line.points[seat] for seat in kept),
        bonuses=tuple(line.bonuses[seat] for seat in kept),
        declarer=None if line.declarer is None else kept.index(line.declarer),
        seated=tuple(map(kept.index, line.seated)) if len(line.seated) < len(kept) else (),
    )

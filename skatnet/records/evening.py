"""Several matches as one evening: a column for each person, their running totals, and the money."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from ..ledger.takeover import seated_in
from ..table.events import Progress
from ..wire.statements import Column
from .cash import evenings_of
from .results import MatchResult, Person, Wager
from .season import day_of


def seats_as_columns(match: MatchResult) -> list[Column]:
    """For a match that was played online."""
    return [Column(p.name, bytes.fromhex(p.person.id), p.total) for p in match.players]


def progress_over(matches: Sequence[MatchResult]) -> tuple[Progress, ...]:
    """By the last match's scoring. Whoever has changed computer is one person here."""
    columns: list[Column] = []
    places = []
    for match in matches:
        columns, seats = seated_in(columns, seats_as_columns(match))
        places.append(seats)
    totals = [[0] for _column in columns]
    for match, seats in zip(matches, places, strict=True):
        for line in match.scored:
            counted = matches[-1].scoring.counted(line.points, line.bonuses)
            points = dict(zip(seats, counted, strict=True))
            for place, so_far in enumerate(totals):
                so_far.append(so_far[-1] + points.get(place, 0))
    cents = _cents(map(_by_column, matches, places), matches[-1].wager)
    curves = (
        Progress(column.name, tuple(so_far), cents.get(str(place)))
        for place, (column, so_far) in enumerate(zip(columns, totals, strict=True))
    )
    return tuple(sorted(curves, key=lambda each: -each.totals[-1]))


def _by_column(match: MatchResult, places: Sequence[int]) -> MatchResult:
    players = (
        replace(player, person=Person(str(place), player.name, player.person.bot))
        for player, place in zip(match.players, places, strict=True)
    )
    return replace(match, players=tuple(players))


def _cents(matches: Iterable[MatchResult], wager: Wager | None) -> dict[str, int]:
    """For that circle, or without one at a cent a point. Nobody plays bots for money."""
    among_people = [each for each in matches if not any(p.bot for p in each.people)]
    if wager is None:
        played = [each for each in among_people if each.wager is None]
        cent = Wager("", Fraction(1), 0, day_of(played[-1])) if played else None
        played = [replace(each, wager=cent) for each in played]
    else:
        played = [m for m in among_people if m.wager and m.wager.circle == wager.circle]
    won: dict[str, int] = {}
    for _day, cents in evenings_of(played) if wager is None or wager.stake else ():
        won |= {id: won.get(id, 0) + each for id, each in cents.items()}
    return won

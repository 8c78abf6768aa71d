"""Several matches as one evening: a column for each person, their running totals, and the money."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from ..ledger.takeover import seated_in
from ..table.events import Progress, Unpaid
from ..wire.statements import Column
from .cash import evenings_of
from .circle.book import among_people
from .results import MatchResult, Person, Wager
from .season import day_of
from .summary import Summary


class Evening(NamedTuple):
    progress: tuple[Progress, ...]
    unpaid: Unpaid


class _Missed(NamedTuple):
    """Deals of which we know only what a later match has taken over."""

    deals: int
    points: Sequence[Column]


def seats_as_columns(match: MatchResult) -> list[Column]:
    """For a match that was played online."""
    return [Column(p.name, bytes.fromhex(p.person.id), p.total) for p in match.players]


def evening_over(matches: Sequence[Summary]) -> Evening:
    """By the last match's scoring. Whoever has changed computer is one person here."""
    last = matches[-1].result
    columns: list[Column] = []
    steps: list[dict[int, int]] = []
    results, unseen = [], 0
    for number, match in enumerate(matches):
        if missed := _missed_before(match, matches[:number], {each.id for each in matches}):
            columns, places = seated_in(columns, missed.points)
            steps.append({at: each.total for at, each in zip(places, missed.points, strict=True)})
            unseen += missed.deals
        columns, places = seated_in(columns, seats_as_columns(match.result))
        results.append(_by_column(match.result, places))
        for line in match.result.scored:
            counted = last.scoring.counted(line.points, line.bonuses)
            steps.append(dict(zip(places, counted, strict=True)))
    totals = [[0] for _column in columns]
    for step in steps:
        for place, so_far in enumerate(totals):
            so_far.append(so_far[-1] + step.get(place, 0))
    cents, unpaid = _money(results, last.wager)
    curves = (
        Progress(column.name, tuple(so_far), cents.get(str(place)))
        for place, (column, so_far) in enumerate(zip(columns, totals, strict=True))
    )
    progress = tuple(sorted(curves, key=lambda each: -each.totals[-1]))
    return Evening(progress, replace(unpaid, unseen=unseen))


def _missed_before(match: Summary, earlier: Sequence[Summary], held: set[str]) -> _Missed | None:
    """Whoever has sat a match out has the beginning of the sheet, and must not count it twice."""
    if (taken := match.taken_over) is None or match.follows in held:
        return None
    followed = {each.follows for each in earlier}
    for left in (each.takeover for each in reversed(earlier) if each.id not in followed):
        if left is None or left.deals_before > taken.deals_before:
            continue
        columns, places = seated_in(taken.columns, left.columns)
        if len(columns) == len(taken.columns):
            had = {at: each.total for at, each in zip(places, left.columns, strict=True)}
            since = [replace(c, total=c.total - had.get(n, 0)) for n, c in enumerate(taken.columns)]
            return _Missed(taken.deals_before - left.deals_before, since)
    return _Missed(taken.deals_before, taken.columns)


def _by_column(match: MatchResult, places: Sequence[int]) -> MatchResult:
    players = (
        replace(player, person=Person(str(place), player.name, player.person.bot))
        for player, place in zip(match.players, places, strict=True)
    )
    return replace(match, players=tuple(players))


def _money(matches: Sequence[MatchResult], wager: Wager | None) -> tuple[dict[str, int], Unpaid]:
    """As that circle's cash box has it. Without a circle, as a season at a cent a point has it."""
    ours = [each for each in matches if _circle_of(each.wager) == _circle_of(wager)]
    with_bots = [each for each in ours if any(person.bot for person in each.people)]
    unpaid = Unpaid(for_other_stakes=_deals_in(matches) - _deals_in(ours))
    if wager is None:
        played = [each for each in ours if each not in with_bots]
        cent = Wager("", Fraction(1), 0, day_of(played[-1])) if played else None
        played = [replace(each, wager=cent) for each in played]
        unpaid = replace(unpaid, with_bots=_deals_in(with_bots))
    else:
        played = [among_people(m) for m in ours if sum(not p.bot for p in m.people) > 1]
        unpaid = replace(unpaid, points_of_bots=_deals_in(with_bots) > 0)
    people = {person.id for match in played for person in match.people if not person.bot}
    won: dict[str, int] = {}
    for _day, cents in evenings_of(played) if wager is None or wager.stake else ():
        won |= {id: won.get(id, 0) + each for id, each in cents.items() if id in people}
    return won, unpaid


def _circle_of(wager: Wager | None) -> str | None:
    return wager.circle if wager else None


def _deals_in(matches: Sequence[MatchResult]) -> int:
    return sum(each.deals for each in matches)

"""The result of a match and the people in it, wherever that match was played.

The season, its settlement, a player's figures and the ranking know nothing else. What only a
transcript can tell, such as hashes and signatures, is in `summary`.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from itertools import chain
from operator import add
from typing import NamedTuple

from ..rules import Ramsch, Result, Row, Scoring
from ..rules.abandoned import Charge

_BY_NAME = "name:"


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    """The same in all their matches. A transcript gives the key in hex, but any text will do."""
    name: str
    bot: bool = False

    @classmethod
    def called(cls, name: str) -> Person:
        """Someone without a key."""
        return cls(_BY_NAME + name, name)


def key_in(id: str) -> str | None:
    """Of a person's id."""
    return None if id.startswith(_BY_NAME) else id


@dataclass(frozen=True, slots=True)
class Standing:
    """How one person did in one match."""

    person: Person
    name: str
    """At that table, where a second Bruno was Bruno2."""
    total: int
    """As on the sheet, and so with what was carried over. A season adds up the lines instead."""
    place: int
    left: bool = False
    deals: int = 0
    declared: int = 0
    games_won: int = 0
    settles: bool = False
    """They were seated for at least one deal that counts in the money."""
    lead: int = 0
    """Their points over each other player's, deal by deal. The stake is paid for each."""


class SheetLine(NamedTuple):
    """One deal, as a club's list has it. Players are seats."""

    players: Sequence[int]
    points: Sequence[int]
    bonuses: Sequence[int]
    declarer: int | None = None
    contract: str = ""
    """A list that is kept by hand may have a declarer and a value, and no game."""
    won: bool = False
    matadors: int = 0
    levels: Sequence[str] = ()
    overbid_at: int = 0
    """The bid, if the game fell short of it."""
    kontra: int = 0
    bock: bool = False
    variant_name: str = ""
    """What was played, if nobody has declared it."""
    jungfrau: bool = False
    unseen_pushes: int = 0
    seated: Sequence[int] = ()
    """Those who settle it among themselves, if that is not everyone."""

    @classmethod
    def of(cls, row: Row) -> SheetLine:
        seated = row.seated if len(row.seated) < len(row.points) else ()
        line = cls(row.players, row.points, row.bonuses, bock=row.bock, seated=seated)
        if isinstance(ramsch := row.result, Ramsch):
            return line._replace(
                variant_name=ramsch.variant_name,
                jungfrau=ramsch.jungfrau,
                unseen_pushes=ramsch.unseen_pushes,
            )
        if (result := row.game) is None:
            return line
        return line._replace(
            declarer=row.declarer,
            contract=str(result.contract),
            won=result.won,
            matadors=result.matadors,
            levels=tuple(level.name for level in result.levels),
            overbid_at=result.bid if result.overbid else 0,
            kontra=result.kontra,
        )

    def leads(self, scoring: Scoring) -> tuple[int, ...]:
        return scoring.leads(self.points, self.bonuses, self.seated or range(len(self.points)))


class Booking(NamedTuple):
    """A deal that was abandoned after the bidding. It counts only in the money."""

    number: int
    leaver: int
    contract: str
    """Empty in a Ramsch, and if no game had been declared."""
    leads: Sequence[int]

    @classmethod
    def of(cls, charge: Charge) -> Booking:
        contract = str(charge.result.contract) if isinstance(charge.result, Result) else ""
        return cls(charge.number, charge.leaver, contract, charge.leads)


class Wager(NamedTuple):
    """For which circle a match was played, and for what."""

    circle: str
    stake: Fraction
    """In cents for each point."""
    cap: int
    """The most cents that anyone loses in one evening, or 0."""
    evening: date
    """By the circle's clock, so that it is the same for members in other time zones."""


@dataclass(frozen=True, slots=True)
class MatchResult:
    id: str
    started: int
    """In Unix time."""
    players: tuple[Standing, ...]
    """By seat."""
    lines: tuple[SheetLine, ...] = ()
    bookings: tuple[Booking, ...] = ()
    scoring: Scoring = Scoring.CLASSIC
    finished: bool = True
    wager: Wager | None = None
    is_paper: bool = False
    """It was played with real cards, so it is agreed and not proven."""
    lump: SheetLine | None = None
    """The totals of deals that were not written down one by one."""

    @property
    def scored(self) -> tuple[SheetLine, ...]:
        return self.lines if self.lump is None else (*self.lines, self.lump)

    @property
    def deals(self) -> int:
        return len(self.lines)

    @property
    def people(self) -> list[Person]:
        return [player.person for player in self.players]

    @property
    def winners(self) -> list[str]:
        return [player.name for player in self.players if self.finished and player.place == 1]

    def recounted(self, lump_games: Sequence[tuple[int, int]] = ()) -> MatchResult:
        """With everyone's figures made from its lines. `lump_games` are won and lost, by seat."""
        seats = len(self.players)
        by_table = defaultdict[tuple[int, ...], list[SheetLine]](list)
        for line in self.scored:
            by_table[tuple(line.seated) or tuple(range(seats))].append(line)
        totals, leads = [0] * seats, sums((each.leads for each in self.bookings), seats)
        for seated, lines in by_table.items():
            points = sums((line.points for line in lines), seats)
            bonuses = sums((line.bonuses for line in lines), seats)
            totals = list(map(add, totals, self.scoring.counted(points, bonuses)))
            leads = list(map(add, leads, self.scoring.leads(points, bonuses, seated)))
        deals = Counter(chain.from_iterable(line.players for line in self.lines))
        games = Counter((line.declarer, line.won) for line in self.lines)
        players = []
        for seat, player in enumerate(self.players):
            won, lost = lump_games[seat] if lump_games else (0, 0)
            won, lost = won + games[seat, True], lost + games[seat, False]
            settles = leads[seat] != 0 or any(seat in seated for seated in by_table)
            figures = deals[seat], won + lost, won, settles, leads[seat]
            standing = player.person, player.name, totals[seat], player.place, player.left
            players.append(Standing(*standing, *figures))
        return replace(self, players=tuple(players))


def sums(rows: Iterable[Sequence[int]], seats: int) -> list[int]:
    return list(map(sum, zip(*rows, strict=True))) or [0] * seats

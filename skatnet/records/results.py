"""The result of a match and the people in it, wherever that match was played.

The season, its settlement, a player's figures and the ranking know nothing else. What only a
transcript can tell, such as hashes and signatures, is in `summary`.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..rules import Ramsch, Result, Row, Scoring
from ..rules.abandoned import Charge


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    """The same in all their matches. A transcript gives the key in hex, but any text will do."""
    name: str
    bot: bool = False


@dataclass(frozen=True, slots=True)
class Standing:
    """How one person did in one match."""

    person: Person
    name: str
    """At that table, where a second Bruno was Bruno2."""
    total: int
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

    @classmethod
    def of(cls, row: Row) -> SheetLine:
        scores, result = (row.players, row.points, row.bonuses), row.game
        if isinstance(ramsch := row.result, Ramsch):
            return cls(
                *scores,
                bock=row.bock,
                variant_name=ramsch.variant_name,
                jungfrau=ramsch.jungfrau,
                unseen_pushes=ramsch.unseen_pushes,
            )
        if result is None:
            return cls(*scores, bock=row.bock)
        levels, game = tuple(level.name for level in result.levels), str(result.contract)
        return cls(
            *scores,
            row.declarer,
            game,
            result.won,
            result.matadors,
            levels,
            result.bid if result.overbid else 0,
            result.kontra,
            row.bock,
        )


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

    @property
    def deals(self) -> int:
        return len(self.lines)

    @property
    def people(self) -> list[Person]:
        return [player.person for player in self.players]

    @property
    def winners(self) -> list[str]:
        return [player.name for player in self.players if self.finished and player.place == 1]

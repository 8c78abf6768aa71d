"""An evening with real cards, as it was written down at the table or in a round's old list."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from ..rules import RuleSet
from ..rules.scoring import TOTAL_POINTS
from ..rules.stated import losing_points
from .results import Person, SheetLine

MAX_PLAYERS = 16
"""A club's old list may have several tables on one sheet."""
MAX_LINES = 512
"""A longer evening goes on in another part."""
MAX_POINTS = 999_999
_LOWEST_CAP_SHOWN = 100
FIRST_DAY, LAST_DAY = date(1971, 1, 1), date(2199, 12, 31)


class Totals(NamedTuple):
    """One player's evening, where its deals were not written down."""

    points: int
    won: int = 0
    lost: int = 0


@dataclass(frozen=True, slots=True)
class PaperList:
    day: date
    players: tuple[Person, ...]
    """By seat."""
    lines: tuple[SheetLine, ...] = ()
    """Their `bonuses` are not read, since those follow from the rest."""
    totals: tuple[Totals, ...] = ()
    """By seat, or none. They count beside the lines."""
    part: int = 1
    """Which list of that day it is."""


def ramsch_value(line: SheetLine) -> int:
    """Without its sign."""
    return max(map(abs, line.points))


def ramsch_points(line: SheetLine) -> int | None:
    """The card points that its doublings turn into its value, if there are any such."""
    points, rest = divmod(ramsch_value(line), 1 << _doublings(line))
    if max(line.points) > 0:
        return points if (points, rest) == (TOTAL_POINTS, 0) else None
    return points if not rest and points in losing_points(1, RuleSet.RAMSCH) else None


def cap_shown(lines: Iterable[SheetLine]) -> int:
    """The cap on Ramsch that one evening's lines give away, or 0.

    A line has neither the cap nor the card points. But the highest value is the cap if a Ramsch
    could have been worth more, and cannot have been worth just that.
    """
    ramsches = [line for line in lines if line.variant_name]
    most = max(map(ramsch_value, ramsches), default=0)
    is_cut = any(
        ramsch_points(line) is None and most < TOTAL_POINTS << _doublings(line)
        for line in ramsches
        if ramsch_value(line) == most
    )
    # A lower one is rather an old list's own way of counting.
    return most if is_cut and most >= _LOWEST_CAP_SHOWN else 0


def _doublings(line: SheetLine) -> int:
    return line.jungfrau + line.unseen_pushes + line.bock

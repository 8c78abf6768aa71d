"""An evening with real cards, as it was written down at the table or in a round's old list."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from .results import Person, SheetLine

MAX_PLAYERS = 16
"""A club's old list may have several tables on one sheet."""
MAX_LINES = 512
"""A longer evening goes on in another part."""
MAX_POINTS = 999_999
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

"""Computer players. Each is handed one seat's view and answers with a legal move."""

from __future__ import annotations

from collections.abc import Callable

from ..rules import Move, SeatView
from .thumb import choose

Player = Callable[[SeatView], Move]
LEVELS = ("easy",)

__all__ = ["LEVELS", "Player", "choose", "player"]


def player(level: str) -> Player:
    if level not in LEVELS:
        raise ValueError(f"no bot is called {level!r}")
    return choose

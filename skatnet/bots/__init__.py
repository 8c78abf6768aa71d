"""Computer players. Each is handed one seat's view and answers with a legal move."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ..rules import Move, Phase, Play, SeatView
from .thumb import choose

Player = Callable[[SeatView], Move]
LEVELS = ("easy", "club", "strong")

__all__ = ["LEVELS", "Player", "choose", "player"]


def player(level: str) -> Player:
    """easy follows rules of thumb, club the trained networks, and strong also searches."""
    if level not in LEVELS:
        raise ValueError(f"no bot is called {level!r}")
    return choose if level == "easy" else partial(_trained, searches=level == "strong")


def _trained(view: SeatView, *, searches: bool) -> Move:
    # Imported here, so that a table without such a bot never loads numpy.
    from .auction import decide
    from .card_play import liked_card, searched_card

    moves = view.legal_moves()
    if not moves:
        raise ValueError("it is not this seat's turn")
    if len(moves) == 1:
        return moves[0]
    if view.deal.phase is not Phase.PLAYING:
        return decide(view)
    return Play(searched_card(view) if searches else liked_card(view))

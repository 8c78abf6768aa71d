"""Computer players. Each is handed one seat's view and answers with a legal move."""

from ..rules import Game, Move, Pass, Re, SeatView
from .asides import aside
from .strategies import STRATEGIES, Player

LEVELS = ("easy", "club", "strong")

__all__ = ["LEVELS", "Player", "aside", "chances", "choose", "player"]


def player(level: str, *, hurried: bool = False) -> Player:
    """easy is a forgetful and modest player, and club plays its cards by a trained network.

    strong also bids by one, and unless it is `hurried`, looks ahead for each card.
    """
    if level not in LEVELS:
        raise ValueError(f"no bot is called {level!r}")

    def play(view: SeatView) -> Move:
        _require_turn(view)
        if view.deal.awaits_re:
            return Re() if aside(view, level) == Re() else Pass()
        strategy = STRATEGIES[view.deal.variant]
        if level == "easy":
            return strategy.easy(view)
        if len(moves := view.legal_moves()) == 1:
            return moves[0]
        if level == "club":
            return strategy.club(view)
        return strategy.strong_in_a_hurry(view) if hurried else strategy.strong(view)

    return play


def choose(view: SeatView) -> Move:
    """One of `view.legal_moves()`, by rules of thumb."""
    _require_turn(view)
    return Pass() if view.deal.awaits_re else STRATEGIES[view.deal.variant].by_thumb(view)


def _require_turn(view: SeatView) -> None:
    if not view.is_to_move:
        raise ValueError("it is not this seat's turn")


def chances(view: SeatView) -> dict[Game, float]:
    """Of making each game that may be declared, at the present bid."""
    return STRATEGIES[view.deal.variant].chances(view)

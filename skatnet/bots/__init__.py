"""Computer players. Each is handed one seat's view and answers with a legal move."""

from collections.abc import Callable
from functools import partial

from ..rules import Game, Move, Pass, Phase, Play, Re, SeatView
from . import ramsch
from .asides import aside
from .thumb import choose, choose_kindly

Player = Callable[[SeatView], Move]
LEVELS = ("easy", "club", "strong")

__all__ = ["LEVELS", "Player", "aside", "chances", "choose", "player"]


def player(level: str, *, hurried: bool = False) -> Player:
    """easy is a forgetful and modest player, and club plays its cards by a trained network.

    strong also bids by one, and unless it is `hurried`, looks ahead for each card.
    """
    if level not in LEVELS:
        raise ValueError(f"no bot is called {level!r}")
    is_strong = level == "strong"
    trained = partial(_trained, bids=is_strong, searches=is_strong and not hurried)

    def play(view: SeatView) -> Move:
        if view.deal.awaits_re and view.is_to_move:
            return Re() if aside(view, level) == Re() else Pass()
        return choose_kindly(view) if level == "easy" else trained(view)

    return play


def _trained(view: SeatView, *, bids: bool, searches: bool) -> Move:
    # Imported here, so that a table without such a bot never loads numpy.
    from .auction import decide
    from .card_play import liked_card, searched_card

    moves = view.legal_moves()
    if not moves:
        raise ValueError("it is not this seat's turn")
    if len(moves) == 1:
        return moves[0]
    if view.deal.is_ramsch:
        return ramsch.by_playouts(view) if searches else choose(view)
    if view.deal.phase is not Phase.PLAYING:
        return decide(view) if bids else choose(view)
    return Play(searched_card(view) if searches else liked_card(view))


def chances(view: SeatView) -> dict[Game, float]:
    """Of making each game at the present bid, for a hand whose game is not declared yet."""
    from .auction import best_burial, prospects

    if view.picked_up:
        return {game: best_burial(view, only=game).chance for game in Game}
    return {plan.contract.game: plan.chance for plan in prospects(view, view.deal.bid).with_skat}

"""How the bots play each variant of the game."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..rules import (
    GRAND_HAND_OR_RAMSCH,
    ORDINARY,
    RAMSCH,
    SCHIEBERAMSCH,
    Move,
    Pass,
    Phase,
    Play,
    SeatView,
)
from . import ramsch, thumb

Player = Callable[[SeatView], Move]


class Strategy(NamedTuple):
    """Each is asked only in its own turn, and not for the answer to a Kontra."""

    by_thumb: Player
    easy: Player
    club: Player
    strong: Player
    strong_in_a_hurry: Player


def _by_networks(view: SeatView, *, bids: bool, searches: bool) -> Move:
    # Imported here, so that a table without such a bot never loads numpy.
    from .auction import decide
    from .card_play import liked_card, searched_card

    if view.deal.phase is not Phase.PLAYING:
        return decide(view) if bids else thumb.choose(view)
    return Play(searched_card(view) if searches else liked_card(view))


_FOR_RAMSCH = Strategy(
    by_thumb=ramsch.by_thumb,
    easy=ramsch.by_thumb,
    club=ramsch.by_thumb,
    strong=ramsch.by_playouts,
    strong_in_a_hurry=ramsch.by_thumb,
)
STRATEGIES = {
    ORDINARY: Strategy(
        by_thumb=thumb.choose,
        easy=thumb.choose_kindly,
        club=partial(_by_networks, bids=False, searches=False),
        strong=partial(_by_networks, bids=True, searches=True),
        strong_in_a_hurry=partial(_by_networks, bids=True, searches=False),
    ),
    RAMSCH: _FOR_RAMSCH,
    SCHIEBERAMSCH: _FOR_RAMSCH,
    GRAND_HAND_OR_RAMSCH: Strategy(*[lambda _view: Pass()] * 5),
}

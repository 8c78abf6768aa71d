"""How the bots play each variant of the game."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..rules import (
    GRAND_HAND_OR_RAMSCH,
    ORDINARY,
    RAMSCH,
    SCHIEBERAMSCH,
    Contract,
    Declare,
    Game,
    Move,
    Phase,
    Play,
    SeatView,
)
from . import grand_hand, ramsch, thumb
from .spitze import announced_by_thumb

Player = Callable[[SeatView], Move]


class Strategy(NamedTuple):
    """Each is asked only in its own turn, and not for the answer to a Kontra."""

    by_thumb: Player
    easy: Player
    club: Player
    strong: Player
    strong_in_a_hurry: Player
    chances: Callable[[SeatView], dict[Game, float]]
    """Of making each game that may yet be declared. It is asked out of turn too."""


def _announcing(player: Player, announce: Callable[[SeatView, Contract], Contract]) -> Player:
    """The game is chosen first, and then whether to add the Spitze."""

    def play(view: SeatView) -> Move:
        move = player(view)
        return Declare(announce(view, move.contract)) if isinstance(move, Declare) else move

    return play


def _announced_by_trial(view: SeatView, contract: Contract) -> Contract:
    from .spitze_trial import announced_by_trial

    return announced_by_trial(view, contract)


def _by_networks(view: SeatView, *, bids: bool, searches: bool) -> Move:
    # Imported here, so that a table without such a bot never loads numpy.
    from .auction import decide
    from .card_play import liked_card, searched_card

    if view.deal.phase is not Phase.PLAYING:
        return decide(view) if bids else thumb.choose(view)
    return Play(searched_card(view) if searches else liked_card(view))


def _chances(view: SeatView) -> dict[Game, float]:
    from .auction import best_burial, bid_in_question, prospects

    if view.picked_up:
        pairs = [view.buried] if view.buried else None
        return {game: best_burial(view, pairs, game).chance for game in Game}
    plans = prospects(view, bid_in_question(view)).with_skat
    return {plan.contract.game: plan.chance for plan in plans}


def _grand_hand_by_thumb(view: SeatView) -> Move:
    return grand_hand.by_strength(view, grand_hand.EVEN_BY_THUMB).move


def _grand_hand_for_club(view: SeatView) -> Move:
    return grand_hand.by_strength(view, grand_hand.EVEN_BY_NETWORK).move


def _grand_hand_by_network(view: SeatView) -> Move:
    return grand_hand.by_network(view).move


_FOR_RAMSCH = Strategy(
    by_thumb=ramsch.by_thumb,
    easy=ramsch.by_thumb,
    club=ramsch.by_thumb,
    strong=ramsch.by_playouts,
    strong_in_a_hurry=ramsch.by_thumb,
    chances=lambda _view: {},
)
STRATEGIES = {
    ORDINARY: Strategy(
        by_thumb=_announcing(thumb.choose, announced_by_thumb),
        easy=thumb.choose_kindly,
        club=_announcing(partial(_by_networks, bids=False, searches=False), announced_by_thumb),
        strong=_announcing(partial(_by_networks, bids=True, searches=True), _announced_by_trial),
        strong_in_a_hurry=_announcing(
            partial(_by_networks, bids=True, searches=False), announced_by_thumb
        ),
        chances=_chances,
    ),
    RAMSCH: _FOR_RAMSCH,
    SCHIEBERAMSCH: _FOR_RAMSCH,
    GRAND_HAND_OR_RAMSCH: Strategy(
        by_thumb=_announcing(_grand_hand_by_thumb, announced_by_thumb),
        easy=_grand_hand_by_thumb,
        club=_announcing(_grand_hand_for_club, announced_by_thumb),
        strong=_announcing(_grand_hand_by_network, _announced_by_trial),
        strong_in_a_hurry=_announcing(_grand_hand_by_network, announced_by_thumb),
        chances=lambda view: {Game.GRAND: grand_hand.by_network(view).chance},
    ),
}

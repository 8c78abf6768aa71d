"""Whether to announce the Spitze: the same likely deals are played out with it and without.

It adds one level to a win, and a loss costs about twenty. Counting trumps finds the plain cases
(spitze.py), but not what it costs to hold one back, nor that the level may save an overbid game.
"""

from dataclasses import dataclass, replace
from functools import lru_cache

from ..rules import Contract, Declare, SeatView, promised_value
from .playouts import scores_of_declaration
from .spitze import with_spitze
from .sure import is_sure

_DEALS = 240
_MARGIN = 2.0
"""In tournament points. Defenders who look ahead do better than those of the playouts."""


@dataclass(frozen=True, slots=True)
class Trial:
    chance: float
    """Of winning the game with the Spitze. Only a sure game has 1."""
    chance_without: float
    gain: float
    """In expected tournament points."""


def announced_by_trial(view: SeatView, contract: Contract) -> Contract:
    """With no more than half the trumps, it is worth trying only to cover the bid."""
    announced, trumps = with_spitze(view, contract), contract.game.trumps
    has_most = 2 * len(view.hand.intersection(trumps)) > len(trumps)
    is_overbid = promised_value(contract, view.hand | view.buried, view.deal.rules) < view.deal.bid
    if announced is None or not (has_most or is_overbid):
        return contract
    return announced if trial(view, announced).gain > _MARGIN else contract


@lru_cache(2)
def trial(view: SeatView, announced: Contract) -> Trial:
    """For the player who is about to declare."""
    assert view.position is not None
    game, last = announced.game, announced.spitze_card
    if last in view.hand and is_sure(game, view.hand, view.position, view.buried, last):
        return Trial(1.0, 1.0, game.base(view.deal.rules))
    scores, plain = (
        scores_of_declaration(view, Declare(each), _DEALS)
        for each in (announced, replace(announced, spitze=False))
    )
    chance, without = (min(float((each > 0).mean()), 0.99) for each in (scores, plain))
    return Trial(chance, without, float((scores - plain).mean()))

"""A deterministic player of the ordinary game, who goes by rules of thumb."""

from itertools import combinations

from ..rules import (
    BID_VALUES,
    Bid,
    Bury,
    Card,
    Contract,
    Declare,
    Game,
    Hold,
    Move,
    Pass,
    Phase,
    PickUp,
    Play,
    Position,
    SeatView,
    promised_value,
)
from ..rules.contract import PICK_UP_CONTRACTS
from .thumb_play import choose_card
from .thumb_strength import strength

_WORTH_A_BID = -2.1
"""Below zero, because the skat and the burial improve a hand."""
_SAFE = 1.5
"""Beyond this strength a game is as good as won, and its value decides."""
_OVERBID = 6.0
_KIND_LIMIT = 24


def choose(view: SeatView) -> Move:
    match view.deal.phase:
        case Phase.BIDDING:
            return _bid(view)
        case Phase.CHOOSING:
            return PickUp()
        case Phase.BURYING:
            pairs = map(frozenset[Card], combinations(sorted(view.hand), 2))
            return Bury(max(pairs, key=lambda pair: _best_game(view, pair)[0]))
        case Phase.DECLARING:
            return Declare(_best_game(view, view.buried)[1])
    return Play(choose_card(view))


def choose_kindly(view: SeatView) -> Move:
    """It leaves the game to whoever wants it much, and does not remember what has been played."""
    move = choose(view)
    if isinstance(move, Play):
        return Play(choose_card(view, remembers=False))
    is_high = isinstance(move, Bid | Hold) and view.deal.bid >= _KIND_LIMIT + isinstance(move, Hold)
    return Pass() if is_high else move


def _bid_limit(view: SeatView) -> int:
    """The highest value of a game that these ten cards can hope to win; 0 if there is none."""
    hand, leads = view.hand, view.position is Position.FOREHAND
    hopes = (each for each in PICK_UP_CONTRACTS if strength(each, hand, leads) >= _WORTH_A_BID)
    return max((promised_value(each, hand, view.deal.rules) for each in hopes), default=0)


def _bid(view: SeatView) -> Move:
    limit, auction = _bid_limit(view), view.deal.auction
    if auction.answering:
        return Hold() if auction.bid <= limit else Pass()
    within_reach = [value for value in BID_VALUES if auction.bid < value <= limit]
    return Bid(within_reach[0]) if within_reach else Pass()


def _best_game(view: SeatView, buried: frozenset[Card]) -> tuple[float, Contract]:
    """Burying and declaring both ask this, so the game always fits the burial."""
    hand, twelve, bid = view.hand - buried, view.hand | buried, view.deal.bid
    rated = []
    for contract in PICK_UP_CONTRACTS:
        value = promised_value(contract, twelve, view.deal.rules)
        if value < bid and contract.game is Game.NULL:
            continue
        chance = strength(contract, hand, view.position is Position.FOREHAND, buried)
        merit = min(chance, _SAFE) + chance / 20 + (value / 50 if chance > 0 else 0)
        if value < bid:
            merit -= _OVERBID
        rated.append((merit, contract))
    return max(rated, key=lambda pair: pair[0])

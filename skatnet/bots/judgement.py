"""Judging a decision by what its player knew, with the strong bot's networks.

The margins are wide, so that only a clear mistake is called one, and not a matter of style.
"""

from collections.abc import Collection, Iterator, Sequence

from ..rules import Bid, Card, Declare, Hold, Move, Pass, Phase, PickUp, SeatView, promised_value
from .auction import best_burial, bid_in_question, gain_by_going_on, prospects
from .card_play import merits_of, searched_card
from .inference import opinion_of
from .reviews import Doubt, Doubted

_TOO_BOLD, _TOO_TIMID, _WORSE_GAME = 45, 45, 25
"""In expected tournament points."""
_CLEAR_MERIT, _CLEAR_LIKING = 0.15, 8


def could_have_seen(view: SeatView, played: Card, better: Collection[Card]) -> bool:
    opinion = opinion_of(view)
    if merits := merits_of(view, opinion):
        return max(merits[card] for card in better) - merits[played] >= _CLEAR_MERIT
    liked = sum(opinion.liking[card] for card in better)
    is_clear = liked > 0.5 and liked > _CLEAR_LIKING * opinion.liking[played]
    return is_clear and played != searched_card(view)  # whoever followed the hint is not to blame


def doubts_about(moves: Sequence[tuple[SeatView, Move]]) -> tuple[Doubt, ...]:
    """Each move comes with its player's view before it."""
    last_bids = {view.position: (view, m) for view, m in moves if isinstance(m, Bid | Hold)}
    passes = [(view, m) for view, m in moves if m == Pass() and view.deal.phase is Phase.BIDDING]
    bids = (doubt for each in (*passes, *last_bids.values()) for doubt in _about_bid(*each))
    declarations = ((view, move) for view, move in moves if isinstance(move, Declare))
    pick_ups = (view for view, move in moves if move == PickUp() and view.deal.variant.has_declarer)
    hand_games = (doubt for view in pick_ups for doubt in _about_pick_up(view))
    return (*bids, *hand_games, *(doubt for each in declarations for doubt in _about_game(*each)))


def _about_bid(view: SeatView, move: Move) -> Iterator[Doubt]:
    assert view.position is not None
    bid = move.value if isinstance(move, Bid) else bid_in_question(view)
    gain, is_pass = gain_by_going_on(view, bid), isinstance(move, Pass)
    if gain > _TOO_TIMID if is_pass else gain < -_TOO_BOLD:
        best, choice = prospects(view, bid).best, Doubted.PASS if is_pass else Doubted.BID
        value = promised_value(best.contract, view.hand)
        yield Doubt(choice, view.position, bid, best.contract, best.chance, value=value)


def _about_pick_up(view: SeatView) -> Iterator[Doubt]:
    assert view.position is not None
    found = prospects(view, bid := view.deal.bid)
    if found.worth - found.picking_up > _WORSE_GAME:
        best, own = found.best, found.chance_with_skat
        yield Doubt(Doubted.GAME, view.position, bid, best.contract, best.chance, own_chance=own)


def _about_game(view: SeatView, declared: Declare) -> Iterator[Doubt]:
    assert view.position is not None
    game, bid = declared.contract.game, view.deal.bid
    if view.deal.phase is Phase.CHOOSING:
        found = prospects(view, bid)
        own = next(plan for plan in found.as_hand if plan.contract.game is game)
        best, gain, choice = found.best, found.worth - own.worth, Doubted.GAME
    else:
        own, best = best_burial(view, [view.buried], game), best_burial(view)
        gain, choice = best.worth - own.worth, Doubted.GAME
        if best.worth - (same_game := best_burial(view, only=game)).worth < _WORSE_GAME / 2:
            best, choice = same_game, Doubted.BURIAL
    if gain > _WORSE_GAME and (best.contract, best.buried) != (declared.contract, view.buried):
        yield Doubt(choice, view.position, bid, best.contract, best.chance, best.buried, own.chance)

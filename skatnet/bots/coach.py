"""What open cards say about a played deal: could it be won, and at which card did it turn?

`review` asks the solver, before and after each card, whether the declarer's goal can still be
forced. A card that changes the answer is a turning, and the better cards are those that would have
kept the answer. Open cards know more than the player did, so each turning is then judged once more
from that seat's view alone, as are the bids, the burial and the game (judgement.py).

It works from the last card backwards, with one solver and one budget. Starting at the first lead
could spend the whole budget there and have nothing to show. This way the cheap endings come first,
and if the budget runs out, the review still holds from some trick on.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ..rules import (
    Card,
    Move,
    OpenDeal,
    Play,
    Position,
    Ramsch,
    RuleSet,
    SeatView,
    card_points,
)
from ..rules.stated import StatedRamsch
from .goals import Goal, Solvers
from .ramsch import Playout
from .reviews import AllPassedReview, Review, Turning
from .solver import TooHard

NODES = 1_500_000
_COSTLY = 20
"""In points of a Ramsch, before the unseen pushes."""


class _Moment(NamedTuple):
    """Before a move."""

    view: SeatView
    hands: list[frozenset[Card]]
    move: Move


def review(
    cards: Sequence[Card | None],
    moves: Sequence[tuple[Position, Move]],
    nodes: int = NODES,
    rules: RuleSet = RuleSet.TOURNAMENT,
    has_time: Callable[[], bool] = lambda: True,
) -> Review | AllPassedReview | None:
    """None if the deal has not got past its declaration, or some cards are unknown."""
    from .judgement import doubts_about

    game, moments = OpenDeal(cards, rules), list[_Moment]()
    for player, move in moves:
        hands = [hand for hand in game.hands if hand is not None]
        if len(hands) < 3 or game.skat is None:
            return None
        moments.append(_Moment(game.view(player), hands, move))
        game.push(move, player)
    deal, hands = game.deal, [hand for hand in game.hands if hand is not None]
    if (deal.contract is None and deal.to_move is not None) or len(hands) < 3 or game.skat is None:
        return None
    plays = [each for each in moments if isinstance(each.move, Play)]
    doubts = doubts_about([(each.view, each.move) for each in moments])
    if deal.declarer is None or deal.contract is None:
        return AllPassedReview(None if deal.contract is None else _slips(game, plays), doubts)
    goal = Goal.of(deal, hands[deal.declarer].union(game.skat, deal.cards_played_by(deal.declarer)))
    is_won = partial(Solvers(nodes, has_time).reaches, goal, card_points(game.skat))
    winnable, turnings, from_trick = _turnings(plays, is_won, partial(is_won, deal, hands))
    return Review(deal.declarer, winnable, turnings, from_trick, doubts, had_bidding=deal.bid > 0)


def _turnings(
    plays: Sequence[_Moment], is_won: Callable[..., bool], is_won_at_end: Callable[[], bool]
) -> tuple[bool | None, tuple[Turning, ...], int]:
    from .judgement import could_have_seen

    turnings: list[Turning] = []
    trick = len(plays) // 3 + 1
    try:
        won_after = is_won_at_end()
        for view, hands, move in reversed(plays):
            deal, trick = view.deal, len(view.deal.tricks) + 1
            assert (
                deal.contract is not None and view.position is not None and isinstance(move, Play)
            )
            if (won := is_won(deal, hands)) != won_after:
                playable = deal.contract.game.sort(deal.playable(view.hand))
                better = tuple(card for card in playable if is_won(deal, hands, card) == won)
                seen = could_have_seen(view, move.card, better)
                turnings.insert(0, Turning(trick, view.position, move.card, better, seen))
            won_after = won
    except TooHard:
        return None, tuple(turnings), trick + 1
    return won_after, tuple(turnings), 1


def _slips(game: OpenDeal, plays: Sequence[_Moment]) -> tuple[Turning, ...]:
    result = game.result() if game.deal.to_move is None else None
    losers, slips = result.losers if isinstance(result, Ramsch) else (), {}
    slip = StatedRamsch(_COSTLY, unseen_pushes=game.deal.unseen_pushes)
    costly = -min(slip.result([Position.FOREHAND], game.deal.rules - RuleSet.IN_BOCK).changes)
    for view, hands, move in plays:
        if (player := view.position) is not None and player in losers and isinstance(move, Play):
            scores = Playout.of(view.deal).by_card(hands, view.deal.playable(view.hand))
            if (best := max(scores.values())) - scores[move.card] >= costly:
                better = tuple(each for each in scores if scores[each] == best)
                slips[player] = Turning(len(view.deal.tricks) + 1, player, move.card, better)
    return tuple(slips.values())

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
from .goals import Goal, Solvers
from .reviews import AllPassedReview, Review, Turning
from .solver import TooHard

NODES = 1_500_000
"""A count rather than a time, so that a busy machine gives the same review."""
_SLOWER = 3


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
    *,
    hurried: bool = False,
) -> Review | AllPassedReview | None:
    """None if the deal has not got past its declaration, or some cards are unknown.

    It is `hurried` where the machine is known to be slow, and then does less.
    """
    from .judgement import doubts_about

    if not cards:
        return None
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
        slips = _slips(game, plays, hurried=hurried)
        return AllPassedReview(deal.contract is not None, slips, doubts)
    goal = Goal.of(deal, hands[deal.declarer].union(game.skat, deal.cards_played_by(deal.declarer)))
    solvers = Solvers(nodes // _SLOWER if hurried else nodes)
    is_won = partial(solvers.reaches, goal, card_points(game.skat))
    winnable, turnings, from_trick = _turnings(
        plays, is_won, partial(is_won, deal, hands), hurried=hurried
    )
    return Review(deal.declarer, winnable, turnings, from_trick, doubts, had_bidding=deal.bid > 0)


def _turnings(
    plays: Sequence[_Moment],
    is_won: Callable[..., bool],
    is_won_at_end: Callable[[], bool],
    *,
    hurried: bool,
) -> tuple[bool | None, tuple[Turning, ...], int]:
    from .judgement import mistake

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
                why = mistake(view, move.card, better, hurried=hurried)
                turnings.insert(0, Turning(trick, view.position, move.card, better, why))
            won_after = won
    except TooHard:
        return None, tuple(turnings), trick + 1
    return won_after, tuple(turnings), 1


def _slips(game: OpenDeal, plays: Sequence[_Moment], *, hurried: bool) -> tuple[Turning, ...]:
    from .judgement import mistake

    result = game.result() if game.deal.to_move is None else None
    losers = result.losers if isinstance(result, Ramsch) else ()
    worst: dict[Position, tuple[float, Turning]] = {}
    for view, _hands, move in plays:
        if (player := view.position) is None or player not in losers or not isinstance(move, Play):
            continue
        others = [card for card in view.deal.playable(view.hand) if card is not move.card]
        if others and (why := mistake(view, move.card, others, hurried=hurried)):
            slip = Turning(len(view.deal.tricks) + 1, player, move.card, (why.card,), why)
            if (cost := why.chance - why.chance_instead) > worst.get(player, (0.0,))[0]:
                worst[player] = cost, slip
    return tuple(slip for _cost, slip in worst.values())

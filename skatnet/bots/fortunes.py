"""The declarer's chance through a played deal, with the cards as they lay.

From each position the network plays that one deal out many times, every seat from its own view.
So this is another figure than a hint's, which has to guess where the cards lie.
"""

from collections.abc import Sequence
from contextlib import suppress

from ..rules import Card, Move, OpenDeal, Phase, Play, Position, Result, RuleSet, card_points
from .goals import Goal, Solvers
from .solver import TooHard

PLAYOUTS, HURRIED_PLAYOUTS = 96, 16
_OPEN_NULL_NODES = 20_000


def fortunes(
    cards: Sequence[Card | None],
    moves: Sequence[tuple[Position, Move]],
    rules: RuleSet = RuleSet.TOURNAMENT,
    *,
    hurried: bool = False,
) -> tuple[int, ...]:
    """In per cent, before each card and at the end. Empty without a declarer, or all cards."""
    if not cards or None in cards:
        return ()
    game, chances = OpenDeal(cards, rules), []
    count = HURRIED_PLAYOUTS if hurried else PLAYOUTS
    for player, move in moves:
        if isinstance(move, Play) and game.deal.declarer is not None:
            if game.skat is None:
                return ()
            chances.append(_chance(game, count))
        game.push(move, player)
    if not chances:
        return ()
    if game.deal.phase is not Phase.OVER:
        chances.append(_chance(game, count))
    elif isinstance(result := game.result(), Result):
        chances.append(result.won)
    return tuple(round(100 * each) for each in chances)


def _chance(game: OpenDeal, count: int) -> float:
    import numpy as np  # only now, since a tab's first worker has none

    from .inference import randomness_of
    from .learned.masks import GAMES, mask_of
    from .playouts import played_out

    deal, skat, hands = game.deal, game.skat, [hand or frozenset() for hand in game.hands]
    assert deal.contract is not None and deal.declarer is not None and skat is not None
    first_hands = [hands[seat].union(deal.cards_played_by(seat)) for seat in Position]
    if deal.is_open_null:
        with suppress(TooHard):  # the network cannot look at an open hand
            goal = Goal.of(deal, first_hands[deal.declarer] | skat)
            return Solvers(_OPEN_NULL_NODES).reaches(goal, card_points(skat), deal, hands)
    view, kind = game.view(deal.declarer), GAMES.index(deal.contract.game)
    held = np.tile([mask_of(kind, hand) for hand in first_hands], (count, 1))
    skats = np.full(count, mask_of(kind, skat))
    return float((played_out(view, [], held, skats, whim=randomness_of(view)).scores > 0).mean())

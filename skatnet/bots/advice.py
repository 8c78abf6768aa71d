"""A hint: a move, and a reason that agrees with it."""

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ..rules import Card, Move, Pass, Play, SeatView
from . import player
from .contrast import Contrast
from .reasons import MoveReason, Why, is_a_gamble, reason_for

if TYPE_CHECKING:
    from .comparison import Comparison


class Advice(NamedTuple):
    move: Move
    reason: MoveReason | Contrast


def answer(
    view: SeatView, wanted: Move | None = None, asked: Card | None = None, *, hurried: bool = False
) -> Advice:
    """A hint, or the reason for the move that a lesson has `wanted`.

    With `asked`, that playable card is compared with the hint's, and takes its place if it is
    clearly better.
    """
    given = advise(view, hurried=hurried) if wanted is None else _explain(view, wanted, hurried)
    if asked is None or not isinstance(given.move, Play) or given.move.card is asked:
        return given
    found = _comparison(view, hurried).between(given.move.card, asked)
    return Advice(Play(found.card) if wanted is None else wanted, found)


@lru_cache(4)
def advise(view: SeatView, level: str = "strong", *, hurried: bool = False) -> Advice:
    """The bot's move, unless it is a gamble or a card that it is compared with does better."""
    move = Pass() if is_a_gamble(view) else player(level, hurried=hurried)(view)
    if not isinstance(move, Play) or len(view.legal_moves()) == 1:
        return Advice(move, reason_for(view, move))
    cards = _comparison(view, hurried)
    found = cards.for_a_hint(cards.as_taught(move.card))
    return Advice(Play(found.card), found)


def _explain(view: SeatView, move: Move, hurried: bool) -> Advice:
    if not isinstance(move, Play) or len(view.legal_moves()) == 1:
        return Advice(move, reason_for(view, move))
    found = _comparison(view, hurried).for_a_hint(move.card, insists=True)
    return Advice(move, found if found.card is move.card else MoveReason(Why.FOR_THE_LESSON))


def _comparison(view: SeatView, hurried: bool) -> "Comparison":
    from .comparison import comparison  # only now, since it loads numpy

    return comparison(view, hurried=hurried)

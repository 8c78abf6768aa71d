"""A defender's first four tricks, which have a network of their own.

The card network learned from how whole games ended. This one has seen several cards tried in the
same deal (tools/training/trials.py), and so ranks them more surely. Playouts still check its
choice, but need a clearer case to overrule it.
"""

from dataclasses import replace

from ..rules import Game, SeatView
from .inference import Opinion, knowledge_of
from .learned.masks import SLOT
from .learned.network import evaluate, softmax

_TRUST_BY_TRICK = (5.0, 5.0, 2.5, 2.5)
"""Powers for the liking. In the first two tricks, playouts add little to what it knows."""


def defenders_opinion(view: SeatView, opinion: Opinion) -> Opinion:
    """With the defence network's liking, wherever that was trained to play."""
    deal, contract = view.deal, view.deal.contract
    assert contract is not None
    is_plain = not (contract.game is Game.NULL or contract.schneider or contract.spitze)
    if not is_plain or view.position is deal.declarer or len(deal.tricks) >= len(_TRUST_BY_TRICK):
        return opinion
    knowledge, cards = knowledge_of(view), list(opinion.liking)
    figures = evaluate("defence", knowledge.inputs())[0, SLOT[knowledge.game[0], cards], 0]
    liking = softmax(_TRUST_BY_TRICK[len(deal.tricks)] * figures.astype(float))
    return replace(opinion, liking=dict(zip(cards, liking.tolist(), strict=True)))

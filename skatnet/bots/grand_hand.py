"""In a Ramsch round: a Grand Hand, or the Ramsch?

Both are rated by the points that they are expected to gain over each opponent. The Ramsch that
follows a Grand Hand is dealt afresh and favours nobody, so only this hand's Ramsch counts. The
jacks and aces that make a Grand also lose a Ramsch, so a Grand may pay though it loses on average.
"""

import math
from dataclasses import dataclass

from ..rules import Contract, Declare, Game, Move, Pass, Position, SeatView, promised_value
from .goals import LOSS_COST, WIN_BONUS
from .ramsch import expected_lead
from .thumb_strength import strength

GRAND_HAND = Contract(Game.GRAND, hand=True)
EVEN_BY_NETWORK, EVEN_BY_THUMB = -1.85, -0.55
"""The strength at which a declarer who plays the cards that way wins every other Grand Hand against
`club` bots. Each further unit of strength multiplies the odds by about e."""
_HOPELESS = 0.3


@dataclass(frozen=True, slots=True)
class Outlook:
    contract: Contract
    chance: float
    gain: float
    """Of declaring it, over passing."""

    @property
    def move(self) -> Move:
        return Declare(self.contract) if self.gain > 0 else Pass()


def by_strength(view: SeatView, even_at: float) -> Outlook:
    count = strength(GRAND_HAND, view.hand, view.position is Position.FOREHAND)
    chance = 1 / (1 + math.exp(even_at - count))
    value = promised_value(GRAND_HAND, view.hand, view.deal.rules)
    worth = chance * (value + WIN_BONUS) - (1 - chance) * (2 * value + LOSS_COST)
    return _against_ramsch(view, GRAND_HAND, chance, worth)


def by_network(view: SeatView) -> Outlook:
    from .auction import unbid_hand_game

    plan = unbid_hand_game(view, Game.GRAND)
    return _against_ramsch(view, plan.contract, plan.chance, plan.worth)


def _against_ramsch(view: SeatView, contract: Contract, chance: float, worth: float) -> Outlook:
    """No Ramsch is as dear as a hopeless Grand, so for most hands none is played out."""
    return Outlook(contract, chance, worth if chance < _HOPELESS else worth - expected_lead(view))

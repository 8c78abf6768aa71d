"""What a bot says beside its moves: Kontra, Re, a claim, or that it gives up.

Kontra doubles a win of v and a loss of 2v, so it pays if the declarer loses one game in three.
Re pays if the declarer wins two in three. Both go by the rough count of a hand's strength,
and with a Spitze also by who has the trumps to last.
"""

from contextlib import suppress

from ..rules import Claim, Concede, Game, Kontra, Move, Re, SeatView, card_points
from ..rules.asides import claim_holds
from .goals import Goal, Solvers
from .solver import TooHard
from .spitze import card_at_stake, looks_beaten, looks_safe
from .thumb_strength import strength

KONTRA_FROM, GRAND_KONTRA_FROM, RE_FROM = -2.5, -1.0, 1.0
"""In XSkat's games, about half of such Kontras and three in four of such Res come off."""
_WORLDS, _NODES = 30, 60_000


def aside(view: SeatView, level: str = "strong") -> Move | None:
    """One of `view.asides()`, or None."""
    allowed, deal = view.asides(), view.deal
    if level == "easy":
        allowed = [move for move in allowed if move not in (Kontra(), Re())]
    if not allowed or deal.contract is None or view.position is None:
        return None
    ten = view.hand.union(deal.cards_played_by(view.position))
    count = strength(deal.contract, ten, view.position == 0, view.buried)
    if Re() in allowed and _is_worth_a_re(view, count, can_claim=Claim() in allowed):
        return Re()
    if Claim() in allowed:
        return Claim()
    if view.position is not deal.declarer and deal.open_hand is not None:
        return Concede() if Concede() in allowed and _is_hopeless(view) else None
    enough = GRAND_KONTRA_FROM if deal.contract.game is Game.GRAND else KONTRA_FROM
    if Kontra() not in allowed or deal.contract.game is Game.NULL:
        return None
    beats_spitze = deal.contract.spitze and looks_beaten(view)
    return Kontra() if count >= enough or beats_spitze else None


def _is_worth_a_re(view: SeatView, count: float, *, can_claim: bool) -> bool:
    contract = view.deal.contract
    assert contract is not None
    if contract.spitze:
        return card_at_stake(view) is not None and (can_claim or looks_safe(view, contract))
    return can_claim or count >= RE_FROM


def _is_hopeless(view: SeatView) -> bool:
    """Whether the open hand scores as much against the best defence as it would be given."""
    from .inference import likely_worlds, opinion_of

    deal, declarer, hand = view.deal, view.deal.declarer, view.deal.open_hand
    assert deal.contract is not None and declarer is not None and hand is not None
    if claim_holds(deal, hand) or not view.hand:
        return bool(view.hand)
    if deal.contract.spitze and set(deal.contract.game.trumps) - hand - deal.played:
        return False  # the likely deals might miss the one in which that trump lasts
    played, solvers = deal.cards_played_by(declarer), Solvers(_NODES)
    with suppress(TooHard):
        for world in likely_worlds(view, opinion_of(view).places, _WORLDS):
            goal = Goal.if_given_the_rest(deal, hand.union(played, world.skat))
            if not solvers.reaches(goal, card_points(world.skat), deal, world.hands):
                return False
        return True
    return False

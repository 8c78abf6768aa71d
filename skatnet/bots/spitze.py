"""Rules of thumb for the Spitze, of which the networks have never heard.

The lowest trump takes the last trick, whoever leads to it, unless a defender still has a trump
or has forced it out earlier. So it is a race in trumps: the declarer has to draw them all with the
others in hand, and a defender with as many trumps as the declarer only has to keep them.
"""

from collections.abc import Iterable
from dataclasses import replace

from ..rules import DECK, Card, Contract, Declare, Position, SeatView
from .thumb_strength import strength

_SAFE, _PER_SPARE_TRUMP = 3.0, 0.8
"""The strength that an announcement takes, and what each trump adds that is not needed for drawing.
So seven trumps need a strength of 1.4, three jacks in a Grand 2.2, and four 0.6."""
_ENDING = 3
"""With so few cards left, a defender's last trump may well last."""


def card_at_stake(view: SeatView) -> Card | None:
    """The Spitze, for as long as that seat must reckon with it."""
    deal = view.deal
    card = None if deal.contract is None else deal.contract.spitze_card
    if card is None or card in deal.played:
        return None
    return card if (card in view.hand) == (view.position is deal.declarer) else None


def with_spitze(view: SeatView, contract: Contract) -> Contract | None:
    """For the player who is about to declare; None if it cannot be announced."""
    if not contract.game.trumps:
        return None
    announced = replace(contract, spitze=True)
    return announced if Declare(announced) in view.legal_moves() else None


def looks_safe(view: SeatView, contract: Contract) -> bool:
    """By the declarer's first ten cards. It gains one level and risks about twenty."""
    assert view.position is not None
    ten, game = view.hand.union(view.deal.cards_played_by(view.position)), contract.game
    held, out = ten.intersection(game.trumps), set(game.trumps) - ten - view.buried
    spare = len(held) - 1 - len(out)
    if spare < 1 or game.trumps[-1] not in held:
        return False
    count = strength(contract, ten, view.position is Position.FOREHAND, view.buried)
    return count + _PER_SPARE_TRUMP * spare >= _SAFE


def announced_by_thumb(view: SeatView, contract: Contract) -> Contract:
    announced = with_spitze(view, contract)
    return announced if announced and looks_safe(view, contract) else contract


def looks_beaten(view: SeatView) -> bool:
    """For a defender before their first card: it is lost already, or they hold half the trumps."""
    assert view.deal.contract is not None
    trumps = view.deal.contract.game.trumps
    return card_at_stake(view) is None or len(view.hand.intersection(trumps)) >= len(trumps) // 2


def allowed_cards(view: SeatView) -> list[Card]:
    """The playable cards, but the Spitze only if there is no other."""
    playable, last = view.deal.playable(view.hand), card_at_stake(view)
    return [card for card in playable if card is not last] or playable


def fitting_cards(view: SeatView) -> list[Card]:
    """As `fitting`. With no Spitze at stake, all the playable cards."""
    deal, me, last = view.deal, view.position, card_at_stake(view)
    playable = deal.playable(view.hand)
    if last is None:
        return playable
    assert deal.contract is not None and me is not None
    nobody_holds = deal.cannot_hold(me.next()) & deal.cannot_hold(me.next(2))
    out = set(DECK) - view.hand - view.buried - deal.played - nobody_holds
    masks = map(_mask, (playable, view.hand, out, deal.contract.game.trumps, [last]))
    chosen = fitting(*masks, leads=not deal.trick.cards)
    return [card for card in playable if chosen & _mask([card])]


def fitting(playable: int, hand: int, out: int, trumps: int, last: int, *, leads: bool) -> int:
    """Those of the playable cards that play for the Spitze, or against it. Never none.

    The cards are bit masks in any layout, so that playouts can ask too. `out` is what the other
    two may hold, and `last` is the Spitze.
    """
    own, theirs = (hand & trumps & ~last).bit_count(), (out & trumps).bit_count()
    if hand & last:
        playable = playable & ~last or playable
        if leads and theirs:
            return playable & trumps or playable
        saves_trumps = 2 * (own - 1) < theirs and theirs > 0
    elif out & last:
        if leads and theirs == 1:
            return playable & trumps or playable
        saves_trumps = own <= theirs <= own + 1 or (own == 1 and hand.bit_count() <= _ENDING)
    else:
        return playable
    return (playable & ~trumps or playable) if saves_trumps else playable


def _mask(cards: Iterable[Card]) -> int:
    return sum(1 << card for card in cards)

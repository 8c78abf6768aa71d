"""Whether the declarer cannot lose another trick, however the unseen cards lie.

Every card that is neither played nor in the hand is *outstanding*, the skat too. The rules are
simple ones that suffice. Solving each layout with open cards would accept more claims, but would
credit the declarer with guessing right.
"""

from collections.abc import Collection, Sequence

from .cards import Card, Suit
from .contract import Game

_Cards = Collection[Card]


def wins_every_trick(game: Game, hand: _Cards, played: _Cards, last: Card | None = None) -> bool:
    """For a declarer on lead, who draws trumps and then plays each suit from the top.

    `last` is a trump that has to be kept for the last trick, and so draws none.
    """
    suits = _by_suit(game, hand, played)
    trumps, their_trumps = suits[None]
    if last in trumps and len(trumps) <= len(their_trumps):
        return False
    if len(trumps) < min(len(their_trumps), len(hand)):
        return False
    return all(game.beats(own, out[0]) for held, out in suits.values() for own in held[: len(out)])


def ducks_every_trick(
    hand: _Cards, played: _Cards, trick: Sequence[Card], own_card: Card | None
) -> bool:
    """In Null, for a declarer who is not on lead. `own_card` is the one that is in the trick."""
    game = Game.NULL
    if not trick or own_card is not None:
        holds_trick = bool(trick) and trick[game.best(trick)] is own_card
        return not holds_trick and _is_safe(hand, played)
    # The hand must be judged after the card: to duck, it may have to give up its lowest.
    best, playable = trick[game.best(trick)], game.followers(trick[0]) & {*hand} or hand
    ducks = (card for card in playable if not game.beats(card, best))
    return any(_is_safe({*hand} - {card}, {*played, card}) for card in ducks)


def _is_safe(hand: _Cards, played: _Cards) -> bool:
    """In each suit, fewer than i outstanding cards lie below the i-th lowest."""
    return all(
        sum(Game.NULL.beats(own, other) for other in out) < place
        for held, out in _by_suit(Game.NULL, hand, played).values()
        for place, own in enumerate(reversed(held), 1)
    )


def _by_suit(
    game: Game, hand: _Cards, played: _Cards
) -> dict[Suit | None, tuple[list[Card], list[Card]]]:
    """The held and the outstanding cards, highest first. None stands for trumps."""
    suits: dict[Suit | None, tuple[list[Card], list[Card]]] = {s: ([], []) for s in (None, *Suit)}
    for card in game.order:
        if card not in played:
            suits[game.suit_of(card)][card not in hand].append(card)
    return suits

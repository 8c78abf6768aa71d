"""Cards as a page has them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from ..language.i18n import Reader, pgettext, reader
from ..language.terms import card_name, suit_name
from ..rules import Card, Position, Rank, Suit, Trick
from .page import Face, Faces, Played, TrickShown


def face(card: Card) -> Face:
    return _face(card, reader())


@lru_cache(maxsize=256)
def _face(card: Card, whose: Reader) -> Face:
    queen, jack = "OU" if whose.german_suits else (pgettext("queen", "Q"), pgettext("jack", "J"))
    rank = ("A", "10", "K", queen, jack, "9", "8", "7")[card.rank]
    suit = card.suit
    return Face(card.name, card_name(card), rank, str(suit), suit_name(suit), whose.german_suits)


def faces(cards: Iterable[Card | None]) -> Faces:
    return tuple(None if card is None else face(card) for card in cards)


def jacks() -> Faces:
    """To show what the reader's cards look like."""
    return faces(Card.of(suit, Rank.JACK) for suit in Suit)


def shown_trick(
    trick: Trick, players: Sequence[str], nearest: Position, caption: str = ""
) -> TrickShown:
    """`caption` is for a finished trick, and may name its {player}."""
    cards = (
        Played(face(card), (position - nearest) % 3, players[position], position is trick.winner)
        for position, card in trick.plays
    )
    if trick.winner is None:
        return TrickShown(tuple(cards))
    return TrickShown(tuple(cards), caption.format(player=players[trick.winner]))

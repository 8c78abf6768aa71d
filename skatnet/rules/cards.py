"""The 32 cards and their two-letter names."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum

from .errors import NotationError


class Suit(IntEnum):
    CLUBS = 0
    SPADES = 1
    HEARTS = 2
    DIAMONDS = 3

    def __str__(self) -> str:
        return self.name.lower()


class Rank(IntEnum):
    ACE = 0
    TEN = 1
    KING = 2
    QUEEN = 3
    JACK = 4
    NINE = 5
    EIGHT = 6
    SEVEN = 7


_POINTS = (11, 10, 4, 3, 2, 0, 0, 0)


class Card(IntEnum):
    """A card's number, suit * 8 + rank, is also its number on the wire."""

    suit: Suit
    rank: Rank
    points: int

    CA, CT, CK, CQ, CJ, C9, C8, C7 = range(8)
    SA, ST, SK, SQ, SJ, S9, S8, S7 = range(8, 16)
    HA, HT, HK, HQ, HJ, H9, H8, H7 = range(16, 24)
    DA, DT, DK, DQ, DJ, D9, D8, D7 = range(24, 32)

    def __init__(self, number: int) -> None:
        self.suit = Suit(number // 8)
        self.rank = Rank(number % 8)
        self.points = _POINTS[number % 8]

    @staticmethod
    def of(suit: Suit, rank: Rank) -> Card:
        return DECK[suit * 8 + rank]

    def __str__(self) -> str:
        return self.name

    __repr__ = __str__

    def __bool__(self) -> bool:
        """Otherwise the ace of clubs, which is number 0, would count as no card."""
        return True


DECK: tuple[Card, ...] = tuple(Card)
UNKNOWN = "??"
_BY_NAME = {card.name: card for card in DECK}


def parse_card(text: str) -> Card:
    try:
        return _BY_NAME[text]
    except KeyError:
        raise NotationError(text) from None


def format_cards(cards: Iterable[Card | None]) -> str:
    return ".".join(UNKNOWN if card is None else card.name for card in cards)


def card_points(cards: Iterable[Card]) -> int:
    return sum(card.points for card in cards)

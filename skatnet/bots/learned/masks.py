"""Sets of cards as 64-bit masks, laid out by what the cards mean in a game.

Bytes 0 to 3 are the plain suits, byte 4 holds the jacks and byte 5 the trump suit; a lower bit is
a higher card. So one network serves all suit games, and treats all plain suits alike.
All tables are read from the rules engine.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...rules import DECK, Card, Game, Rank

Array = NDArray[Any]
GAMES = tuple(Game)
GRAND, NULL = GAMES.index(Game.GRAND), GAMES.index(Game.NULL)
SLOTS = 48
_JACK_BYTE, _TRUMP_BYTE = 4, 5


def _slot(game: Game, card: Card) -> int:
    def byte(each: Card) -> int:
        suit = game.suit_of(each)
        if suit is None:
            return _JACK_BYTE if each.rank is Rank.JACK else _TRUMP_BYTE
        return int(suit)

    return 8 * byte(card) + [each for each in game.order if byte(each) == byte(card)].index(card)


SLOT: Array = np.array([[_slot(game, card) for card in DECK] for game in GAMES])
BIT: Array = np.int64(1) << SLOT.astype(np.int64)
PACK: Array = BIT.sum(axis=1)
TRUMPS = 0xFFFF << 32
GROUPS = (0xFF, 0xFF << 8, 0xFF << 16, 0xFF << 24, TRUMPS)
GROUP_OF_SLOT: Array = np.array([GROUPS[min(slot // 8, 4)] for slot in range(SLOTS)])

POINTS: Array = np.zeros((len(GAMES), SLOTS), np.int64)
BEATEN_BY: Array = np.zeros((len(GAMES), SLOTS), np.int64)
for _index, _game in enumerate(GAMES):
    for _card in DECK:
        POINTS[_index, SLOT[_index, _card]] = _card.points
        _better = [other for other in DECK if _game.beats(other, _card)]
        BEATEN_BY[_index, SLOT[_index, _card]] = BIT[_index, _better].sum()


def mask_of(game: int, cards: Iterable[Card]) -> int:
    return int(BIT[game, list(cards)].sum())


def bits(masks: Array) -> Array:
    """One more axis, with a flag for each slot."""
    data = np.ascontiguousarray(masks, "<i8")[..., None].view(np.uint8)[..., : SLOTS // 8]
    return np.unpackbits(data, axis=-1, bitorder="little").astype(bool)


def points_of(game: Array, masks: Array) -> Array:
    points: Array = (bits(masks) * POINTS[game]).sum(axis=-1)
    return points


def masters(held: Array, others: Array) -> Array:
    """The held cards that no card of `others` in the same suit beats."""
    above = np.zeros_like(held)
    for group in GROUPS:
        rivals = others & group
        above |= ((rivals & -rivals) - 1) & group
    result: Array = held & above
    return result


def matadors(game: Array, held: Array) -> Array:
    """The length of the run of top trumps that is held, or missing."""
    trumps = PACK[game] & TRUMPS
    breakers = np.where(held & (1 << 32), ~held, held) & trumps
    run: Array = np.bitwise_count(((breakers & -breakers) - 1) & trumps).astype(np.int64)
    return run

"""What a player claims about his key and his cards. Secret 0 is always his key x."""

from __future__ import annotations

from collections.abc import Sequence

from .constants import CARD_POINTS
from .elgamal import Ciphertext, combined, pack_ciphertexts
from .group import G, Point, pack_points, total, weighted_sum
from .hashing import Context
from .sigma import Claim


def key_claim(context: Context, commitment: bytes, key: Point) -> Claim:
    """K = x·G"""
    return Claim("key proof", context, (commitment, key.data), [[(0, G)]])


def share_claim(
    context: Context, key: Point, bases: Sequence[Point], shares: Sequence[Point]
) -> tuple[Claim, list[int]]:
    """K = x·G and Σ t_j·D_j = x·Σ t_j·A_j. Also returns the weights t."""
    public = (key.data, pack_points(bases), pack_points(shares))
    t = context.scalars("share weights", len(bases), *public)
    return Claim("share proof", context, public, [[(0, G)], [(0, weighted_sum(t, bases))]]), t


def cards_claim(
    label: str, context: Context, key: Point, held: Sequence[Ciphertext], cards: Sequence[int]
) -> tuple[Claim, list[Point]]:
    """K = x·G and B* − Σ M_c = x·A*: the ciphertexts hold just these cards.

    Also returns the left sides.
    """
    a, b = combined(held)
    public = (key.data, pack_ciphertexts(held), bytes(cards))
    left_sides = [key, b - total(CARD_POINTS[card] for card in cards)]
    return Claim(label, context, public, [[(0, G)], [(0, a)]]), left_sides


def void_claim(
    context: Context, key: Point, held: Sequence[Ciphertext], allowed: Sequence[int]
) -> tuple[Claim, list[Point]]:
    """K = x·G and B* = x·A* + Σ y_c·M_c over the allowed cards: no other card is held.

    Also returns the left sides.
    """
    a, b = combined(held)
    public = (key.data, pack_ciphertexts(held), bytes(allowed))
    hand = [(0, a), *enumerate((CARD_POINTS[card] for card in allowed), start=1)]
    return Claim("void proof", context, public, [[(0, G)], hand]), [key, b]

"""What a player claims about their key and their cards. Secret 0 is always their key x.

Each function builds the equations for a proof of sigma.py, for prover and verifier alike. All
include K = x·G, without which a prover could use any x that happens to fit. The key claim is
just that equation: it stops the last player from choosing a key that cancels the other two.

A claim about several ciphertexts is made about their sum (A*, B*), which encrypts the sum of the
cards' points. That is sound because the shuffle proofs show that each slot holds a different card,
and nobody knows a relation among the card points M_c. If card c were simply c·G, different hands
would have equal sums. The void claim writes the sum with allowed cards only, and hides which are
used; it needs no either-or proof for each card, nor a proof that each y_c is 0 or 1.

Shares are any points that the player likes, so in a plain sum two false ones could cancel out.
They are summed with weights that are hashed from the shares themselves.
"""

from collections.abc import Sequence

from .elgamal import Ciphertext, combined, pack_ciphertexts
from .group import Point, pack_points
from .hashing import Context
from .sigma import Equations, Term


def key_claim(context: Context, commitment: bytes, key: Point) -> Equations:
    """K = x·G"""
    return Equations("key proof", context, (commitment, key.data), [[(0, context.group.base)]])


def share_claim(
    context: Context, key: Point, bases: Sequence[Point], shares: Sequence[Point]
) -> tuple[Equations, list[int]]:
    """K = x·G and Σ t_j·D_j = x·Σ t_j·A_j. Also returns the weights t."""
    public = (key.data, pack_points(bases), pack_points(shares))
    t = context.scalars("share weights", len(bases), *public)
    weighted = context.group.public_sum(zip(t, bases, strict=True))
    return Equations(
        "share proof", context, public, [[(0, context.group.base)], [(0, weighted)]]
    ), t


def cards_claim(
    label: str, context: Context, key: Point, held: Sequence[Ciphertext], cards: Sequence[int]
) -> tuple[Equations, list[Point]]:
    """K = x·G and B* − Σ M_c = x·A*: the ciphertexts hold just these cards.

    Also returns the left sides.
    """
    a, b = combined(context.group, held)
    public = (key.data, pack_ciphertexts(held), bytes(cards))
    left_sides = [key, b - context.group.total(context.domain.card_points[card] for card in cards)]
    return Equations(label, context, public, [[(0, context.group.base)], [(0, a)]]), left_sides


def void_claim(
    context: Context, key: Point, held: Sequence[Ciphertext], allowed: Sequence[int]
) -> tuple[Equations, list[Point]]:
    """K = x·G and B* = x·A* + Σ y_c·M_c over the allowed cards: no other card is held.

    Also returns the left sides.
    """
    a, b = combined(context.group, held)
    public = (key.data, pack_ciphertexts(held), bytes(allowed))
    hand = [(0, a), *enumerate((context.domain.card_points[card] for card in allowed), start=1)]
    return Equations("void proof", context, public, [[(0, context.group.base)], hand]), [key, b]


def hand_over_claim(
    context: Context, key: Point, taker: Point, old: Sequence[Ciphertext], new: Sequence[Ciphertext]
) -> tuple[Equations, list[Point]]:
    """K = x·G, and for each card A' = s·G and B − B' = x·A − s·K_taker.

    Also returns the left sides.
    """
    equations: list[list[Term]] = [[(0, context.group.base)]]
    left_sides = [key]
    for s, (before, after) in enumerate(zip(old, new, strict=True), start=1):
        equations += [[(s, context.group.base)], [(0, before.a), (s, -taker)]]
        left_sides += [after.a, before.b - after.b]
    public = (key.data, taker.data, pack_ciphertexts(old), pack_ciphertexts(new))
    return Equations("hand over proof", context, public, equations), left_sides

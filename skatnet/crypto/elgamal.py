"""An encrypted card: (A, B) = (r·G, M + r·K)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from .group import Group, Point, pack_points


class Ciphertext(NamedTuple):
    a: Point
    b: Point

    def decrypt(self, secret_key: int) -> Point:
        return self.b - secret_key * self.a


def combined(group: Group, ciphertexts: Sequence[Ciphertext]) -> Ciphertext:
    """An encryption of the sum of the cards' points."""
    firsts, seconds = [(1, a) for a, _ in ciphertexts], [(1, b) for _, b in ciphertexts]
    return Ciphertext(*group.public_sums([firsts, seconds]))


def pack_ciphertexts(ciphertexts: Iterable[Ciphertext]) -> bytes:
    return pack_points(chain.from_iterable(ciphertexts))


def paired(points: Sequence[Point]) -> tuple[Ciphertext, ...]:
    return tuple(map(Ciphertext, points[::2], points[1::2]))

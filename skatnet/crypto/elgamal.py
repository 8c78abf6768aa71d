"""An encrypted card: (A, B) = (r·G, M + r·K)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .group import Group, Point, pack_points


class Ciphertext(NamedTuple):
    a: Point
    b: Point

    def rerandomised(self, group: Group, randomiser: int, key: Point) -> Ciphertext:
        return Ciphertext(self.a + randomiser * group.base, self.b + randomiser * key)

    def decrypt(self, secret_key: int) -> Point:
        return self.b - secret_key * self.a


def combined(group: Group, ciphertexts: Sequence[Ciphertext]) -> Ciphertext:
    """An encryption of the sum of the cards' points."""
    return Ciphertext(
        group.total(each.a for each in ciphertexts), group.total(each.b for each in ciphertexts)
    )


def pack_ciphertexts(ciphertexts: Iterable[Ciphertext]) -> bytes:
    return pack_points(point for pair in ciphertexts for point in pair)


def paired(points: Sequence[Point]) -> tuple[Ciphertext, ...]:
    return tuple(map(Ciphertext, points[::2], points[1::2]))

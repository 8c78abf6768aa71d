"""The prime-order subgroup of edwards25519, through libsodium. Identities live here too."""

from __future__ import annotations

from collections.abc import Iterable

from .backend import backend
from .group import Group, Point, Sum

_ORDER = 2**252 + 27742317777372353535851937790883648493
_SIZE = 32


class EdwardsPoint(Point):
    __slots__ = ()

    def __init__(self, data: bytes) -> None:
        self.data = data

    def __add__(self, other: EdwardsPoint) -> EdwardsPoint:
        if self.data == _IDENTITY.data:
            return other
        return EdwardsPoint(backend.edwards_add(self.data, other.data))

    def __sub__(self, other: EdwardsPoint) -> EdwardsPoint:
        return EdwardsPoint(backend.edwards_sub(self.data, other.data))

    def __neg__(self) -> EdwardsPoint:
        return _IDENTITY - self

    def __rmul__(self, scalar: int) -> EdwardsPoint:
        # libsodium refuses these two cases with the error that it also raises for a bad
        # point, so they are tested beforehand and the error is never caught.
        scalar %= _ORDER
        if scalar == 0 or self.data == _IDENTITY.data:
            return _IDENTITY
        if scalar in (1, _ORDER - 1):
            return self if scalar == 1 else -self
        factor = scalar.to_bytes(_SIZE, "little")
        if self.data == _BASE.data:
            return EdwardsPoint(backend.edwards_times_base(factor))
        return EdwardsPoint(backend.edwards_times(factor, self.data))


_IDENTITY = EdwardsPoint(b"\x01" + bytes(31))
_BASE = EdwardsPoint(b"\x58" + b"\x66" * 31)


def is_point(data: bytes) -> bool:
    """Whether the bytes are the canonical form of a group member other than the identity."""
    return len(data) == _SIZE and backend.edwards_is_point(data)


class _Edwards25519(Group):
    order, point_size, base, identity = _ORDER, _SIZE, _BASE, _IDENTITY

    def trusted(self, data: bytes) -> Point:
        return EdwardsPoint(data)

    def member(self, data: bytes) -> Point | None:
        return EdwardsPoint(data) if is_point(data) else None

    def secret_sums(self, sums: Iterable[Sum]) -> list[Point]:
        return [sum((k * point for k, point in terms), self.identity) for terms in sums]


EDWARDS25519 = _Edwards25519()

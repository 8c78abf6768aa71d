"""The prime-order subgroup of edwards25519, through libsodium. Identities live here too."""

from __future__ import annotations

from .backend import backend
from .group import Group, Point

_ORDER = 2**252 + 27742317777372353535851937790883648493
_SIZE = 32


class EdwardsPoint(Point):
    __slots__ = ("_data",)

    def __init__(self, data: bytes) -> None:
        self._data = data

    @property
    def data(self) -> bytes:
        return self._data

    def __add__(self, other: EdwardsPoint) -> EdwardsPoint:
        if self._data == _IDENTITY._data:
            return other
        return EdwardsPoint(backend.edwards_add(self._data, other._data))

    def __sub__(self, other: EdwardsPoint) -> EdwardsPoint:
        return EdwardsPoint(backend.edwards_sub(self._data, other._data))

    def __neg__(self) -> EdwardsPoint:
        return _IDENTITY - self

    def __rmul__(self, scalar: int) -> EdwardsPoint:
        # libsodium refuses these two cases with the error that it also raises for a bad
        # point, so they are tested beforehand and the error is never caught.
        scalar %= _ORDER
        if scalar == 0 or self._data == _IDENTITY._data:
            return _IDENTITY
        factor = scalar.to_bytes(_SIZE, "little")
        if self._data == _BASE._data:
            return EdwardsPoint(backend.edwards_times_base(factor))
        return EdwardsPoint(backend.edwards_times(factor, self._data))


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


EDWARDS25519 = _Edwards25519()

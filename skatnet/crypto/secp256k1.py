"""secp256k1, through libsecp256k1.

The curve has prime order, so whatever parses is in the group. The library has no identity and
refuses the scalar zero. Both cases are handled here: the identity is the point without a parsed
form. Parsing takes a square root, so a point keeps its parsed form, and gets either form only when
it is first needed.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, cast

from .backend import backend
from .group import Group, Point

_ORDER = 0xFFFFFFFF_FFFFFFFF_FFFFFFFF_FFFFFFFE_BAAEDCE6_AF48A03B_BFD25E8C_D0364141
_SIZE = 33


class SecpPoint(Point):
    __slots__ = ("_data", "_key")

    def __init__(self, data: bytes = b"", key: Any = None) -> None:
        self._data, self._key = data, key

    @property
    def data(self) -> bytes:
        if not self._data:
            self._data = backend.secp_serialize(self._key)
        return self._data

    @property
    def key(self) -> Any:
        """None for the identity."""
        if self._key is None and self._data != _NO_POINT:
            self._key = _parsed(self._data)
            if self._key is None:
                raise RuntimeError("libsecp256k1 has refused a checked input")
        return self._key

    def __add__(self, other: SecpPoint) -> SecpPoint:
        return SECP256K1.total((self, other))

    def __neg__(self) -> SecpPoint:
        return self if self.key is None else SecpPoint(key=backend.secp_negated(self._key))

    def __rmul__(self, scalar: int) -> SecpPoint:
        return SECP256K1.secret_sum([(scalar, self)])


_NO_POINT = bytes(_SIZE)
_IDENTITY = SecpPoint(_NO_POINT)
_BASE = SecpPoint(
    bytes.fromhex("0279be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798")
)

# Remembered, since an entry's points are checked first and taken into the deck afterwards.
_parsed = lru_cache(256)(backend.secp_parse)


def _point(key: Any) -> SecpPoint:
    return _IDENTITY if key is None else SecpPoint(b"", key)


def _split(terms: Iterable[tuple[int, Point]]) -> tuple[int, list[tuple[int, Any]]]:
    """The factor of G, which has tables of its own, and the other terms that add anything."""
    of_base, others = 0, []
    for scalar, point in cast("Iterable[tuple[int, SecpPoint]]", terms):
        if point is _BASE:
            of_base += scalar
        elif (scalar := scalar % _ORDER) and (key := point.key) is not None:
            others.append((scalar, key))
    return of_base % _ORDER, others


class _Secp256k1(Group):
    order, point_size, base, identity = _ORDER, _SIZE, _BASE, _IDENTITY

    def trusted(self, data: bytes) -> Point:
        return SecpPoint(data)

    def member(self, data: bytes) -> Point | None:
        key = _parsed(data)
        return None if key is None else SecpPoint(data, key)

    def from_digest(self, digest: bytes) -> Point | None:
        return self.member(b"\x02" + digest)

    def total(self, points: Iterable[Point]) -> SecpPoint:
        keys = [
            key for each in cast("Iterable[SecpPoint]", points) if (key := each.key) is not None
        ]
        return _point(backend.secp_sum(keys))

    def secret_sum(self, terms: Iterable[tuple[int, Point]]) -> SecpPoint:
        return _point(backend.secp_secret_sum(*_split(terms)))

    def public_sum(self, terms: Iterable[tuple[int, Point]]) -> Point:
        return _point(backend.secp_public_sum(*_split(terms)))


SECP256K1 = _Secp256k1()

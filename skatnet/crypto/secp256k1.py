"""secp256k1, through libsecp256k1.

The curve has prime order, so whatever parses is in the group. The library has no identity and
refuses the scalar zero. Both cases are handled here: the identity is the point without a parsed
form. Parsing takes a square root, so a point keeps its parsed form, and gets it only when it is
first needed.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, cast

from .backend import backend
from .group import Group, Point, Sum, pack_points

_ORDER = 0xFFFFFFFF_FFFFFFFF_FFFFFFFF_FFFFFFFE_BAAEDCE6_AF48A03B_BFD25E8C_D0364141
_SIZE = 33
_MOST_REMEMBERED = 1024


class SecpPoint(Point):
    __slots__ = ("parsed",)

    def __init__(self, data: bytes, parsed: Any = None) -> None:
        self.data, self.parsed = data, parsed

    def parse(self) -> Any:
        """None for the identity."""
        if self.data != _IDENTITY.data:
            self.parsed = backend.secp_parse(self.data)
            if self.parsed is None:
                raise RuntimeError("libsecp256k1 has refused a checked input")
        return self.parsed

    def __add__(self, other: SecpPoint) -> SecpPoint:
        return _sums([[(1, self), (1, other)]], is_secret=True)[0]

    def __sub__(self, other: SecpPoint) -> SecpPoint:
        return _sums([[(1, self), (-1, other)]], is_secret=True)[0]

    def __neg__(self) -> SecpPoint:
        return -1 * self

    def __rmul__(self, scalar: int) -> SecpPoint:
        return _sums([[(scalar, self)]], is_secret=True)[0]


_IDENTITY = SecpPoint(bytes(_SIZE))
_BASE = SecpPoint(
    bytes.fromhex("0279be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798")
)
_remembered: dict[bytes, Point] = {}
"""An entry's points are made or checked first, and taken into the deck afterwards. Only public
points go in here: how long a check takes could show a peer whether we have one."""


def _remember(points: Iterable[Point]) -> None:
    if len(_remembered) > _MOST_REMEMBERED:
        _remembered.clear()
    _remembered.update({point.data: point for point in points})


def _sums(sums: Iterable[Sum], *, is_secret: bool) -> list[SecpPoint]:
    """Sorts each sum's terms by the work that they need. G has tables of its own."""
    jobs = []
    for terms in cast("Iterable[Iterable[tuple[int, SecpPoint]]]", sums):
        of_base, products, added = 0, [], []
        for scalar, point in terms:
            if not (parsed := point.parsed or point.parse()):
                continue
            if scalar == 1:
                added.append(parsed)
            elif scalar == -1:
                added.append(backend.secp_negated(parsed))
            elif point is _BASE:
                of_base += scalar
            elif scalar := scalar % _ORDER:
                products.append((scalar, parsed))
        jobs.append((of_base % _ORDER, products, added))
    return [SecpPoint(*each) if each else _IDENTITY for each in backend.secp_sums(jobs, is_secret)]


class _Secp256k1(Group):
    order, point_size, base, identity = _ORDER, _SIZE, _BASE, _IDENTITY

    def trusted(self, data: bytes) -> Point:
        return _remembered.get(data) or SecpPoint(data)

    def member(self, data: bytes) -> Point | None:
        parsed = backend.secp_parse(data)
        return None if parsed is None else SecpPoint(data, parsed)

    def from_digest(self, digest: bytes) -> Point | None:
        return self.member(b"\x02" + digest)

    def require_points(self, data: bytes, count: int) -> list[Point]:
        _remember(points := super().require_points(data, count))
        return points

    def published(self, points: Sequence[Point]) -> bytes:
        _remember(points)
        return pack_points(points)

    def secret_sums(self, sums: Iterable[Sum]) -> Sequence[Point]:
        return _sums(sums, is_secret=True)

    def public_sums(self, sums: Iterable[Sum]) -> Sequence[Point]:
        return _sums(sums, is_secret=False)


SECP256K1 = _Secp256k1()

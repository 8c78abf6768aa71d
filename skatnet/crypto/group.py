"""The prime-order subgroup of edwards25519, written additively: `k * P + Q`."""

from __future__ import annotations

from collections.abc import Iterable
from enum import auto

from nacl import bindings as sodium

from ..base.errors import Code, CodedError

ORDER = 2**252 + 27742317777372353535851937790883648493
SIZE = 32


class ProofFault(Code):
    """What is wrong with a proof. Each kind of proof has a member, named after its label."""

    POINT_COUNT = auto()
    NOT_IN_GROUP = auto()
    SCALAR_COUNT = auto()
    SCALAR_TOO_LARGE = auto()
    FOREIGN_SLOT = auto()
    CARD_LIST = auto()
    NO_CARD = auto()
    KEY_PROOF = auto()
    SHUFFLE_PROOF = auto()
    SHARE_PROOF = auto()
    PLAY_PROOF = auto()
    VOID_PROOF = auto()
    OPEN_HAND_PROOF = auto()
    BURIED_CARDS_PROOF = auto()
    HAND_OVER_PROOF = auto()
    OTHER_PROOF = auto()


class ProofError(CodedError, ValueError):
    """Something from another player does not prove what it must."""


class Point:
    """A member of the group. Bytes from a peer become one only through `require_points`."""

    __slots__ = ("data",)

    def __init__(self, data: bytes) -> None:
        self.data = data

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Point) and self.data == other.data

    def __hash__(self) -> int:
        return hash(self.data)

    def __repr__(self) -> str:
        return f"Point({self.data.hex()})"

    def __add__(self, other: Point) -> Point:
        if self.data == IDENTITY.data:
            return other
        return Point(sodium.crypto_core_ed25519_add(self.data, other.data))

    def __neg__(self) -> Point:
        return IDENTITY - self

    def __sub__(self, other: Point) -> Point:
        return Point(sodium.crypto_core_ed25519_sub(self.data, other.data))

    def __rmul__(self, scalar: int) -> Point:
        # libsodium refuses these two cases with the error that it also raises for a bad
        # point, so they are tested beforehand and the error is never caught.
        scalar %= ORDER
        if scalar == 0 or self.data == IDENTITY.data:
            return IDENTITY
        factor = scalar.to_bytes(SIZE, "little")
        if self.data == G.data:
            return Point(sodium.crypto_scalarmult_ed25519_base_noclamp(factor))
        return Point(sodium.crypto_scalarmult_ed25519_noclamp(factor, self.data))


IDENTITY = Point(b"\x01" + bytes(31))
G = Point(b"\x58" + b"\x66" * 31)


def total(points: Iterable[Point]) -> Point:
    return sum(points, IDENTITY)


def weighted_sum(weights: Iterable[int], points: Iterable[Point]) -> Point:
    return total(weight * point for weight, point in zip(weights, points, strict=True))


def is_point(data: bytes) -> bool:
    """Whether the bytes are the canonical form of a group member other than the identity."""
    return len(data) == SIZE and sodium.crypto_core_ed25519_is_valid_point(data)


def pack_points(points: Iterable[Point]) -> bytes:
    return b"".join(point.data for point in points)


def unpack_points(data: bytes) -> list[Point]:
    """For bytes that we made ourselves, or that have passed `require_points`."""
    return [Point(data[start : start + SIZE]) for start in range(0, len(data), SIZE)]


def require_points(data: bytes, count: int) -> list[Point]:
    if len(data) != count * SIZE:
        raise ProofError(ProofFault.POINT_COUNT, count=count)
    points = unpack_points(data)
    if not all(is_point(point.data) for point in points):
        raise ProofError(ProofFault.NOT_IN_GROUP)
    return points


def pack_scalars(scalars: Iterable[int]) -> bytes:
    return b"".join((scalar % ORDER).to_bytes(SIZE, "little") for scalar in scalars)


def require_scalars(data: bytes, count: int) -> list[int]:
    if len(data) != count * SIZE:
        raise ProofError(ProofFault.SCALAR_COUNT, count=count)
    scalars = [int.from_bytes(data[i : i + SIZE], "little") for i in range(0, len(data), SIZE)]
    if any(scalar >= ORDER for scalar in scalars):
        raise ProofError(ProofFault.SCALAR_TOO_LARGE)
    return scalars

"""A group of prime order, written additively: `k * P + Q`. The proofs are written against this.

Protocol 1 deals on edwards25519 and protocol 2 on secp256k1. `k * P` and `Group.secret_sums` are
what a secret must go through: they take the same time for every k but 0 and ±1, which no secret is.
`Group.public_sums` may be quicker, and is for verifiers.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Self

from ..base.errors import N_, Code, CodedError

SCALAR_SIZE = 32


class ProofFault(Code):
    """What is wrong with a proof. Each kind of proof has a member, named after its label."""

    POINT_COUNT = N_("expected {count} points")
    NOT_IN_GROUP = N_("a point is not in the group")
    SCALAR_COUNT = N_("expected {count} scalars")
    SCALAR_TOO_LARGE = N_("a scalar is not below the group's order")
    FOREIGN_SLOT = N_("the slot is not in the player's hand")
    CARD_LIST = N_("expected {count} different cards in rising order")
    NO_CARD = N_("the point is no card")
    KEY_PROOF = N_("the key proof fails")
    SHUFFLE_PROOF = N_("the shuffle proof fails")
    SHARE_PROOF = N_("the share proof fails")
    PLAY_PROOF = N_("the play proof fails")
    VOID_PROOF = N_("the void proof fails")
    OPEN_HAND_PROOF = N_("the open hand proof fails")
    BURIED_CARDS_PROOF = N_("the buried cards proof fails")
    HAND_OVER_PROOF = N_("the skat that is handed over is not the one that was pushed")
    OTHER_PROOF = N_("the proof fails")


class ProofError(CodedError, ValueError):
    """Something from another player does not prove what it must."""


class Point(ABC):
    """Bytes from a peer become one only through `Group.require_points`."""

    __slots__ = ("data",)

    data: bytes
    """Each point has one encoding. So has the identity, which is only ever hashed."""

    @abstractmethod
    def __add__(self, other: Self) -> Self: ...

    @abstractmethod
    def __neg__(self) -> Self: ...

    @abstractmethod
    def __rmul__(self, scalar: int) -> Self: ...

    @abstractmethod
    def __sub__(self, other: Self) -> Self: ...

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Point) and self.data == other.data

    def __hash__(self) -> int:
        return hash(self.data)

    def __repr__(self) -> str:
        return f"Point({self.data.hex()})"

    def __reduce__(self) -> tuple[type[Self], tuple[bytes]]:
        return type(self), (self.data,)


Sum = Iterable[tuple[int, Point]]
"""The terms of Σ k·P."""


class Group(ABC):
    order: int
    point_size: int
    base: Point
    identity: Point

    @abstractmethod
    def trusted(self, data: bytes) -> Point:
        """For bytes that we made ourselves, or that have passed `require_points`."""

    @abstractmethod
    def member(self, data: bytes) -> Point | None:
        """None unless the bytes are the one form of a point other than the identity."""

    def from_digest(self, digest: bytes) -> Point | None:
        return self.member(digest)

    def total(self, points: Iterable[Point]) -> Point:
        return self.secret_sums([[(1, point) for point in points]])[0]

    @abstractmethod
    def secret_sums(self, sums: Iterable[Sum]) -> Sequence[Point]:
        """Many in one call are much quicker than the same with `*` and `+`."""

    def public_sums(self, sums: Iterable[Sum]) -> Sequence[Point]:
        """For scalars that everyone knows."""
        return self.secret_sums(sums)

    def public_sum(self, terms: Sum) -> Point:
        return self.public_sums([terms])[0]

    def published(self, points: Sequence[Point]) -> bytes:
        """`pack_points`, for points that go to everyone and that we will unpack again."""
        return pack_points(points)

    def unpack_points(self, data: bytes) -> list[Point]:
        return list(map(self.trusted, _pieces(data, self.point_size)))

    def require_points(self, data: bytes, count: int) -> list[Point]:
        if len(data) != count * self.point_size:
            raise ProofError(ProofFault.POINT_COUNT, count=count)
        points = list(filter(None, map(self.member, _pieces(data, self.point_size))))
        if len(points) != count:
            raise ProofError(ProofFault.NOT_IN_GROUP)
        return points

    def pack_scalars(self, scalars: Iterable[int]) -> bytes:
        return b"".join([(each % self.order).to_bytes(SCALAR_SIZE, "little") for each in scalars])

    def require_scalars(self, data: bytes, count: int) -> list[int]:
        if len(data) != count * SCALAR_SIZE:
            raise ProofError(ProofFault.SCALAR_COUNT, count=count)
        scalars = [int.from_bytes(piece, "little") for piece in _pieces(data, SCALAR_SIZE)]
        if max(scalars, default=0) >= self.order:
            raise ProofError(ProofFault.SCALAR_TOO_LARGE)
        return scalars

    def __deepcopy__(self, _memo: object) -> Self:
        return self


def pack_points(points: Iterable[Point]) -> bytes:
    return b"".join([point.data for point in points])


def _pieces(data: bytes, size: int) -> list[bytes]:
    return [data[start : start + size] for start in range(0, len(data), size)]

"""Labelled hashes, and the context that ties each one to its place in a match."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from .group import ORDER, Point, is_point

DOMAIN = "skatnet/1"
"""Names the protocol and its version in every hash and signature."""

Field = bytes | int | str
RandomBytes = Callable[[int], bytes]


def _framed(field: Field) -> bytes:
    if isinstance(field, int):
        field = field.to_bytes(8, "big")
    elif isinstance(field, str):
        field = field.encode()
    return len(field).to_bytes(4, "big") + field


def wide_hash(label: str, *fields: Field) -> bytes:
    """SHA-512 of the label, the domain and the fields, each preceded by its length."""
    return hashlib.sha512(b"".join(map(_framed, (label, DOMAIN, *fields)))).digest()


def digest(label: str, *fields: Field) -> bytes:
    return wide_hash(label, *fields)[:32]


def hashed_scalar(label: str, *fields: Field) -> int:
    return int.from_bytes(wide_hash(label, *fields), "little") % ORDER


def hashed_point(label: str, index: int) -> Point:
    """A point whose relation to every other point is unknown to all."""
    tries = (digest(label, index, counter) for counter in count())
    return Point(next(data for data in tries if is_point(data)))


@dataclass(frozen=True, slots=True)
class Context:
    """Where an entry stands. A proof made for one context fails in every other."""

    match: bytes
    attempt: int
    seat: int
    head: bytes

    @property
    def fields(self) -> tuple[Field, ...]:
        return self.match, self.attempt, self.seat, self.head

    def digest(self, label: str, *fields: Field) -> bytes:
        return digest(label, *self.fields, *fields)

    def scalar(self, label: str, *fields: Field) -> int:
        return hashed_scalar(label, *self.fields, *fields)

    def scalars(self, label: str, length: int, *fields: Field) -> list[int]:
        """Many scalars from the same fields, which are hashed only once."""
        source = self.digest(label, *fields)
        return [hashed_scalar("element", source, index) for index in range(length)]

    def permutation(self, label: str, length: int, *fields: Field) -> list[int]:
        """Sorting by 252-bit keys is uniform, with no modulo bias to avoid."""
        keys = self.scalars(label, length, *fields)
        return sorted(range(length), key=keys.__getitem__)

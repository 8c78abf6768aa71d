"""Labelled hashes, and the context that ties each one to its place in a match."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from .group import ORDER, Point, is_point

Field = bytes | int | str
RandomBytes = Callable[[int], bytes]


def _framed(field: Field) -> bytes:
    if isinstance(field, int):
        field = field.to_bytes(8, "big")
    elif isinstance(field, str):
        field = field.encode()
    return len(field).to_bytes(4, "big") + field


@dataclass(frozen=True, slots=True)
class Domain:
    """Names a version in every hash, so that nothing signed in one version counts in another."""

    name: str

    def wide_hash(self, label: str, *fields: Field) -> bytes:
        """SHA-512 of the label, the domain and the fields, each preceded by its length."""
        return hashlib.sha512(b"".join(map(_framed, (label, self.name, *fields)))).digest()

    def digest(self, label: str, *fields: Field) -> bytes:
        return self.wide_hash(label, *fields)[:32]

    def scalar(self, label: str, *fields: Field) -> int:
        return int.from_bytes(self.wide_hash(label, *fields), "little") % ORDER

    def point(self, label: str, index: int) -> Point:
        """A point whose relation to every other point is unknown to all."""
        tries = (self.digest(label, index, counter) for counter in count())
        return Point(next(data for data in tries if is_point(data)))


LASTING = Domain("skatnet/1")
"""For what players of all versions share: passwords, invites, relay tokens and chat."""


@dataclass(frozen=True, slots=True)
class Context:
    """Where an entry stands. A proof made for one context fails in every other."""

    domain: Domain
    match: bytes
    attempt: int
    seat: int
    head: bytes

    @property
    def fields(self) -> tuple[Field, ...]:
        return self.match, self.attempt, self.seat, self.head

    def digest(self, label: str, *fields: Field) -> bytes:
        return self.domain.digest(label, *self.fields, *fields)

    def scalar(self, label: str, *fields: Field) -> int:
        return self.domain.scalar(label, *self.fields, *fields)

    def scalars(self, label: str, length: int, *fields: Field) -> list[int]:
        """Many scalars from the same fields, which are hashed only once."""
        source = self.digest(label, *fields)
        return [self.domain.scalar("element", source, index) for index in range(length)]

    def permutation(self, label: str, length: int, *fields: Field) -> list[int]:
        """Sorting by 252-bit keys is uniform, with no modulo bias to avoid."""
        keys = self.scalars(label, length, *fields)
        return sorted(range(length), key=keys.__getitem__)

"""Labelled hashes, and the context that ties each one to its place in a match."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import count
from struct import Struct

from .edwards25519 import EDWARDS25519
from .group import Group, Point

Field = bytes | int | str
RandomBytes = Callable[[int], bytes]
_LENGTH, _NUMBER = Struct(">I").pack, Struct(">IQ").pack


def _framed(*fields: Field) -> bytes:
    parts = []
    for field in fields:
        if isinstance(field, int):
            parts.append(_NUMBER(8, field))
        else:
            data = field.encode() if isinstance(field, str) else field
            parts += _LENGTH(len(data)), data
    return b"".join(parts)


@cache
def _opening(label: str, domain: str) -> bytes:
    return _framed(label, domain)


@cache
def _indices(length: int) -> tuple[bytes, ...]:
    return tuple(map(_framed, range(length)))


@dataclass(frozen=True, slots=True)
class Domain:
    """Names a version in every hash, so that nothing signed in one version counts in another."""

    name: str
    group: Group
    """In which that version deals."""

    def wide_hash(self, label: str, *fields: Field) -> bytes:
        """SHA-512 of the label, the domain and the fields, each preceded by its length."""
        return hashlib.sha512(_opening(label, self.name) + _framed(*fields)).digest()

    def digest(self, label: str, *fields: Field) -> bytes:
        return self.wide_hash(label, *fields)[:32]

    def scalar(self, label: str, *fields: Field) -> int:
        return int.from_bytes(self.wide_hash(label, *fields), "little") % self.group.order

    def point(self, label: str, index: int) -> Point:
        """A point whose relation to every other point is unknown to all."""
        tries = (self.digest(label, index, counter) for counter in count())
        return next(filter(None, map(self.group.from_digest, tries)))

    @property
    def card_points(self) -> tuple[Point, ...]:
        """M_c for each card c."""
        return _fixed_points(self, "card", 32)

    @property
    def generators(self) -> tuple[Point, ...]:
        """H, then H_1 to H_32."""
        return _fixed_points(self, "generator", 33)


@cache
def _fixed_points(domain: Domain, label: str, count: int) -> tuple[Point, ...]:
    return tuple(domain.point(label, index) for index in range(count))


LASTING = Domain("skatnet/1", EDWARDS25519)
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
    def group(self) -> Group:
        return self.domain.group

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
        start, order = _framed("element", self.domain.name, source), self.group.order
        # The same as `scalar("element", source, index)`, without framing all of it each time.
        sha512, number = hashlib.sha512, int.from_bytes
        return [number(sha512(start + i).digest(), "little") % order for i in _indices(length)]

    def permutation(self, label: str, length: int, *fields: Field) -> list[int]:
        """Sorting by keys of over 250 bits is uniform, with no modulo bias to avoid."""
        keys = self.scalars(label, length, *fields)
        return sorted(range(length), key=keys.__getitem__)

"""What the generators share."""

import hashlib
from dataclasses import fields, is_dataclass
from itertools import count
from typing import Any

from skatnet.crypto.hashing import RandomBytes
from skatnet.crypto.identity import Identity
from skatnet.ledger.signing import offer_of
from skatnet.wire.statements import Label, Player, Root, Settings

Json = dict[str, Any]
NAMES = ("Anna", "Bruno", "Clara", "Dora", "Emil")
START = 1_800_000_000


def fixed(label: str, size: int = 32) -> bytes:
    """Bytes that look random and are the same on every system."""
    return hashlib.shake_256(label.encode()).digest(size)


def stream(label: str) -> RandomBytes:
    draws = count()
    return lambda size: fixed(f"{label} {next(draws)}", size)


def identity(seat: int) -> Identity:
    return Identity(fixed(NAMES[seat]))


def nonce_for(label: str, seat: int) -> bytes:
    return fixed(f"{label} {NAMES[seat]}")


def root_for(label: str, seats: int, settings: Settings, context: tuple[Label, ...] = ()) -> Root:
    roster = tuple(
        Player(name, identity(seat).key, offer_of(nonce_for(label, seat)), bot=False)
        for seat, name in enumerate(NAMES[:seats])
    )
    return Root(START, settings, roster, context)


def as_json(value: Any) -> Any:
    if is_dataclass(value):
        named = {field.name: as_json(getattr(value, field.name)) for field in fields(value)}
        return {"type": type(value).__name__, **named}
    if isinstance(value, frozenset):
        return sorted(value)
    if isinstance(value, tuple):
        return [as_json(each) for each in value]
    return value.hex() if isinstance(value, bytes) else value

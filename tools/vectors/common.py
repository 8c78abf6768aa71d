"""What the generators share."""

import hashlib
from dataclasses import fields, is_dataclass
from itertools import count
from typing import Any

from skatnet.crypto.hashing import RandomBytes
from skatnet.crypto.identity import Identity
from skatnet.protocol import Feature, Protocol
from skatnet.table.ledger.signing import offer_of
from skatnet.wire.statements import Player, Root, Settings

Json = dict[str, Any]
NAMES = ("Anna", "Bruno", "Clara", "Dora")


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


def root_for(protocol: Protocol, label: str, seats: int, settings: Settings) -> Root:
    offer = offer_of if protocol.has(Feature.HIDDEN_NONCES) else bytes
    roster = tuple(
        Player(name, identity(seat).key, offer(nonce_for(label, seat)), bot=False)
        for seat, name in enumerate(NAMES[:seats])
    )
    return protocol.root(1_800_000_000, settings, roster)


def as_json(value: Any) -> Any:
    if is_dataclass(value):
        named = {
            field.name: as_json(getattr(value, field.name))
            for field in fields(value)
            if field.name != "options" or value.options
        }
        return {"type": type(value).__name__, **named}
    if isinstance(value, tuple):
        return [as_json(each) for each in value]
    return value.hex() if isinstance(value, bytes) else value

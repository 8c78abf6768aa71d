"""What the command line asks for."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from ..net.link.address import Address
from ..store.sitting import Resume
from ..wire.statements import Settings


@dataclass(frozen=True, slots=True)
class SeatOptions:
    data_dir: Path
    name: str
    name_is_default: bool
    resume: Resume
    auto: bool
    by_person: bool
    """A person reads this seat's screen and makes its moves."""
    password: str = field(default="", repr=False)
    direct: bool = True
    proxy: str | None = None
    notices: tuple[str, ...] = ()
    """To be shown once there is a screen."""


@dataclass(frozen=True, slots=True)
class HostOptions:
    settings: Settings
    seats: int
    bots: int
    bot_level: str
    bind: str | None = None
    port: int | None = None
    """None opens no port."""
    relay: Address | None = None

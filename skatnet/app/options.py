"""What the command line, or a program, asks for."""

from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from pathlib import Path

from ..base.errors import Remark
from ..net.link.address import Address
from ..store.journal import Approach
from ..wire.statements import Settings
from .internet import Internet
from .links import TabletSite
from .sitting import Resume


class Mover(Enum):
    """Who makes a seat's moves."""

    PERSON = auto()
    JSON = auto()
    STRONG_BOT = auto()
    FUNCTION = auto()

    @property
    def is_bot(self) -> bool:
        """A bot is marked as one in the lobby, and plays one match."""
        return self in (Mover.STRONG_BOT, Mover.FUNCTION)


@dataclass(frozen=True, slots=True)
class SeatOptions:
    data_dir: Path
    name: str
    name_is_default: bool
    resume: Resume
    mover: Mover
    password: str = field(default="", repr=False)
    direct: bool = True
    watch: bool = False
    sync: bool = False
    proxy: str | None = None
    internet: Internet = field(default_factory=Internet)
    notices: tuple[Remark, ...] = ()
    """To be shown once there is a screen."""
    match: bytes = b""
    """The id of the only one that may be resumed."""
    approach: Approach = field(default_factory=Approach)
    """What the player has asked of the links, for the journal. The table adds its place."""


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
    is_open: bool = False
    """Nobody has to knock."""
    circle: str = ""
    stake: Fraction | None = None
    """For a circle that START founds."""
    takes_rules_of_sheet: bool = False
    """Nobody has asked for these house rules, so they give way to those of tonight's sheet."""
    site: TabletSite | None = None
    """For this table, whatever the settings and the circle say."""

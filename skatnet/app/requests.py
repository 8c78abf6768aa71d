"""What a player can ask for that needs a screen of its own, and how it has ended.

The menu and the commands make the same requests. Nothing that runs a table is imported here, so
that the menu appears quickly.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from ..base.errors import Remark
from ..net.link.address import TABLE_PORT, Address
from ..rules import Position
from .lessons import Exercise
from .links import TabletSite
from .options import Mover
from .sitting import Resume

if TYPE_CHECKING:
    from ..iss import Replay


@dataclass(frozen=True, slots=True)
class Seating:
    name: str | None = None
    """None is the last one used, or that of a resumed match."""
    mover: Mover = Mover.PERSON
    resume: Resume = Resume.IF_RECENT
    match: bytes = b""
    """The id of the only one that may be resumed."""


@dataclass(frozen=True, slots=True)
class Links:
    password: str | None = field(default=None, repr=False)
    """With None, one that was pasted along with the target counts."""
    direct: bool = True
    sync: bool = True
    proxy: str | None = field(default=None, repr=False)
    transits: tuple[Address, ...] = ()
    agrees_to_relay: bool = False
    """For this table alone."""


@dataclass(frozen=True, slots=True)
class PlayRequest:
    bot_level: str
    seating: Seating = Seating()
    settings: Mapping[str, str] = field(default_factory=dict)
    """As `settings.changed` reads them. For the others, a person gets those of the last table."""


@dataclass(frozen=True, slots=True)
class HostRequest:
    bot_level: str
    seating: Seating = Seating()
    settings: Mapping[str, str] = field(default_factory=dict)
    links: Links = Links()
    bots: int = 0
    bind: str | None = None
    port: int = TABLE_PORT
    relay: Address | None = None
    is_open: bool = False
    circle: str = ""
    """One of the host's, whose usual table it then is, or else a name for a new one."""
    stake: Fraction | None = None
    site: TabletSite | None = None


@dataclass(frozen=True, slots=True)
class JoinRequest:
    target: str = field(default="", repr=False)
    """Words, an address or an invite, as pasted. Without one, the player looks for tables."""
    seating: Seating = Seating()
    links: Links = Links()
    watch: bool = False


@dataclass(frozen=True, slots=True)
class CourseRequest:
    lesson: int | None = None
    """From 1. None is where the learner has stopped."""
    name: str | None = None


@dataclass(frozen=True, slots=True)
class PracticeRequest:
    exercise: Exercise


class OwnDeal(NamedTuple):
    replay: "Replay"
    position: Position


@dataclass(frozen=True, slots=True)
class MistakesRequest:
    name: str
    deals: tuple[OwnDeal, ...]


@dataclass(frozen=True, slots=True)
class ReplayRequest:
    source: str = "last"
    """A file of ISS records, or whatever `StoredMatches.find` takes."""
    deal: int | None = None
    """From 1. None is all of them."""


MatchRequest = PlayRequest | HostRequest | JoinRequest
TableRequest = MatchRequest | CourseRequest | PracticeRequest | MistakesRequest
Request = TableRequest | ReplayRequest


@dataclass(frozen=True, slots=True)
class Departure:
    remarks: tuple[Remark, ...] = ()
    """The cause, then what follows from it."""
    failed: bool = False
    target: str = ""
    """Of a guest, even if it was chosen only on the screen."""
    is_told_to_end: bool = False
    """By a signal, which is meant for the whole program."""

    @property
    def failure_code(self) -> str:
        return self.remarks[0].code.word if self.failed and self.remarks else ""

"""The ways in which a guest reaches a table, by what the player has named."""

import re
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass, replace

from ...base.errors import Failure
from ...crypto.edwards25519 import is_point
from ...crypto.meeting import Meeting
from ...wire.messages import Contact, Listening
from ..link.address import Address, BadAddress
from ..link.dial import Route
from ..link.ports import open_port
from .by_invite import ByInvite
from .cues import Cue, cue_by_any, cue_by_tag, cue_of_stranger
from .entrance import Entrance
from .interfaces import home_interfaces, is_at_home, loopback_for, may_dial
from .invite import Invite, parse_target
from .ladder import SECOND_CHOICE_WAITS, Ladder, Rung, later
from .nearby import Announcement
from .words import Words


class Way(ABC):
    @property
    @abstractmethod
    def name(self) -> str:
        """The same however the player spelt it."""

    @property
    def allows_transit(self) -> bool:
        """On the strength of an earlier answer alone."""
        return self.opens_firewall

    @abstractmethod
    def to_host(self, ladder: Ladder, known: bytes | None) -> list[Rung]:
        """`known` is the host whom this way has led to before, and who may have moved."""

    @property
    def loopback(self) -> str | None:
        """The loopback address, if the whole table is on this machine."""
        return None

    @property
    def opens_firewall(self) -> bool:
        """Whether `let_guests_in` opens a port that other machines can reach."""
        return self.loopback is None

    def to_guest(self, ladder: Ladder, contact: Contact) -> Route | None:
        if contact.address is None or contact.port is None:
            return None
        if not may_dial(contact.address, host_is_local=self.loopback is not None):
            return None
        return ladder.route(Address(contact.address, contact.port), contact.key)

    def to_guest_by_invite(self, entrance: Entrance, contact: Contact) -> list[Rung]:
        return []

    def let_guests_in(self, entrance: Entrance, last_port: int) -> Listening:
        """Returns what the host is to tell the other guests."""
        # The port of our last run first: the others will be trying it.
        for wanted in (last_port, 0):
            with suppress(Failure):
                port = open_port(self.loopback, wanted)
                entrance.open_on(port)
                return Listening(port.getsockname()[1])
        return Listening(None)


def way_to(target: str) -> Way:
    """From what `skatnet join` was given. Raises `Failure`."""
    if picked := re.fullmatch("table:([0-9a-f]{64})", target):
        if not is_point(key := bytes.fromhex(picked[1])):
            raise Failure(BadAddress.NOT_AN_ADDRESS, text=target)
        return Known(key)
    match parse_target(target):
        case Invite() as invite:
            return Relayed(invite)
        case Words() as words:
            return ByWords(words.meeting)
        case address:
            return Direct(address)


@dataclass(frozen=True)
class Direct(Way):
    address: Address

    @property
    def name(self) -> str:
        return str(self.address)

    @property
    def loopback(self) -> str | None:
        return loopback_for(self.address.host)

    def to_host(self, ladder: Ladder, known: bytes | None) -> list[Rung]:
        rungs = ladder.along(ladder.route(self.address))
        if known is None or self.loopback:
            return rungs
        # What goes wrong at the named address is what the player needs to hear.
        elsewhere = replace(ladder, report=lambda _failure: None).to_known_host(known)
        return rungs + later(SECOND_CHOICE_WAITS, elsewhere)


@dataclass
class Relayed(Way):
    """Nobody but the invite's relay learns where we are, so no other way is tried."""

    invite: Invite
    _meetings: ByInvite | None = None

    @property
    def name(self) -> str:
        return str(self.invite)

    @property
    def opens_firewall(self) -> bool:
        return False

    def to_host(self, ladder: Ladder, known: bytes | None) -> list[Rung]:
        return self._by_invite(ladder).to_host(known, ladder.report)

    def to_guest(self, ladder: Ladder, contact: Contact) -> Route | None:
        return None

    def to_guest_by_invite(self, entrance: Entrance, contact: Contact) -> list[Rung]:
        return self._by_invite(entrance.ladder).to_guest(entrance, contact.key)

    def let_guests_in(self, entrance: Entrance, last_port: int) -> Listening:
        return Listening(None)

    def _by_invite(self, ladder: Ladder) -> ByInvite:
        if self._meetings is None:
            self._meetings = ByInvite(self.invite, replace(ladder, report=lambda _failure: None))
        return self._meetings


class Sought(Way):
    """The table must be looked for in several places, so one failure settles nothing."""

    def to_guest(self, ladder: Ladder, contact: Contact) -> Route | None:
        """Without a relay, the player has agreed to nothing beyond the local network."""
        route = super().to_guest(ladder, contact)
        is_allowed = route and (
            ladder.transits or is_at_home(route.address.host, home_interfaces())
        )
        return route if is_allowed else None


@dataclass(frozen=True)
class ByWords(Sought):
    meeting: Meeting

    @property
    def name(self) -> str:
        return f"words {self.meeting.name}"

    def cue_for(self, table: Announcement) -> Cue | None:
        return cue_by_tag(self.meeting, table)

    def to_host(self, ladder: Ladder, known: bytes | None) -> list[Rung]:
        at_relays = ladder.at_relays(self.meeting, known)
        if known is None:
            return ladder.at_home(self.cue_for, None) + at_relays
        # The words still serve a mere visitor, but now they must lead to the same key.
        return ladder.to_known_host(known, self.cue_for) + later(SECOND_CHOICE_WAITS, at_relays)


@dataclass(frozen=True)
class Known(Sought):
    """A table that was picked from the list."""

    key: bytes
    """A friend's own, or the one that a stranger announces today."""

    @property
    def name(self) -> str:
        return f"table:{self.key.hex()}"

    def to_host(self, ladder: Ladder, known: bytes | None) -> list[Rung]:
        def by_announced_key(table: Announcement) -> Cue | None:
            return cue_of_stranger(table) if table.key == self.key else None

        if known is not None:
            return ladder.to_known_host(known, by_announced_key)
        meetings = ladder.meetings_with(self.key)
        at_home = ladder.at_home(lambda t: cue_by_any(meetings, t) or by_announced_key(t), None)
        return at_home + ladder.to_host_at_relays(self.key)

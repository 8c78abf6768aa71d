"""The ways in which a guest reaches a table. The other guests are reached the same way."""

from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass, replace
from ipaddress import ip_address

from ...base.errors import Failure
from ...crypto.handshake import link_password
from ...table.seat.occupant import Occupant
from ...wire.messages import Contact, Listening
from ..link.address import Address
from ..link.dial import Connector, Route, connect_directly
from ..link.ports import open_port
from ..link.secure import Credentials
from ..relay.client import through_relay
from ..relay.requests import token_of
from .entrance import Entrance
from .invite import Invite, parse_target, relay_claim
from .mesh import may_dial


class Way(ABC):
    @property
    @abstractmethod
    def name(self) -> str:
        """The same however the player spelt it."""

    @property
    def opens_firewall(self) -> bool:
        """Whether `let_guests_in` opens a port that other machines can reach."""
        return False

    @abstractmethod
    def to_host(self, me: Occupant, password: str) -> Route: ...

    @abstractmethod
    def to_guest(self, to_host: Route, contact: Contact) -> Route | None: ...

    @abstractmethod
    def let_guests_in(self, entrance: Entrance, secret: bytes, last_port: int) -> Listening:
        """Returns what the host is to tell the other guests."""


def way_to(target: str, connect: Connector) -> Way:
    """From what `skatnet join` was given. Raises `Failure`."""
    parsed = parse_target(target)
    return Relayed(parsed, connect) if isinstance(parsed, Invite) else Direct(parsed, connect)


@dataclass(frozen=True)
class Direct(Way):
    address: Address
    connect: Connector

    @property
    def name(self) -> str:
        return str(self.address)

    @property
    def opens_firewall(self) -> bool:
        return self._loopback is None

    @property
    def _loopback(self) -> str | None:
        """The address to listen on if the host is on this machine: nobody else need reach us."""
        host = self.address.host.rstrip(".")
        if host == "localhost" or host.endswith(".localhost"):
            return "localhost"
        with suppress(ValueError):
            address = ip_address(host)
            if (getattr(address, "ipv4_mapped", None) or address).is_loopback:
                return "::1" if address == ip_address("::1") else "127.0.0.1"
        return None

    def to_host(self, me: Occupant, password: str) -> Route:
        credentials = Credentials(me.identity, link_password(password), me.protocol)
        return Route(self.address, self.connect, credentials)

    def to_guest(self, to_host: Route, contact: Contact) -> Route | None:
        if contact.address is None or contact.port is None or contact.relay_token is not None:
            return None
        if not may_dial(contact.address, host_is_local=not self.opens_firewall):
            return None
        return replace(to_host, address=Address(contact.address, contact.port))

    def let_guests_in(self, entrance: Entrance, secret: bytes, last_port: int) -> Listening:
        # The port of our last run first: the others will be trying it.
        for wanted in (last_port, 0):
            with suppress(Failure):
                port = open_port(self._loopback, wanted)
                entrance.open_on(port)
                return Listening(port.getsockname()[1], None)
        return Listening(None, None)


@dataclass(frozen=True)
class Relayed(Way):
    invite: Invite
    connect: Connector

    @property
    def name(self) -> str:
        return str(self.invite)

    def to_host(self, me: Occupant, password: str) -> Route:
        invite = self.invite
        credentials = Credentials(me.identity, link_password(password, invite.secret), me.protocol)
        return Route(invite.relay, through_relay(self.connect, invite.token), credentials)

    def to_guest(self, to_host: Route, contact: Contact) -> Route | None:
        if contact.relay_token is None:
            return None
        return replace(to_host, connect=through_relay(connect_directly, contact.relay_token))

    def let_guests_in(self, entrance: Entrance, secret: bytes, last_port: int) -> Listening:
        claim = relay_claim(secret)
        entrance.open_at_relay(connect_directly, self.invite, claim)
        return Listening(None, token_of(claim))

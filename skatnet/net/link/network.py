"""What this platform has for reaching others. A computer has sockets, and a tab one relay."""

from dataclasses import dataclass

from .address import Address
from .dial import Connector, connect_directly


@dataclass(frozen=True, slots=True)
class Network:
    connect: Connector = connect_directly
    only_relay: Address | None = None

    @property
    def has_sockets(self) -> bool:
        """Without them there is no port, no local network, and no way past a relay."""
        return self.only_relay is None


_current = Network()


def network() -> Network:
    return _current


def use_network(other: Network) -> None:
    global _current
    _current = other


def is_proxy(connect: Connector) -> bool:
    return connect is not _current.connect

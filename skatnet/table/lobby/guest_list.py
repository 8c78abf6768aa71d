"""What a host knows of each guest, and how much of that it tells the others."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from ipaddress import ip_address

from ...wire.messages import Company, Contact, Contacts, Listening
from ...wire.statements import Player
from .peer import OtherEnd


@dataclass(slots=True)
class Listed:
    player: Player
    link: int | None = None
    ready: bool = False
    """Its nonce has not been used in a match yet."""
    listening: Listening | None = None
    is_watching: bool = False
    told: Company = field(default_factory=Company)
    """What it has last been sent on that link."""


def contacts_by_link(
    guests: Iterable[Listed], links: Mapping[int, OtherEnd]
) -> Iterator[tuple[int, Contacts]]:
    """Only a guest who can be reached learns how to reach the others."""
    reachable = [guest for guest in guests if guest.listening and not guest.is_watching]
    for reader in reachable:
        if reader.link is not None:
            is_local = _is_loopback(links[reader.link].address)
            others = (guest for guest in reachable if guest is not reader)
            yield reader.link, Contacts(tuple(_contact(g, links, is_local) for g in others))


def _contact(guest: Listed, links: Mapping[int, OtherEnd], reader_is_local: bool) -> Contact:
    assert guest.listening is not None
    address = None if guest.link is None else links[guest.link].address
    # Our loopback address would name the reader's own machine.
    if guest.listening.port is None or (_is_loopback(address) and not reader_is_local):
        address = None
    port = guest.listening.port if address else None
    return Contact(guest.player.key, address, port)


def _is_loopback(address: str | None) -> bool:
    return address is not None and ip_address(address).is_loopback

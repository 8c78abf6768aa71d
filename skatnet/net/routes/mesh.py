"""A guest's links to the other guests. Failing to make one is normal, and silent."""

import asyncio
from collections.abc import Callable
from ipaddress import IPv6Address, ip_address

from ...base.rate import Bucket
from ...table.lobby.guest import Guest
from ...wire.messages import Contact
from ..link.dial import Route, backoff
from ..link.links import Link
from ..link.trouble import ConnectFailure
from ..node import Node, now
from ..tasks import Tasks

TRIES = 3
"""For an address that has never led to its player."""
TRY_PAUSE = 1.0
_SECOND_CALLER_WAITS = 1.0
_LOOK_AGAIN = 0.5


def may_dial(text: str, *, host_is_local: bool) -> bool:
    """A host must not aim us at our own machine, or at what no player can be."""
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        if address.scope_id is not None:
            return False
        address = address.ipv4_mapped or address
    if address.is_loopback:
        return host_is_local
    return not (
        address.is_link_local
        or address.is_multicast
        or address.is_unspecified
        or address.is_reserved
    )


class Mesh:
    def __init__(
        self, guest: Guest, node: Node, tasks: Tasks, route_to: Callable[[Contact], Route | None]
    ) -> None:
        self._guest = guest
        self._node = node
        self._tasks = tasks
        self._route_to = route_to
        self._dialling: dict[Contact, asyncio.Task[None]] = {}
        self._blind_tries = Bucket(8 * TRIES, 1 / 60)
        """Shared by all unproven addresses, however many the host makes up."""

    def follow(self, contacts: tuple[Contact, ...]) -> None:
        for contact in self._dialling.keys() - set(contacts):
            self._dialling.pop(contact).cancel()
        for contact in set(contacts) - self._dialling.keys():
            if route := self._route_to(contact):
                self._dialling[contact] = self._tasks.spawn(self._stay_linked(contact, route))

    async def carry(self, link: Link, _address: str | None = None) -> None:
        await self._node.carry(link, self._guest.link_up)

    async def _stay_linked(self, contact: Contact, route: Route) -> None:
        key, pauses, tries = contact.key, backoff(), TRIES
        proven = contact.relay_token is not None  # the relay is one that our player chose
        # If both ends can reach each other, one link is enough.
        await asyncio.sleep(_SECOND_CALLER_WAITS * (self._guest.me.identity.key > key))
        while True:
            if any(end.key == key for end in self._guest.links.values()):
                pauses, tries = backoff(), TRIES
                await asyncio.sleep(_LOOK_AGAIN)
            elif self._guest.is_at_table(key) and (
                proven or (tries and self._blind_tries.take(now()))
            ):
                tries = max(0, tries - 1)
                proven |= await self._dial(key, route)
                await asyncio.sleep(max(next(pauses), _LOOK_AGAIN if proven else TRY_PAUSE))
            else:
                await asyncio.sleep(_LOOK_AGAIN)

    async def _dial(self, key: bytes, route: Route) -> bool:
        try:
            link = await route.dial()
        except ConnectFailure:
            return False
        if link.key != key:
            link.abort()
            return False
        # In a task of its own: a new address is no reason to drop a working link.
        self._tasks.spawn(self.carry(link))
        return True

"""Links that are kept up in the background. Failing to make one is normal, and silent."""

import asyncio
from collections.abc import Callable, Iterable

from ...base.rate import Bucket
from ...crypto.meeting import Meeting
from ...wire.messages import Contact
from ..link.dial import Route, backoff
from ..link.links import SecureLink
from ..link.trouble import ConnectFailure
from ..node import Node, now
from ..tasks import Tasks, first_of
from .entrance import Entrance
from .ladder import Rung, later

TRIES = 3
"""For an address that has never led to its player."""
TRY_PAUSE = 1.0
_SECOND_CALLER_WAITS = 1.0
_RELAY_WAITS = 2.5
"""If there is an address to try first."""
_LEAST_PAUSE = 0.5


class Mesh:
    """Climbs towards each contact for as long as there is no link to it."""

    def __init__(
        self,
        node: Node,
        entrance: Entrance,
        tasks: Tasks,
        rungs_to: Callable[[Contact], list[Rung]],
        is_wanted: Callable[[bytes], bool] = lambda _key: True,
    ) -> None:
        self._node = node
        self._entrance = entrance
        self._tasks = tasks
        self._rungs_to = rungs_to
        self._is_wanted = is_wanted
        self._climbing: dict[Contact, asyncio.Task[None]] = {}

    def follow(self, contacts: Iterable[Contact]) -> None:
        wanted = set(contacts)
        for contact in self._climbing.keys() - wanted:
            self._climbing.pop(contact).cancel()
        for contact in wanted - self._climbing.keys():
            self._climbing[contact] = self._tasks.spawn(self._stay_linked(contact))

    async def _stay_linked(self, contact: Contact) -> None:
        node, key = self._node, contact.key

        def is_missing() -> bool:
            return not node.is_linked(key) and self._is_wanted(key)

        while True:
            await node.until(is_missing)
            rungs = (rung() for rung in self._rungs_to(contact))
            if link := await first_of(node.until(lambda: not is_missing()), *rungs):
                # In a task of its own: a new address is no reason to drop a working link.
                self._tasks.spawn(self._entrance.carry(link))
                await asyncio.sleep(_LEAST_PAUSE)


class OtherGuests:
    """The rungs from one guest to another."""

    def __init__(self, entrance: Entrance, route_to: Callable[[Contact], Route | None]) -> None:
        self._entrance = entrance
        self._route_to = route_to
        self._proven: set[Contact] = set()
        self._blind_tries = Bucket(8 * TRIES, 1 / 60)
        """Shared by all unproven addresses, however many the host makes up."""

    def rungs_to(self, contact: Contact) -> list[Rung]:
        ladder, key, route = self._entrance.ladder, contact.key, self._route_to(contact)
        listens = ladder.me.identity.key < key
        meeting = Meeting.of_pair(ladder.me.identity, key, "guests", listening=listens)
        rungs = (
            self._entrance.waiting_for(key, meeting) if listens else ladder.at_relays(meeting, key)
        )
        if address := self._entrance.shortcuts.open_ports.get(key):
            rungs += ladder.along(ladder.route(address, key))
        if route is None:
            return rungs
        # If both ends can reach each other, one link is enough.
        dial = later(0 if listens else _SECOND_CALLER_WAITS, [lambda: self._dial(contact, route)])
        return dial + later(_RELAY_WAITS, rungs)

    async def _dial(self, contact: Contact, route: Route) -> SecureLink:
        is_proven = contact in self._proven
        pauses, tries = backoff(), TRIES
        while True:
            if is_proven or (tries and self._blind_tries.take(now())):
                tries -= 1
                try:
                    link = await route.dial()
                except ConnectFailure:
                    pass
                else:
                    self._proven.add(contact)
                    return link
            await asyncio.sleep(max(next(pauses), _LEAST_PAUSE if is_proven else TRY_PAUSE))

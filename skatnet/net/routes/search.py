"""Looking for tables: any that is announced at home, and those of known hosts at the relays."""

import asyncio
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from time import monotonic

from ...crypto.meeting import Meeting
from ..link.address import Address
from ..link.trouble import ConnectFailure, Trouble
from ..relay.transit import LONGEST_PAUSE
from ..tasks import first_of
from .ladder import Ladder
from .nearby import Lookout
from .ways import Known


@dataclass(frozen=True, slots=True)
class Found:
    name: str
    key: bytes
    address: Address | None
    """If it is at home."""
    is_known: bool
    has_password: bool
    has_refused: bool = False
    """It is only known by a "wrong password", which a relay could have made up."""

    @property
    def target(self) -> str:
        return Known(self.key).name


class Search:
    def __init__(
        self, ladder: Ladder, friends: Mapping[bytes, str], on_change: Callable[[], object]
    ) -> None:
        self._ladder = ladder
        self._friends = friends
        self._on_change = on_change
        self._lookouts = Lookout(lambda table: table.key in friends), Lookout()
        """Friends have one to themselves, so that a flood of announcements cannot hide them."""
        self._linked: set[bytes] = set()
        self._refused_at: dict[bytes, float] = {}

    @property
    def tables(self) -> list[Found]:
        """One for each key. A friend keeps the name that we know, whatever is announced."""
        found: dict[bytes, Found] = {}
        for table in (each for lookout in self._lookouts for each in lookout.tables):
            name, is_known = self._friends.get(table.key, table.name), table.key in self._friends
            found.setdefault(
                table.key, Found(name, table.key, table.addresses[0], is_known, table.has_password)
            )
        for key, name in self._friends.items():
            if key in self._linked:
                found.setdefault(key, Found(name, key, None, True, bool(self._ladder.password)))
            elif monotonic() - self._refused_at.get(key, -math.inf) < 1.5 * LONGEST_PAUSE:
                found.setdefault(key, Found(name, key, None, True, True, has_refused=True))
        return list(found.values())

    async def run(self) -> None:
        """Until cancelled."""
        lookouts = () if self._ladder.has_proxy else self._lookouts
        watching = (work for each in lookouts for work in (each.watch(), self._follow(each)))
        if works := [*watching, *map(self._call_on, self._friends)]:
            await first_of(*works)

    async def _follow(self, lookout: Lookout) -> None:
        while True:
            await lookout.changed()
            self._on_change()
            await asyncio.sleep(0.1)

    async def _call_on(self, key: bytes) -> None:
        """Only a handshake shows that a table is open. The link then shows when it closes."""

        def report(failure: ConnectFailure) -> None:
            if failure.trouble is Trouble.WRONG_PASSWORD:
                self._refused_at[key] = monotonic()
                self._on_change()

        ladder = replace(self._ladder, report=report)
        meeting = Meeting.of_pair(ladder.me.identity, key, "table", listening=False)
        while rungs := ladder.at_relays(meeting, key):
            link = await first_of(*(rung() for rung in rungs))
            try:
                self._linked.add(key)
                self._on_change()
                while await link.receive() is not None:
                    pass
            finally:
                link.abort()
            self._linked.remove(key)
            self._on_change()
        await asyncio.Future()

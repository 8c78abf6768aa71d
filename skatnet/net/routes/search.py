"""Looking for tables: any that is announced at home, and those of known hosts at the relays."""

import asyncio
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from time import monotonic

from ..link.address import Address
from ..link.trouble import LASTING_TROUBLES, ConnectFailure, Trouble
from ..relay.transit import PROXY_TROUBLES
from ..tasks import first_of
from .cues import cue_by_any
from .ladder import Ladder
from .nearby import Announcement, Lookout
from .ways import Known

_PAUSE_WHEN_REFUSED = 180.0
"""A table with a password refuses each call, and it takes a call to see that it is still open."""
RELAY_TROUBLES = (Trouble.NO_TRANSIT, Trouble.RELAY_VERSION, Trouble.RELAY_FULL, *PROXY_TROUBLES)


@dataclass(frozen=True, slots=True)
class Found:
    name: str
    key: bytes
    address: Address | None
    """If it is at home."""
    is_known: bool
    has_password: bool
    has_refused: bool = False
    """It is only known by a wrong password or version, which a relay could have made up."""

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
        self._meetings = {key: ladder.meetings_with(key) for key in friends}
        self._lookouts = (
            Lookout(lambda table: self._friend_at(table) is not None),
            Lookout(lambda table: bool(table.name)),
        )
        """Friends have one to themselves, so that a flood of announcements cannot hide them."""
        self._linked: set[bytes] = set()
        self._refusals: dict[bytes, tuple[float, Trouble]] = {}
        self.troubles: dict[object, ConnectFailure] = {}
        """For each relay that does not serve."""

    @property
    def uses_relays(self) -> bool:
        return bool(self._ladder.transits and self._friends)

    @property
    def tables(self) -> list[Found]:
        """One for each key. A friend keeps the name that we know, whatever is announced."""
        found: dict[bytes, Found] = {}
        for table in (each for lookout in self._lookouts for each in lookout.tables):
            key = self._friend_at(table) or table.key
            name, is_known = self._friends.get(key, table.name), key in self._friends
            if name:
                found.setdefault(
                    key, Found(name, key, table.addresses[0], is_known, table.has_password)
                )
        for key, name in self._friends.items():
            refused_at, trouble = self._refusals.get(key, (-math.inf, None))
            if key in self._linked:
                found.setdefault(key, Found(name, key, None, True, bool(self._ladder.password)))
            elif monotonic() - refused_at < _PAUSE_WHEN_REFUSED + 2 * self._ladder.answer_time:
                has_password = trouble is Trouble.WRONG_PASSWORD
                found.setdefault(key, Found(name, key, None, True, has_password, has_refused=True))
        return list(found.values())

    def _friend_at(self, table: Announcement) -> bytes | None:
        for key, meetings in self._meetings.items():
            if key == table.key or cue_by_any(meetings, table):
                return key
        return None

    async def look_at_home(self) -> None:
        """Until cancelled. Someone behind a proxy wants to stay unseen."""
        if not self._ladder.has_proxy:
            await first_of(
                *(w for each in self._lookouts for w in (each.watch(), self._follow(each)))
            )

    async def look_at_relays(self) -> None:
        """Until cancelled. It holds a stream at each relay for each friend."""
        try:
            if self.uses_relays:
                await first_of(*map(self._call_on, self._friends))
        finally:
            self._linked.clear()
            self._refusals.clear()

    async def _follow(self, lookout: Lookout) -> None:
        while True:
            await lookout.changed()
            self._on_change()
            await asyncio.sleep(0.1)

    async def _call_on(self, key: bytes) -> None:
        """Only a handshake shows that a table is open. The link then shows when it closes."""

        def report(failure: ConnectFailure) -> None:
            if failure.trouble in LASTING_TROUBLES:
                self._refusals[key] = monotonic(), failure.trouble
            elif failure.trouble in RELAY_TROUBLES:
                self.troubles[failure.place] = failure
            elif failure.trouble is Trouble.NOBODY_THERE:
                self.troubles.pop(failure.place, None)
            self._on_change()

        ladder = replace(self._ladder, report=report, pause_when_refused=_PAUSE_WHEN_REFUSED)
        while True:
            rungs = ladder.at_relays(self._meetings[key][0], key)
            link = await first_of(*(rung() for rung in rungs))
            try:
                self._linked.add(key)
                self._on_change()
                while await link.receive() is not None:
                    pass
            finally:
                link.abort()
            self._linked.discard(key)
            self._on_change()

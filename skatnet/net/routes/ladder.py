"""The ways to one other player, tried side by side.

A *rung* is one such way: a coroutine that keeps trying until it has a link. `first_of` climbs
them all and takes the first link. Each carries the same encrypted link, so none is trusted.
"""

import asyncio
from collections.abc import Callable, Coroutine, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import Any

from ...crypto.handshake import link_password
from ...crypto.meeting import Meeting
from ...table.seat.occupant import Occupant
from ..link.address import Address
from ..link.dial import DIAL_TIME, Connector, Route, backoff, require_key
from ..link.links import STREAM_ERRORS, SecureLink, Stream
from ..link.network import is_proxy
from ..link.ports import KEEP_ALIVE_TIME
from ..link.secure import Credentials, secure_as_dialler
from ..link.trouble import DOOR_PAUSES, LASTING_TROUBLES, ConnectFailure, Trouble
from ..relay.transit import LONGEST_PAUSE, Report, Transit
from ..tasks import Tasks
from .cues import Cue, cue_by_any, cue_of_stranger
from .nearby import Announcement, Lookout

Rung = Callable[[], Coroutine[Any, Any, SecureLink]]
CueFor = Callable[[Announcement], Cue | None]
"""None for a table that is not the one sought."""
ANSWER_TIME = 4.0
"""For a handshake at home or through a transit relay, where the other end may be long gone."""
RECOVERY_TIME = KEEP_ALIVE_TIME + 2.0
"""How long a host may take to notice that its wait at a relay has died, and to wait again."""
SECOND_CHOICE_WAITS = 2.0
_MOST_AT_HOME = 64
_PASSED_ON = (*LASTING_TROUBLES, *DOOR_PAUSES, Trouble.BUSY, Trouble.SOMEONE_ELSE)
"""What the other end says. Any other failure of a handshake is put down to the way."""


def later(seconds: float, rungs: list[Rung]) -> list[Rung]:
    async def wait_for(rung: Rung) -> SecureLink:
        await asyncio.sleep(seconds)
        return await rung()

    return [partial(wait_for, rung) for rung in rungs]


@dataclass(frozen=True, slots=True)
class Ladder:
    """What one player may use."""

    me: Occupant
    password: str = field(repr=False)
    connect: Connector
    transits: tuple[Transit, ...] = ()
    report: Report = lambda _failure: None
    pause_when_refused: float = LONGEST_PAUSE
    """A wrong password uses up the guesses of everyone who comes this way."""
    borrowed: Mapping[bytes, Meeting] = field(default_factory=dict)
    """For friends who know us only by the key of our other computer: that key's meetings."""

    @property
    def has_proxy(self) -> bool:
        return is_proxy(self.connect)

    @property
    def answer_time(self) -> float:
        return DIAL_TIME if self.has_proxy else ANSWER_TIME

    def credentials(self, secret: bytes = b"") -> Credentials:
        password, is_invitation = (
            link_password(self.password, secret),
            bool(self.password or secret),
        )
        return Credentials(self.me.identity, password, self.me.name, is_invitation=is_invitation)

    def credentials_by(self, cue: Cue) -> Credentials:
        is_invitation = cue.is_invitation or bool(self.password)
        return replace(self.credentials(cue.secret), cue=cue.sent, is_invitation=is_invitation)

    def route(self, address: Address, key: bytes | None = None) -> Route:
        return Route(address, self.connect, self.credentials(), key, self.has_proxy)

    def along(self, route: Route) -> list[Rung]:
        async def redial() -> SecureLink:
            pauses = backoff()
            while True:
                try:
                    return await route.dial()
                except ConnectFailure as failure:
                    self.report(failure)
                    await asyncio.sleep(DOOR_PAUSES.get(failure.trouble) or next(pauses))

        return [redial]

    def at_relays(self, meeting: Meeting, key: bytes | None) -> list[Rung]:
        return [partial(self._dial_at, transit, meeting, key) for transit in self.transits]

    def at_home(self, cue_for: CueFor, key: bytes | None) -> list[Rung]:
        """Someone behind a proxy wants to stay unseen, at home too."""
        return [] if self.has_proxy else [partial(self._look_at_home, cue_for, key)]

    def meetings_with(self, host: bytes) -> list[Meeting]:
        """Under which that host may wait for us, the likeliest first."""
        own = Meeting.of_pair(self.me.identity, host, "table", listening=False)
        return [self.borrowed[host], own] if host in self.borrowed else [own]

    def to_host_at_relays(self, key: bytes) -> list[Rung]:
        first, *others = (self.at_relays(each, key) for each in self.meetings_with(key))
        return first + later(SECOND_CHOICE_WAITS, [rung for rungs in others for rung in rungs])

    def to_known_host(self, key: bytes, otherwise: CueFor = lambda _table: None) -> list[Rung]:
        """`otherwise` serves at home, where the host has announced no tag for us."""
        meetings = self.meetings_with(key)

        def cue_for(table: Announcement) -> Cue | None:
            # Release 2 announces its own key. Only a call tells the player that it must update.
            fallback = cue_of_stranger if table.key == key else otherwise
            return cue_by_any(meetings, table) or fallback(table)

        return self.at_home(cue_for, key) + self.to_host_at_relays(key)

    async def _dial_at(self, transit: Transit, meeting: Meeting, key: bytes | None) -> SecureLink:
        while True:
            stream = await transit.pair_up(meeting, self.report, listening=False)
            try:
                link = await self._shake_hands(stream, meeting, transit.address)
                return require_key(link, key, transit.address)
            except ConnectFailure as failure:
                await self._pause_after(failure, Trouble.BAD_TRANSIT)

    async def _shake_hands(self, stream: Stream, meeting: Meeting, relay: Address) -> SecureLink:
        try:
            async with asyncio.timeout(self.answer_time):
                return await secure_as_dialler(stream, self.credentials(meeting.secret), relay)
        except BaseException as error:
            stream.abort()
            if isinstance(error, STREAM_ERRORS):
                raise ConnectFailure(Trouble.CUT_OFF, relay) from error
            raise

    async def _look_at_home(self, cue_for: CueFor, key: bytes | None) -> SecureLink:
        """Anyone can copy an announcement, so no address may keep another waiting."""
        lookout = Lookout(lambda table: cue_for(table) is not None)
        tried: set[tuple[Address, Announcement]] = set()
        tasks, links = Tasks(), asyncio.Queue[SecureLink]()
        door: Address | None = None
        """Where the host has answered a knock. It need not hear that at each of its addresses."""

        def announced() -> set[tuple[Address, Announcement]]:
            return {(address, table) for table in lookout.tables for address in table.addresses}

        async def dial(goal: tuple[Address, Announcement]) -> None:
            nonlocal door
            (address, table), pauses = goal, backoff()
            while goal in announced() and (cue := cue_for(table)):
                if door != address and any(door == each for each, _table in announced()):
                    await asyncio.sleep(1)
                    continue
                route = Route(address, self.connect, self.credentials_by(cue), key)
                try:
                    links.put_nowait(await route.dial(ANSWER_TIME))
                    return
                except ConnectFailure as failure:
                    if failure.trouble in DOOR_PAUSES:
                        door = address
                    elif door == address:
                        door = None
                    await self._pause_after(failure, Trouble.BLOCKED_AT_HOME)
                    await asyncio.sleep(DOOR_PAUSES.get(failure.trouble) or next(pauses))
            tried.remove(goal)

        async def dial_what_is_new() -> None:
            while True:
                await lookout.changed(1)
                for goal in islice(announced() - tried, _MOST_AT_HOME - len(tried)):
                    tried.add(goal)
                    tasks.spawn(dial(goal))

        tasks.spawn(lookout.watch())
        tasks.spawn(dial_what_is_new())
        try:
            return await links.get()
        finally:
            tasks.cancel_soon()
            while not links.empty():
                links.get_nowait().abort()

    async def _pause_after(self, failure: ConnectFailure, otherwise: Trouble) -> None:
        is_theirs = failure.trouble in _PASSED_ON
        self.report(failure if is_theirs else ConnectFailure(otherwise, failure.place))
        await asyncio.sleep(self.pause_when_refused if failure.trouble in LASTING_TROUBLES else 0.1)

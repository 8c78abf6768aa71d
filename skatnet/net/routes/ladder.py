"""The ways to one other player, tried side by side.

A *rung* is one such way: a coroutine that keeps trying until it has a link. `first_of` climbs
them all and takes the first link. Each carries the same encrypted link, so none is trusted.
"""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any

from ...crypto.handshake import link_password
from ...crypto.meeting import Meeting
from ...table.seat.occupant import Occupant
from ..link.address import Address
from ..link.dial import DIAL_TIME, Connector, Route, backoff, connect_directly, require_key
from ..link.links import STREAM_ERRORS, SecureLink, Stream
from ..link.secure import Credentials, secure_as_dialler
from ..link.trouble import LASTING_TROUBLES, ConnectFailure, Trouble
from ..relay.transit import LONGEST_PAUSE, Report, Transit
from ..tasks import Tasks
from .nearby import Announcement, Lookout

Rung = Callable[[], Coroutine[Any, Any, SecureLink]]
ANSWER_TIME = 4.0
"""For a handshake at home or through a transit relay, where the other end may be long gone."""
_MOST_AT_HOME = 64
_PASSED_ON = (*LASTING_TROUBLES, Trouble.BUSY, Trouble.SOMEONE_ELSE)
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

    @property
    def has_proxy(self) -> bool:
        return self.connect is not connect_directly

    @property
    def answer_time(self) -> float:
        return DIAL_TIME if self.has_proxy else ANSWER_TIME

    def credentials(self, secret: bytes = b"") -> Credentials:
        return Credentials(self.me.identity, link_password(self.password, secret))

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
                await asyncio.sleep(next(pauses))

        return [redial]

    def at_relays(self, meeting: Meeting, key: bytes | None) -> list[Rung]:
        return [partial(self._dial_at, transit, meeting, key) for transit in self.transits]

    def at_home(self, fits: Callable[[Announcement], bool]) -> list[Rung]:
        """Someone behind a proxy wants to stay unseen, at home too."""
        return [] if self.has_proxy else [partial(self._look_at_home, fits)]

    def to_known_host(self, key: bytes) -> list[Rung]:
        meeting = Meeting.of_pair(self.me.identity, key, "table", listening=False)
        return self.at_home(lambda table: table.key == key) + self.at_relays(meeting, key)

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

    async def _look_at_home(self, fits: Callable[[Announcement], bool]) -> SecureLink:
        """Anyone can copy an announcement, so no address may keep another waiting."""
        lookout = Lookout(fits)
        tried: set[tuple[Address, bytes]] = set()
        tasks, links = Tasks(), asyncio.Queue[SecureLink]()

        def announced() -> set[tuple[Address, bytes]]:
            return {(address, table.key) for table in lookout.tables for address in table.addresses}

        async def dial(goal: tuple[Address, bytes]) -> None:
            pauses = backoff()
            while goal in announced():
                try:
                    links.put_nowait(await self.route(*goal).dial(ANSWER_TIME))
                    return
                except ConnectFailure as failure:
                    await self._pause_after(failure, Trouble.BLOCKED_AT_HOME)
                await asyncio.sleep(next(pauses))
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
        # A wrong password uses up the guesses of everyone who comes this way.
        await asyncio.sleep(LONGEST_PAUSE if failure.trouble in LASTING_TROUBLES else 0.1)

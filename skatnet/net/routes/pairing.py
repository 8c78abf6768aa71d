"""The ways between a person's two computers, by the words of a pairing.

The old computer looks like a table whose match is under way: it is announced without a name, and
waits at the relays. Unlike a host it takes one caller, and then nobody else.
"""

import asyncio
import os
import socket
import time
from dataclasses import replace

from ...crypto.meeting import Meeting
from ...wire.codec import encode
from ...wire.pairing import Calling
from ..link.links import Carrier, SecureLink, Stream
from ..link.secure import Porter
from ..link.throttle import HANDSHAKE_TIME, Throttle, origin_of
from ..link.trouble import ConnectFailure
from ..relay.transit import Transit
from ..tasks import Tasks, first_of
from .cues import Signboard, cue_by_tag
from .entrance import take_calls
from .ladder import Ladder
from .nearby import announce
from .shortcuts import Shortcuts


class PairingRoutes:
    """Everything here runs on one event loop, until `tasks` are cancelled."""

    def __init__(self, ladder: Ladder, meeting: Meeting, tasks: Tasks) -> None:
        self.failures: dict[object, ConnectFailure] = {}
        """The latest from each place."""
        self._ladder = replace(ladder, report=self._note)
        self._meeting = meeting
        self._tasks = tasks
        self._shortcuts = Shortcuts()
        self._throttle = Throttle(lambda _key: False, self._shortcuts.takes)
        self._waits: list[asyncio.Task[None]] = []
        self._callers = asyncio.Queue[SecureLink]()
        self._is_over = False

    async def call(
        self, transits: tuple[Transit, ...], seconds: float, *, looks_at_home: bool
    ) -> SecureLink | None:
        """For the new computer. It keeps trying for that long."""
        ladder, meeting = replace(self._ladder, transits=transits), self._meeting
        rungs = ladder.at_relays(meeting, None)
        if looks_at_home:
            rungs += ladder.at_home(lambda table: cue_by_tag(meeting, table), None)
        link = await first_of(asyncio.sleep(seconds), *(rung() for rung in rungs))
        if link is not None:
            link.send(encode(Calling()))
        return link

    async def first_caller(self, port: socket.socket | None) -> SecureLink:
        """For the old computer. However this ends, the words lead nowhere afterwards."""
        if port is not None:
            self._shortcuts.port = port
            self._tasks.spawn(take_calls(port, lambda s, at: self._take(s, origin_of(at))))
            board = Signboard(os.urandom(32), has_password=False, words=self._meeting)
            notice = announce(lambda: board.announcement("", time.time()), *port.getsockname()[:2])
            self._waits.append(self._tasks.spawn(notice))
        try:
            return await self._callers.get()
        finally:
            self._is_over = True
            for task in self._waits:
                task.cancel()
            while not self._callers.empty():
                self._callers.get_nowait().abort()

    def wait_at(self, transits: tuple[Transit, ...]) -> None:
        async def wait(transit: Transit) -> None:
            while True:
                stream = await transit.pair_up(self._meeting, self._note, listening=True)
                self._take(stream, str(transit.address))

        if not self._is_over:
            self._waits += (self._tasks.spawn(wait(each)) for each in transits)

    def go_direct(self, link: SecureLink) -> None:
        """Only once the other end is trusted, since it tells where we are."""
        if link.stream.carrier is Carrier.TRANSIT and not self._ladder.has_proxy:
            self._tasks.spawn(self._shortcuts.seek(link))

    def _take(self, stream: Stream, origin: str) -> None:
        self._tasks.spawn(self._admit(stream, origin))

    async def _admit(self, stream: Stream, origin: str) -> None:
        credentials = self._ladder.credentials(self._meeting.secret)
        porter = Porter(lambda _cue: None if self._is_over else credentials)
        if (link := await self._throttle.admit(stream, origin, porter)) is None:
            return
        is_kept = False
        try:
            async with asyncio.timeout(HANDSHAKE_TIME):
                is_kept = await link.receive() == encode(Calling()) and not self._is_over
        except TimeoutError:
            pass
        finally:
            if is_kept:
                self._callers.put_nowait(link)
            else:
                link.abort()

    def _note(self, failure: ConnectFailure) -> None:
        self.failures[failure.place] = failure

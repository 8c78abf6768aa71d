"""A client of a transit relay, which pairs two streams that show the same token.

A relay never says that nobody is there, and sends no heartbeat. TCP's keepalive tells us when a
wait has died, so it need hardly ever be renewed. The relay may not know, so "ok" promises
nothing: the partner may be a connection that died long ago.
"""

import asyncio
import os
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from ...base.rate import Bucket
from ...crypto.meeting import Meeting
from ..link.address import Address
from ..link.dial import Connector, dial_time
from ..link.links import STREAM_ERRORS, Carrier, Stream
from ..link.network import is_proxy
from ..link.ports import keep_alive
from ..link.trouble import ConnectFailure, Trouble
from ..tasks import first_of
from .requests import FULL, OLDER_RELAY, PAIRED, request_for

RENEWAL = 1800.0
"""For what keepalive cannot see, such as the far side of a proxy."""
LONGEST_PAUSE = 10.0
LONGEST_PAUSE_IN_OUTAGE = 60.0
_FIRST_PAUSE = 0.1
_CLOCK_CHECK = 10.0
_REFUSAL_TIME = 2.0
"""A relay that objects to a request has said so by then."""
_MOST_MEETINGS = 256
_REFUSALS = {FULL: Trouble.RELAY_FULL, OLDER_RELAY: Trouble.RELAY_VERSION}
PROXY_TROUBLES = (Trouble.NO_PROXY, Trouble.PROXY_REFUSES, Trouble.NEEDS_TOR)

Report = Callable[[ConnectFailure], object]
"""Hears why there is no link yet. `NOBODY_THERE` means that the relay itself is well."""


class Transit:
    """One relay. It is someone's gift, so every try counts against an allowance."""

    carrier = Carrier.TRANSIT
    _TRIES_AT_ONCE, _TRIES_PER_SECOND = 20, 1 / LONGEST_PAUSE
    _ODD_ANSWER = Trouble.BAD_TRANSIT

    def __init__(self, address: Address, connect: Connector) -> None:
        self.address = address
        self._connect = connect
        self._dial_time = dial_time(is_proxy(connect))
        self._tries = defaultdict[Meeting, Bucket](
            lambda: Bucket(self._TRIES_AT_ONCE, self._TRIES_PER_SECOND)
        )
        self._outage: tuple[float, float] | None = None
        """When it began, and when to try next."""
        self._turn_to_try = asyncio.Lock()

    async def pair_up(self, meeting: Meeting, report: Report, *, listening: bool) -> Stream:
        """Keeps trying until the relay says that a partner is there."""
        loop, pause, was_refused = asyncio.get_running_loop(), _FIRST_PAUSE, False
        if len(self._tries) > _MOST_MEETINGS:
            del self._tries[next(iter(self._tries))]

        async def wait(token: bytes) -> Stream | None:
            stream = await self._open_when_up(report)
            request = request_for(token, listening=listening)
            return await self._wait(stream, request, report, in_doubt=was_refused)

        async def until_due(tokens: set[bytes]) -> None:
            due = loop.time() + RENEWAL
            while loop.time() < due and meeting.tokens(time.time(), listening=listening) == tokens:
                await asyncio.sleep(_CLOCK_CHECK)

        while True:
            while not self._tries[meeting].take(loop.time()):
                await asyncio.sleep(0.25)
            began, tokens = loop.time(), meeting.tokens(time.time(), listening=listening)
            try:
                if stream := await first_of(*map(wait, tokens), until_due(tokens)):
                    return stream
                was_refused = False
                if loop.time() - began > LONGEST_PAUSE:
                    pause = _FIRST_PAUSE
            except _Refusal as refusal:
                was_refused = True
                report(refusal)
            await asyncio.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE)

    async def check(self) -> None:
        """Calls ourselves, since only an "ok" shows that this is a relay. Raises otherwise."""
        token, streams = os.urandom(32), []
        try:
            async with asyncio.timeout(self._dial_time):
                for listening in (True, False):
                    streams.append(await self._open())
                    streams[-1].writer.write(request_for(token, listening=listening))
                for stream in reversed(streams):
                    await self._read_answer(stream)
        except TimeoutError as error:
            raise ConnectFailure(Trouble.NO_ANSWER, self.address) from error
        except STREAM_ERRORS as error:
            raise ConnectFailure(self._ODD_ANSWER, self.address) from error
        finally:
            for stream in streams:
                stream.abort()

    async def _wait(
        self, stream: Stream, request: bytes, report: Report, *, in_doubt: bool
    ) -> Stream | None:
        """None if the stream has died, or the relay has dropped us because another was paired."""
        is_paired = False
        try:
            stream.writer.write(request)
            if in_doubt:  # or a relay that always refuses would seem to be back at each try
                with suppress(TimeoutError):
                    async with asyncio.timeout(_REFUSAL_TIME):
                        await self._read_answer(stream)
                    is_paired = True
            report(ConnectFailure(Trouble.NOBODY_THERE, self.address))
            if not is_paired:
                await self._read_answer(stream)
        except BaseException as error:
            stream.abort()
            if isinstance(error, STREAM_ERRORS):
                return None
            raise
        return replace(stream, carrier=self.carrier)

    async def _read_answer(self, stream: Stream) -> None:
        """Returns once we are paired."""
        if (answer := await stream.reader.readexactly(len(PAIRED))) == PAIRED:
            return
        with suppress(*STREAM_ERRORS):
            async with asyncio.timeout(_REFUSAL_TIME / 2):
                while len(answer) < len(OLDER_RELAY) and not answer.endswith(b"\n"):
                    answer += await stream.reader.readexactly(1)
        raise _Refusal(_REFUSALS.get(answer, self._ODD_ANSWER), self.address)

    async def _open_when_up(self, report: Report) -> Stream:
        """While the relay is down, all meetings take turns, and try less often as time goes by."""
        loop = asyncio.get_running_loop()
        while True:
            try:
                async with self._turn_to_try:
                    if self._outage is not None:
                        await asyncio.sleep(self._outage[1] - loop.time())
                        return await self._open()
                return await self._open()
            except ConnectFailure as failure:
                self._note_outage(loop.time())
                report(failure)

    def _note_outage(self, now: float) -> None:
        began, due = self._outage or (now, now)
        if now - due > 2 * self._dial_time:  # nobody has needed the relay since, so who knows
            began = now
        self._outage = began, now + min(_FIRST_PAUSE + (now - began) / 8, LONGEST_PAUSE_IN_OUTAGE)

    async def _open(self) -> Stream:
        try:
            async with asyncio.timeout(self._dial_time):
                stream = await self._connect(self.address)
        except TimeoutError as error:
            raise self._unreached(ConnectFailure(Trouble.NO_ANSWER, self.address)) from error
        except ConnectFailure as failure:
            raise self._unreached(failure) from None
        self._outage = None
        keep_alive(stream.writer.transport)
        return stream

    def _unreached(self, cause: ConnectFailure) -> ConnectFailure:
        if cause.trouble in PROXY_TROUBLES:
            return cause
        return ConnectFailure(Trouble.NO_TRANSIT, self.address)


class InviteRelay(Transit):
    """The relay that an invite names. It is the round's own, and its links never go direct."""

    carrier = Carrier.RELAY
    _TRIES_AT_ONCE, _TRIES_PER_SECOND = 30, 3.0
    _ODD_ANSWER = Trouble.NOT_RELAY

    def _unreached(self, cause: ConnectFailure) -> ConnectFailure:
        """Someone has typed its address, so the exact cause helps."""
        return cause


class _Refusal(ConnectFailure):
    """The relay has answered, but not with "ok"."""

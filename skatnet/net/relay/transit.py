"""A client of Magic Wormhole's transit relay, which pairs two streams that show the same token.

That relay never says that nobody is there, and sends no heartbeat. So a wait is simply renewed
now and then, and "ok" promises nothing: the partner may be a connection that died long ago.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from ...base.rate import Bucket
from ...crypto.hashing import LASTING
from ...crypto.meeting import Meeting
from ..link.address import Address
from ..link.dial import Connector, connect_directly, dial_time
from ..link.links import STREAM_ERRORS, Carrier, Stream
from ..link.trouble import ConnectFailure, Trouble
from ..tasks import first_of

RENEWAL = 20.0
LONGEST_PAUSE = 10.0
_FIRST_PAUSE = 0.1
_TRIES_AT_ONCE = 20
_MOST_MEETINGS = 256
PROXY_TROUBLES = (Trouble.NO_PROXY, Trouble.PROXY_REFUSES, Trouble.NEEDS_TOR)

Report = Callable[[ConnectFailure], object]
"""Hears why there is no link yet. `NOBODY_THERE` means that the relay itself is well."""


def request_for(token: bytes, *, listening: bool) -> bytes:
    """All diallers name the same side, so that the relay never pairs two of them."""
    side = LASTING.digest("transit side", token, "listener" if listening else "dialler")[:8]
    return f"please relay {token.hex()} for side {side.hex()}\n".encode()


class Transit:
    """One relay. It is someone's gift, so every try counts against an allowance."""

    def __init__(self, address: Address, connect: Connector) -> None:
        self.address = address
        self._connect = connect
        self._tries = defaultdict[Meeting, Bucket](
            lambda: Bucket(_TRIES_AT_ONCE, 1 / LONGEST_PAUSE)
        )

    async def pair_up(
        self, meeting: Meeting, report: Report, *, listening: bool, renewal: float = RENEWAL
    ) -> Stream:
        """Keeps trying until the relay says that a partner is there."""
        pause = _FIRST_PAUSE
        if len(self._tries) > _MOST_MEETINGS:
            del self._tries[next(iter(self._tries))]
        while True:
            while not self._tries[meeting].take(time.monotonic()):
                await asyncio.sleep(1)
            began, tokens = time.monotonic(), meeting.tokens(time.time(), listening=listening)
            requests = (request_for(token, listening=listening) for token in tokens)
            try:
                if stream := await first_of(*(self._wait(r, report, renewal) for r in requests)):
                    return stream
                if time.monotonic() - began > min(renewal, LONGEST_PAUSE):
                    pause = _FIRST_PAUSE
            except ConnectFailure as failure:
                report(failure)
            await asyncio.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE)

    async def _wait(self, request: bytes, report: Report, seconds: float) -> Stream | None:
        """None if the time is up, or the relay has dropped us because another was paired."""
        stream, answer = await self._open(), b""
        try:
            stream.writer.write(request)
            report(ConnectFailure(Trouble.NOBODY_THERE, self.address))
            async with asyncio.timeout(seconds):
                answer = await stream.reader.readexactly(3)
        except STREAM_ERRORS:
            return None
        finally:
            if answer != b"ok\n":
                stream.abort()
        if answer != b"ok\n":
            raise ConnectFailure(Trouble.BAD_TRANSIT, self.address)
        return replace(stream, carrier=Carrier.TRANSIT)

    async def _open(self) -> Stream:
        try:
            async with asyncio.timeout(dial_time(self._connect is not connect_directly)):
                return await self._connect(self.address)
        except (TimeoutError, ConnectFailure) as error:
            if isinstance(error, ConnectFailure) and error.trouble in PROXY_TROUBLES:
                raise
            raise ConnectFailure(Trouble.NO_TRANSIT, self.address) from error

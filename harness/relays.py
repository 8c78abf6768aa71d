"""A relay in the test's own event loop, and callers on TCP or on WebSockets."""

import asyncio
from contextlib import asynccontextmanager
from itertools import cycle

from harness.processes import PATIENCE
from harness.strangers import connect, until_closed
from skatnet.net.link.ports import open_port
from skatnet.net.relay import server, switchboard
from skatnet.net.relay.requests import PAIRED, request_for

WAIT, DIAL = (request_for(bytes(32), listening=each) for each in (True, False))


class Client:
    def __init__(self, port, board, carriers):
        """`carriers` are functions that connect. The callers take them in turn."""
        self.port, self.board, self.streams = port, board, []
        self._carriers = cycle(carriers)

    async def open(self, **options):
        self.streams.append(await next(self._carriers)(self.port, **options))
        return self.streams[-1]

    async def call(self, request=b"", **options):
        """Returns once the relay has taken it in."""
        before, stream = set(self.board.callers), await self.open(**options)
        stream.writer.write(request)
        while not any(bool(c.request) == bool(request) for c in self.board.callers - before):
            await asyncio.sleep(0)
        return stream

    async def refusal(self, request=b"", **options):
        stream = await self.open(**options)
        stream.writer.write(request)
        return await until_closed(stream)

    async def pair(self, first=WAIT, second=DIAL, **options):
        return await paired(await self.call(first, **options), await self.call(second, **options))


async def paired(*ends):
    assert [await each.reader.readexactly(3) for each in ends] == [PAIRED] * 2
    await still_carries(*ends)
    return ends


async def still_carries(one, other):
    one.writer.write(b"18?")
    assert await other.reader.readexactly(3) == b"18?"


@asynccontextmanager
async def running(carriers=(connect,), site=None, downloads=None, **options):
    """An exception in one of the relay's callbacks fails the test."""
    port, board, faults = open_port("127.0.0.1", 0), switchboard.Switchboard(**options), []
    client = Client(port.getsockname()[1], board, carriers)
    asyncio.get_running_loop().set_exception_handler(lambda _loop, fault: faults.append(fault))
    task = asyncio.create_task(server.serve(port, board, site, downloads))
    try:
        async with asyncio.timeout(PATIENCE):
            yield client
        assert not faults and not task.done()
    finally:
        for stream in client.streams:
            stream.abort()
        task.cancel()
        await asyncio.wait([task])

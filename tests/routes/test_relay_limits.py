"""The relay's limits, each made small enough to be met at once."""

import asyncio
from contextlib import asynccontextmanager, suppress

import pytest

from harness.strangers import PATIENCE, connect, until_closed
from skatnet.net.link.ports import open_port
from skatnet.net.relay import server as relay
from skatnet.net.relay.requests import DIAL, FULL, GREETING, NOBODY, PAIRED, WAIT, WAITING, token_of

CLAIM = bytes(range(32))


class Client:
    def __init__(self, port):
        self.port, self.streams = port, []

    async def ask(self, request, answer=b""):
        stream = await connect(self.port)
        self.streams.append(stream)
        stream.writer.write(request)
        assert await stream.reader.readexactly(len(GREETING + answer)) == GREETING + answer
        return stream

    async def wait(self, claim=CLAIM):
        return await self.ask(GREETING + WAIT + claim, WAITING)

    async def pair(self):
        waiter = await self.wait()
        dialler = await self.ask(GREETING + DIAL + token_of(CLAIM), PAIRED)
        await waiter.reader.readuntil(PAIRED)
        return waiter, dialler


@asynccontextmanager
async def running(**options):
    port = open_port("127.0.0.1", 0)
    client = Client(port.getsockname()[1])
    task = asyncio.create_task(relay.Relay(**options).serve(port))
    try:
        async with asyncio.timeout(PATIENCE):
            yield client
    finally:
        for stream in client.streams:
            stream.abort()
        task.cancel()
        await asyncio.wait([task])


async def still_carries(one, other):
    one.writer.write(b"18?")
    assert await other.reader.readexactly(3) == b"18?"


async def test_last_words_arrive_after_a_half_close():
    async with running() as client:
        one, other = await client.pair()
        one.writer.write(b"bye")
        one.writer.write_eof()
        assert await other.reader.read() == b"bye"
        other.writer.write(b"you too")
        other.writer.write_eof()
        assert await one.reader.read() == b"you too"


@pytest.mark.parametrize(
    "junk", [b"G", GREETING + b"X", GREETING + DIAL + bytes(13), GREETING + WAIT + bytes(99)]
)
async def test_junk_ends_a_stream_at_once(junk):
    async with running() as client:
        assert await until_closed(await client.ask(junk)) == b""


async def test_whoever_knows_only_the_token_cannot_wait_under_it(monkeypatch):
    monkeypatch.setattr(relay, "DIAL_PATIENCE", 0.1)
    async with running() as client:
        await client.wait(token_of(CLAIM).ljust(32, b"\0"))
        await client.ask(GREETING + DIAL + token_of(CLAIM), NOBODY)


async def test_silence_ends_a_request_and_a_pair_but_not_a_wait(monkeypatch):
    for limit in ("REQUEST_TIME", "IDLE_TIME", "KEEP_ALIVE"):
        monkeypatch.setattr(relay, limit, 0.5)
    async with running() as client:
        pair, half_request = await client.pair(), await client.ask(GREETING + DIAL)
        waiter = await client.wait()
        assert [await until_closed(each) for each in (*pair, half_request)] == [b"", b"", NOBODY]
        assert await waiter.reader.readexactly(2) == 2 * WAITING


async def test_idle_streams_push_out_each_other_and_not_a_waiting_table():
    async with running() as client:
        waiter = await client.wait()
        idle = [await client.ask(b"") for _stream in range(relay.MAX_UNPAIRED_PER_ORIGIN)]
        assert await until_closed(idle[0]) == FULL
        await client.ask(GREETING + DIAL + token_of(CLAIM), PAIRED)
        await waiter.reader.readuntil(PAIRED)


async def test_a_full_relay_refuses_and_recovers():
    async with running(max_streams=3) as client:
        pair, idle = await client.pair(), await client.ask(b"")
        await client.ask(b"", FULL)
        await still_carries(*pair)
        idle.writer.write(b"junk")
        await until_closed(idle)
        await client.wait()


async def test_one_address_has_a_limited_number_of_pairs(monkeypatch):
    monkeypatch.setattr(relay, "MAX_PAIRED_PER_ORIGIN", 4)
    async with running() as client:
        first, _second = await client.pair(), await client.pair()
        await client.ask(GREETING + DIAL + token_of(CLAIM), FULL)
        await still_carries(*first)


async def test_a_flood_is_slowed_to_the_rate_and_other_pairs_go_on(monkeypatch):
    monkeypatch.setattr(relay, "BYTE_BURST", 50_000)
    monkeypatch.setattr(relay, "BYTES_PER_SECOND", 1_000)
    async with running() as client:
        (flooder, sink), others = await client.pair(), await client.pair()
        flooder.writer.write(bytes(1_000_000))
        await sink.reader.readexactly(50_000)
        await still_carries(*others)
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(sink.reader.readexactly(50_000), 0.5)


async def test_nothing_piles_up_for_an_end_that_does_not_read(monkeypatch):
    monkeypatch.setattr(relay, "BYTE_BURST", 10**9)
    async with running() as client:
        flooder, _deaf = await client.pair()
        megabytes = 0
        with suppress(TimeoutError):
            while megabytes < 100:
                flooder.writer.write(bytes(1_000_000))
                await asyncio.wait_for(flooder.writer.drain(), 0.5)
                megabytes += 1
        assert megabytes < 50  # the system's own buffers take a few

"""The relay's protocol and its limits, each made small enough to be met at once."""

import asyncio
import time
from contextlib import asynccontextmanager, suppress

import pytest

from harness.processes import PATIENCE
from harness.strangers import connect, until_closed
from skatnet.net.link.ports import open_port
from skatnet.net.relay import server, switchboard
from skatnet.net.relay.requests import ABOUT, BAD_REQUEST, FULL, IMPATIENT, PAIRED, request_for

WAIT, DIAL = (request_for(bytes(32), listening=each) for each in (True, False))
WITHOUT_SIDE = b"please relay " + b"00" * 32 + b"\n"


class Client:
    def __init__(self, port, board):
        self.port, self.board, self.streams = port, board, []

    async def call(self, request=b""):
        """Returns once the relay has taken it in."""
        before, stream = set(self.board.callers), await connect(self.port)
        self.streams.append(stream)
        stream.writer.write(request)
        while not any(bool(c.request) == bool(request) for c in self.board.callers - before):
            await asyncio.sleep(0)
        return stream

    async def refusal(self, request=b""):
        stream = await connect(self.port)
        stream.writer.write(request)
        return await until_closed(stream)

    async def pair(self, first=WAIT, second=DIAL):
        return await paired(await self.call(first), await self.call(second))


async def paired(*ends):
    assert [await each.reader.readexactly(3) for each in ends] == [PAIRED] * 2
    await still_carries(*ends)
    return ends


async def still_carries(one, other):
    one.writer.write(b"18?")
    assert await other.reader.readexactly(3) == b"18?"


@asynccontextmanager
async def running(**options):
    port, board = open_port("127.0.0.1", 0), switchboard.Switchboard(**options)
    client = Client(port.getsockname()[1], board)
    task = asyncio.create_task(server.serve(port, board))
    try:
        async with asyncio.timeout(PATIENCE):
            yield client
    finally:
        for stream in client.streams:
            stream.abort()
        task.cancel()
        await asyncio.wait([task])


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
    ("junk", "answer"),
    [
        (b"please relay me\n", BAD_REQUEST),
        (bytes(200), BAD_REQUEST),
        (WAIT + b"early", IMPATIENT),
        (b"skatnet 3\n", ABOUT),
        (b"skatnet relay 1\nD" + bytes(12), ABOUT),
    ],
)
async def test_junk_ends_a_stream_at_once(junk, answer):
    async with running() as client:
        assert await client.refusal(junk) == answer


@pytest.mark.parametrize("second", [WITHOUT_SIDE, DIAL])
async def test_a_request_without_a_side_fits_any(second):
    async with running() as client:
        await client.pair(WITHOUT_SIDE, second)
        await client.pair(second, WITHOUT_SIDE)


async def test_those_of_one_side_take_turns_and_nobody_is_pushed_out():
    async with running() as client:
        for waiter in [await client.call(WAIT) for _waiter in range(3)]:
            await paired(waiter, await client.call(DIAL))


async def test_each_kind_of_silence_has_its_time():
    async with running() as client:
        pair, waiter, mute = await client.pair(), await client.call(WAIT), await client.call()
        for limit, ends, left in (
            (switchboard.REQUEST_TIME, [mute], 3),
            (switchboard.IDLE_TIME, pair, 1),
            (switchboard.WAITING_TIME, [waiter], 0),
        ):
            client.board.sweep(time.monotonic() + limit + 1)
            assert {await until_closed(each) for each in ends} == {b""}
            assert len(client.board.callers) == left


async def test_idle_streams_push_out_each_other_and_not_a_waiting_table(monkeypatch):
    monkeypatch.setattr(switchboard, "MAX_UNPAIRED_PER_ORIGIN", 5)
    async with running() as client:
        waiter = await client.call(WAIT)
        idle = [await client.call() for _stream in range(5)]
        assert await until_closed(idle[0]) == FULL
        await paired(waiter, await client.call(DIAL))


async def test_a_full_relay_drops_idle_callers_first_and_never_a_pair():
    async with running(max_streams=4) as client:
        first, idle = await client.pair(), [await client.call(), await client.call()]
        await client.pair()
        assert [await until_closed(each) for each in idle] == [FULL, FULL]
        assert await client.refusal() == FULL
        await still_carries(*first)


@pytest.mark.parametrize("limit", ["MAX_PAIRED_PER_ORIGIN", "REQUEST_BURST"])
async def test_one_address_has_a_limited_number_of_pairs_and_requests(monkeypatch, limit):
    monkeypatch.setattr(switchboard, limit, 4)
    monkeypatch.setattr(switchboard, "REQUESTS_PER_SECOND", 0.001)
    async with running() as client:
        first, _second = await client.pair(), await client.pair()
        assert await client.refusal(DIAL) == FULL
        await still_carries(*first)


async def test_a_flood_is_slowed_to_the_rate_and_other_pairs_go_on(monkeypatch):
    monkeypatch.setattr(server, "BYTE_BURST", 50_000)
    monkeypatch.setattr(server, "BYTES_PER_SECOND", 1_000)
    async with running() as client:
        (flooder, sink), others = await client.pair(), await client.pair()
        flooder.writer.write(bytes(1_000_000))
        await sink.reader.readexactly(50_000)
        await still_carries(*others)
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(sink.reader.readexactly(50_000), 0.5)


async def test_nothing_piles_up_for_an_end_that_does_not_read(monkeypatch):
    monkeypatch.setattr(server, "BYTE_BURST", 10**9)
    async with running() as client:
        flooder, _deaf = await client.pair()
        megabytes = 0
        with suppress(TimeoutError):
            while megabytes < 100:
                flooder.writer.write(bytes(1_000_000))
                await asyncio.wait_for(flooder.writer.drain(), 0.5)
                megabytes += 1
        assert megabytes < 50  # the system's own buffers take a few

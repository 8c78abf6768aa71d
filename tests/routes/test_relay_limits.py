"""The relay's protocol and its limits, each made small enough to be met at once.

They are the same for TCP and for WebSockets, so most tests run with each, and with both mixed.
"""

import asyncio
import time
from contextlib import suppress

import pytest
from websockets.protocol import State

from harness.relays import DIAL, WAIT, paired, running, still_carries
from harness.strangers import connect, until_closed
from harness.websocket import connect_websocket
from skatnet.net.relay import switchboard, tcp, websocket
from skatnet.net.relay.requests import ABOUT, BAD_REQUEST, FULL, IMPATIENT

WITHOUT_SIDE = b"please relay " + b"00" * 32 + b"\n"
CARRIERS = {
    "tcp": (connect,),
    "websocket": (connect_websocket,),
    "tcp first": (connect, connect_websocket),
    "websocket first": (connect_websocket, connect),
}


@pytest.fixture(params=CARRIERS)
def carriers(request):
    return CARRIERS[request.param]


async def test_last_words_arrive_after_a_half_close():
    async with running() as client:
        one, other = await client.pair()
        one.writer.write(b"bye")
        one.writer.write_eof()
        assert await other.reader.read() == b"bye"
        other.writer.write(b"you too")
        other.writer.write_eof()
        assert await one.reader.read() == b"you too"


async def test_all_that_was_sent_arrives_before_the_end(carriers):
    async with running(carriers) as client:
        one, other = await client.pair()
        messages = [bytes([number]) * 60_000 for number in range(5)]
        for message in messages:
            one.writer.write(message)
        one.writer.write_eof()
        assert await until_closed(other) == b"".join(messages)
        assert await until_closed(one) == b""
        while client.board.callers:
            await asyncio.sleep(0)


async def test_a_partner_who_vanishes_ends_the_pair(carriers):
    async with running(carriers) as client:
        one, other = await client.pair()
        one.abort()
        assert await until_closed(other) == b""
        while client.board.callers:
            await asyncio.sleep(0)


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
async def test_junk_ends_a_stream_at_once(carriers, junk, answer):
    async with running(carriers) as client:
        assert await client.refusal(junk) == answer


@pytest.mark.parametrize("second", [WITHOUT_SIDE, DIAL])
async def test_a_request_without_a_side_fits_any(carriers, second):
    async with running(carriers) as client:
        await client.pair(WITHOUT_SIDE, second)
        await client.pair(second, WITHOUT_SIDE)


async def test_those_of_one_side_take_turns_and_nobody_is_pushed_out(carriers):
    async with running(carriers) as client:
        for waiter in [await client.call(WAIT) for _waiter in range(3)]:
            await paired(waiter, await client.call(DIAL))


async def test_each_kind_of_silence_has_its_time(carriers, monkeypatch):
    monkeypatch.setattr(websocket, "SILENCE_TIME", float("inf"))  # as if it answered each ping
    async with running(carriers) as client:
        pair, waiter, mute = await client.pair(), await client.call(WAIT), await client.call()
        for limit, ends, left in (
            (switchboard.REQUEST_TIME, [mute], 3),
            (switchboard.IDLE_TIME, pair, 1),
            (switchboard.WAITING_TIME, [waiter], 0),
        ):
            client.board.sweep(time.monotonic() + limit + 1)
            assert {await until_closed(each) for each in ends} == {b""}
            assert len(client.board.callers) == left


async def test_idle_streams_push_out_each_other_and_not_a_waiting_table(carriers, monkeypatch):
    monkeypatch.setattr(switchboard, "MAX_UNPAIRED_PER_ORIGIN", 5)
    async with running(carriers) as client:
        waiter = await client.call(WAIT)
        idle = [await client.call() for _stream in range(5)]
        assert await until_closed(idle[0]) == FULL
        await paired(waiter, await client.call(DIAL))


async def test_a_full_relay_drops_idle_callers_first_and_never_a_pair(carriers):
    async with running(carriers, max_streams=4) as client:
        first, idle = await client.pair(), [await client.call(), await client.call()]
        await client.pair()
        assert [await until_closed(each) for each in idle] == [FULL, FULL]
        assert await until_closed(await connect(client.port)) == FULL
        assert (await connect_websocket(client.port)).frames.state is not State.OPEN
        await still_carries(*first)


@pytest.mark.parametrize("limit", ["MAX_PAIRED_PER_ORIGIN", "REQUEST_BURST"])
async def test_one_address_has_a_limited_number_of_pairs_and_requests(carriers, monkeypatch, limit):
    monkeypatch.setattr(switchboard, limit, 4)
    monkeypatch.setattr(switchboard, "REQUESTS_PER_SECOND", 0.001)
    async with running(carriers) as client:
        first, _second = await client.pair(), await client.pair()
        assert await client.refusal(DIAL) == FULL
        await still_carries(*first)


async def test_a_flood_is_slowed_to_the_rate_and_other_pairs_go_on(carriers, monkeypatch):
    monkeypatch.setattr(tcp, "BYTE_BURST", 50_000)
    monkeypatch.setattr(tcp, "BYTES_PER_SECOND", 1_000)
    async with running(carriers) as client:
        (flooder, sink), others = await client.pair(), await client.pair()
        for _message in range(100):
            flooder.writer.write(bytes(10_000))
        await sink.reader.readexactly(50_000)
        await still_carries(*others)
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(sink.reader.readexactly(50_000), 0.2)


async def test_nothing_piles_up_for_an_end_that_does_not_read(carriers, monkeypatch):
    monkeypatch.setattr(tcp, "BYTE_BURST", 10**9)
    async with running(carriers) as client:
        flooder, _deaf = await client.pair()
        megabytes = 0
        with suppress(TimeoutError):
            while megabytes < 100:
                for _message in range(10):
                    flooder.writer.write(bytes(100_000))
                await asyncio.wait_for(flooder.writer.drain(), 0.2)
                megabytes += 1
        assert megabytes < 50  # the system's own buffers take a few

"""What only a WebSocket can do to a relay. The shared limits are in test_relay_limits.py."""

import asyncio
import time
from contextlib import suppress
from types import SimpleNamespace

import pytest
from websockets.asyncio.client import connect as connect_by_library
from websockets.datastructures import Headers
from websockets.frames import CloseCode

from harness.relays import DIAL, WAIT, paired, running, still_carries
from harness.strangers import connect, until_closed
from harness.websocket import connect_websocket
from skatnet.net.relay import switchboard, tcp, web, websocket
from skatnet.net.relay.requests import FULL, PAIRED

ONLY = (connect_websocket,)


@pytest.mark.parametrize("path", ["/relay", "/skat/relay?x=1"])
async def test_a_page_of_any_origin_is_paired_with_tcp(path):
    async with running() as client:
        host, url = await client.call(WAIT), f"ws://127.0.0.1:{client.port}{path}"
        async with connect_by_library(url, origin="https://pages.example", proxy=None) as tab:
            await tab.send(DIAL)
            assert await tab.recv() == PAIRED
            await tab.send([b"in ", b"three ", b"frames"])
            assert await host.reader.readexactly(18) == PAIRED + b"in three frames"
            host.writer.write(b"18?")
            assert await tab.recv() == b"18?"
        assert tab.close_code == CloseCode.NORMAL_CLOSURE
        assert await until_closed(host) == b""


def text_and_close(frames):
    frames.send_text(b"18?")
    frames.send_close()


@pytest.mark.parametrize("is_paired", [False, True])
@pytest.mark.parametrize(
    ("misdeed", "code"),
    [
        (lambda frames: frames.send_text(DIAL), CloseCode.UNSUPPORTED_DATA),
        (text_and_close, CloseCode.NO_STATUS_RCVD),
        (lambda frames: frames.writes.append(b"\x82\x03not masked"), CloseCode.PROTOCOL_ERROR),
        (
            lambda frames: frames.writes.append(b"\x82\xff" + b"\x01" * 12),
            CloseCode.MESSAGE_TOO_BIG,
        ),
    ],
)
async def test_a_bad_frame_ends_the_websocket_and_is_not_passed_on(misdeed, code, is_paired):
    async with running(ONLY) as client:
        tab, *partner = await client.pair() if is_paired else [await client.call()]
        misdeed(tab.frames)
        tab.flush()
        assert {await until_closed(each) for each in (tab, *partner)} == {b""}
        assert tab.frames.close_rcvd.code == code
        while client.board.callers:
            await asyncio.sleep(0)


async def test_a_message_has_a_size_and_a_smaller_one_before_the_pairing():
    async with running(ONLY) as client:
        (tab, partner), early = await client.pair(), await client.call()
        tab.write(bytes(websocket.MAX_MESSAGE))
        await partner.reader.readexactly(websocket.MAX_MESSAGE)
        for caller, most in ((tab, websocket.MAX_MESSAGE), (early, websocket.MAX_EARLY_MESSAGE)):
            caller.frames.send_binary(bytes(most + 1))
            caller.transport.write(caller.frames.data_to_send()[0][:20])  # its length is enough
            assert await until_closed(caller) == b""
            assert caller.frames.close_rcvd.code == CloseCode.MESSAGE_TOO_BIG


async def test_one_who_waits_is_pinged_and_dropped_if_it_does_not_answer():
    async with running(ONLY) as client:
        tab = await client.call(WAIT)
        tab.answers_pings = False
        client.board.sweep(time.monotonic() + websocket.PING_PAUSE + 1)
        await tab.is_pinged.wait()
        assert len(client.board.callers) == 1
        client.board.sweep(time.monotonic() + websocket.SILENCE_TIME + 1)
        assert await until_closed(tab) == b""


async def test_an_answer_to_a_ping_keeps_the_place(monkeypatch):
    async with running(ONLY) as client:
        tab, later = await client.call(WAIT), time.monotonic() + websocket.SILENCE_TIME - 1
        monkeypatch.setattr(websocket, "time", SimpleNamespace(monotonic=lambda: later))
        client.board.sweep(later)
        await tab.is_pinged.wait()
        await client.refusal(b"a round trip, so that the answer has arrived\n")
        client.board.sweep(later + 2)
        await paired(tab, await client.call(DIAL))


async def test_tiny_frames_count_for_more_than_their_bytes(monkeypatch):
    monkeypatch.setattr(tcp, "BYTE_BURST", 50_000)
    monkeypatch.setattr(tcp, "BYTES_PER_SECOND", 1_000)
    async with running(ONLY) as client:
        flooder, sink = await client.pair()
        for _frame in range(1_000):
            flooder.frames.send_binary(b"x")
        flooder.flush()
        await sink.reader.readexactly(1_000)
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(still_carries(flooder, sink), 0.2)


@pytest.mark.slow
@pytest.mark.parametrize("is_paired", [False, True])
async def test_one_who_pings_and_never_reads_is_dropped(monkeypatch, is_paired):
    monkeypatch.setattr(tcp, "BYTE_BURST", 10**9)
    async with running(ONLY) as client:
        tab, *_partner = await client.pair() if is_paired else [await client.call(WAIT)]
        tab.transport.pause_reading()
        tab.frames.send_ping(bytes(125))
        pings, before = tab.frames.data_to_send()[0] * 100, set(client.board.callers)
        for _round in range(4_000):  # 50 MB, of which the system's buffers take a few
            with suppress(TimeoutError):
                await asyncio.wait_for(tab.drain(), 0.1)
            if client.board.callers != before:
                return
            tab.transport.write(pings)
            await asyncio.sleep(0)
        pytest.fail("the relay has kept all the answers")


async def test_behind_a_proxy_each_visitor_has_limits_of_their_own(monkeypatch):
    monkeypatch.setattr(switchboard, "MAX_PAIRED_PER_ORIGIN", 2)
    async with running(ONLY) as client:
        await client.pair(forwarded_for="192.0.2.1")
        await client.pair(forwarded_for="192.0.2.2")
        assert await client.refusal(DIAL, forwarded_for="192.0.2.3, 192.0.2.1") == FULL


@pytest.mark.parametrize(
    ("peer", "forwarded", "origin"),
    [
        ("192.0.2.9", "192.0.2.1", "192.0.2.9"),
        ("::ffff:192.0.2.9", "127.0.0.1", "192.0.2.9"),
        ("::ffff:127.0.0.1", "::ffff:192.0.2.1", "192.0.2.1"),
        ("::1", "2001:db8::1:2", "2001:db8::/64"),
        ("127.0.0.1", "unknown", "127.0.0.1"),
        ("127.0.0.1", "", "127.0.0.1"),
    ],
)
def test_only_a_proxy_on_this_machine_is_believed(peer, forwarded, origin):
    transport = SimpleNamespace(get_extra_info=lambda _name: (peer, 1))
    assert web.origin_behind(transport, Headers({"X-Forwarded-For": forwarded})) == origin


async def test_a_handshake_that_never_ends_has_the_time_of_a_request():
    async with running() as client:
        slow = await client.call()
        slow.writer.write(b"GET /relay HTTP/1.1\r\nHost: localhost\r\n")
        await paired(await client.call(WAIT), await client.call(DIAL))
        client.board.sweep(time.monotonic() + switchboard.REQUEST_TIME + 1)
        assert await until_closed(slow) == b""


async def test_a_frame_may_not_come_with_the_handshake():
    async with running() as client:
        hasty = await connect(client.port)
        hasty.writer.write(
            b"GET /relay HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
            b"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n\x82\x80\0\0\0\0"
        )
        assert (await until_closed(hasty)).startswith(b"HTTP/1.1 400 ")

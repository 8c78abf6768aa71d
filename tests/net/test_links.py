"""The gate and the links behind it, over loopback sockets."""

import asyncio
import socket
from contextlib import suppress
from unittest.mock import Mock

import pytest

from harness.processes import PATIENCE
from harness.strangers import connect, credentials, dial, until_closed, written_by
from harness.taps import Tap, saying
from skatnet.crypto.handshake import NoEntry
from skatnet.crypto.identity import Identity
from skatnet.net.link import links as link_module
from skatnet.net.link import throttle as throttle_module
from skatnet.net.link.address import Address
from skatnet.net.link.dial import Route, connect_directly
from skatnet.net.link.links import MAX_QUEUED_BYTES, Stream
from skatnet.net.link.secure import Porter
from skatnet.net.link.throttle import MAX_UNFINISHED, Throttle, origin_of
from skatnet.net.link.trouble import ConnectFailure, Trouble
from skatnet.net.node import Node
from skatnet.net.tasks import Tasks
from skatnet.protocol import GREETING
from skatnet.table.outputs import Send
from skatnet.wire.codec import encode
from skatnet.wire.signals import Switched

PASSWORD = "Grüße"
FRIEND = Identity(bytes(32))


class Listener:
    def __init__(self):
        self.gate = Throttle(lambda key: key == FRIEND.key)
        self.credentials = credentials(PASSWORD)
        self.origin = "here"
        """Where the next connection is said to come from."""
        self.answer = None
        self.admitted = asyncio.Queue()
        self.streams = []

    async def serve(self, reader, writer):
        self.streams.append(stream := Stream(reader, writer))
        porter = Porter(lambda _cue: self.credentials, lambda *_caller: self.answer)
        if link := await self.gate.admit(stream, self.origin, porter):
            self.admitted.put_nowait(link)

    async def linked(self, identity=None):
        near, stream = await dial(self.port, PASSWORD, identity)
        self.streams.append(stream)
        return near, await asyncio.wait_for(self.admitted.get(), PATIENCE), stream

    async def trouble(self, password=PASSWORD):
        try:
            self.streams.append((await dial(self.port, password))[1])
        except ConnectFailure as failure:
            return failure.trouble
        await self.admitted.get()
        return None


@pytest.fixture
async def listener(monkeypatch):
    # No allowance grows back, however slow the machine is.
    monkeypatch.setattr(throttle_module, "monotonic", lambda: 0.0)
    listener = Listener()
    server = await asyncio.start_server(listener.serve, "127.0.0.1", 0)
    listener.port = server.sockets[0].getsockname()[1]
    yield listener
    server.close()
    for stream in listener.streams:
        stream.abort()
    await asyncio.sleep(0.01)


async def test_each_end_learns_the_others_key_and_last_words_arrive(listener):
    near, far, _stream = await listener.linked(FRIEND)
    assert (near.key, far.key) == (listener.credentials.identity.key, FRIEND.key)
    far.send(b"18")
    near.send(b"pass")
    assert await near.receive() == b"18"
    near.close()
    assert [await far.receive(), await far.receive()] == [b"pass", None]


async def test_what_belongs_together_goes_out_in_one_write(listener):
    near, far, stream = await listener.linked()
    writes, write = [], stream.writer.write
    stream.writer.write = lambda data: writes.append(data) or write(data)
    outputs = [[Send(1, b"18"), Send(1, b"20")]]
    peer = Mock(step=lambda: False, take_outputs=lambda: outputs.pop() if outputs else [])
    carrying = asyncio.create_task(Node(peer, None, None, Tasks()).carry(near, Mock()))
    assert [await far.receive(), await far.receive()] == [b"18", b"20"]
    assert len(writes[0]) == 2 * (2 + 2 + 16)
    near.abort()
    await carrying


async def test_a_password_is_the_same_however_its_accents_are_composed(listener):
    assert await listener.trouble("Gru\u0308ße") is None


async def test_guesses_run_out_for_one_address_and_right_ones_cost_nothing(listener):
    assert [await listener.trouble() for _ in range(3)] == [None] * 3
    troubles = [await listener.trouble(f"guess {number}") for number in range(11)]
    assert troubles == [Trouble.WRONG_PASSWORD] * 10 + [Trouble.BUSY]
    assert await listener.trouble() is Trouble.BUSY
    listener.origin = "elsewhere"
    assert await listener.trouble() is None


async def test_handshakes_run_out_for_one_address_then_for_all_strangers(listener):
    listener.origin = "home"
    await listener.linked(FRIEND)
    listener.origin = "one"
    assert [await listener.trouble() for _ in range(31)] == [None] * 30 + [Trouble.BUSY]
    listener.origin = "another"
    assert [await listener.trouble() for _ in range(10)] == [None] * 9 + [Trouble.BUSY]
    listener.origin = "home"
    assert (await listener.linked(FRIEND))[1].key == FRIEND.key


@pytest.mark.parametrize("sent", [b"", GREETING[:4], GREETING, GREETING + b"\x00\x21A"])
async def test_a_handshake_that_stops_halfway_is_ended(listener, monkeypatch, sent):
    monkeypatch.setattr(throttle_module, "HANDSHAKE_TIME", 0.1)
    stream = await connect(listener.port)
    stream.writer.write(sent)
    assert await until_closed(stream) in (b"", GREETING)
    assert listener.admitted.empty()


async def test_idle_connections_make_room_for_a_player(listener, monkeypatch):
    monkeypatch.setattr(throttle_module, "HANDSHAKE_TIME", 2 * PATIENCE)
    idle = [await connect(listener.port) for _ in range(MAX_UNFINISHED)]
    listener.streams += idle
    assert await listener.trouble() is None
    assert await until_closed(idle[0]) == b""


@pytest.mark.parametrize(
    ("answer", "code"),
    [*zip(NoEntry, ("knocking", "turned_away", "door_crowded", "not_wanted"), strict=True)],
)
async def test_a_caller_who_is_kept_out_gets_one_byte_and_no_key(listener, answer, code):
    listener.answer = answer
    with Tap(listener.port) as tap, pytest.raises(ConnectFailure) as caught:
        await dial(tap.port, PASSWORD)
    assert caught.value.code == code
    (heard,) = (each for each in tap.heard if each[len(GREETING) + 2 :].startswith(b"B"))
    assert len(heard) == len(GREETING) + sum(2 + size for size in (33, 48, 1 + 16))
    assert listener.admitted.empty()


async def test_those_who_knock_again_and_again_use_up_nothing_of_a_newcomers(listener):
    listener.answer, troubles = NoEntry.WAIT, []
    for listener.origin in ("one", "two", "three") * 15:
        troubles.append(await listener.trouble())
    assert troubles == [Trouble.KNOCKING] * 33 + [Trouble.BUSY] * 12
    listener.answer, listener.origin = None, "newcomer"
    assert await listener.trouble() is None


@pytest.mark.parametrize("older", [b"skatnet 1\n", b"skatnet 2\n"])
async def test_a_go_between_cannot_force_an_older_version(listener, older):
    stream = await connect(listener.port)
    stream.write_frame(credentials(PASSWORD).handshake(dialling=True).offer, before=older)
    assert await until_closed(stream) == GREETING

    with saying(older) as go_between, pytest.raises(ConnectFailure, match="host has an older"):
        await Route(Address("127.0.0.1", go_between.port), connect_directly, credentials()).dial()
    assert len(go_between.callers) == 1


async def test_a_key_must_be_proven(listener):
    impostor = Identity(bytes([1]) * 32)
    impostor.key = FRIEND.key
    with pytest.raises(ConnectFailure, match="closed the connection"):
        await dial(listener.port, PASSWORD, impostor)
    assert listener.admitted.empty()


@pytest.mark.parametrize("fault", ["replayed", "altered", "skipped", "cut"])
async def test_a_bad_frame_ends_the_link(listener, fault):
    near, far, stream = await listener.linked()
    first, second, third = (written_by(stream, lambda: near.send(b"card")) for _ in range(3))
    altered = second[:3] + bytes([second[3] ^ 1]) + second[4:]
    bad = {"replayed": first, "altered": altered, "skipped": third, "cut": b"\x00\x00"}[fault]
    stream.writer.write(first + bad + second)
    assert [await far.receive(), await far.receive()] == [b"card", None]


async def test_a_peer_that_does_not_read_is_cut_off(listener):
    _near, far, _stream = await listener.linked()
    transport = listener.streams[0].writer.transport
    for _ in range(4 * MAX_QUEUED_BYTES // 50_000):
        far.send(bytes(50_000))
        assert transport.get_write_buffer_size() <= MAX_QUEUED_BYTES
    assert transport.is_closing()
    assert await far.receive() is None


async def test_a_silent_link_is_given_up(listener, monkeypatch):
    monkeypatch.setattr(link_module, "PING_INTERVAL", 2 * PATIENCE)
    monkeypatch.setattr(link_module, "SILENCE_LIMIT", 0.1)
    _near, far, _stream = await listener.linked()
    assert await asyncio.wait_for(far.receive(), PATIENCE) is None


@pytest.mark.slow
async def test_silence_is_noticed_after_a_time_without_reading_too(listener, monkeypatch):
    monkeypatch.setattr(link_module, "PING_INTERVAL", 2 * PATIENCE)
    near, far, _stream = await listener.linked()
    monkeypatch.setattr(link_module, "SILENCE_LIMIT", 2.0)
    near.send(b"one")
    near.send(b"two")
    assert await far.receive() == b"one"
    await asyncio.sleep(2.1)  # only waiting for a frame counts as silence
    assert await far.receive() == b"two"
    assert await asyncio.wait_for(far.receive(), PATIENCE) is None


async def test_a_flood_of_pings_is_slowed_down(listener):
    near, far, _stream = await listener.linked()
    for _ in range(1000):
        near.send(b"")
    near.send(b"behind the flood")
    arrived = None
    with suppress(TimeoutError):
        arrived = await asyncio.wait_for(far.receive(), 0.5)
    assert arrived is None


def test_one_ipv6_network_is_one_origin():
    assert origin_of("2001:db8::1") == origin_of("2001:db8::2:3") != origin_of("2001:db8:0:1::1")


async def other_stream():
    """Both ends of a new connection."""
    ends = socket.socketpair()
    return [Stream(*await asyncio.open_connection(sock=end)) for end in ends]


async def test_a_link_moves_to_another_stream_and_no_message_is_lost_or_overtaken(listener):
    near, far, old = await listener.linked()
    listener.streams += (ends := await other_stream())
    for link, end in zip((near, far), ends, strict=True):
        link.send(b"one")
        link.move_to(end)
        link.send(b"two")
    for link in (far, near):
        assert [await link.receive(), await link.receive()] == [b"one", b"two"]
    assert old.writer.is_closing()
    near.signal(Switched())
    assert await far.receive() is None


@pytest.mark.parametrize("frame", [encode(Switched()), b"\x91\x22", b"\x93\x20\xff\xc0"])
async def test_a_move_to_nowhere_or_a_malformed_signal_ends_the_link(listener, monkeypatch, frame):
    monkeypatch.setattr(link_module, "SILENCE_LIMIT", 0.2)
    near, far, _stream = await listener.linked()
    near.send(frame)
    near.send(b"too late")
    assert await far.receive() is None


async def test_pings_time_the_round_trip(listener):
    with Tap(listener.port, delay=0.05) as tap:
        near, stream = await dial(tap.port, PASSWORD)
        listener.streams.append(stream)
        reading = [
            asyncio.create_task(link.receive()) for link in (near, await listener.admitted.get())
        ]
        async with asyncio.timeout(PATIENCE):
            while near.round_trip_ms is None:
                await asyncio.sleep(0.05)
        assert near.round_trip_ms >= 98
        near.close()
        assert await asyncio.gather(*reading) == [None, None]

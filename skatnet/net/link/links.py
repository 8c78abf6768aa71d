"""Links that carry whole messages: encrypted over a stream, or inside one process.

A link can move to another stream without its user noticing. Each end sends `Switched` as its last
frame on the old stream, and writes to the new one from then on. It reads the old stream up to the
other end's `Switched`. So no message is lost or overtaken, and the ciphers just count on. A second
link would do less well: to the lobby it looks like the same key sitting down twice.
"""

from __future__ import annotations

import asyncio
import typing
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from itertools import count

from ...base.rate import Bucket
from ...crypto.handshake import Handshake
from ...crypto.noise import NoiseError
from ...wire import signals
from ...wire.codec import WireError, encode
from .ports import acknowledge_at_once

PING_INTERVAL = 3.0
_FIRST_PINGS = (0.1, 0.25)
"""The pauses before them, in intervals. They come early so that the round trip is soon known."""
SILENCE_LIMIT = 12.0
MAX_QUEUED_BYTES = 8_000_000
"""Four times the log of the longest match."""
FRAME_BURST, FRAMES_PER_SECOND = 10_000, 1_000
BYTE_BURST, BYTES_PER_SECOND = MAX_QUEUED_BYTES, 2_000_000
PING_COST = 250
"""A ping counts as this many frames, because the node's limit on strangers never sees pings."""
CLOSING_TIME = 2.0
_FRAMES_IN_A_TURN = 8
"""After that many, other links get their turn even during a flood."""


class Carrier(Enum):
    """What lies between the two ends of a stream."""

    NOTHING = auto()
    PROXY = auto()
    RELAY = auto()
    """An invite's relay, which also serves to keep the players' addresses from each other."""
    TRANSIT = auto()


@dataclass(frozen=True, slots=True)
class Stream:
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    carrier: Carrier = Carrier.NOTHING

    def write_frame(self, data: bytes, before: bytes = b"") -> None:
        self.writer.write(before + _framed(data))

    async def read_frame(self, limit: int = 0xFFFF) -> bytes:
        """Not to be cancelled unless the stream is given up: its position would be lost."""
        size = int.from_bytes(await self.reader.readexactly(2), "big")
        if size > limit:
            raise NoiseError("a frame is too large")
        frame = await self.reader.readexactly(size)
        if self.carrier in (Carrier.TRANSIT, Carrier.RELAY):
            acknowledge_at_once(self.writer.transport)
        return frame

    def abort(self) -> None:
        self.writer.transport.abort()


def _framed(data: bytes) -> bytes:
    return len(data).to_bytes(2, "big") + data


STREAM_ERRORS = (OSError, EOFError)
"""Time-outs are OSErrors, and a read that is cut short is an EOFError."""


class Link(typing.Protocol):
    key: bytes
    """The identity that the other end has proven."""

    def send(self, data: bytes) -> None: ...

    async def receive(self) -> bytes | None:
        """None once the link is down."""

    def close(self) -> None:
        """Deliver what was sent, if that is quick; `receive` then returns None."""

    def abort(self) -> None: ...


class SecureLink:
    def __init__(self, stream: Stream, key: bytes, handshake: Handshake, *, dialled: bool) -> None:
        self.key = key
        self.dialled = dialled
        self.stream = self._reading = stream
        self._sending = handshake.sending
        self._receiving = handshake.receiving
        self._closing = False
        self._unsent: list[bytes] = []
        self._frames = Bucket(FRAME_BURST, FRAMES_PER_SECOND)
        self._bytes = Bucket(BYTE_BURST, BYTES_PER_SECOND)
        self._frame_count = count(1)
        self._reading_since: float | None = None
        self._watch: asyncio.TimerHandle | None = None
        self._loop = asyncio.get_running_loop()
        self.whereabouts: asyncio.Future[signals.Whereabouts] = self._loop.create_future()
        self._has_moved = asyncio.Event()
        self._began = self._loop.time()
        self._their_lead_ms: int | None = None
        self._round_trips: deque[int] = deque(maxlen=3)
        self._pauses = (share * PING_INTERVAL for share in _FIRST_PINGS)
        self._timer = self._loop.call_later(next(self._pauses, PING_INTERVAL), self._ping)

    @property
    def round_trip_ms(self) -> int | None:
        """The least of the last few, since a peer that is checking a deal reads late."""
        return min(self._round_trips, default=None)

    def send(self, data: bytes) -> None:
        self.queue(data)
        self.flush()

    def queue(self, data: bytes) -> None:
        """Until `flush`. Magic Wormhole's relay holds a second small write back for some 40 ms."""
        self._unsent.append(data)

    def flush(self) -> None:
        transport, unsent, self._unsent = self.stream.writer.transport, self._unsent, []
        if self._closing or transport.is_closing():
            return
        self.stream.writer.write(b"".join([_framed(self._sending.encrypt(m)) for m in unsent]))
        if transport.get_write_buffer_size() > MAX_QUEUED_BYTES:
            self.abort()

    async def drain(self) -> None:
        """For a writer of more than `MAX_QUEUED_BYTES`. Only `receive` says if the link is down."""
        with suppress(*STREAM_ERRORS):
            await self.stream.writer.drain()

    def signal(self, signal: signals.Signal) -> None:
        self.send(encode(signal))

    def move_to(self, stream: Stream) -> None:
        """Once, and only if the other end does the same."""
        if self._closing:
            stream.abort()
            return
        self.signal(signals.Switched())
        self.stream = stream
        self._round_trips.clear()
        self._has_moved.set()

    async def receive(self) -> bytes | None:
        try:
            while True:
                frame = await self._next_frame()
                data, now = self._receiving.decrypt(frame), self._loop.time()
                is_signal = signals.is_signal(data)
                cost = PING_COST if is_signal or not data else 1
                delay = max(self._frames.delay(now, cost), self._bytes.delay(now, len(frame)))
                if delay or next(self._frame_count) % _FRAMES_IN_A_TURN == 0:
                    await asyncio.sleep(delay)
                if is_signal:
                    await self._take(signals.decode_signal(data))
                elif data and not self._closing:
                    return data
        except (*STREAM_ERRORS, NoiseError, WireError):
            self.abort()
            return None

    def close(self) -> None:
        if self._closing:
            return
        # Closing outright with unread data would reset the connection and lose what we last sent.
        self.signal(signals.Closing())
        self._closing = True
        self._timer.cancel()
        self._timer = self._loop.call_later(CLOSING_TIME, self.abort)

    def abort(self) -> None:
        self._closing = True
        self._timer.cancel()
        if self._watch is not None:
            self._watch.cancel()
        self._has_moved.set()
        self.stream.abort()
        self._reading.abort()

    async def _next_frame(self) -> bytes:
        """One timer watches over many reads: a time-out for each costs more than the read."""
        self._reading_since = self._loop.time()
        if self._watch is None:
            self._watch = self._loop.call_later(SILENCE_LIMIT, self._look_for_silence)
        try:
            return await self._reading.read_frame()
        finally:
            self._reading_since = None

    def _look_for_silence(self) -> None:
        self._watch = None
        if self._reading_since is not None:
            left = self._reading_since + SILENCE_LIMIT - self._loop.time()
            if left > 0:
                self._watch = self._loop.call_later(left, self._look_for_silence)
            else:
                self.abort()

    async def _take(self, signal: signals.Signal) -> None:
        match signal:
            case signals.Ping():
                self._their_lead_ms = signal.sent_ms - self._clock_ms
                if signal.echo_ms is not None:
                    self._round_trips.append(max(0, self._clock_ms - signal.echo_ms))
            case signals.Whereabouts() if not self.whereabouts.done():
                self.whereabouts.set_result(signal)
            case signals.Switched():
                await asyncio.wait_for(self._has_moved.wait(), SILENCE_LIMIT)
                if self._reading is self.stream:
                    raise EOFError("there is no stream to move to")
                self._reading.writer.close()
                self._reading = self.stream
            case signals.Closing():
                raise EOFError("the other end has closed the link")

    @property
    def _clock_ms(self) -> int:
        return round((self._loop.time() - self._began) * 1000)

    def _ping(self) -> None:
        self._timer = self._loop.call_later(next(self._pauses, PING_INTERVAL), self._ping)
        now, lead = self._clock_ms, self._their_lead_ms
        self.signal(signals.Ping(now % 2**32, None if lead is None else (now + lead) % 2**32))


class LocalLink:
    """Joins a host and one of its bots."""

    def __init__(
        self,
        key: bytes,
        inbox: asyncio.Queue[bytes | None],
        outbox: asyncio.Queue[bytes | None],
    ) -> None:
        self.key = key
        self._inbox = inbox
        self._outbox = outbox

    @staticmethod
    def pair(first_key: bytes, second_key: bytes) -> tuple[LocalLink, LocalLink]:
        """The first peer's end, and the second peer's."""
        one: asyncio.Queue[bytes | None] = asyncio.Queue()
        other: asyncio.Queue[bytes | None] = asyncio.Queue()
        return LocalLink(second_key, one, other), LocalLink(first_key, other, one)

    def send(self, data: bytes) -> None:
        self._outbox.put_nowait(data)

    async def receive(self) -> bytes | None:
        await asyncio.sleep(0)
        return await self._inbox.get()

    def close(self) -> None:
        self._outbox.put_nowait(None)
        self._inbox.put_nowait(None)

    abort = close

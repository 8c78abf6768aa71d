"""Links that carry whole messages: encrypted over a stream, or inside one process."""

from __future__ import annotations

import asyncio
import contextlib
import typing
from dataclasses import dataclass

from ...base.rate import Bucket
from ...crypto.noise import Cipher, NoiseError
from ...protocol import Protocol

PING_INTERVAL = 3.0
SILENCE_LIMIT = 12.0
MAX_QUEUED_BYTES = 8_000_000
"""Four times the log of the longest match."""
FRAME_BURST, FRAMES_PER_SECOND = 10_000, 1_000
BYTE_BURST, BYTES_PER_SECOND = MAX_QUEUED_BYTES, 2_000_000
PING_COST = 250
"""A ping counts as this many frames, because the node's limit on strangers never sees pings."""
CLOSING_TIME = 2.0


@dataclass(frozen=True, slots=True)
class Stream:
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    def write_frame(self, data: bytes, before: bytes = b"") -> None:
        self.writer.write(before + len(data).to_bytes(2, "big") + data)

    async def read_frame(self, limit: int = 0xFFFF) -> bytes:
        """Not to be cancelled unless the stream is given up: its position would be lost."""
        size = int.from_bytes(await self.reader.readexactly(2), "big")
        if size > limit:
            raise NoiseError("a frame is too large")
        return await self.reader.readexactly(size)

    def abort(self) -> None:
        self.writer.transport.abort()


STREAM_ERRORS = (OSError, EOFError)
"""Time-outs are OSErrors, and a read that is cut short is an EOFError."""


class Link(typing.Protocol):
    key: bytes
    """The identity that the other end has proven."""
    protocol: Protocol

    def send(self, data: bytes) -> None: ...

    async def receive(self) -> bytes | None:
        """None once the link is down."""

    def close(self) -> None:
        """Deliver what was sent, if that is quick; `receive` then returns None."""

    def abort(self) -> None: ...


class SecureLink:
    def __init__(
        self, stream: Stream, key: bytes, protocol: Protocol, sending: Cipher, receiving: Cipher
    ) -> None:
        self.key = key
        self.protocol = protocol
        self._stream = stream
        self._sending = sending
        self._receiving = receiving
        self._closing = False
        self._frames = Bucket(FRAME_BURST, FRAMES_PER_SECOND)
        self._bytes = Bucket(BYTE_BURST, BYTES_PER_SECOND)
        self._loop = asyncio.get_running_loop()
        self._timer = self._loop.call_later(PING_INTERVAL, self._ping)

    def send(self, data: bytes) -> None:
        transport = self._stream.writer.transport
        if self._closing or transport.is_closing():
            return
        self._stream.write_frame(self._sending.encrypt(data))
        if transport.get_write_buffer_size() > MAX_QUEUED_BYTES:
            self.abort()

    async def receive(self) -> bytes | None:
        try:
            while True:
                async with asyncio.timeout(SILENCE_LIMIT):
                    frame = await self._stream.read_frame()
                data, now = self._receiving.decrypt(frame), self._loop.time()
                cost = 1 if data else PING_COST
                # Sleeping for 0 also lets other links have their turn during a flood.
                await asyncio.sleep(
                    max(self._frames.delay(now, cost), self._bytes.delay(now, len(frame)))
                )
                if data and not self._closing:
                    return data
        except (*STREAM_ERRORS, NoiseError):
            self.abort()
            return None

    def close(self) -> None:
        if self._closing:
            return
        self._closing = True
        self._timer.cancel()
        self._timer = self._loop.call_later(CLOSING_TIME, self.abort)
        # Closing outright with unread data would reset the connection and lose what we last sent.
        with contextlib.suppress(OSError):
            self._stream.writer.write_eof()

    def abort(self) -> None:
        self._closing = True
        self._timer.cancel()
        self._stream.abort()

    def _ping(self) -> None:
        self._timer = self._loop.call_later(PING_INTERVAL, self._ping)
        self.send(b"")


class LocalLink:
    """Joins a host and one of its bots."""

    def __init__(
        self,
        key: bytes,
        protocol: Protocol,
        inbox: asyncio.Queue[bytes | None],
        outbox: asyncio.Queue[bytes | None],
    ) -> None:
        self.key = key
        self.protocol = protocol
        self._inbox = inbox
        self._outbox = outbox

    @staticmethod
    def pair(
        first_key: bytes, second_key: bytes, protocol: Protocol
    ) -> tuple[LocalLink, LocalLink]:
        """The first peer's end, and the second peer's."""
        one: asyncio.Queue[bytes | None] = asyncio.Queue()
        other: asyncio.Queue[bytes | None] = asyncio.Queue()
        return LocalLink(second_key, protocol, one, other), LocalLink(
            first_key, protocol, other, one
        )

    def send(self, data: bytes) -> None:
        self._outbox.put_nowait(data)

    async def receive(self) -> bytes | None:
        await asyncio.sleep(0)
        return await self._inbox.get()

    def close(self) -> None:
        self._outbox.put_nowait(None)
        self._inbox.put_nowait(None)

    abort = close

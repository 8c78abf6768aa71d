"""A caller on a WebSocket, as a browser is. Binary messages carry what TCP would."""

import asyncio
import time
from contextlib import suppress

from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import SEND_EOF, State
from websockets.server import ServerProtocol

from .switchboard import Switchboard
from .tcp import CHUNK, Connection

MAX_MESSAGE = 131_072
MAX_EARLY_MESSAGE = 1024
"""Before it is paired, when all that it has to say is its request."""
FRAME_COST = 250
"""The least that a frame counts for, in bytes: a flood of tiny ones takes time to read."""
PING_PAUSE, SILENCE_TIME = 10.0, 25.0
"""Proxies close a quiet connection, and TCP's keepalive reaches only as far as the proxy."""


class WebSocketCaller(Connection):
    def __init__(
        self, switchboard: Switchboard, buffer: bytearray, frames: ServerProtocol, origin: str
    ) -> None:
        """`frames` has accepted the handshake."""
        super().__init__(switchboard, buffer)
        self.origin = origin
        self._frames = frames
        self._last_heard = self._last_pinged = time.monotonic()
        self._has_ended = False

    def take_over(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        transport.set_protocol(self)
        self._flush()
        self._switchboard.arrive(self, time.monotonic())

    def send(self, data: bytes) -> None:
        if data and self._frames.state is State.OPEN:
            self._frames.send_binary(data)
            self._flush()

    def send_end(self) -> None:
        """A WebSocket has no half close, but what is under way still arrives before its answer."""
        self._partner_is_done = True
        self._say_goodbye()

    def close(self) -> None:
        self._say_goodbye()
        if self.partner is None and self._transport.get_write_buffer_size():
            self._transport.abort()  # It does not read, and no sweep would come for it.
        else:
            self._transport.close()

    def probe(self, now: float) -> None:
        if now - self._last_heard > SILENCE_TIME:
            self._switchboard.dismiss(self)
        elif now - self._last_pinged >= PING_PAUSE:
            self._last_pinged = now
            self._frames.send_ping(b"")
            self._flush()

    def buffer_updated(self, nbytes: int) -> None:
        self._last_heard = time.monotonic()
        self._frames.max_message_size = MAX_MESSAGE if self.partner else MAX_EARLY_MESSAGE
        self._frames.receive_data(self._buffer[:nbytes])
        frames = [each for each in self._frames.events_received() if isinstance(each, Frame)]
        self._charge(max(nbytes, FRAME_COST * len(frames)))
        data = self._stream_in(frames)
        is_over = self._flush()
        if data:
            self._take(data)
        if self._is_deaf():
            self.abort()
        elif is_over and not self.eof_received():
            self.close()

    def eof_received(self) -> bool:
        """Comes twice from one that ends properly: with its close frame, and from TCP."""
        if self._has_ended:
            return not self._partner_is_done
        self._has_ended = True
        return super().eof_received()

    def _stream_in(self, frames: list[Frame]) -> bytes:
        pieces = []
        for frame in frames:
            if frame.opcode is Opcode.TEXT:
                self._frames.fail(CloseCode.UNSUPPORTED_DATA, "binary messages only")
                break
            if frame.opcode in (Opcode.BINARY, Opcode.CONT):
                pieces.append(frame.data)
        return b"".join(pieces)

    def _is_deaf(self) -> bool:
        """It pings and does not read the pongs. What its partner sends is paused well before."""
        most = MAX_MESSAGE + 3 * CHUNK if self.partner else MAX_EARLY_MESSAGE
        return self._transport.get_write_buffer_size() > most

    def _say_goodbye(self) -> None:
        if self._frames.state is State.OPEN:
            self._frames.send_close(CloseCode.NORMAL_CLOSURE)
            self._flush()

    def _flush(self) -> bool:
        """Returns whether the WebSocket has just ended, by a close frame or by a fault."""
        writes = self._frames.data_to_send()
        if data := b"".join(writes):
            self._write(data)
        if SEND_EOF not in writes:
            return False
        with suppress(OSError):
            self._transport.write_eof()
        return True

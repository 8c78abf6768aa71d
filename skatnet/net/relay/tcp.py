"""A caller on plain TCP: the relay reads its request, then copies its bytes.

Built on asyncio protocols, because streams would need two tasks and buffers for each pair.
"""

import asyncio
import re
import time
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from ...base.rate import Bucket
from ..link.ports import keep_alive, peer_address, send_at_once
from ..link.throttle import origin_of
from .requests import ABOUT, BAD_REQUEST, IMPATIENT, MAX_REQUEST, read_request
from .switchboard import RelayCaller, Switchboard

BYTE_BURST, BYTES_PER_SECOND = 4_000_000, 100_000
CHUNK = 16_384
MAX_HEAD = 16_384
"""An HTTP request's first line and headers."""
_HTTP = re.compile(rb"[A-Z]{3,7} /")


class Connection(RelayCaller, asyncio.BufferedProtocol):
    """What TCP and a WebSocket have in common: the request, the limits and the back pressure."""

    _transport: asyncio.Transport

    def __init__(self, switchboard: Switchboard, buffer: bytearray) -> None:
        """All callers share one buffer, since each read is passed on at once."""
        self._switchboard = switchboard
        self._buffer = buffer
        self._first_bytes = b""
        self._bytes = Bucket(BYTE_BURST, BYTES_PER_SECOND)
        self._holds = 0
        self._partner_is_done = False

    def hold_back(self, change: int) -> None:
        self._holds += change
        if self._holds > 0:
            self._transport.pause_reading()
        else:
            self._transport.resume_reading()

    def abort(self) -> None:
        self._transport.abort()

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._buffer

    def _write(self, data: bytes) -> None:
        if not self._transport.is_closing():
            self._transport.write(data)

    def _charge(self, size: int) -> None:
        if delay := self._bytes.delay(time.monotonic(), size):
            self.hold_back(1)
            asyncio.get_running_loop().call_later(delay, self.hold_back, -1)

    def _take(self, data: bytes) -> None:
        if self.partner is not None:
            self.since = time.monotonic()
            self.partner.send(data)
        elif self.request is not None:
            self._switchboard.dismiss(self, IMPATIENT)
        elif self in self._switchboard.callers:
            self._first_bytes += data
            self._read_first_bytes()

    def _read_first_bytes(self) -> None:
        """The first line says which protocol the caller speaks."""
        line, newline, rest = self._first_bytes.partition(b"\n")
        if not newline and len(line) <= MAX_REQUEST:
            return
        self._first_bytes = b""
        if line.startswith(b"skatnet "):
            self._switchboard.dismiss(self, ABOUT)
        elif (request := read_request(line + newline)) is None:
            self._switchboard.dismiss(self, BAD_REQUEST)
        elif rest:
            self._switchboard.dismiss(self, IMPATIENT)
        else:
            self._switchboard.ask(self, request, time.monotonic())

    def eof_received(self) -> bool:
        """Passed on as a half close, so that data under way in the other direction arrives."""
        if self.partner is None:
            self._switchboard.depart(self)
        if self.partner is None or self._partner_is_done:
            return False
        self.partner.send_end()
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self._switchboard.depart(self)

    def pause_writing(self) -> None:
        if self.partner is not None:
            self.partner.hold_back(1)

    def resume_writing(self) -> None:
        if self.partner is not None:
            self.partner.hold_back(-1)


class TcpCaller(Connection):
    """Every connection begins as one."""

    def __init__(
        self,
        switchboard: Switchboard,
        buffer: bytearray,
        answer_http: Callable[[asyncio.Transport, bytes], None],
    ) -> None:
        """`answer_http` takes over a connection whose HTTP request is complete, or too long."""
        super().__init__(switchboard, buffer)
        self._answer_http = answer_http

    def send(self, data: bytes) -> None:
        self._write(data)

    def send_end(self) -> None:
        self._partner_is_done = True
        with suppress(OSError):
            self._transport.write_eof()

    def close(self) -> None:
        self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(CHUNK)
        send_at_once(transport)
        keep_alive(transport)
        address = peer_address(transport)
        self.origin = origin_of(address) if address else ""
        self._switchboard.arrive(self, time.monotonic())

    def buffer_updated(self, nbytes: int) -> None:
        if self.partner is not None:
            self._charge(nbytes)
        self._take(bytes(self._buffer[:nbytes]))

    def _read_first_bytes(self) -> None:
        head = self._first_bytes
        if not _HTTP.match(head):
            super()._read_first_bytes()
        elif b"\n\r\n" in head or b"\n\n" in head or len(head) > MAX_HEAD:
            self._switchboard.depart(self)
            self._answer_http(self._transport, head)

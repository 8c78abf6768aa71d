"""`skatnet relay` on TCP: it reads each caller's request, then copies bytes. It stores nothing.

Built on asyncio protocols, because streams would need two tasks and buffers for each pair.
"""

import asyncio
import socket
import time
from contextlib import suppress
from typing import cast

from ...base.rate import Bucket
from ..link.ports import accept_forever, keep_alive, peer_address, send_at_once
from ..link.throttle import origin_of
from .requests import ABOUT, BAD_REQUEST, IMPATIENT, MAX_REQUEST, read_request
from .switchboard import RelayCaller, Switchboard

BYTE_BURST, BYTES_PER_SECOND = 4_000_000, 100_000
_CHUNK = 16_384


async def serve(port: socket.socket, switchboard: Switchboard) -> None:
    """Run until cancelled."""
    buffer = bytearray(_CHUNK)
    accepting = asyncio.create_task(accept_forever(port, lambda: _TcpCaller(switchboard, buffer)))
    try:
        while True:
            await asyncio.sleep(1)
            switchboard.sweep(time.monotonic())
    finally:
        accepting.cancel()
        for caller in list(switchboard.callers):
            caller.abort()


class _TcpCaller(RelayCaller, asyncio.BufferedProtocol):
    _transport: asyncio.Transport

    def __init__(self, switchboard: Switchboard, buffer: bytearray) -> None:
        """All callers share one buffer, since each read is passed on at once."""
        self._switchboard = switchboard
        self._buffer = buffer
        self._first_bytes = b""
        self._bytes = Bucket(BYTE_BURST, BYTES_PER_SECOND)
        self._holds = 0
        self._partner_is_done = False

    def send(self, data: bytes) -> None:
        if not self._transport.is_closing():
            self._transport.write(data)

    def hold_back(self, change: int) -> None:
        self._holds += change
        if self._holds > 0:
            self._transport.pause_reading()
        else:
            self._transport.resume_reading()

    def send_end(self) -> None:
        self._partner_is_done = True
        with suppress(OSError):
            self._transport.write_eof()

    def close(self) -> None:
        self._transport.close()

    def abort(self) -> None:
        self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(_CHUNK)
        send_at_once(transport)
        keep_alive(transport)
        address = peer_address(transport)
        self.origin = origin_of(address) if address else ""
        self._switchboard.arrive(self, time.monotonic())

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        data = bytes(self._buffer[:nbytes])
        if self.partner is not None:
            self.since = time.monotonic()
            self.partner.send(data)
            if delay := self._bytes.delay(self.since, nbytes):
                self.hold_back(1)
                asyncio.get_running_loop().call_later(delay, self.hold_back, -1)
        elif self.request is not None:
            self._switchboard.dismiss(self, IMPATIENT)
        elif self in self._switchboard.callers:
            self._first_bytes += data
            if b"\n" in data or len(self._first_bytes) > MAX_REQUEST:
                self._answer(self._first_bytes)

    def _answer(self, first_bytes: bytes) -> None:
        """The first line says which protocol the caller speaks."""
        line, newline, rest = first_bytes.partition(b"\n")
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

"""The relay: it pairs streams by token and copies ciphertext. It stores nothing.

Built on asyncio protocols, because streams would need two tasks and buffers for each pair.
"""

from __future__ import annotations

import asyncio
import socket
import time
from collections import Counter
from contextlib import suppress
from enum import Enum, auto
from typing import cast

from ...base.rate import Bucket
from ..link.ports import accept_forever, peer_address, send_at_once
from ..link.throttle import origin_of
from .requests import (
    CLAIM_SIZE,
    DIAL,
    FULL,
    GREETING,
    NOBODY,
    PAIRED,
    TOKEN_SIZE,
    WAIT,
    WAITING,
    token_of,
)

MAX_STREAMS = 16_000
MAX_UNPAIRED_PER_ORIGIN = 64
MAX_PAIRED_PER_ORIGIN = 256
REQUEST_TIME = 10.0
DIAL_PATIENCE = 4.0
KEEP_ALIVE = 4.0
IDLE_TIME = 30.0
BYTE_BURST, BYTES_PER_SECOND = 4_000_000, 100_000
_CHUNK = 16_384
_REQUEST_SIZES = {WAIT: CLAIM_SIZE, DIAL: TOKEN_SIZE}


class _Stage(Enum):
    NEW = auto()
    WAITING = auto()
    DIALLING = auto()
    PAIRED = auto()
    CLOSED = auto()


class _End(asyncio.BufferedProtocol):
    """One client's connection."""

    transport: asyncio.Transport

    def __init__(self, relay: Relay) -> None:
        self.relay = relay
        self.stage = _Stage.NEW
        self.since = time.monotonic()
        self.origin = ""
        self.token = b""
        self.partner: _End | None = None
        self._request = b""
        self._bytes = Bucket(BYTE_BURST, BYTES_PER_SECOND)
        self._pauses = 0
        self._said_all = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.transport.set_write_buffer_limits(_CHUNK)
        send_at_once(transport)
        address = peer_address(transport)
        self.origin = origin_of(address) if address else ""
        self.transport.write(GREETING)
        self.relay.arrive(self)

    def get_buffer(self, sizehint: int) -> bytearray:
        return self.relay.buffer

    def buffer_updated(self, nbytes: int) -> None:
        data = bytes(self.relay.buffer[:nbytes])
        if self.partner is not None:
            self.since = time.monotonic()
            if not self.partner.transport.is_closing():
                self.partner.transport.write(data)
            if delay := self._bytes.delay(self.since, nbytes):
                self._pause(1)
                asyncio.get_running_loop().call_later(delay, self._pause, -1)
        elif self.stage is _Stage.NEW:
            self._read_request(self._request + data)
        else:
            self.relay.dismiss(self)

    def eof_received(self) -> bool:
        """Passed on as a half close, so that data under way in the other direction arrives."""
        self._said_all = True
        if self.partner is None or self.partner._said_all:
            return False
        with suppress(OSError):
            self.partner.transport.write_eof()
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.relay.depart(self)
        if self.partner is not None:
            self.partner.transport.close()

    def pause_writing(self) -> None:
        if self.partner is not None:
            self.partner._pause(1)

    def resume_writing(self) -> None:
        if self.partner is not None:
            self.partner._pause(-1)

    def _pause(self, change: int) -> None:
        self._pauses += change
        self.transport.pause_reading() if self._pauses > 0 else self.transport.resume_reading()

    def _read_request(self, data: bytes) -> None:
        self._request = data
        role, body = data[len(GREETING) : len(GREETING) + 1], data[len(GREETING) + 1 :]
        size = _REQUEST_SIZES.get(role, -1 if role else 1)
        if not GREETING.startswith(data[: len(GREETING)]) or len(body) > size:
            self.relay.dismiss(self)
        elif len(body) == size:
            self.relay.wait(self, token_of(body)) if role == WAIT else self.relay.dial(self, body)


class Relay:
    def __init__(self, max_streams: int = MAX_STREAMS) -> None:
        self.buffer = bytearray(_CHUNK)
        self._max_streams = max_streams
        self._ends: set[_End] = set()
        self._unpaired: dict[str, dict[_End, None]] = {}
        """For each origin, oldest first."""
        self._paired: Counter[str] = Counter()
        self._waiting: dict[bytes, _End] = {}
        self._dialling: dict[bytes, list[_End]] = {}

    async def serve(self, port: socket.socket) -> None:
        """Run until cancelled."""
        accepting = asyncio.create_task(accept_forever(port, lambda: _End(self)))
        try:
            while True:
                await asyncio.sleep(1)
                self._sweep(time.monotonic())
        finally:
            accepting.cancel()
            for end in list(self._ends):
                end.transport.abort()

    def arrive(self, end: _End) -> None:
        self._ends.add(end)
        unpaired = self._unpaired.setdefault(end.origin, {})
        unpaired[end] = None
        if len(self._ends) > self._max_streams:
            self.dismiss(end, FULL)
        elif len(unpaired) > MAX_UNPAIRED_PER_ORIGIN:
            # Refusing the newest would let idle streams lock their neighbours out.
            silent = (each for each in unpaired if each.stage is _Stage.NEW and each is not end)
            self.dismiss(next(silent, next(iter(unpaired))), FULL)

    def wait(self, end: _End, token: bytes) -> None:
        if older := self._waiting.get(token):
            self.dismiss(older)  # probably dead, since its owner has connected again
        end.stage, end.token, self._waiting[token] = _Stage.WAITING, token, end
        end.transport.write(WAITING)
        self._pair(token)

    def dial(self, end: _End, token: bytes) -> None:
        if self._paired[end.origin] >= MAX_PAIRED_PER_ORIGIN:
            self.dismiss(end, FULL)
            return
        end.stage, end.token, end.since = _Stage.DIALLING, token, time.monotonic()
        self._dialling.setdefault(token, []).append(end)
        self._pair(token)

    def dismiss(self, end: _End, word: bytes = b"") -> None:
        end.transport.write(word)
        end.transport.close()
        self.depart(end)

    def depart(self, end: _End) -> None:
        self._ends.discard(end)
        self._change_stage(end, _Stage.CLOSED)

    def _pair(self, token: bytes) -> None:
        if token in self._waiting and token in self._dialling:
            one, other = self._waiting[token], self._dialling[token][0]
            one.partner, other.partner = other, one
            for end in (one, other):
                self._change_stage(end, _Stage.PAIRED)
                self._paired[end.origin] += 1
                end.transport.write(PAIRED)

    def _change_stage(self, end: _End, stage: _Stage) -> None:
        old, end.stage, end.since = end.stage, stage, time.monotonic()
        if old is _Stage.PAIRED:
            self._paired[end.origin] -= 1
            if not self._paired[end.origin]:
                del self._paired[end.origin]
        elif old is not _Stage.CLOSED:
            del self._unpaired[end.origin][end]
            if not self._unpaired[end.origin]:
                del self._unpaired[end.origin]
        if old is _Stage.WAITING:
            del self._waiting[end.token]
        elif old is _Stage.DIALLING:
            self._dialling[end.token].remove(end)
            if not self._dialling[end.token]:
                del self._dialling[end.token]

    def _sweep(self, now: float) -> None:
        for end in list(self._ends):
            age = now - end.since
            if end.stage is _Stage.PAIRED:
                if age > IDLE_TIME:
                    end.transport.abort()
            elif end.stage is _Stage.WAITING:
                if age > KEEP_ALIVE:
                    end.since = now
                    end.transport.write(WAITING)
            elif age > (DIAL_PATIENCE if end.stage is _Stage.DIALLING else REQUEST_TIME):
                self.dismiss(end, NOBODY)

"""A tab's links: WebSockets to its one relay, made to look like TCP streams."""

import asyncio
from itertools import count
from urllib.parse import urlsplit

from ..net.link.address import Address
from ..net.link.links import MAX_QUEUED_BYTES, Stream
from ..net.link.trouble import ConnectFailure, Trouble
from .outside import Sockets

MOST_IN_A_MESSAGE = 65_536
"""Half of what the relay takes."""


class WebSockets:
    def __init__(self, sockets: Sockets, relay: str) -> None:
        parts = urlsplit(relay)
        usual_port = 443 if parts.scheme == "wss" else 80
        self.relay = Address(parts.hostname or "", parts.port or usual_port)
        self._sockets = sockets
        self._numbers = count(1)
        self._open: dict[int, _Transport] = {}

    async def connect(self, address: Address) -> Stream:
        """The port does not count: an invite names the same relay by its port for TCP."""
        if address.host != self.relay.host:
            raise ConnectFailure(Trouble.ONLY_BY_RELAY, address)
        number, reader = next(self._numbers), asyncio.StreamReader()
        protocol = asyncio.StreamReaderProtocol(reader)
        transport = self._open[number] = _Transport(self._sockets, number, protocol)
        self._sockets.dial(number)
        try:
            await transport.is_answered.wait()
        except asyncio.CancelledError:
            transport.abort()
            raise
        if transport.is_closing():  # a browser never says why
            raise ConnectFailure(Trouble.NO_ANSWER, address)
        loop = asyncio.get_running_loop()
        return Stream(reader, asyncio.StreamWriter(transport, protocol, reader, loop))

    def opened(self, number: int) -> None:
        self._open[number].is_answered.set()

    def received(self, number: int, data: bytes) -> None:
        self._open[number].receive(data)

    def closed(self, number: int) -> None:
        """It comes once for each socket, and last."""
        self._open.pop(number).abort()


class _Transport(asyncio.Transport):
    def __init__(self, sockets: Sockets, number: int, protocol: asyncio.Protocol) -> None:
        super().__init__()
        self.is_answered = asyncio.Event()
        self._sockets = sockets
        self._number = number
        self._protocol = protocol
        self._is_closed = False
        self._unread: int | None = None
        """What has come since the reader asked for a pause, which a WebSocket cannot make."""
        protocol.connection_made(self)

    def receive(self, data: bytes) -> None:
        if self._unread is not None:
            self._unread += len(data)
            if self._unread > MAX_QUEUED_BYTES:
                self.abort()
        if not self._is_closed:
            self._protocol.data_received(data)

    def write(self, data: bytes | bytearray | memoryview) -> None:
        for start in range(0, 0 if self._is_closed else len(data), MOST_IN_A_MESSAGE):
            self._sockets.send(self._number, bytes(data[start : start + MOST_IN_A_MESSAGE]))

    def get_write_buffer_size(self) -> int:
        return 0 if self._is_closed else self._sockets.unsent(self._number)

    def pause_reading(self) -> None:
        self._unread = 0

    def resume_reading(self) -> None:
        self._unread = None

    def is_closing(self) -> bool:
        return self._is_closed

    def close(self) -> None:
        """The browser still sends what has been written."""
        if not self._is_closed:
            self._is_closed = True
            self.is_answered.set()
            self._sockets.close(self._number)
            self._protocol.connection_lost(None)

    abort = close

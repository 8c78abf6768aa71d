"""Sending a site's files, within limits of their own: a visit never costs a table its streams."""

import asyncio
import time
from collections import defaultdict
from dataclasses import dataclass, field

from ...base.rate import Bucket
from .site import SiteFile
from .tcp import CHUNK

MAX_DOWNLOADS = 1024
MAX_DOWNLOADS_PER_ORIGIN = 512
REQUEST_BURST, REQUESTS_PER_SECOND = 3000, 20
BYTE_BURST, BYTES_PER_SECOND = 500_000_000, 1_000_000
STALL_TIME = 120.0
"""A proxy's buffers hold megabytes, so a slow phone behind it reads in rare, large gulps."""
DOWNLOAD_TIME = 1800.0
MAX_ORIGINS = 10_000


@dataclass(slots=True)
class _Visitor:
    downloads: dict["_Download", None] = field(default_factory=dict)
    """The oldest first."""
    requests: Bucket = field(default_factory=lambda: Bucket(REQUEST_BURST, REQUESTS_PER_SECOND))
    bytes: Bucket = field(default_factory=lambda: Bucket(BYTE_BURST, BYTES_PER_SECOND))

    def is_like_new(self, now: float) -> bool:
        return self.requests.has(now, REQUEST_BURST) and self.bytes.has(now, BYTE_BURST)


class Downloads:
    def __init__(self, most: int = MAX_DOWNLOADS) -> None:
        """Each takes two open files: the connection, and what it is sent."""
        self.running: set[_Download] = set()
        self._most = most
        self._visitors = defaultdict[str, _Visitor](_Visitor)

    def admits(self, origin: str, now: float) -> bool:
        if origin not in self._visitors and len(self._visitors) >= MAX_ORIGINS:
            del self._visitors[next(o for o, v in self._visitors.items() if not v.downloads)]
        visitor = self._visitors[origin]
        return len(visitor.downloads) < MAX_DOWNLOADS_PER_ORIGIN and visitor.requests.take(now)

    def start(self, transport: asyncio.Transport, origin: str, file: SiteFile) -> None:
        """Refusing the newest would let slow readers lock everyone else out."""
        if len(self.running) >= self._most:
            greediest = max((each.visitor.downloads for each in self.running), key=len)
            next(iter(greediest)).abort()
        _Download(transport, file, self._visitors[origin], self.running).send_more()

    def sweep(self, now: float) -> None:
        for download in list(self.running):
            if now - download.last_sent > STALL_TIME or now - download.began > DOWNLOAD_TIME:
                download.abort()
        for origin, visitor in list(self._visitors.items()):
            if not visitor.downloads and visitor.is_like_new(now):
                del self._visitors[origin]

    def abort(self) -> None:
        for download in list(self.running):
            download.abort()


class _Download(asyncio.Protocol):
    """Sends a file piece by piece, as fast as it is read, and then closes the connection."""

    def __init__(
        self,
        transport: asyncio.Transport,
        file: SiteFile,
        visitor: _Visitor,
        running: set["_Download"],
    ) -> None:
        self.visitor = visitor
        self.began = self.last_sent = time.monotonic()
        self._transport = transport
        self._content, self._left = file.content, file.size
        self._running = running
        self._is_paused = False
        self._delay = 0.0
        visitor.downloads[self] = None
        running.add(self)
        transport.set_protocol(self)
        transport.pause_reading()

    def send_more(self) -> None:
        if self._transport.is_closing():
            return
        try:
            piece = self._content.read(min(self._left, CHUNK))
        except OSError:
            piece = b""
        self._left -= len(piece)
        self.last_sent = time.monotonic()
        self._transport.write(piece)
        self._delay = self.visitor.bytes.delay(self.last_sent, len(piece))
        if not (piece and self._left):
            self._transport.close()  # If the file has shrunk, the reader sees that some is missing.
        elif not self._is_paused:
            self._go_on()

    def _go_on(self) -> None:
        asyncio.get_running_loop().call_later(self._delay, self.send_more)

    def pause_writing(self) -> None:
        self._is_paused = True

    def resume_writing(self) -> None:
        self._is_paused = False
        self._go_on()

    def abort(self) -> None:
        self._transport.abort()
        self.connection_lost(None)

    def connection_lost(self, exc: Exception | None) -> None:
        self._content.close()
        self._running.discard(self)
        self.visitor.downloads.pop(self, None)

"""The page's files and its WebSocket, for this computer's user alone.

Other users of this computer can reach a loopback port, and so can any website that this user has
open. So every path begins with a secret token, which keeps out the users; and `Host` and `Origin`
must be our own, which keeps out the sites, even one whose name has been pointed at 127.0.0.1.
The token is not in a cookie, since a browser would send that to every other port here.
"""

import asyncio
import logging
import secrets
import socket
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from urllib.parse import quote

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from .choices import MAX_MESSAGE

MAX_TABS = 8
REPLACED = 4000
"""Closes the oldest tab's WebSocket for one more. That tab does not come back until it is used."""
PAGE = Path(__file__).parent / "page"
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
}
"""Not from `mimetypes`, which on Windows takes whatever other programs have registered."""
_KEPT = {kind for suffix, kind in _TYPES.items() if suffix != ".html"}
"""A page that came from the cache once skatnet has stopped would stay blank."""
_POLICY = (
    "default-src 'self'; connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; object-src 'none'"
)
_UNHEARD = logging.Logger("web", logging.CRITICAL + 1)
"""Its lines would have the token, and a stranger's bad request is no news for a player."""


class Server:
    """It has a thread of its own, from which it calls `receive`. Any thread may use it."""

    def __init__(self, receive: Callable[[str], None]) -> None:
        self.document: Path | None = None
        """The one file of the player's that can be downloaded now."""
        self.empty_since: float | None = None
        """When the last tab was closed. None while one is open, and before the first."""
        self.has_had_a_tab = threading.Event()
        self._receive = receive
        self._token = secrets.token_urlsafe(24)
        self._socket = socket.create_server(("127.0.0.1", 0))
        self._port = self._socket.getsockname()[1]
        self._files = {
            path.relative_to(PAGE).as_posix(): path
            for path in PAGE.rglob("*")
            if path.suffix in _TYPES
        } | {"": PAGE / "index.html"}
        self._tabs: list[ServerConnection] = []
        self._latest: Callable[[], str] | None = None
        self._stopping = asyncio.Event()
        started = Future[asyncio.AbstractEventLoop]()
        self._thread = threading.Thread(target=asyncio.run, args=[self._run(started)], daemon=True)
        self._thread.start()
        self._loop = started.result()

    @property
    def address(self) -> str:
        return f"http://127.0.0.1:{self._port}/{self._token}/"

    def send(self, frame: str, for_latecomers: Callable[[], str]) -> None:
        def send() -> None:
            self._latest = for_latecomers
            broadcast(self._tabs, frame)

        self._loop.call_soon_threadsafe(send)

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join(2)

    async def _run(self, started: Future[asyncio.AbstractEventLoop]) -> None:
        server = await serve(
            self._attend,
            sock=self._socket,
            process_request=self._answer,
            compression=None,
            max_size=MAX_MESSAGE,
            max_queue=1,
            close_timeout=1,
            server_header=None,
            logger=_UNHEARD,
        )
        started.set_result(asyncio.get_running_loop())
        await self._stopping.wait()
        # Its own `close` would wait for a browser's spare connection, which says nothing.
        server.server.close()
        await asyncio.gather(*(tab.close() for tab in self._tabs))

    def _answer(self, _connection: ServerConnection, request: Request) -> Response | None:
        """None lets a WebSocket open."""
        hosts, origins = request.headers.get_all("Host"), request.headers.get_all("Origin")
        token, slash, path = request.path.removeprefix("/").partition("?")[0].partition("/")
        is_own_host = hosts in ([f"127.0.0.1:{self._port}"], [f"localhost:{self._port}"])
        has_token = secrets.compare_digest(token.encode(errors="replace"), self._token.encode())
        if not (is_own_host and has_token):
            return _response(HTTPStatus.FORBIDDEN)
        # A browser names no origin when it only fetches a file, but always for a WebSocket.
        if origins != [f"http://{hosts[0]}"] and (origins or path == "socket"):
            return _response(HTTPStatus.FORBIDDEN)
        if not slash:
            return _response(HTTPStatus.FOUND, Location=f"/{token}/")
        if path == "socket":
            return None
        with suppress(OSError):  # the player may have moved it
            if (file := self._files.get(path)) is not None:
                policy = {"Content-Security-Policy": _POLICY.format(host=hosts[0])}
                return _response(HTTPStatus.OK, file.read_bytes(), _TYPES[file.suffix], **policy)
            if path == "document" and (file := self.document) is not None:
                name = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.name)}"}
                return _response(HTTPStatus.OK, file.read_bytes(), **name)
        return _response(HTTPStatus.NOT_FOUND)

    async def _attend(self, tab: ServerConnection) -> None:
        self._tabs.append(tab)
        self.empty_since = None
        try:
            if self._latest:
                broadcast([tab], self._latest())
            self.has_had_a_tab.set()
            if len(self._tabs) > MAX_TABS:
                await self._tabs.pop(0).close(REPLACED)
            with suppress(ConnectionClosed):
                async for message in tab:
                    if isinstance(message, str):
                        self._receive(message)
        finally:
            self._tabs = [each for each in self._tabs if each is not tab]
            if not self._tabs:
                self.empty_since = time.monotonic()


def _response(
    status: HTTPStatus, body: bytes = b"", kind: str = "application/octet-stream", **more: str
) -> Response:
    headers = {
        "Content-Type": kind if body else "text/plain",
        "Content-Length": str(len(body)),
        "Connection": "close",
        "Cache-Control": "private, max-age=86400" if kind in _KEPT else "no-store",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
        "Cross-Origin-Resource-Policy": "same-origin",
    }
    return Response(status.value, status.phrase, Headers(headers | more), body)

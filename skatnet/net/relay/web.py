"""The relay's answer to an HTTP request: a WebSocket, a file of the site, or a refusal.

A connection carries one request. A proxy stands in front wherever there is https, and keeps the
browser's connection open.
"""

import asyncio
import re
import time
from dataclasses import dataclass
from email.utils import formatdate
from http import HTTPStatus
from ipaddress import IPv6Address, ip_address

from websockets.datastructures import Headers
from websockets.http11 import Request, Response
from websockets.server import ServerProtocol

from ..link.ports import peer_address
from ..link.throttle import origin_of
from .downloads import Downloads
from .site import Site, SiteFile
from .switchboard import Switchboard
from .tcp import MAX_HEAD
from .websocket import MAX_EARLY_MESSAGE, WebSocketCaller

_ALWAYS = {
    "Cache-Control": "no-cache",
    "Connection": "close",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_EXTRA = {
    HTTPStatus.METHOD_NOT_ALLOWED: {"Allow": "GET, HEAD"},
    HTTPStatus.TOO_MANY_REQUESTS: {"Retry-After": "10"},
}
_HEAD = re.compile(rb".*?\n\r?\n", re.DOTALL)
_GZIP = re.compile(r"\s*gzip\s*(;\s*q=(1(\.0*)?|0\.0*[1-9]\d*)\s*)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Web:
    switchboard: Switchboard
    buffer: bytearray
    site: Site | None
    downloads: Downloads

    def answer(self, transport: asyncio.Transport, first_bytes: bytes) -> None:
        if (head := _HEAD.match(first_bytes, 0, MAX_HEAD)) is None:
            _refuse(transport, HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE)
            return
        frames = ServerProtocol(max_size=MAX_EARLY_MESSAGE)
        frames.receive_data(head[0])
        request = next(iter(frames.events_received()), None)
        if not isinstance(request, Request):
            _refuse(transport, HTTPStatus.BAD_REQUEST)
            return
        path, origin = request.path.partition("?")[0], origin_behind(transport, request.headers)
        if not path.endswith("/relay"):
            self._send_file(transport, request, path, origin)
        elif head.end() < len(first_bytes):  # It has to wait for the handshake's answer.
            _refuse(transport, HTTPStatus.BAD_REQUEST)
        elif (response := frames.accept(request)).status_code == HTTPStatus.SWITCHING_PROTOCOLS:
            frames.send_response(response)
            WebSocketCaller(self.switchboard, self.buffer, frames, origin).take_over(transport)
        else:
            text = "This is skatnet's relay. It takes WebSockets here."
            _refuse(transport, HTTPStatus(response.status_code), request, text)

    def _send_file(
        self, transport: asyncio.Transport, request: Request, path: str, origin: str
    ) -> None:
        may_gzip = any(map(_GZIP.fullmatch, _listed(request.headers, "Accept-Encoding")))
        if not self.downloads.admits(origin, time.monotonic()):
            _refuse(transport, HTTPStatus.TOO_MANY_REQUESTS, request)
        elif request.method not in ("GET", "HEAD"):
            _refuse(transport, HTTPStatus.METHOD_NOT_ALLOWED, request)
        elif self.site is None:
            text = "This relay serves no page. It would with: skatnet relay --site DIR"
            _refuse(transport, HTTPStatus.NOT_FOUND, request, text)
        elif (file := self.site.open(path, may_gzip=may_gzip)) is None:
            _refuse(transport, HTTPStatus.NOT_FOUND, request)
        else:
            known = {tag.removeprefix("W/") for tag in _listed(request.headers, "If-None-Match")}
            status = HTTPStatus.NOT_MODIFIED if known & {file.etag, "*"} else HTTPStatus.OK
            transport.write(_head(status, _headers_of(file)))
            if status is HTTPStatus.OK and request.method == "GET":
                self.downloads.start(transport, origin, file)
            else:
                file.content.close()
                transport.close()


def origin_behind(transport: asyncio.Transport, headers: Headers) -> str:
    """Only a proxy on this machine is believed, and only about the caller that it saw itself."""
    if (peer := peer_address(transport)) is None:
        return ""
    if ip_address(peer).is_loopback and (forwarded := _listed(headers, "X-Forwarded-For")):
        try:
            address = ip_address(forwarded[-1].partition("%")[0])
        except ValueError:
            return origin_of(peer)
        peer = str(address.ipv4_mapped or address if isinstance(address, IPv6Address) else address)
    return origin_of(peer)


def _listed(headers: Headers, name: str) -> list[str]:
    return [entry.strip() for line in headers.get_all(name) for entry in line.split(",")]


def _headers_of(file: SiteFile) -> dict[str, str]:
    headers = {
        "Content-Length": str(file.size),
        "Content-Type": file.media_type,
        "ETag": file.etag,
        "Vary": "Accept-Encoding",
    }
    if file.is_gzipped:
        headers["Content-Encoding"] = "gzip"
    return headers


def _head(status: HTTPStatus, headers: dict[str, str]) -> bytes:
    every = Headers({"Date": formatdate(usegmt=True), **_ALWAYS, **headers})
    return bytes(Response(status.value, status.phrase, every).serialize())


def _refuse(
    transport: asyncio.Transport, status: HTTPStatus, request: Request | None = None, text: str = ""
) -> None:
    body = f"{text or status.phrase}\n".encode()
    headers = {"Content-Length": str(len(body)), "Content-Type": "text/plain; charset=utf-8"}
    head = _head(status, headers | _EXTRA.get(status, {}))
    transport.write(head if request and request.method == "HEAD" else head + body)
    transport.close()

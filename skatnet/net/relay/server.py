"""`skatnet relay`: one port for the transit protocol, WebSockets and a site. It stores nothing."""

import asyncio
import socket
import time

from ..link.ports import accept_forever
from .downloads import Downloads
from .site import Site
from .switchboard import Switchboard
from .tcp import CHUNK, TcpCaller


async def serve(
    port: socket.socket,
    switchboard: Switchboard,
    site: Site | None = None,
    downloads: Downloads | None = None,
) -> None:
    """Run until cancelled."""
    buffer, downloads = bytearray(CHUNK), downloads or Downloads()

    def answer_http(transport: asyncio.Transport, head: bytes) -> None:
        from .web import Web  # `websockets` takes memory that a relay for TCP alone can save

        Web(switchboard, buffer, site, downloads).answer(transport, head)

    accepting = asyncio.create_task(
        accept_forever(port, lambda: TcpCaller(switchboard, buffer, answer_http))
    )
    try:
        while True:
            await asyncio.sleep(1)
            switchboard.sweep(time.monotonic())
            downloads.sweep(time.monotonic())
    finally:
        accepting.cancel()
        for caller in list(switchboard.callers):
            caller.abort()
        downloads.abort()

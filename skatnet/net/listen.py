"""Opening a port."""

from __future__ import annotations

import asyncio
import errno
import socket
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from ipaddress import IPv6Address, ip_address
from typing import Any

from ..errors import Failure
from ..i18n import _
from .gate import Gate, origin_of
from .link import SecureLink, Stream
from .secure import Credentials
from .tasks import Tasks

_WINDOWS_PORT_IN_USE = 10048


def open_port(bind: str | None, port: int) -> socket.socket:
    """One socket for IPv4 and IPv6 where possible: with two, port 0 gives two ports."""
    try:
        if bind is not None:
            family, *_rest, place = socket.getaddrinfo(
                bind.strip("[]"), port, type=socket.SOCK_STREAM
            )[0]
            return socket.create_server(place, family=family)
        if socket.has_dualstack_ipv6():
            return socket.create_server(("", port), family=socket.AF_INET6, dualstack_ipv6=True)
        return socket.create_server(("", port))
    except (OSError, UnicodeError) as error:
        code = getattr(error, "errno", None)
        if code in (errno.EADDRINUSE, _WINDOWS_PORT_IN_USE):
            message = _("Port {port} is in use. Close what uses it, or choose another with --port.")
        elif code == errno.EACCES:
            message = _("You may not open port {port}. Choose one above 1023 with --port.")
        else:
            message = _("Cannot listen on {bind}. --bind takes an address of this machine.")
        raise Failure(message.format(port=port, bind=bind or "*")) from error


def remote_address(stream: Stream) -> str | None:
    """None if the connection was reset before we could ask."""
    name = stream.writer.get_extra_info("peername")
    if not name:
        return None
    address = ip_address(name[0].partition("%")[0])
    return str(address.ipv4_mapped or address if isinstance(address, IPv6Address) else address)


async def accept_links(
    port: socket.socket,
    gate: Gate,
    credentials: Credentials,
    tasks: Tasks,
    carry: Callable[[SecureLink, str], Awaitable[None]],
) -> None:
    """Run until cancelled. `carry` gets each link, and the address that it comes from."""

    async def serve(stream: Stream) -> None:
        address = remote_address(stream)
        if address is None:
            stream.abort()
        elif link := await gate.admit(stream, origin_of(address), credentials):
            await carry(link, address)

    await accept_streams(port, tasks, serve)


async def accept_streams(
    port: socket.socket, tasks: Tasks, serve: Callable[[Stream], Coroutine[Any, Any, None]]
) -> None:
    def connected(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        # asyncio sets this only on sockets that name their protocol, and ours does not.
        with suppress(OSError):
            writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        tasks.spawn(serve(Stream(reader, writer)))

    server = await asyncio.start_server(connected, sock=port)
    try:
        await asyncio.Future()
    finally:
        server.close()  # not `wait_closed`, which would wait for every connection

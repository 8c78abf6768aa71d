"""Opening a port."""

import asyncio
import errno
import socket
from contextlib import suppress
from ipaddress import IPv6Address, ip_address

from ...base.errors import Code, Failure
from ...language.i18n import N_

_WINDOWS_PORT_IN_USE = 10048


class BadPort(Code):
    PORT_IN_USE = N_("Port {port} is in use. Close what uses it, or choose another with --port.")
    PORT_FORBIDDEN = N_("You may not open port {port}. Choose one above 1023 with --port.")
    CANNOT_LISTEN = N_("Cannot listen on {bind}. --bind takes an address of this machine.")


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
            cause = BadPort.PORT_IN_USE
        elif code == errno.EACCES:
            cause = BadPort.PORT_FORBIDDEN
        else:
            cause = BadPort.CANNOT_LISTEN
        raise Failure(cause, port=port, bind=bind or "*") from error


def peer_address(transport: asyncio.BaseTransport) -> str | None:
    """None if the connection was reset before we could ask."""
    name = transport.get_extra_info("peername")
    if not name:
        return None
    address = ip_address(name[0].partition("%")[0])
    return str(address.ipv4_mapped or address if isinstance(address, IPv6Address) else address)


def send_at_once(transport: asyncio.BaseTransport) -> None:
    """asyncio sets this only on sockets that name their protocol, and ours do not."""
    with suppress(OSError):
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

"""Opening a port, and taking calls on it."""

import asyncio
import errno
import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv6Address, ip_address

from ...base.errors import Code, Failure
from ...language.i18n import N_

_WINDOWS_PORT_IN_USE, _WINDOWS_PORT_FORBIDDEN = 10048, 10013
_FIRST_PORT_FOR_ALL = 1024
_QUIET, _PROBE_PAUSE, _PROBES = 10, 3, 3
KEEP_ALIVE_TIME = _QUIET + _PROBE_PAUSE * _PROBES
"""In seconds, after which `keep_alive` has found a dead connection."""


class BadPort(Code):
    PORT_IN_USE = N_("Port {port} is in use. Close what uses it, or choose another with --port.")
    PORT_FORBIDDEN = N_("You may not open port {port}. Choose one above 1023 with --port.")
    PORT_RESERVED = N_("The system keeps port {port} for itself. Choose another with --port.")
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
        elif code in (errno.EACCES, _WINDOWS_PORT_FORBIDDEN):
            # Windows sets whole ranges aside, for Hyper-V and WSL among others.
            is_low = port < _FIRST_PORT_FOR_ALL
            cause = BadPort.PORT_FORBIDDEN if is_low else BadPort.PORT_RESERVED
        else:
            cause = BadPort.CANNOT_LISTEN
        raise Failure(cause, port=port, bind=bind or "*") from error


def peer_address(transport: asyncio.BaseTransport) -> str | None:
    """None if the connection was reset before we could ask."""
    return _address(transport.get_extra_info("peername"))


def is_from_this_machine(transport: asyncio.BaseTransport) -> bool:
    """A tunnel that ends here looks the same."""
    theirs, ours = peer_address(transport), _address(transport.get_extra_info("sockname"))
    return theirs is not None and (theirs == ours or ip_address(theirs).is_loopback)


def _address(name: tuple[str, int] | None) -> str | None:
    if not name:
        return None
    address = ip_address(name[0].partition("%")[0])
    return str(address.ipv4_mapped or address if isinstance(address, IPv6Address) else address)


def send_at_once(transport: asyncio.BaseTransport) -> None:
    """asyncio sets this only on sockets that name their protocol, and ours do not."""
    with suppress(OSError):
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


def acknowledge_at_once(transport: asyncio.BaseTransport) -> None:
    """Magic Wormhole's relay holds a small write back until its last one is acknowledged.

    The option lasts only for the moment, and not every system has it.
    """
    option, end = getattr(socket, "TCP_QUICKACK", None), transport.get_extra_info("socket")
    if option and end is not None:
        with suppress(OSError):
            end.setsockopt(socket.IPPROTO_TCP, option, 1)


def keep_alive(transport: asyncio.BaseTransport) -> None:
    """Has the system probe a quiet connection, which also keeps a router from forgetting it."""
    if (end := transport.get_extra_info("socket")) is None:
        return
    quiet = "TCP_KEEPIDLE" if hasattr(socket, "TCP_KEEPIDLE") else "TCP_KEEPALIVE"  # macOS
    with suppress(OSError):
        end.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for name, value in ((quiet, _QUIET), ("TCP_KEEPINTVL", _PROBE_PAUSE), ("TCP_KEEPCNT", _PROBES)):
        with suppress(OSError, AttributeError):
            end.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)


async def accept(port: socket.socket) -> socket.socket:
    """With a selector, `sock_accept` prints a traceback if it is cancelled just as a call comes."""
    loop = asyncio.get_running_loop()
    if not isinstance(loop, asyncio.SelectorEventLoop):
        return (await loop.sock_accept(port))[0]
    while True:
        loop.add_reader(port.fileno(), (is_called := asyncio.Event()).set)
        try:
            await is_called.wait()
        finally:
            loop.remove_reader(port.fileno())
        with suppress(BlockingIOError):
            return port.accept()[0]


async def accept_forever(port: socket.socket, protocol: Callable[[], asyncio.BaseProtocol]) -> None:
    """In place of `create_server`, which on Windows closes the port at the first failed accept.

    One caller who resets the connection at once is enough for that (CPython issue 93821).
    """
    loop, failures = asyncio.get_running_loop(), 0
    port.setblocking(False)
    with port:
        while True:
            try:
                await loop.connect_accepted_socket(protocol, await accept(port))
                failures = 0
            except OSError:
                failures += 1
                await asyncio.sleep(0.1 if failures > 100 else 0)  # out of files, say: do not spin

"""Reaching another peer."""

import asyncio
import errno
import socket
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, repeat

from ...protocol import PROTOCOLS
from .address import Address
from .links import SecureLink, Stream
from .secure import Credentials, secure_as_dialler
from .trouble import ConnectFailure, Trouble

DIAL_TIME = 15.0
_UNREACHABLE = (errno.ENETUNREACH, errno.EHOSTUNREACH, errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT)

Connector = Callable[[Address], Awaitable[Stream]]
"""Opens a stream, or raises `ConnectFailure`."""


async def connect_directly(address: Address) -> Stream:
    if address.host.rstrip(".").endswith(".onion"):
        # Asking the resolver would tell it whom the player wants to reach in secret.
        raise ConnectFailure(Trouble.NEEDS_TOR, address)
    try:
        reader, writer = await asyncio.open_connection(
            address.host, address.port, happy_eyeballs_delay=0.25
        )
    except socket.gaierror as error:
        raise ConnectFailure(Trouble.NAME_NOT_FOUND, address) from error
    except TimeoutError as error:
        raise ConnectFailure(Trouble.NO_ANSWER, address) from error
    except OSError as error:
        trouble = Trouble.UNREACHABLE if error.errno in _UNREACHABLE else Trouble.REFUSED
        raise ConnectFailure(trouble, address) from error
    return Stream(reader, writer)


@dataclass(frozen=True, slots=True)
class Route:
    """One way to one peer."""

    address: Address
    connect: Connector
    credentials: Credentials
    key: bytes | None = None
    """Whom it must lead to, if that is known."""

    async def dial(self, seconds: float | None = None) -> SecureLink:
        """In the newest version that both ends speak. Raises `ConnectFailure`."""
        try:
            async with asyncio.timeout(seconds or DIAL_TIME):
                link = await self._dial(self.credentials)
        except TimeoutError as error:
            raise ConnectFailure(Trouble.NO_ANSWER, self.address) from error
        return require_key(link, self.key, self.address)

    async def _dial(self, credentials: Credentials) -> SecureLink:
        stream = await self.connect(self.address)
        try:
            return await secure_as_dialler(stream, credentials, self.address)
        except BaseException as error:
            stream.abort()
            theirs = error.remark.details.get("theirs") if isinstance(error, ConnectFailure) else 0
            older = [
                p for p in PROTOCOLS.values() if p.version == theirs and p < credentials.protocol
            ]
            if not older:
                raise
        return await self._dial(replace(credentials, protocol=older[0]))


def require_key(link: SecureLink, key: bytes | None, place: Address) -> SecureLink:
    if key not in (None, link.key):
        link.abort()
        raise ConnectFailure(Trouble.SOMEONE_ELSE, place)
    return link


def backoff() -> Iterator[float]:
    """Pauses between attempts: short for as long as a restart is likely."""
    return chain((0.1, 0.2, 0.4), repeat(0.8, 400), repeat(5.0))

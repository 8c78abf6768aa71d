"""Reaching another peer."""

import asyncio
import errno
import socket
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from itertools import chain, repeat, zip_longest

from ..tasks import first_of
from .address import Address
from .links import SecureLink, Stream
from .secure import Credentials, secure_as_dialler
from .trouble import ConnectFailure, Trouble

DIAL_TIME = 15.0
PROXY_TIME = 90.0
"""Tor can take that long to find an onion service for the first time."""
_UNREACHABLE = (errno.ENETUNREACH, errno.EHOSTUNREACH, errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT)
_WINDOWS_UNREACHABLE = (1214, 1231, 1232, 10047, 10049, 10051, 10065)
_WINDOWS_TIMEOUTS = (121, 10060)
_TELLING = (Trouble.REFUSED, Trouble.NO_ANSWER, Trouble.UNREACHABLE)
"""A refusal shows that the machine is there, and so says the most."""
_STAGGER = 0.25

Connector = Callable[[Address], Awaitable[Stream]]
"""Opens a stream, or raises `ConnectFailure`."""


async def connect_directly(address: Address) -> Stream:
    """Tries a name's addresses side by side. asyncio could, but would lose why each has failed."""
    if address.host.rstrip(".").endswith(".onion"):
        # Asking the resolver would tell it whom the player wants to reach in secret.
        raise ConnectFailure(Trouble.NEEDS_TOR, address)
    hosts, troubles = await _resolved(address), []

    async def attempt(place: int, host: str) -> Stream:
        await asyncio.sleep(_STAGGER * place)
        try:
            return Stream(*await asyncio.open_connection(host, address.port))
        except OSError as error:
            troubles.append(trouble_of(error))
            if len(troubles) == len(hosts):
                raise ConnectFailure(min(troubles, key=_TELLING.index), address) from error
        return await asyncio.Future[Stream]()

    return await first_of(*(attempt(*each) for each in enumerate(hosts)))


async def _resolved(address: Address) -> list[str]:
    """With the two families in turn, since often all addresses of one are out of reach."""
    with suppress(ValueError):
        return [str(ip_address(address.host))]
    try:
        found = await asyncio.get_running_loop().getaddrinfo(
            address.host, None, type=socket.SOCK_STREAM
        )
    except OSError as error:
        raise ConnectFailure(Trouble.NAME_NOT_FOUND, address) from error
    hosts = [str(each[4][0]) for each in found]
    first = [each for each in hosts if (":" in each) == (":" in hosts[0])]
    second = [each for each in hosts if each not in first]
    return [each for pair in zip_longest(first, second) for each in pair if each]


def trouble_of(error: OSError) -> Trouble:
    code = getattr(error, "winerror", None) or error.errno
    if isinstance(error, TimeoutError) or code in _WINDOWS_TIMEOUTS:
        return Trouble.NO_ANSWER
    return Trouble.UNREACHABLE if code in _UNREACHABLE + _WINDOWS_UNREACHABLE else Trouble.REFUSED


async def any_answers(addresses: Iterable[Address], seconds: float) -> bool:
    """Whether a connection comes about. Nothing is said on it."""

    async def answers(address: Address) -> bool:
        with suppress(ConnectFailure, TimeoutError):
            (await asyncio.wait_for(connect_directly(address), seconds)).abort()
            return True
        return False

    return any(await asyncio.gather(*map(answers, addresses)))


@dataclass(frozen=True, slots=True)
class Route:
    """One way to one peer."""

    address: Address
    connect: Connector
    credentials: Credentials
    key: bytes | None = None
    """Whom it must lead to, if that is known."""
    has_proxy: bool = False

    async def dial(self, seconds: float | None = None) -> SecureLink:
        """Raises `ConnectFailure`."""
        try:
            async with asyncio.timeout(seconds or dial_time(self.has_proxy)):
                link = await self._dial()
        except TimeoutError as error:
            raise ConnectFailure(Trouble.NO_ANSWER, self.address) from error
        return require_key(link, self.key, self.address)

    async def _dial(self) -> SecureLink:
        stream = await self.connect(self.address)
        try:
            return await secure_as_dialler(stream, self.credentials, self.address)
        except BaseException:
            stream.abort()
            raise


def dial_time(has_proxy: bool) -> float:
    return PROXY_TIME if has_proxy else DIAL_TIME


def require_key(link: SecureLink, key: bytes | None, place: Address) -> SecureLink:
    if key not in (None, link.key):
        link.abort()
        raise ConnectFailure(Trouble.SOMEONE_ELSE, place)
    return link


def backoff() -> Iterator[float]:
    """Pauses between attempts: short for as long as a restart is likely."""
    return chain((0.1, 0.2, 0.4), repeat(0.8, 400), repeat(5.0))

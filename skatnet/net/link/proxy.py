"""Connecting through a SOCKS5 proxy, which also resolves names, so that .onion works."""

import asyncio
from contextlib import suppress
from urllib.parse import unquote, urlsplit

from ...base.errors import Failure
from .address import Address, BadAddress, parse_address
from .dial import PROXY_TIME, Connector, connect_directly
from .links import STREAM_ERRORS, Carrier, Stream
from .network import network
from .ports import send_at_once
from .trouble import ConnectFailure, Trouble

_SOCKS_PORT = 1080
_REPLIES = {
    3: Trouble.UNREACHABLE,
    4: Trouble.NOT_FOUND_BY_PROXY,
    5: Trouble.REFUSED,
    6: Trouble.NO_ANSWER,
}
_GENERAL_FAILURE = 1


def place_of(proxy_url: str) -> Address:
    """Without the login. Raises `Failure` for a malformed URL."""
    try:
        url = urlsplit(proxy_url.strip())
        if url.scheme not in ("socks5", "socks5h"):
            raise ValueError(url.scheme)
        return parse_address(url.netloc.rpartition("@")[2], _SOCKS_PORT)
    except (ValueError, Failure):
        # The URL is not repeated: it may hold a password.
        raise Failure(BadAddress.BAD_PROXY) from None


def connector(proxy_url: str | None) -> Connector:
    """Raises `Failure` for a malformed URL."""
    if proxy_url is None:
        return network().connect
    from python_socks import ProxyConnectionError, ProxyError, ProxyType
    from python_socks.async_.asyncio import Proxy

    place, url = place_of(proxy_url), urlsplit(proxy_url.strip())
    login = [None if part is None else unquote(part) for part in (url.username, url.password)]

    async def connect(address: Address) -> Stream:
        proxy = Proxy(ProxyType.SOCKS5, place.host, place.port, login[0], login[1], rdns=True)
        try:
            connection = await proxy.connect(address.host, address.port, 2 * PROXY_TIME)
            stream = Stream(*await asyncio.open_connection(sock=connection), Carrier.PROXY)
        except ProxyConnectionError as error:
            raise ConnectFailure(Trouble.NO_PROXY, place) from error
        except ProxyError as error:
            code = error.error_code or 0
            # ssh -D gives no code: if nobody is at the far end, it just hangs up.
            if code == _GENERAL_FAILURE or code in _REPLIES or (not code and await _greets(place)):
                raise ConnectFailure(
                    _REPLIES.get(code, Trouble.NOT_FOUND_BY_PROXY), address
                ) from error
            raise ConnectFailure(Trouble.PROXY_REFUSES, place) from error
        except (OSError, ValueError) as error:
            raise ConnectFailure(Trouble.PROXY_REFUSES, place) from error
        send_at_once(stream.writer.transport)
        return stream

    return connect


async def _greets(proxy: Address) -> bool:
    """Whether it answers as a SOCKS5 proxy does that wants no login."""
    with suppress(ConnectFailure, *STREAM_ERRORS):
        stream = await connect_directly(proxy)
        try:
            stream.writer.write(b"\5\1\0")
            return await stream.reader.readexactly(2) == b"\5\0"
        finally:
            stream.abort()
    return False

"""Addresses, as people type and paste them."""

from __future__ import annotations

import re
from dataclasses import dataclass
from ipaddress import ip_address

from ..errors import Failure
from ..i18n import _
from ..text import plain

TABLE_PORT = 32120
RELAY_PORT = 32121
_WRAPPING = " \t\r\n\u00a0\u200b\"'`“”„‘’«»<>"
_HOST_NAME = re.compile(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?")


@dataclass(frozen=True, slots=True)
class Address:
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def unwrap(text: str) -> str:
    """Without the quotes, spaces and command words that come along with a paste."""
    text = text.strip(_WRAPPING)
    text = re.sub(r"^(.*\bskatnet\s+)?join\s+", "", text).strip(_WRAPPING + ".,;/")
    return "".join(text.split())


def parse_address(text: str, default_port: int) -> Address:
    """HOST, HOST:PORT, an IPv6 address, or one in brackets with or without a port."""
    bare = re.sub(r"^[a-z]+://", "", unwrap(text[:1000]))
    port: str | None
    if bracketed := re.fullmatch(r"\[(.*)\](?::(.*))?", bare):
        host, port = bracketed.groups()
    elif bare.count(":") == 1:
        host, port = bare.split(":")
    else:
        host, port = bare, None
    if not _is_host(host):
        message = _("“{text}” is not an address. It should look like 192.168.1.20:32120.")
        raise Failure(message.format(text=plain(text, 80)))
    if port is None:
        return Address(host.lower(), default_port)
    if not (re.fullmatch(r"[0-9]{1,5}", port) and 0 < int(port) <= 0xFFFF):
        message = _("The port in “{text}” must be a number from 1 to 65535.")
        raise Failure(message.format(text=plain(text, 80)))
    return Address(host.lower(), int(port))


def _is_host(host: str) -> bool:
    try:
        # The resolver would read a cut-off "192.168.1" as some other address.
        if ":" in host or re.fullmatch(r"[0-9.]*", host):
            ip_address(host)
            return True
        return len(host.encode("idna")) <= 253 and _HOST_NAME.fullmatch(host) is not None
    except ValueError:
        return False

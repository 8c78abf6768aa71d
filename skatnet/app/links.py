"""A site that serves the page for tablets, and the link that leads there and to a table.

    https://skat.example/#panda-radio-kiwi-sofa-tango-pilot-giraffe
    https://pages.example/skat/#panda-radio-kiwi-sofa-tango-pilot-giraffe&relay=skat.example:32121

A browser sends no fragment, so the words never reach the site. A tab waits at its site's relay,
whatever the link says. `relay` tells a computer where that one takes TCP, if that is unusual.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Self
from urllib.parse import quote, unquote, urlsplit

from ..base.errors import Code, Failure
from ..base.safe_text import safe
from ..language.i18n import N_
from ..net.link.address import RELAY_PORT, Address, parse_address

MAX_SITE, MAX_RELAY = 100, 60
"""In characters. A longer link would make a QR code that no terminal has room for."""
_MOST_PASTED = 2000
_LINK = re.compile(r"(?i)(https?://[^\s#]+)#([\w%.:=&-]*[\w-])")
_FRAGMENT = re.compile(r"#?([\w%-]+)(&\S*)?")
_ADDRESS = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]+)?/[A-Za-z0-9._~%/-]*")
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


class BadSiteAddress(Code):
    NOT_A_SITE = N_("“{text}” is not a site's address. It should look like https://skat.example/")
    SITE_NOT_HTTPS = N_(
        "A site's address must begin with https://, or a tablet could not play there safely."
    )
    SITE_TOO_LONG = N_("A site's address may have {site} characters, and its relay's {relay}.")


@dataclass(frozen=True, slots=True)
class TabletSite:
    address: str
    relay: Address
    """Where the relay at which its tabs wait takes TCP."""

    @classmethod
    def read(cls, text: str, relay: Address | None = None) -> Self:
        """From its address, from `str` of one, or from a link to it. Raises `Failure`."""
        typed, _mark, fragment = text[:_MOST_PASTED].strip().partition("#")
        address = _in_one_spelling(typed)
        if relay is None and (named := re.search(r"(?:^|&)relay=([^&]*)", fragment)):
            relay = parse_address(unquote(named[1]), RELAY_PORT)
        if len(address) > MAX_SITE or (relay and len(_quoted(relay)) > MAX_RELAY):
            raise Failure(BadSiteAddress.SITE_TOO_LONG, site=MAX_SITE, relay=MAX_RELAY)
        return cls(address, relay or _usual_relay(address))

    @classmethod
    def stored(cls, text: str) -> Self | None:
        """From the preferences or a circle's terms, where a bad one counts as none."""
        with suppress(Failure):
            return cls.read(text)
        return None

    @property
    def has_usual_relay(self) -> bool:
        return self.relay == _usual_relay(self.address)

    def link(self, words: str) -> str:
        relay = "" if self.has_usual_relay else f"relay={_quoted(self.relay)}"
        return f"{self.address}#{'&'.join(filter(None, (words, relay)))}".removesuffix("#")

    def __str__(self) -> str:
        return self.link("")


def words_in(text: str) -> str:
    """The words of a link, or of its fragment alone. Any other text comes back as it is."""
    link = _LINK.search(text[:_MOST_PASTED])
    fragment = _FRAGMENT.fullmatch(link[2] if link else text.strip())
    return unquote(fragment[1]) if fragment else text


def site_in(text: str) -> TabletSite | None:
    """That of a link anywhere in a pasted text. Raises `Failure`."""
    link = _LINK.search(text[:_MOST_PASTED])
    return TabletSite.read(link[0]) if link else None


def _in_one_spelling(typed: str) -> str:
    """Only ASCII, so that no name can be made to look like another. A query is dropped."""
    not_a_site = Failure(BadSiteAddress.NOT_A_SITE, text=safe(typed, 80))
    try:
        parts = urlsplit(typed if "://" in typed else f"https://{typed}")
        place = parts.netloc.lower().encode("idna").decode()
        parse_address(place, RELAY_PORT)
    except (ValueError, Failure):
        raise not_a_site from None
    address = f"{parts.scheme}://{place}{parts.path or '/'}"
    if not (typed.isprintable() and _ADDRESS.fullmatch(address)):
        raise not_a_site
    if parts.scheme != "https" and parts.hostname not in _THIS_MACHINE:
        raise Failure(BadSiteAddress.SITE_NOT_HTTPS)
    return address


def _usual_relay(address: str) -> Address:
    """Without https no proxy stands in front, so the page's port is the relay's own."""
    parts = urlsplit(address)
    port = RELAY_PORT if parts.scheme == "https" else parts.port or 80
    return Address(parts.hostname or "", port)


def _quoted(relay: Address) -> str:
    return quote(str(relay), safe=":")

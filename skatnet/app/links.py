"""A site that serves the page for tablets, and the link that leads there and to a table.

    https://skat.example/#panda-radio-kiwi-sofa-tango-pilot-giraffe
    https://pages.example/skat/#panda-radio-kiwi-sofa-tango-pilot-giraffe/skat.example:32121

A browser sends no fragment, so the words never reach the site. A tab waits at its site's relay,
whatever the link says. A computer calls that relay by TCP, on the site's own machine and the usual
port unless the link ends in another address.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Self
from urllib.parse import quote, unquote, urlsplit

from ..base.errors import Code, Failure
from ..base.safe_text import safe
from ..base.word_list import WORDS
from ..language.i18n import N_
from ..net.link.address import RELAY_PORT, Address, parse_address

MAX_SITE, MAX_RELAY = 100, 60
"""In characters, so that a link's QR code fits a terminal."""
_MOST_PASTED = 2000
_FRAGMENT = r"(?P<words>[\w%-]+)(/[\w%.:-]*\w)?"
_LINK = re.compile(rf"(?i)https?://[^\s#]+#{_FRAGMENT}")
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
        """From a link, or its address and perhaps a space and its relay's. Raises `Failure`."""
        link, _space, named = text[:_MOST_PASTED].strip().partition(" ")
        typed, _mark, fragment = link.partition("#")
        address = _in_one_spelling(typed)
        if relay is None and (named := named or unquote(fragment.partition("/")[2])):
            relay = parse_address(named, RELAY_PORT)
        site = cls(address, relay or _usual_relay(address))
        if len(address) > MAX_SITE or len(str(site.other_relay or "").encode()) > MAX_RELAY:
            raise Failure(BadSiteAddress.SITE_TOO_LONG, site=MAX_SITE, relay=MAX_RELAY)
        return site

    @classmethod
    def stored(cls, text: str) -> Self | None:
        """From the preferences or a circle's terms, where a bad one counts as none."""
        with suppress(Failure):
            return cls.read(text)
        return None

    @property
    def other_relay(self) -> Address | None:
        """Its relay, unless that follows from its address."""
        return None if self.relay == _usual_relay(self.address) else self.relay

    def link(self, words: str) -> str:
        ending = f"/{quote(str(self.relay), safe=':')}" if self.other_relay else ""
        return f"{self.address}#{words}{ending}"

    def __str__(self) -> str:
        return f"{self.address} {self.other_relay or ''}".strip()


def words_in(text: str) -> str:
    """The words of a link, or of its fragment alone. Any other text comes back as it is."""
    link = _link_in(text) or re.fullmatch(f"#?{_FRAGMENT}", text.strip())
    return unquote(link["words"]) if link and _has_words(link) else text


def site_in(text: str) -> TabletSite | None:
    """That of a table's link anywhere in a pasted text. Raises `Failure`."""
    link = _link_in(text)
    return TabletSite.read(link[0]) if link else None


def _link_in(text: str) -> re.Match[str] | None:
    return next(filter(_has_words, _LINK.finditer(text[:_MOST_PASTED])), None)


def _has_words(link: re.Match[str]) -> bool:
    """A message may hold other links too, whose servers must not be called."""
    return sum(each in WORDS for each in re.split(r"\W", unquote(link["words"]).lower())) >= 4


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

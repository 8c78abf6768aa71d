"""Which transit relays a player has agreed to. Nothing goes to any other."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from ..base.errors import Failure
from ..net.link.address import TRANSIT_PORT, Address, parse_address
from ..net.link.dial import Connector
from ..net.link.network import network
from ..net.relay.transit import Transit
from ..store.preferences import preferences
from .links import TabletSite

PUBLIC_RELAY = Address("transit.magic-wormhole.io", TRANSIT_PORT)
MAX_RELAYS = 4


@dataclass(frozen=True, slots=True)
class Internet:
    relays: tuple[Address, ...] = (PUBLIC_RELAY,)
    agreed: bool | None = False
    """None if the player has not been asked yet."""
    is_named: bool = False
    """The command itself has agreed, and not just an earlier answer."""
    is_only_way: bool = False
    """There is no local network beside it, so it cannot be turned off."""

    @classmethod
    def chosen(cls, data_dir: Path, named: Sequence[Address] = (), *, agrees: bool = False) -> Self:
        if only := network().only_relay:  # whoever opens a site has chosen its relay
            return cls((only,), agreed=True, is_named=True, is_only_way=True)
        stored = preferences(data_dir).read()
        agreed = {"yes": True, "no": False}.get(stored.get("internet", "").strip().casefold())
        try:
            relays = [
                parse_address(each, TRANSIT_PORT) for each in stored.get("transit", "").split()
            ]
        except Failure:  # a slip in a list of one's own is no consent to the public relay
            relays, agreed = [], None
        is_named = agrees or bool(named)
        relays = list(dict.fromkeys(named or relays or [PUBLIC_RELAY]))
        return cls(tuple(relays[:MAX_RELAYS]), is_named or agreed, is_named)

    @property
    def in_use(self) -> tuple[Address, ...]:
        return self.relays if self.agreed else ()

    def transits(self, connect: Connector) -> tuple[Transit, ...]:
        return tuple(Transit(address, connect) for address in self.in_use)

    def only_if_named(self) -> Self:
        """For a command that asks for some other, more private route."""
        return self if self.is_named or not self.agreed else replace(self, agreed=False)

    def also_at(self, relay: Address) -> Self:
        """For this table alone. It is no yes to any other relay."""
        relays = tuple(dict.fromkeys((relay, *self.in_use)))[:MAX_RELAYS]
        return replace(self, relays=relays, agreed=True, is_named=True)

    def for_site(self, site: TabletSite) -> Self:
        """What a yes to its relay would be about: the player's own too, but no new public one."""
        is_own = PUBLIC_RELAY not in self.relays
        relays = replace(self, agreed=self.agreed or is_own).also_at(site.relay).relays
        return replace(self, relays=relays)

    def answered(self, data_dir: Path, agreed: bool) -> Self:
        """Remembers the answer, and for a yes the relays that it was about."""
        changes = {"internet": "yes" if agreed else "no"}
        if agreed:
            is_public = self.relays == (PUBLIC_RELAY,)
            changes["transit"] = "" if is_public else " ".join(map(str, self.relays))
        preferences(data_dir).update(changes)
        return replace(self, agreed=agreed)


def own_site(data_dir: Path) -> TabletSite | None:
    return TabletSite.stored(preferences(data_dir).read().get("site", ""))


def with_other_site(data_dir: Path, site: TabletSite | None) -> Internet:
    """The relays that would go with it. That of the old site goes, unless no other is left."""
    internet, old = Internet.chosen(data_dir), own_site(data_dir)
    relays = (internet if site is None else internet.for_site(site)).relays
    if old is not None and (site is None or site.relay != old.relay):
        relays = tuple(each for each in relays if each != old.relay) or relays
    return replace(internet, relays=relays)


def name_site(data_dir: Path, site: TabletSite | None) -> Internet:
    """Naming one is a yes to its relay. None forgets it."""
    internet = with_other_site(data_dir, site)
    preferences(data_dir).update({"site": str(site or "")})
    if site is not None or internet.agreed:
        return internet.answered(data_dir, agreed=True)
    return Internet.chosen(data_dir)

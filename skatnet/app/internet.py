"""Which transit relays a player has agreed to. Nothing goes to any other."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from ..base.errors import Failure
from ..net.link.address import TRANSIT_PORT, Address, parse_address
from ..net.link.dial import Connector
from ..net.relay.transit import Transit
from ..store.preferences import preferences

PUBLIC_RELAY = Address("transit.magic-wormhole.io", TRANSIT_PORT)
MAX_RELAYS = 4


@dataclass(frozen=True, slots=True)
class Internet:
    relays: tuple[Address, ...] = (PUBLIC_RELAY,)
    agreed: bool | None = False
    """None if the player has not been asked yet."""
    is_named: bool = False
    """The command itself has agreed, and not just an earlier answer."""

    @classmethod
    def chosen(cls, data_dir: Path, named: Sequence[Address] = (), *, agrees: bool = False) -> Self:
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

    def answered(self, data_dir: Path, agreed: bool) -> Self:
        """Remembers the answer, and for a yes the relays that it was about."""
        changes = {"internet": "yes" if agreed else "no"}
        if agreed:
            is_public = self.relays == (PUBLIC_RELAY,)
            changes["transit"] = "" if is_public else " ".join(map(str, self.relays))
        preferences(data_dir).update(changes)
        return replace(self, agreed=agreed)

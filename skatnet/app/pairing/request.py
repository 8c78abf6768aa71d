"""What a pairing is asked for. Nothing heavy is imported here, so that the menu appears quickly."""

from dataclasses import dataclass, field

from ...net.link.address import Address


@dataclass(frozen=True, slots=True)
class PairingRequest:
    name: str | None = None
    """None is the last one used on the old computer, and that same name on the new one."""
    transits: tuple[Address, ...] = ()
    agrees: bool = False
    """To the relay, for this run alone."""
    proxy: str | None = field(default=None, repr=False)
    bind: str | None = None
    port: int = 0

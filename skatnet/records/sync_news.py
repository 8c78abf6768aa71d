"""What the sync tells the player."""

from dataclasses import dataclass

from ..base.errors import N_, Code


class OfferFault(Code):
    FALSE_OFFER = N_("{player} has sent a past match that does not verify. It was not stored.")
    NEWER_OFFER = N_("{player} has a past match that needs a newer skatnet. Update this one.")


@dataclass(frozen=True, slots=True)
class Syncing:
    """Past matches are being fetched and checked. `Synced` follows."""

    matches: int
    """Stored so far."""


@dataclass(frozen=True, slots=True)
class Synced:
    matches: int
    """How many have come from the others, and were verified and stored."""

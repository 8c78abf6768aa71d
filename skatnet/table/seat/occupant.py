"""Who sits here."""

from dataclasses import dataclass

from ...crypto.hashing import RandomBytes
from ...crypto.identity import Identity


@dataclass(frozen=True, slots=True)
class Occupant:
    name: str
    identity: Identity
    random: RandomBytes
    bot: bool = False
    asks_before_dropping: bool = False
    """A person is asked whether to wait for a friend who is absent or does not move."""
    gives_up: bool = False
    """Ends a match as unfinished when no decision has been possible for twice the grace."""
    stays: bool = True
    """Takes a seat in the next match too."""
    reads_results: bool = False
    """A person, who says when they are ready for the next match."""

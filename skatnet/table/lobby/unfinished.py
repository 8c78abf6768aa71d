"""Matches that a player has begun and not finished, besides the one being played."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ...ledger.signing import id_of
from ...wire.statements import Root
from ..comeback import Comeback


@dataclass(frozen=True, slots=True)
class Unfinished:
    root: Root
    comeback: Comeback

    @property
    def id(self) -> bytes:
        return id_of(self.root)

    def name_of(self, key: bytes) -> str | None:
        return next((player.name for player in self.root.roster if player.key == key), None)

    def has_gathered(self, is_here: Callable[[bytes], bool]) -> bool:
        """Whether enough of its players have come to go on. Its bots come with their host."""
        here = [player for player in self.root.roster if player.bot or is_here(player.key)]
        people = [player for player in self.root.roster if not player.bot]
        return len(here) >= 3 and sum(player in here for player in people) >= min(2, len(people))


@dataclass(slots=True)
class Gathering:
    """What a host knows of the other players, while it is back in a match."""

    awaited: set[bytes] = field(default_factory=set)
    """The people who have not come back to it in this run."""
    needs_consent: bool = False
    """The host has only proposed it, so one refusal puts it away again."""
    came_without: set[bytes] = field(default_factory=set)
    held_back: set[int] = field(default_factory=set)
    """Links of those who are back in it while another is still being asked."""

    def ends_without(self, key: bytes, seated: set[bytes]) -> bool:
        return bool(seated & self.came_without) or (self.needs_consent and key in self.awaited)


def may_host(root: Root, key: bytes) -> bool:
    """A host's bots run on its machine, so a match with a bot stays with its first host."""
    anyone = not any(p.bot for p in root.roster)
    return key in [player.key for player in root.roster][: None if anyone else 1]

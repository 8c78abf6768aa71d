"""Matches that a player has begun and not finished, besides the one being played."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from ...wire.statements import Root
from ..ledger.signing import id_of


class Wish(Enum):
    """What the player has said about going on with it."""

    YES = auto()
    UNKNOWN = auto()
    NO = auto()
    """It is not proposed again, but a person is still asked when someone else is back in it."""


@dataclass(frozen=True, slots=True)
class Unfinished:
    root: Root
    wish: Wish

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


def may_host(root: Root, key: bytes) -> bool:
    """A host's bots run on its machine, so a match with a bot stays with its first host."""
    anyone = not any(p.bot for p in root.roster)
    return key in [player.key for player in root.roster][: None if anyone else 1]

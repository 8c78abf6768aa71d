"""How two players find each other, at a transit relay or at home, and know each other there.

A meeting is a seed that both can compute. It gives a token, by which a relay pairs streams, a tag
for the announcement at home, and a secret for the handshake, which nobody else sees. Tokens and
tags change daily, so that one evening's cannot be matched with the next's.

A first meeting comes from a table's words. They hold only 42 bits, and a token or a tag lets
others test guesses offline. So each guess is made to cost an Argon2id, salted with the day so that
the work cannot be done once for all tables. Anyone who has heard the words can wait in the host's
place, so every later meeting comes from the two players' keys instead.

The words that pair two computers have a salt of their own, so they never lead to a table.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, Self

from .backend import backend
from .hashing import LASTING
from .identity import Identity

_DAY = 24 * 3600
_DAY_BEGINS = 4 * 3600
"""In UTC, so that it changes when hardly anyone in Europe is playing."""
CLOCK_SLACK = 2 * 3600
"""By how much the dialler's clock may differ from the listener's."""

TAG_SIZE = 6

Purpose = Literal["table", "guests", "announced"]
"""Whether the listener is the host, just another guest, or the key in an announcement."""
Occasion = Literal["table", "pairing"]
"""Whether seven words open a table, or pair two computers."""
_SALTS = {"table": "words salt", "pairing": "pairing salt"}
_PASSES, _MEMORY = 2, 64 << 20


def day_of(unix_time: float) -> int:
    return max(0, int(unix_time - _DAY_BEGINS)) // _DAY


def days_around(unix_time: float) -> set[int]:
    """What day it may be on the other's clock. Around the change of day there are two."""
    return {day_of(unix_time - CLOCK_SLACK), day_of(unix_time + CLOCK_SLACK)}


@lru_cache(maxsize=16)
def _stretched(words: bytes, occasion: Occasion, *day: int) -> bytes:
    """Takes a tenth of a second, and 64 MB."""
    salt = LASTING.digest(_SALTS[occasion], *day)[:16]
    return backend.argon2id(words, salt, _PASSES, _MEMORY)


@dataclass(frozen=True, slots=True)
class Meeting:
    seed: bytes = field(repr=False)
    words: bytes = field(default=b"", repr=False)
    """Their numbers, if it is a meeting by words."""
    occasion: Occasion = "table"

    @classmethod
    def by_words(cls, numbers: Sequence[int], occasion: Occasion = "table") -> Self:
        return cls(_stretched(bytes(numbers), occasion), bytes(numbers), occasion)

    @classmethod
    def of_pair(cls, me: Identity, other: bytes, purpose: Purpose, *, listening: bool) -> Self:
        keys = (me.key, other) if listening else (other, me.key)
        return cls(LASTING.digest("pair", me.shared_with(other), purpose, *keys))

    @property
    def secret(self) -> bytes:
        """It goes only into SPAKE2, which allows no guessing offline, so it needs no day."""
        return LASTING.digest("meeting secret", self.seed)

    @property
    def name(self) -> str:
        """For one's own files. Sending it would undo the day's salt."""
        return LASTING.digest("meeting tag", self.seed, b"")[:16].hex()

    def tokens(self, unix_time: float, *, listening: bool) -> set[bytes]:
        days = days_around(unix_time) if listening else {day_of(unix_time)}
        return {LASTING.digest("meeting token", self._seed_on(day), day) for day in days}

    def tag(self, announced_key: bytes, day: int) -> bytes:
        return LASTING.digest("meeting tag", self._seed_on(day), day, announced_key)[:TAG_SIZE]

    def _seed_on(self, day: int) -> bytes:
        return _stretched(self.words, self.occasion, day) if self.words else self.seed

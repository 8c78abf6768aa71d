"""How two players find each other at a transit relay, and know each other there.

A meeting is a seed that both can compute. It gives a token, which the relay sees and pairs
streams by, and a secret for the handshake, which the relay never sees.

A first meeting comes from a table's words. They hold only 42 bits and the token lets the relay
test guesses offline, so each guess is made to cost an Argon2id. Anyone who has heard the words can
wait in the host's place, so every later meeting comes from the two players' keys instead. That
seed never changes, and so its token includes the day: the relay cannot match one evening's tokens
with the next's.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, Self

from nacl.pwhash import argon2id

from .hashing import LASTING
from .identity import Identity

_DAY = 24 * 3600
_DAY_BEGINS = 4 * 3600
"""In UTC, so that it changes when hardly anyone in Europe is playing."""
CLOCK_SLACK = 2 * 3600
"""By how much the dialler's clock may differ from the listener's."""

Purpose = Literal["table", "guests"]
"""Whether the listener is the host, or just another guest."""


@dataclass(frozen=True, slots=True)
class Meeting:
    seed: bytes = field(repr=False)
    is_lasting: bool

    @classmethod
    def by_words(cls, numbers: Sequence[int]) -> Self:
        """Takes a tenth of a second, and 64 MB."""
        salt = LASTING.digest("words salt")[: argon2id.SALTBYTES]
        seed = argon2id.kdf(32, bytes(numbers), salt, opslimit=2, memlimit=64 << 20)
        return cls(seed, is_lasting=False)

    @classmethod
    def of_pair(cls, me: Identity, other: bytes, purpose: Purpose, *, listening: bool) -> Self:
        keys = (me.key, other) if listening else (other, me.key)
        return cls(LASTING.digest("pair", me.shared_with(other), purpose, *keys), is_lasting=True)

    @property
    def secret(self) -> bytes:
        return LASTING.digest("meeting secret", self.seed)

    def tokens(self, unix_time: float, *, listening: bool) -> set[bytes]:
        """Around the change of day, a listener waits under both days' tokens."""
        times = (unix_time - CLOCK_SLACK, unix_time + CLOCK_SLACK) if listening else (unix_time,)
        days = {max(0, int(time - _DAY_BEGINS)) // _DAY * self.is_lasting for time in times}
        return {LASTING.digest("meeting token", self.seed, day) for day in days}

    def tag(self, host_key: bytes) -> bytes:
        """Announced at home. Without the seed, nobody can move it to a key of their own."""
        return LASTING.digest("meeting tag", self.seed, host_key)[:16]

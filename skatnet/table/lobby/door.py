"""A host's door: who comes in unasked, who knocks, and who stays out.

It is asked during the handshake, so the lobby never sees a caller who was not let in. A caller who
must wait holds no link and calls again every second. A knock lapses once those calls stop.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from ...base.rate import Bucket
from ...base.safe_text import clean_name, free_name, looks_like
from ...crypto.handshake import NoEntry
from ...wire.statements import Player

LAPSE = 6.0
MAX_WAITING, MAX_WAITING_PER_ORIGIN = 5, 3
_MOST_REMEMBERED = 256

K = TypeVar("K")
V = TypeVar("V")


@dataclass(frozen=True, slots=True)
class Arrival:
    """What a handshake has shown of a caller."""

    key: bytes
    name: str
    """As sent, so it may be anything."""
    origin: str
    is_invited: bool = False
    """It has the words, an invite, a pair's secret or the password."""
    is_local: bool = False


@dataclass(slots=True)
class _Knock:
    origin: str
    last_call: float


class Door:
    def __init__(self, is_known: Callable[[bytes], bool], *, is_open: bool = False) -> None:
        """`is_known` says whom the host has played with. At an open door nobody knocks."""
        self._is_known = is_known
        self._is_open = is_open
        self._knocks: dict[bytes, _Knock] = {}
        self._names: dict[bytes, str] = {}
        """They outlast a knock, so that nobody slips in under a name that the host just read."""
        self._present: list[str] = []
        self._may_enter: dict[bytes, bool] = {}
        """What the host has decided in this run."""
        self._new_knocks = Bucket(10, 1 / 10)
        self._new_knocks_from: dict[str, Bucket] = {}

    @property
    def waiting(self) -> tuple[str, ...]:
        """The first to knock first."""
        return tuple(self._names[key] for key in self._knocks)

    def answer(self, caller: Arrival, now: float) -> NoEntry | None:
        """None lets the caller in."""
        key = caller.key
        self.tick(now)
        is_trusted = caller.is_invited or caller.is_local or self._is_open
        if is_trusted or self._is_known(key) or self._may_enter.get(key):
            self._knocks.pop(key, None)
            return None
        if key in self._may_enter:
            return NoEntry.TURNED_AWAY
        if key not in self._knocks:
            if not self._has_room_for(caller.origin, now):
                return NoEntry.CROWDED
            self._knocks[key] = _Knock(caller.origin, now)
            self._name(key, clean_name(caller.name) or "?")
        self._knocks[key].last_call = now
        return NoEntry.WAIT

    def tick(self, now: float) -> None:
        self._knocks = {k: each for k, each in self._knocks.items() if now - each.last_call < LAPSE}

    def key_of(self, name: str) -> bytes | None:
        """Of the caller who waits under that name."""
        return next((key for key in self._knocks if self._names[key] == name), None)

    def decide(self, key: bytes, *, may_enter: bool) -> None:
        self._knocks.pop(key, None)
        _remember(self._may_enter, key, may_enter)

    def note_present(self, people: Iterable[Player]) -> None:
        """Whoever plays or watches may come back, and no caller waits under one of their names."""
        self._present = []
        for person in people:
            self._present.append(person.name)
            self.decide(person.key, may_enter=True)
        taken = set(map(looks_like, self._present))
        for key in self._knocks:
            if looks_like(self._names[key]) in taken:
                self._name(key, self._names[key])

    def _has_room_for(self, origin: str, now: float) -> bool:
        neighbours = sum(each.origin == origin for each in self._knocks.values())
        if len(self._knocks) >= MAX_WAITING or neighbours >= MAX_WAITING_PER_ORIGIN:
            return False
        own = self._new_knocks_from.get(origin) or Bucket(4, 1 / 30)
        _remember(self._new_knocks_from, origin, own)
        # Its own allowance first, so that one origin cannot use up everybody's.
        if not own.take(now):
            return False
        if not self._new_knocks.take(now):
            own.refund()
            return False
        return True

    def _name(self, key: bytes, wanted: str) -> None:
        self._names.pop(key, None)
        self._names[key] = free_name(wanted, (*self._present, *self._names.values()))
        if len(self._names) > _MOST_REMEMBERED:
            del self._names[next(each for each in self._names if each not in self._knocks)]


def _remember(memory: dict[K, V], key: K, value: V) -> None:
    """The entry that has gone untouched for longest makes room."""
    memory.pop(key, None)
    memory[key] = value
    if len(memory) > _MOST_REMEMBERED:
        del memory[next(iter(memory))]

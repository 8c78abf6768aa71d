"""Whom one identity has played with, so that they can meet again without words.

The list holds no secret: a pair's meeting comes from their two keys. Only a friend who was taken
over from one's other computer comes with a *borrowed* meeting, that of the other computer's key.
Those are in a file of their own, and each is dropped once this key has played with that friend.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from ..base.errors import Remark
from ..base.safe_text import is_name
from ..crypto.edwards25519 import is_point
from ..crypto.hashing import LASTING
from ..crypto.meeting import Meeting
from .identities import file_stem
from .preferences import Remembered

MAX_FRIENDS = 64
_VISITORS_STAY = 24 * 3600
"""For how long someone is remembered with whom no deal was scored. That is no friend: the entry
only keeps the words with the host whom they have led to."""


@dataclass(frozen=True, slots=True)
class Friend:
    name: str
    met: int
    """In Unix time."""
    has_played: bool = False
    hosted_at: str = ""
    """A hash of what led us to their table last time."""


class Friends:
    def __init__(self, data_dir: Path, name: str, unix_time: int) -> None:
        self._file = Remembered[Any](data_dir / "friends" / f"{file_stem(name)}.json", dict)
        self._seeds = Remembered(data_dir / "meetings" / self._file.path.name, str)
        self._now = unix_time
        self.trouble: Remark | None = self._file.inspect() or self._seeds.inspect()
        self._friends = dict(self._read())
        self.borrowed = dict(self._read_borrowed())

    @property
    def names(self) -> dict[bytes, str]:
        """The likeliest first. Strangers who look in cannot push out those we have played with."""
        ranked = sorted(self._friends.items(), key=lambda f: (not f[1].has_played, -f[1].met))
        return {key: friend.name for key, friend in ranked[:MAX_FRIENDS]}

    @property
    def played_with(self) -> dict[bytes, str]:
        """The friends: those with whom a deal was scored, the latest first."""
        return {key: name for key, name in self.names.items() if self._friends[key].has_played}

    def last_met(self, key: bytes) -> int:
        return self._friends[key].met

    def host_at(self, way: str) -> bytes | None:
        return next((k for k, each in self._friends.items() if each.hosted_at == _hash(way)), None)

    def meet(self, people: Iterable[tuple[bytes, str]], *, playing: bool) -> None:
        for key, name in people:
            old = self._friends.get(key, Friend(name, self._now))
            has_played = playing or old.has_played
            self._friends[key] = replace(old, name=name, met=self._now, has_played=has_played)
            if playing:
                self.borrowed.pop(key, None)
        self._write()

    def take_over(self, key: bytes, name: str, met: int, meeting: Meeting) -> None:
        """A friend of our other computer's. A host waits for the keys that it has seen last."""
        met, known = min(met, self._now), self._friends.get(key)
        if known is None or not known.has_played or known.met < met:
            self._friends[key] = Friend(name, met, has_played=True)
            self.borrowed[key] = meeting
            self._write()

    def note_host(self, key: bytes, way: str) -> None:
        for other, friend in self._friends.items():
            if other == key or friend.hosted_at == _hash(way):
                hosted_at = _hash(way) if other == key else ""
                self._friends[other] = replace(friend, hosted_at=hosted_at)
        self._write()

    def forget(self, key: bytes) -> None:
        self._friends.pop(key, None)
        self._write()

    def _write(self) -> None:
        self._friends = {key: self._friends[key] for key in self.names}
        self.borrowed = {key: each for key, each in self.borrowed.items() if key in self._friends}
        self._seeds.write({key.hex(): each.seed.hex() for key, each in self.borrowed.items()})
        self._file.write({key.hex(): asdict(each) for key, each in self._friends.items()})

    def _read(self) -> Iterator[tuple[bytes, Friend]]:
        for text, fields in list(self._file.read().items())[: 4 * MAX_FRIENDS]:
            with suppress(ValueError, TypeError):
                key, friend = bytes.fromhex(text), Friend(**fields)
                is_recent = self._now - friend.met < _VISITORS_STAY
                is_sound = is_point(key) and isinstance(friend.name, str) and is_name(friend.name)
                if is_sound and (friend.has_played or is_recent):
                    yield key, friend

    def _read_borrowed(self) -> Iterator[tuple[bytes, Meeting]]:
        for key, text in self._seeds.read().items():
            with suppress(ValueError):
                if len(seed := bytes.fromhex(text)) == 32:
                    yield bytes.fromhex(key), Meeting(seed)


def _hash(way: str) -> str:
    """An invite holds a secret."""
    return LASTING.digest("way", way.encode(errors="replace"))[:8].hex()

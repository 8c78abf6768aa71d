"""The circles on disk: a folder for each, and in it one file for each batch of minutes.

No file is ever changed, so two processes or a cloud folder cannot spoil each other's. A file is
named after its content. One whose name still fits was checked when it was written, which spares
thousands of signatures at each start.
"""

import hashlib
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from ...base.errors import N_, Code, Failure, Remark
from ...base.safe_text import safe
from ...crypto.identity import Identity
from ...store.files import make_folder, reading, require_file, set_aside, write_private
from ...wire.codec import encode
from ...wire.notes import Founding, Joins, Note, SamePerson, Somebody, Stakes, Terms
from ..results import key_in
from .circle import Circle
from .minutes import Minutes
from .roll import Roll, somebody_of
from .signing import founding_by, note_id, write

FORMAT = 1
MAX_FILE = 256_000_000
_FIRST_WORDS = b"skatnet circle "
_SUFFIX = ".notes"

OWN_WRITER = Identity(bytes(32))
"""Writes the own list. It is no secret: that list is never taken from anyone else."""
_OWN = Founding("own", 0, Terms(Stakes(), b""), (Somebody("own", OWN_WRITER.key),))
_OWN_FOUNDING = write(Note(None, frozenset(), OWN_WRITER.key, 0, _OWN), OWN_WRITER)
OWN_LIST = note_id(_OWN_FOUNDING.note)


class CircleFileFault(Code):
    NO_CIRCLE_FILE = N_("{path} is not a circle's file.")
    NEWER_CIRCLE_FILE = N_("{path} comes from a newer skatnet. Update this one.")
    CIRCLE_FILE_DAMAGED = N_("{path} is cut short or damaged. Ask for it again.")
    CIRCLE_FILE_TOO_LARGE = N_("{path} is larger than a circle's file can be.")
    NOTES_SET_ASIDE = N_(
        "A file of your circle is damaged, and was set aside as {path}. "
        "What it held comes back from the other members."
    )


def packed(circle: bytes, parts: Iterable[bytes]) -> bytes:
    body = b"".join(len(part).to_bytes(4, "big") + part for part in parts)
    data = _FIRST_WORDS + b"%d\n" % FORMAT + circle + body
    return data + hashlib.sha256(data).digest()


def unpacked(data: bytes, source: object = "") -> tuple[bytes, list[bytes]]:
    """The circle's id and the parts. Raises `Failure`."""
    path = safe(str(source))
    if (first_line := re.match(_FIRST_WORDS + rb"([1-9]\d{0,8})\n", data)) is None:
        raise Failure(CircleFileFault.NO_CIRCLE_FILE, path=path)
    if int(first_line[1]) > FORMAT:
        raise Failure(CircleFileFault.NEWER_CIRCLE_FILE, path=path)
    if len(data) > MAX_FILE:
        raise Failure(CircleFileFault.CIRCLE_FILE_TOO_LARGE, path=path)
    parts, offset, end = [], first_line.end() + 32, len(data) - 32
    if hashlib.sha256(memoryview(data)[:end]).digest() != data[end:]:
        raise Failure(CircleFileFault.CIRCLE_FILE_DAMAGED, path=path)
    while offset < end and (size := int.from_bytes(data[offset : offset + 4], "big")) > 32:
        parts.append(data[offset + 4 : (offset := offset + 4 + size)])
    if offset != end:
        raise Failure(CircleFileFault.CIRCLE_FILE_DAMAGED, path=path)
    return data[first_line.end() :][:32], parts


def read_packed(path: Path) -> bytes:
    require_file(path)
    with reading(path), path.open("rb") as file:
        return file.read(min(path.stat().st_size, MAX_FILE + 1))


def _name_of(data: bytes) -> str:
    return data[-32:].hex()[:32] + _SUFFIX


def _keep(data_dir: Path, circle: bytes, minutes: Sequence[bytes]) -> Path:
    data, folder = packed(circle, minutes), data_dir / "circles" / circle.hex()[:32]
    make_folder(folder)
    if not (path := folder / _name_of(data)).exists():
        write_private(path, data)
    return path


def keep_founding(data_dir: Path, joins: Joins) -> None:
    """From a transcript that has been checked."""
    _keep(data_dir, note_id(encode(founding_by(joins.root))), [encode(joins)])


class CircleFolder:
    def __init__(self, data_dir: Path | None, own_keys: Collection[bytes]) -> None:
        """Without a folder, it keeps them in memory."""
        self.data_dir, self.own_keys = data_dir, frozenset(own_keys)
        self.troubles: list[Remark] = []
        """With files, for whoever tells the player."""
        self._minutes = {OWN_LIST: Minutes(OWN_LIST, is_own=True)}
        self._minutes[OWN_LIST].add([encode(_OWN_FOUNDING)], are_checked=True)
        self._judged: dict[bytes, Circle] = {}
        self._read: set[Path] = set()
        self.refresh()

    @property
    def own(self) -> Circle:
        circle = self.get(OWN_LIST)
        assert circle is not None
        return circle

    @property
    def circles(self) -> list[Circle]:
        """Also those that are only proposed, or that we have left. The oldest first."""
        held = filter(None, (self.get(id) for id in self._minutes if id != OWN_LIST))
        return sorted(held, key=lambda each: (each.notes[0].note.written, each.id))

    @property
    def shown(self) -> list[Circle]:
        """To the player."""
        return [each for each in self.circles if not each.is_given_up]

    @property
    def ours(self) -> list[Circle]:
        """Those in which one of our keys has a voice."""
        return [each for each in self.circles if any(map(each.roll.is_voice, self.own_keys))]

    @property
    def people(self) -> Roll:
        """Who is who in the own list: all that it says, and the keys that our circles have joined.

        Not those that we are only asked into: a stranger can make one up, with all its members.
        """
        joined = (
            SamePerson(somebody_of(each.person), Somebody(each.name, bytes.fromhex(alias)))
            for circle in self.circles
            if self._has_joined(circle)
            for each in circle.roll.people
            for alias in each.aliases
            if key_in(alias) and alias != each.id
        )
        own = (held.body for held in self.own.notes if isinstance(held.body, SamePerson))
        return Roll([*joined, *own])

    def _has_joined(self, circle: Circle) -> bool:
        owners = (circle.roll.get(key.hex()) for key in self.own_keys)
        return any(each is not None and each.was_member for each in owners)

    def get(self, id: bytes) -> Circle | None:
        if not self.has(id):
            return None
        minutes = self._minutes[id]
        if id not in self._judged or self._judged[id].version != minutes.version:
            self._judged[id] = Circle(minutes, self.own_keys)
        return self._judged[id]

    def has(self, circle: bytes) -> bool:
        """Quicker than `get`, which judges all its notes."""
        return circle in self._minutes and self._minutes[circle].founding is not None

    def holds(self, circle: bytes, minute: bytes) -> bool:
        return circle in self._minutes and self._minutes[circle].holds(minute)

    def add(self, circle: bytes, minutes: Iterable[bytes]) -> int:
        """Checks them, and stores those that are new in one step. Raises `Failure`."""
        taken = self._minutes.setdefault(circle, Minutes(circle)).add(minutes)
        self._store(circle, taken)
        return len(taken)

    def add_whole(self, circle: bytes, minutes: Sequence[bytes]) -> bool:
        """Our own new notes. If one is not sound, none is kept."""
        earlier = [m for held in self._minutes[circle].in_order for m in held.minutes]
        taken = self._minutes[circle].add(minutes)
        if is_whole := set(taken) >= set(minutes):
            self._store(circle, taken)
        else:
            self._minutes[circle] = Minutes(circle, is_own=circle == OWN_LIST)
            self._minutes[circle].add(earlier, are_checked=True)
            self._judged.pop(circle, None)
        return is_whole

    def _store(self, circle: bytes, minutes: Sequence[bytes]) -> None:
        if minutes and self.data_dir is not None:
            self._read.add(_keep(self.data_dir, circle, minutes))

    def refresh(self) -> None:
        """Take in what another process has stored."""
        if self.data_dir is None:
            return
        found = set((self.data_dir / "circles").glob(f"*/*{_SUFFIX}")) - self._read
        self._read |= found
        batches: dict[tuple[bytes, bool], list[bytes]] = {}
        for circle, is_checked, minutes in self._batches(sorted(found)):
            batches.setdefault((circle, is_checked), []).extend(minutes)
        for (circle, is_checked), minutes in batches.items():
            self._minutes.setdefault(circle, Minutes(circle)).add(minutes, are_checked=is_checked)

    def _batches(self, paths: Iterable[Path]) -> Iterator[tuple[bytes, bool, list[bytes]]]:
        for path in paths:
            try:
                data = read_packed(path)
                circle, minutes = unpacked(data, path)
            except Failure as failure:
                self.troubles.append(self._trouble_with(path, failure.remark))
            else:
                yield circle, path.name == _name_of(data), minutes

    def _trouble_with(self, path: Path, cause: Remark) -> Remark:
        if cause.code in (CircleFileFault.NO_CIRCLE_FILE, CircleFileFault.CIRCLE_FILE_DAMAGED):
            with suppress(Failure):
                kept = safe(str(set_aside(path, "damaged")))
                self._read.discard(path)
                return Remark(CircleFileFault.NOTES_SET_ASIDE, path=kept)
        return cause

"""One peer's journal: a version line, a header, and checksummed items in the order saved.

A file holds one nonce, and the match that used it. When the peer offers the next nonce the file
begins again, but an unfinished match is first renamed out of the way. Files are moved and never
copied: resuming from the older of two copies would make the peer sign twice.
"""

import hashlib
import os
import re
import struct
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, ClassVar

from ..base.errors import Failure
from ..base.safe_text import safe
from ..ledger.editions import decode_saved
from ..ledger.signing import id_of
from ..wire.codec import MAX_MESSAGE, Bytes32, Decoder, Span, WireError, encode
from ..wire.saved import Saved, Seated
from ..wire.statements import Name, Root
from .codes import Stored
from .disk import disk
from .files import (
    delete,
    move_private,
    patiently,
    reading,
    require_file,
    write_private,
    writing,
)

FORMAT = 3
MAX_SIZE = 64_000_000
ACTIVE, ASIDE, DECLINED = ".journal", ".aside", ".declined"
_HEAD_SIZE = 16_384
_FIRST_LINE = b"skatnet journal %d\n" % FORMAT
_FRAME = struct.Struct(">III")
"""The length, its checksum, and the item's: a damaged length must not pass for a torn tail."""


_Place = Annotated[str, Span(0, 1000)]
_Port = Annotated[int, Span(0, 65535)]
_Role = Annotated[str, Span(1, 8)]


@dataclass(frozen=True, slots=True)
class Approach:
    """How a table was reached, so that it can be reached that way again. It holds no secret."""

    target: _Place | None = None
    """A guest's: the name of the way to the host."""
    bind: _Place | None = None
    wanted_port: _Port | None = None
    """A host's. With 0 any port will do."""
    relay: _Place | None = None
    """HOST:PORT, as are the transit relays and the proxy."""
    transits: Annotated[tuple[_Place, ...], Span(0, 12)] = ()
    proxy: _Place | None = None
    direct: bool = True
    sync: bool = True
    is_open: bool = False
    has_password: bool = False

    @property
    def digest(self) -> str:
        """Of the table's place, for a journal's name. Changing it would lose older lobbies."""
        place = self.target or f"{self.bind or '*'} {self.wanted_port} {self.relay}"
        return hashlib.sha256(place.encode(errors="replace")).hexdigest()[:8]


@dataclass(frozen=True, slots=True)
class Header:
    name: Name
    asked_name: Name
    """Anna, where the name became Anna2."""
    role: _Role
    approach: Approach
    port: _Port
    """Where we listen; 0 if nowhere yet."""
    secret: Bytes32 = field(repr=False)
    """A bot's key; for a person, what the relay tokens are made from."""


@dataclass(frozen=True, slots=True)
class _HeaderWithFlags:
    """Formats 1 and 2 kept a piece of the command line."""

    LAST_IS_OPTIONAL: ClassVar[bool] = True
    name: Name
    asked_name: Name
    role: _Role
    address: _Place
    """A guest's target. For a host, such as "* 32120 None": bind address, port and relay."""
    port: _Port
    secret: Bytes32 = field(repr=False)
    flags: Annotated[tuple[Annotated[str, Span(1, 300)], ...], Span(1, 12)] = ()

    def as_read(self) -> Header:
        approach = Approach(
            transits=self._values_after("--transit="),
            proxy=next(iter(self._values_after("--proxy=socks5://")), None),
            direct="--no-direct" not in self.flags,
            sync="--no-sync" not in self.flags,
            is_open="--open" in self.flags,
            has_password="--password" in self.flags,
        )
        if self.role == "join":
            approach = replace(approach, target=self.address)
        elif found := re.fullmatch(r"(?:\*|(\S+)) ([0-9]+) (?:None|(\S+))", self.address):
            approach = replace(approach, bind=found[1], wanted_port=int(found[2]), relay=found[3])
        return Header(self.name, self.asked_name, self.role, approach, self.port, self.secret)

    def _values_after(self, flag: str) -> tuple[str, ...]:
        return tuple(each.removeprefix(flag) for each in self.flags if each.startswith(flag))


@dataclass(frozen=True, slots=True)
class Contents:
    header: Header
    saved: list[Saved]
    intact_size: int

    @property
    def root(self) -> Root | None:
        return next((item for item in self.saved if isinstance(item, Root)), None)


class JournalError(ValueError):
    def __init__(self, *, newer: bool = False) -> None:
        self.newer = newer


_decode_header = Decoder[Header](Header)
_decode_older_header = Decoder[Header](_HeaderWithFlags)


def _frame(item: object) -> bytes:
    data = encode(item)
    length_checksum = zlib.crc32(len(data).to_bytes(4, "big"))
    return _FRAME.pack(len(data), length_checksum, zlib.crc32(data)) + data


def parse_journal(data: bytes) -> Contents:
    """Raises `JournalError`. A tail that a crash cut short or left as zeros is dropped."""
    first_line = re.match(rb"skatnet journal ([1-9]\d{0,8})\n", data)
    if first_line is None or int(first_line[1]) > FORMAT:
        raise JournalError(newer=first_line is not None)
    bodies, offset, written = [], first_line.end(), len(data.rstrip(b"\0"))
    while offset + _FRAME.size <= written:
        length, length_checksum, checksum = _FRAME.unpack_from(data, offset)
        if zlib.crc32(data[offset : offset + 4]) != length_checksum or length > MAX_MESSAGE:
            raise JournalError
        end = offset + _FRAME.size + length
        body = data[offset + _FRAME.size : end]
        if len(body) < length or zlib.crc32(body) != checksum:
            # A whole item may end in a zero by chance, but hardly in four.
            if end > len(data) or written <= end - 4 or written < end < len(data):
                break
            raise JournalError
        bodies.append(body)
        offset = end
    if not bodies:
        raise JournalError
    decode_header = _decode_header if int(first_line[1]) >= 3 else _decode_older_header
    try:
        return Contents(decode_header(bodies[0]), list(map(decode_saved, bodies[1:])), offset)
    except WireError as error:
        raise JournalError from error


def read_journal(path: Path, *, head_only: bool = False) -> Contents:
    """With `head_only`, just enough to find the header and the root."""
    require_file(path)
    with reading(path), path.open("rb") as file:
        data = file.read(_HEAD_SIZE if head_only else MAX_SIZE + 1)
    try:
        if len(data) > MAX_SIZE:
            raise JournalError
        return parse_journal(data)
    except JournalError as error:
        cause = Stored.NEWER_JOURNAL if error.newer else Stored.DAMAGED_JOURNAL
        raise Failure(cause, path=safe(str(path))) from error


class Journal:
    """The caller holds the lock of the identity that the journal belongs to."""

    def __init__(self, path: Path, header: Header, contents: Contents | None = None) -> None:
        """`contents` is what the file holds. It is written again, whole and in today's format."""
        self.path = path
        self.header = header
        self.saved: list[Saved] = []
        """What an earlier run saved."""
        self.root: Root | None = None
        """Of the unfinished match that the file holds."""
        self.aside: dict[bytes, Path] = {}
        """The files of other unfinished matches, by their ids."""
        self._descriptor: int | None = None
        if contents is not None:
            self.take_over(path, contents)

    def take_over(self, path: Path, contents: Contents) -> None:
        """Go on with another file's items, under this journal's name and header."""
        self.close()
        write_private(path, self._file_of(contents.saved))
        move_private(path, self.path)
        self.saved, self.root = contents.saved, contents.root

    def reopen(self, match: bytes) -> list[Saved]:
        assert self.root is None
        self.take_over(self.aside[match], read_journal(self.aside[match]))
        del self.aside[match]
        return self.saved

    def decline(self, match: bytes) -> None:
        if (path := self.aside.get(match)) is not None:
            self.aside[match] = path.with_suffix(DECLINED)
            move_private(path, self.aside[match])

    def finish(self) -> None:
        """The match is over and its transcript is stored, so the file need not be kept."""
        self.root = None

    def append(self, item: Saved) -> None:
        if isinstance(item, Seated):
            self._set_match_aside()
            self._begin_again(item)
            return
        if isinstance(item, Root):
            self.root = item
        data = _frame(item)
        with writing(self.path):
            while data:
                data = data[os.write(self._open(), data) :]

    def sync(self) -> None:
        with writing(self.path):
            disk().sync_file(self._open())

    def set_port(self, port: int) -> None:
        """Only before the peer has saved anything in this run."""
        if port != self.header.port:
            self.header = replace(self.header, port=port)
            if self.saved:
                self._begin_again(*self.saved)

    def close(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None

    def delete(self) -> None:
        self.close()
        delete(self.path)

    def _set_match_aside(self) -> None:
        if self.root is not None:
            self.close()
            suffix = ASIDE if self.path.suffix == ACTIVE else self.path.suffix
            target = self.path.with_name(fresh_name(self.path.name.rpartition("-")[0], suffix))
            move_private(self.path, target)
            self.aside[id_of(self.root)], self.root = target, None

    def _begin_again(self, *items: Saved) -> None:
        self.close()
        write_private(self.path, self._file_of(items))

    def _file_of(self, items: Iterable[Saved]) -> bytes:
        return _FIRST_LINE + b"".join(map(_frame, (self.header, *items)))

    def _open(self) -> int:
        if self._descriptor is None:
            flags = os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0)
            self._descriptor = patiently(os.open, self.path, flags)
        return self._descriptor


def fresh_name(beginning: str, suffix: str) -> str:
    return f"{beginning}-{os.urandom(4).hex()}{suffix}"

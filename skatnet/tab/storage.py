"""A folder's whole content in two of the browser's files, such that no crash leaves half a change.

A journal must be on the disk before the next line of Python sends anything. A browser can write
and flush without waiting, but cannot open a file that way. So the files are opened once, and one of
them is a log of *batches*, each of which changes any number of paths:

    "skatnet tab 1\n"  generation  checksum      then for each batch:  length  checksums  msgpack

When most of the log is outdated, what still holds is written to the other file. That one's head
comes last, with a higher generation, and only then is the old one emptied.
"""

import errno
import os
import re
import struct
import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import msgpack

from .outside import StorageFile

FORMAT = 1
_FIRST_LINE = b"skatnet tab %d\n" % FORMAT
_GENERATION = struct.Struct(">QI")
_HEAD_SIZE = len(_FIRST_LINE) + _GENERATION.size
_FRAME = struct.Struct(">III")
"""As in a journal: the length, its checksum, and the batch's."""


class NewerStorageError(Exception):
    """A later release has written it."""


class Change(NamedTuple):
    path: str
    """Relative, with slashes."""
    content: bytes | None
    """None if the file is gone."""
    start: int = 0
    """What the file has before this stays."""
    modified: float = 0.0


class Storage:
    """Writing raises `OSError`, and then nothing has changed."""

    def __init__(self, first: StorageFile, second: StorageFile, spare: StorageFile) -> None:
        """Raises `NewerStorageError`."""
        generations = {_generation_of(each): each for each in (first, second)}
        self._generation = max(generations)
        self._file = generations[self._generation]
        self._other = first if self._file is second else second
        self._spare = spare
        self.size = _HEAD_SIZE
        self.was_damaged = False

    def read(self) -> Iterator[Change]:
        """Once, before any writing. A last batch that a crash has cut short is dropped."""
        if not self._generation:
            # A first head that was cut short has nothing behind it.
            for file in (self._file, self._other):
                if file.size() > _HEAD_SIZE:
                    self._set_aside(file)
            self.rewrite(())
        end = self._file.size()
        while (body := self._batch_at(self.size, end)) is not None:
            yield from (Change(*each) for each in msgpack.unpackb(body))
            self.size += _FRAME.size + len(body)
        if self.size < end:
            if not self._is_torn(self.size, end):
                self._set_aside(self._file)
            _check(self._file.truncate(self.size))

    def append(self, changes: Iterable[Change]) -> None:
        batch = _framed(changes)
        if fault := self._file.write(self.size, batch) or self._file.flush():
            self._file.truncate(self.size)
            _check(fault)
        self.size += len(batch)

    def rewrite(self, files: Iterable[Change]) -> None:
        file, size, generation = self._other, _HEAD_SIZE, self._generation + 1
        try:
            _check(file.truncate(0))
            for batch in (_framed([each]) for each in files):
                _check(file.write(size, batch))
                size += len(batch)
            head = _FIRST_LINE + _GENERATION.pack(generation, _checksum_of(generation))
            _check(file.flush() or file.write(0, head) or file.flush())
        except OSError:
            file.truncate(0)
            raise
        self._file.truncate(0)
        self._file, self._other, self.size, self._generation = file, self._file, size, generation

    def _batch_at(self, start: int, end: int) -> memoryview | None:
        length = self._length_at(start, end)
        if length is None or start + _FRAME.size + length > end:
            return None
        body = self._file.read(start, _FRAME.size + length)
        is_whole = zlib.crc32(body[_FRAME.size :]) == _FRAME.unpack_from(body)[2]
        return body[_FRAME.size :] if is_whole else None

    def _length_at(self, start: int, end: int) -> int | None:
        if start + _FRAME.size > end:
            return None
        length, checksum, _of_batch = _FRAME.unpack(self._file.read(start, _FRAME.size))
        return length if checksum == _checksum_of(length) else None

    def _is_torn(self, start: int, end: int) -> bool:
        """Whether the unreadable rest is no more than one write, which was never confirmed."""
        if (length := self._length_at(start, end)) is not None:
            return start + _FRAME.size + length >= end
        return len(bytes(self._file.read(start, end - start)).rstrip(b"\0")) < _FRAME.size

    def _set_aside(self, file: StorageFile) -> None:
        content = bytes(file.read(0, file.size()))
        _check(self._spare.write(self._spare.size(), content) or self._spare.flush())
        self.was_damaged = True


def _generation_of(file: StorageFile) -> int:
    """0 if it has no whole head."""
    head = bytes(file.read(0, min(file.size(), 2 * _HEAD_SIZE)))
    if (version := re.match(rb"skatnet tab (\d+)\n", head)) and int(version[1]) > FORMAT:
        raise NewerStorageError
    if len(head) < _HEAD_SIZE or not head.startswith(_FIRST_LINE):
        return 0
    generation, checksum = _GENERATION.unpack_from(head, len(_FIRST_LINE))
    return int(generation) if checksum == _checksum_of(generation) else 0


def _checksum_of(number: int) -> int:
    return zlib.crc32(number.to_bytes(8, "big"))


def _framed(changes: Iterable[Change]) -> bytes:
    body: bytes = msgpack.packb(list(changes))
    return _FRAME.pack(len(body), _checksum_of(len(body)), zlib.crc32(body)) + body


def _check(fault: str) -> None:
    if fault:
        number = errno.ENOSPC if fault == "QuotaExceededError" else errno.EIO
        raise OSError(number, os.strerror(number))

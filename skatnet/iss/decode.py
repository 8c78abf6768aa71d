"""A file's bytes as text, however it was packed, encoded and broken into lines."""

from __future__ import annotations

import codecs
import io
import zlib
from collections.abc import Iterator
from typing import Any

from ..base.errors import Failure
from ..language.i18n import _

_CHUNK = 1 << 14
_HEAD = 64
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_ARCHIVES = (b"PK\x03\x04", b"\xfd7zXZ", b"7z\xbc\xaf", b"\x28\xb5\x2f\xfd")
_WESTERN = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}


class _Rewound(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: io.BufferedIOBase) -> None:
        self._head, self._rest = head, rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head[: len(buffer)] or self._rest.read1(len(buffer))
        self._head = self._head[len(data) :]
        buffer[: len(data)] = data
        return len(data)


def text_chunks(stream: io.BufferedIOBase) -> Iterator[str]:
    """The text piece by piece, every line break a line feed. Raises `Failure` and `OSError`."""
    try:
        stream = _unpacked(stream)
        data = stream.read(_HEAD)
        encoding = _encoding(data)
        errors = "surrogateescape" if encoding == "utf-8" else "replace"
        decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), True)
        while data:
            yield decoder.decode(data)
            data = stream.read1(_CHUNK)
        yield decoder.decode(b"", final=True)
    except (EOFError, zlib.error):
        raise Failure(_("the compressed data is cut off or damaged; get a new copy")) from None


def western(text: str) -> str:
    """The text with the bytes that were not UTF-8 read as Windows' form of Latin-1."""
    return text if text.isascii() else text.translate(_WESTERN)


def _unpacked(stream: io.BufferedIOBase) -> io.BufferedIOBase:
    head = stream.read(_HEAD)
    whole = io.BufferedReader(_Rewound(head, stream))
    if head.startswith(b"\x1f\x8b"):
        import gzip

        return gzip.GzipFile(fileobj=whole)
    if head.startswith(b"BZh") and head[4:10] == b"1AY&SY":
        import bz2  # some builds of Python lack it

        return bz2.BZ2File(whole)
    if head.startswith(_OTHER_ARCHIVES):
        raise Failure(_("this is an archive; unpack it first (only gzip and bzip2 are read)"))
    return whole


def _encoding(head: bytes) -> str:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) // 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"

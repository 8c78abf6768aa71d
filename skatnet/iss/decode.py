"""A file's bytes as text, however it was packed, encoded and broken into lines."""

import codecs
import io
import zlib
from collections.abc import Iterator, Sequence
from json import detect_encoding
from typing import Any

from ..base.decoding import decode_text
from ..base.errors import Failure
from ..language.i18n import _

_CHUNK = 1 << 14
_HEAD = 10
_OTHER_ARCHIVES = (b"PK\3\4", b"\xfd7zXZ", b"7z\xbc\xaf", b"\x28\xb5\x2f\xfd")
_RECORD = "(;GM["
_PARTS = (_RECORD.encode(), b"\x1f\x8b\x08", b"1AY&SY", *_OTHER_ARCHIVES)
"""How a record or packed data begins, in any encoding, once the zero bytes are taken out."""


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
        encoding = detect_encoding(data)
        errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
        decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), True)
        # Count the records, or a part appended in another encoding or compressed would go unseen.
        present, read = _Tally(_PARTS), _Tally([_RECORD.encode()])
        while data:
            yield (text := decoder.decode(data))
            present.add(data.replace(b"\0", b""))
            read.add(text.encode("ascii", "replace"))
            data = stream.read1(_CHUNK)
        yield decoder.decode(b"", final=True)
    except (EOFError, zlib.error):
        raise Failure(_("the compressed data is cut off or damaged; get a new copy")) from None
    if present.count > read.count:
        message = _(
            "a part of it is compressed, or in another text encoding than its beginning, "
            "and was not read (records read: {count}); save each part as a file of its own"
        )
        raise Failure(message.format(count=read.count))


class _Tally:
    """Counts marks in a stream, also across the ends of its pieces."""

    def __init__(self, marks: Sequence[bytes]) -> None:
        self.count, self._marks, self._tail = 0, marks, b""

    def add(self, data: bytes) -> None:
        seen = self._tail + data
        self.count += sum(seen.count(mark) - self._tail.count(mark) for mark in self._marks)
        self._tail = seen[-8:]


def western(text: str) -> str:
    """A name from `text_chunks`, read again in case its bytes were not UTF-8."""
    return text if text.isascii() else decode_text(text.encode("utf-8", "surrogateescape"))


def _unpacked(stream: io.BufferedIOBase) -> io.BufferedIOBase:
    # Not xopen, which holds a pipe's records back until its large buffer is full.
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

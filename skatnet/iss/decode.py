"""A file's bytes as text, however it was packed, encoded and broken into lines.

A file that was appended to can change its encoding halfway. Every record opens with "(;", and the
zero bytes around those two characters tell its encoding, so the decoder is checked at each one.
"""

from __future__ import annotations

import codecs
import io
import re
import zlib
from collections.abc import Iterator
from itertools import chain
from json import detect_encoding
from typing import Any

from ..base.decoding import decode_text
from ..base.errors import Failure
from ..language.i18n import _

_CHUNK = 1 << 14
_BZIP2 = b"1AY&SY"
_ARCHIVES = (b"PK\3\4", b"\xfd7zXZ", b"7z\xbc\xaf", b"\x28\xb5\x2f\xfd", b"ustar\0", b"ustar  \0")
_PACKED = (*_ARCHIVES, b"\x1f\x8b\x08\0", b"\x1f\x8b\x08\x08", _BZIP2)
_OPENING = re.compile(rb"\((|\0|\0\0\0);\1(?=[A-Z\s])")
_HALF_AN_OPENING = re.compile(rb"\([\0;]{0,7}\Z")
# A big-endian "(" is an odd number of bytes after a byte order mark or the end of a narrow record.
_ORIGIN = re.compile(rb"\xff\xfe|\xfe\xff|\)\r?\n|\)\r(?!\0)")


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
        yield from _decoded(_up_to_an_archive(_unpacked(stream)))
    except (EOFError, zlib.error):
        raise Failure(_("the compressed data is cut off or damaged; get a new copy")) from None


def western(text: str) -> str:
    """A name from `text_chunks`, read again in case its bytes were not UTF-8."""
    return text if text.isascii() else decode_text(text.encode("utf-8", "surrogateescape"))


def _unpacked(stream: io.BufferedIOBase) -> Iterator[bytes]:
    # Not xopen, which holds a pipe's records back until its large buffer is full, and not
    # BZ2File, which silently drops whatever was appended to the compressed data.
    data = stream.read(10)
    while data.startswith(b"BZh") and data[4:10] == _BZIP2:
        import bz2  # some builds of Python lack it

        unpacker = bz2.BZ2Decompressor()
        while not unpacker.eof:
            if unpacker.needs_input and not (data := data or stream.read1(_CHUNK)):
                raise EOFError
            yield unpacker.decompress(data, _CHUNK)
            data = b""
        data = unpacker.unused_data
        data += stream.read(max(0, 10 - len(data)))
    if data.startswith(b"\x1f\x8b"):
        import gzip

        stream = gzip.GzipFile(fileobj=io.BufferedReader(_Rewound(data, stream)))
        data = stream.read(10)
    while data:
        yield data
        data = stream.read1(_CHUNK)


def _up_to_an_archive(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Packed data may begin anywhere, and would pass for text between records."""
    tail, after_text = b"", False
    for data in filter(None, chunks):
        seen = tail + data
        end = min((seen.find(mark) for mark in _PACKED if mark in seen), default=len(seen))
        after_text = after_text or bool(_OPENING.search(seen, 0, end))
        yield seen[len(tail) : end]
        if end < len(seen) and after_text:
            raise Failure(_("the rest of the file is compressed; unpack each part on its own"))
        if end < len(seen):
            raise Failure(_("this is an archive; unpack it first (only gzip and bzip2 are read)"))
        tail = seen[-8:]


def _decoded(chunks: Iterator[bytes]) -> Iterator[str]:
    first = next(chunks, b"")
    decoder, data, before = _decoder(detect_encoding(first)), b"", b""
    for chunk in chain([first], chunks):
        data += chunk
        pieces, done = [], 0
        for opening in _OPENING.finditer(data):
            text = decoder.decode(data[done : opening.end()])
            if not text.endswith("(;"):
                decoder = _decoder_after(before + data[: opening.start()], opening[1])
                text += "(;"
            pieces.append(text)
            done = opening.end()
        half = _HALF_AN_OPENING.search(data, max(done, len(data) - 8))
        keep = half.start() if half else len(data)
        yield "".join(pieces) + decoder.decode(data[done:keep])
        data, before = data[keep:], before + data[:keep]
        before = before[-_CHUNK - len(before) % 2 :]  # odd stays odd
    yield decoder.decode(data, final=True)


def _decoder_after(lead: bytes, zeros: bytes) -> io.IncrementalNewlineDecoder:
    """The decoder for a record that follows `lead` and has `zeros` between its "(" and ";"."""
    if not zeros:
        return _decoder("utf-8")
    big = lead.endswith(zeros) and len(_ORIGIN.split(lead)[-1]) % 2 == 1
    decoder = _decoder(f"utf-{8 + 8 * len(zeros)}-{'be' if big else 'le'}")
    decoder.decode(zeros if big else b"")  # the opening took the next character's zeros
    return decoder


def _decoder(encoding: str) -> io.IncrementalNewlineDecoder:
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    return io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), True)

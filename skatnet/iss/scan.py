"""Finding each `(;...;)` record in a stream of text, in flat memory.

A record starts at `(;` and a tag such as `GM[`. Its `TAG[value]` properties are read up to the
closing `)`, the start of the next record, or `MAX_RECORD` characters, whichever comes first.
If the text runs out before any of these, the record is kept and scanned again with the next chunk.
Between records only a short tail is kept, in case a start is split between two chunks. Moves that
turn up there are a record whose beginning is lost, as by careless copying.

Reading by lines fails because records may share a line or be wrapped, even inside a move.
Searching for the closing `;)` fails because a value may contain it, and because a record that was
cut off would swallow the next one. The patterns use possessive quantifiers (`*+`), so that a long
broken value cannot make them backtrack.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

MAX_RECORD = 20_000
"""Characters in one record; a real one has fewer than 1,000. Files may have any size."""

_START = re.compile(r"\(\s{0,8}+;\s{0,80}+(?=[A-Z][A-Z0-9]?(?:\n|\[|\(|\Z)|\Z)")
_START_OR_MOVES = re.compile(_START.pattern + r"|(?=(?i:MV\[w\s\S\S\.))")
_LONGEST_START = 100
_PROPERTY = re.compile(r"\s*+([A-Z][A-Z0-9\n]*+)\s*+\[((?:[^\]\\]++|\\\n?.?)*+)(\]?)", re.DOTALL)
_END = re.compile(r"\s*+;?\s*+\)")
_ESCAPE = re.compile(r"\\\n?(.)", re.DOTALL)
# What follows a line break shows whether it is inside a move or between two moves.
_WRAPPED_MOVE = re.compile(r"(\S+)\s?(\S*(?:\n(?![w012]\s(?![w012]\s)\S)\S+)*)")


@dataclass(frozen=True, slots=True)
class RawRecord:
    line: int
    """Where the record begins."""
    properties: Mapping[str, str]
    closed: bool
    too_long: bool = False
    opened: bool = True

    @property
    def moves(self) -> list[tuple[str, str]]:
        """Who and what, for each move in `MV[]`. A move that is missing is empty."""
        text = self.properties.get("MV", "").strip()
        if "\n" in text:
            text = re.sub(r"\s+", lambda gap: " " if gap[0].strip("\n") else "\n", text)
            pairs = _WRAPPED_MOVE.findall(re.sub(r"\s?\.\s?", ".", text))
            return [(who, move.replace("\n", "")) for who, move in pairs]
        words = text.split()
        return list(zip(words[::2], [*words[1::2], ""], strict=False))


def scan_records(chunks: Iterable[str]) -> Iterator[RawRecord]:
    """Every record, broken ones too, as soon as it has arrived. Other text is skipped."""
    text, line = "", 1
    source = iter(chunks)
    more = True
    while more:
        chunk = next(source, None)
        more = chunk is not None
        text += chunk or ""
        done = 0
        while start := _START_OR_MOVES.search(text, done):
            line += text.count("\n", done, start.start())
            done = start.start()
            limit = done + MAX_RECORD
            following = _START.search(text, start.end(), limit + _LONGEST_START)
            stop = min(limit, following.start() if following else len(text))
            properties, end = _properties(text, start.end(), stop)
            if end is None and more and not following and stop < limit:
                break
            too_long = end is None and stop == limit
            yield RawRecord(line, properties, end is not None, too_long, opened=bool(start[0]))
            line += text.count("\n", done, end or stop)
            done = end or stop
        keep = done if start else max(done, len(text) - _LONGEST_START)
        line += text.count("\n", done, keep)
        text = text[keep:]


def _properties(text: str, at: int, stop: int) -> tuple[dict[str, str], int | None]:
    """The properties from `at` on, and where the record ends if it is closed."""
    properties: dict[str, str] = {}
    while found := _PROPERTY.match(text, at, stop):
        tag, value = found[1].replace("\n", ""), found[2]
        properties.setdefault(tag, _ESCAPE.sub(r"\1", value) if "\\" in value else value)
        at = found.end()
        if not found[3]:
            return properties, None
    end = _END.match(text, at, stop)
    return properties, end.end() if end else None

"""The folder of transcripts. Those of one match that tell different stories are all kept."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from enum import Enum, auto
from functools import cached_property
from itertools import chain, count
from pathlib import Path

from filelock import FileLock

from ..base.errors import Failure
from ..base.safe_text import safe
from ..crypto.identity import Identity
from ..table.audit import Audit, audit
from ..table.events import MatchEnded
from ..table.ledger.signing import head_after_entry
from ..table.ledger.transcript import MAX_SIZE, seal, sealer, unseal
from ..wire.statements import Certificate, End, Kind, Reveal
from .codes import Stored
from .files import make_folder, move_private, reading, write_private, writing
from .identities import read_identity
from .index import Index
from .season import running_totals
from .summary import Summary

SUFFIX = ".skat"
_EVENING = 12 * 3600


@dataclass(frozen=True, slots=True)
class Checked:
    data: bytes
    audit: Audit

    @property
    def summary(self) -> Summary:
        return Summary.of(self.audit.transcript, self.audit.outcome)


@dataclass(slots=True)
class Listing:
    matches: list[tuple[Summary, Path]] = field(default_factory=list)
    """By start time, then by hash."""
    damaged: list[str] = field(default_factory=list)
    whole: bool = True


class Added(Enum):
    COUNTS = auto()
    OVERRULED = auto()
    """It is kept, but another transcript of its match counts."""
    ALREADY_HELD = auto()


@dataclass(frozen=True, slots=True)
class _Story:
    """What a transcript says, apart from which votes and whose seal it happens to have."""

    summary: Summary
    heads: frozenset[str]
    words: frozenset[tuple[int, int] | End]
    """Who has revealed which seed, or confirmed which result."""

    @classmethod
    def of(cls, data: bytes, summary: Summary) -> _Story:
        transcript = unseal(data)
        items, protocol = transcript.items, transcript.protocol
        decided = [s for item in items if isinstance(item, Certificate) for s in item.statements]
        heads = {summary.id, summary.head, *(statement.parent.hex() for statement in decided)}
        # A leave names no parent, so the head before it shows only in the entry that led there.
        heads |= {head_after_entry(protocol, s).hex() for s in decided if s.kind is Kind.ENTRY}
        seeds = ((item.attempt, item.signer) for item in items if isinstance(item, Reveal))
        ends = (item for item in items if isinstance(item, End))
        return cls(summary, frozenset(heads), frozenset((*seeds, *ends)))

    def includes(self, other: _Story) -> bool:
        ours, theirs = self.summary, other.summary
        is_on_the_way = other.heads <= self.heads and other.words <= self.words
        return (
            is_on_the_way
            and (not theirs.finished or _result(theirs) == _result(ours))
            and ours.precedence >= theirs.precedence
        )


def _result(summary: Summary) -> object:
    return summary.reason, summary.head, [(each.total, each.place) for each in summary.players]


def _day_of(unix_time: int) -> date:
    """How the names of a match's files begin."""
    return datetime.fromtimestamp(max(0, unix_time), UTC).date()


def _read(path: Path) -> bytes:
    with reading(path), path.open("rb") as file:
        return file.read(MAX_SIZE + 1)


def check_file(path: Path, own_keys: frozenset[bytes] = frozenset()) -> Checked:
    """Raises `Failure`. Proofs are not checked again under the seal of one of `own_keys`."""
    data = _read(path)
    try:
        return Checked(data, audit(unseal(data), checked_before=sealer(data) in own_keys))
    except Failure as fault:
        raise Failure(Stored.NOT_VERIFIED, path=safe(str(path)), fault=fault.remark) from None


class Archive:
    def __init__(self, data_dir: Path) -> None:
        self._data_dir = data_dir
        self.folder = data_dir / "matches"

    @cached_property
    def own_keys(self) -> frozenset[bytes]:
        keys = set()
        for path in (self._data_dir / "identities").glob("*.json"):
            with suppress(Failure):
                keys.add(read_identity(path).identity.key)
        return frozenset(keys)

    def add(self, data: bytes, summary: Summary) -> tuple[Path, Added]:
        """Store a checked transcript, unless one here says all that it says."""
        name = f"{_day_of(summary.started)}-{summary.id[:32]}"
        path, new = self.folder / f"{name}{SUFFIX}", _Story.of(data, summary)
        make_folder(self.folder)
        with (
            writing(path),
            FileLock(self._data_dir / "matches.lock", mode=0o600),
            self._index() as index,
        ):
            others = dict(self._stories(index, path))
            for held, story in others.items():
                if story.includes(new):
                    return held, Added.ALREADY_HELD
            # Only what the new file includes may give up its place to it.
            outdated = [held for held, story in others.items() if new.includes(story)]
            names = (self.folder / f"{name}-{number}{SUFFIX}" for number in count(2))
            path = (
                outdated[0] if outdated else next(p for p in chain([path], names) if not p.exists())
            )
            write_private(path, data)
            index.put(path, summary)
        counts = all(story.summary.precedence <= summary.precedence for story in others.values())
        return path, Added.COUNTS if counts else Added.OVERRULED

    def _stories(self, index: Index, first: Path) -> Iterator[tuple[Path, _Story]]:
        """Of the match whose first file has this name. A damaged file is renamed, and left out."""
        for path in sorted(self.folder.glob(f"{first.stem}*{SUFFIX}")):
            try:
                yield path, _Story.of(_read(path), self._summary(index, path))
            except Failure:
                spares = (path.with_suffix(f".damaged{number}") for number in count(1))
                move_private(path, next(spare for spare in spares if not spare.exists()))

    def listing(self, seconds: float = math.inf, pattern: str = "*") -> Listing:
        """Files that the index lacks are verified first, for at most about `seconds`."""
        listing, deadline = Listing(), time.monotonic() + seconds
        best: dict[str, tuple[Summary, Path]] = {}
        paths = sorted(self.folder.glob(f"{pattern}{SUFFIX}"))
        if not paths:
            return listing
        with self._index() as index:
            for path in paths:
                if time.monotonic() > deadline:
                    listing.whole = False
                    break
                try:
                    summary = self._summary(index, path)
                except Failure as failure:
                    listing.damaged.append(str(failure))
                    continue
                if summary.id not in best or best[summary.id][0].precedence < summary.precedence:
                    best[summary.id] = summary, path
        listing.matches = sorted(best.values(), key=lambda each: (each[0].started, each[0].id))
        return listing

    def evening_of(self, last: Summary, seconds: float) -> list[Summary]:
        """The matches of much the same people that led up to this one, and it."""
        since = last.started - _EVENING
        days = sorted({_day_of(since), _day_of(last.started)})
        stored = (each for day in days for each, _path in self.listing(seconds, f"{day}-*").matches)
        people = {player.key for player in last.players if not player.bot}

        def belongs(other: Summary) -> bool:
            theirs = {player.key for player in other.players if not player.bot}
            is_earlier = since <= other.started <= last.started and other.id != last.id
            return is_earlier and (theirs == people or len(theirs & people) > 1)

        return [*filter(belongs, stored), last]

    def _index(self) -> closing[Index]:
        return closing(Index(self._data_dir / "index.sqlite"))

    def _summary(self, index: Index, path: Path) -> Summary:
        summary = index.get(path)
        if summary is None:
            summary = check_file(path, self.own_keys).summary
            index.put(path, summary)
        return summary


_RATING_TIME = 1.0
"""With a lost index, the final table goes without ratings rather than wait for a rebuild."""


def keep_match(data_dir: Path, identity: Identity, ended: MatchEnded) -> MatchEnded:
    """Save the transcript. Returns the event with its path, the ratings and the evening."""
    archive, transcript = Archive(data_dir), ended.transcript
    summary = Summary.of(transcript, ended.outcome)
    path, _added = archive.add(seal(transcript, identity), summary)
    evening = running_totals(archive.evening_of(summary, _RATING_TIME))
    ended = replace(ended, path=str(path), evening=evening)
    if summary.ranked and (listing := archive.listing(_RATING_TIME)).whole:
        from .ranking import Ranking

        ranking = Ranking(each for each, _path in listing.matches)
        ended = replace(ended, ratings=ranking.changes.get(summary.id, ()))
    return ended

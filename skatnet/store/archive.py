"""The folder of transcripts. Those of one match that tell different stories are all kept."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from enum import Enum, auto
from functools import cached_property
from itertools import chain, count
from pathlib import Path

from filelock import FileLock

from ..base.errors import Failure
from ..crypto.identity import Identity
from ..table.events import MatchEnded
from ..table.ledger.signing import head_after_entry
from ..table.ledger.transcript import seal, unseal
from ..wire.statements import Certificate, End, Kind, Reveal
from .checking import Findings, Verdict, check_many, check_one, digest_of, read_transcript
from .files import make_folder, set_aside, write_private, writing
from .identities import read_identity
from .index import Index
from .season import running_totals
from .summary import Summary

SUFFIX = ".skat"
_EVENING = 12 * 3600
_MOST_GAPS = 8
"""Among the numbers of one match's files, where some have been moved away."""
Progress = Callable[[Iterator[Verdict], int], Iterator[Verdict]]
"""Passes that many verdicts on, and shows how far they have come."""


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


def _has_bytes(path: Path, data: bytes) -> bool:
    with suppress(Failure):
        return read_transcript(path) == data
    return False


def _peek(path: Path) -> bytes:
    """Nothing if it cannot be read, or is a pipe, which can be read only once."""
    with suppress(Failure):
        return read_transcript(path) if path.is_file() else b""
    return b""


def _recalled(index: Index, path: Path) -> Verdict | None:
    findings = index.findings(digest_of(data := _peek(path)))
    return Verdict(path, data, findings) if findings else None


def _unknown(index: Index, paths: Sequence[Path]) -> list[Path]:
    """Those that need checking. Of identical files, the first stands for all."""
    firsts: dict[str, Path] = {}
    for path in paths:
        firsts.setdefault(digest_of(_peek(path)), path)
    return [path for digest, path in firsts.items() if not index.findings(digest)]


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
        make_folder(self.folder)
        with (
            writing(next(self._names(summary))),
            FileLock(self._data_dir / "matches.lock", mode=0o600),
            self._index() as index,
        ):
            paths = self.files_of(summary)
            if same := next((path for path in paths if _has_bytes(path, data)), None):
                return same, Added.ALREADY_HELD
            others = dict(self._stories(index, paths))
            outdated = []
            if others:
                new = _Story.of(data, summary)
                for held, story in others.items():
                    if story.includes(new):
                        return held, Added.ALREADY_HELD
                # Only what the new file includes may give up its place to it.
                outdated = [held for held, story in others.items() if new.includes(story)]
            path = next(chain(outdated, (p for p in self._names(summary) if not p.exists())))
            write_private(path, data)
            index.put(path, summary)
        counts = all(story.summary.precedence <= summary.precedence for story in others.values())
        return path, Added.COUNTS if counts else Added.OVERRULED

    def files_of(self, summary: Summary) -> list[Path]:
        """Of that match. Trying their names, unlike a search, costs no more in a full folder."""
        found, misses, names = [], 0, self._names(summary)
        while misses < _MOST_GAPS:
            if (path := next(names)).exists():
                found.append(path)
            else:
                misses += 1
        return found

    def _names(self, summary: Summary) -> Iterator[Path]:
        stem = f"{_day_of(summary.started)}-{summary.id[:32]}"
        return (self.folder / f"{stem}{f'-{n}' * (n > 1)}{SUFFIX}" for n in count(1))

    def examine(
        self, paths: Sequence[Path], *, on_all_cores: bool = False
    ) -> Generator[Verdict, None, None]:
        """Each file in turn. Bytes that have passed before are not checked again."""
        with self._index() as index:
            yield from self._examine(index, paths, on_all_cores)

    def remember(self, findings: Findings) -> None:
        with self._index() as index:
            index.remember(findings)

    def _examine(
        self, index: Index, paths: Sequence[Path], on_all_cores: bool
    ) -> Generator[Verdict, None, None]:
        # Recalled a second time below, so that only one file is in memory at once.
        unknown = _unknown(index, paths) if on_all_cores else []
        with closing(check_many(unknown, self.own_keys)) as checked:
            awaited = set(unknown)
            for path in paths:
                if path not in awaited and (known := _recalled(index, path)):
                    yield known
                    continue
                verdict = next(checked) if path in awaited else check_one(self.own_keys, path)
                awaited.discard(path)
                if isinstance(verdict.findings, Findings):
                    index.remember(verdict.findings)
                yield verdict

    def _stories(self, index: Index, paths: Sequence[Path]) -> Iterator[tuple[Path, _Story]]:
        """A damaged file is renamed, and left out."""
        for path, summary in self._summaries(index, paths):
            with suppress(Failure):
                if isinstance(summary, Summary):
                    yield path, _Story.of(read_transcript(path), summary)
                    continue
            set_aside(path, "damaged")

    def _summaries(
        self, index: Index, paths: Sequence[Path], progress: Progress | None = None
    ) -> Generator[tuple[Path, Summary | str], None, None]:
        """Or what is wrong with the file. Those that the index has come first."""
        unlisted = []
        for path in paths:
            if summary := index.get(path):
                yield path, summary
            else:
                unlisted.append(path)
        with closing(self._examine(index, unlisted, progress is not None)) as verdicts:
            for path, _data, found in progress(verdicts, len(unlisted)) if progress else verdicts:
                if isinstance(found, Findings):
                    index.put(path, found.summary)
                yield path, found.summary if isinstance(found, Findings) else found

    def listing(
        self,
        seconds: float = math.inf,
        paths: Sequence[Path] | None = None,
        progress: Progress | None = None,
    ) -> Listing:
        """Of these files, or of all. Those that the index lacks are verified first.

        That takes at most about `seconds`, or with `progress` all cores.
        """
        listing, deadline = Listing(), time.monotonic() + seconds
        best: dict[str, tuple[Summary, Path]] = {}
        paths = sorted(self.folder.glob(f"*{SUFFIX}")) if paths is None else paths
        if not paths:
            return listing
        with self._index() as index, closing(self._summaries(index, paths, progress)) as summaries:
            for done, (path, summary) in enumerate(summaries, 1):
                if isinstance(summary, str):
                    listing.damaged.append(summary)
                elif summary.id not in best or best[summary.id][0].precedence < summary.precedence:
                    best[summary.id] = summary, path
                if time.monotonic() > deadline and done < len(paths):
                    listing.whole = False
                    break
        listing.matches = sorted(best.values(), key=lambda each: (each[0].started, each[0].id))
        return listing

    def evening_of(self, last: Summary, seconds: float) -> list[Summary]:
        """The matches of much the same people that led up to this one, and it."""
        since = last.started - _EVENING
        days = sorted({_day_of(since), _day_of(last.started)})
        paths = [path for day in days for path in self.folder.glob(f"{day}-*{SUFFIX}")]
        stored = (each for each, _path in self.listing(seconds, paths).matches)
        people = {player.key for player in last.players if not player.bot}

        def belongs(other: Summary) -> bool:
            theirs = {player.key for player in other.players if not player.bot}
            is_earlier = since <= other.started <= last.started and other.id != last.id
            return is_earlier and (theirs == people or len(theirs & people) > 1)

        return [*filter(belongs, stored), last]

    def _index(self) -> closing[Index]:
        return closing(Index(self._data_dir / "index.sqlite"))


_RATING_TIME = 1.0
"""With a lost index, the final table goes without ratings rather than wait for a rebuild."""


def keep_match(data_dir: Path, identity: Identity, ended: MatchEnded) -> MatchEnded:
    """Save the transcript. Returns the event with its path, the ratings and the evening."""
    archive, transcript = Archive(data_dir), ended.transcript
    summary = Summary.of(transcript, ended.outcome)
    path, _added = archive.add(seal(transcript, identity), summary)
    evening = running_totals(archive.evening_of(summary, _RATING_TIME), ended.outcome.match.scoring)
    ended = replace(ended, path=str(path), evening=evening)
    if summary.ranked and (listing := archive.listing(_RATING_TIME)).whole:
        from .ranking import Ranking

        ranking = Ranking(each for each, _path in listing.matches)
        ended = replace(ended, ratings=ranking.changes.get(summary.id, ()))
    return ended

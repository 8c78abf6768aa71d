"""The folder of transcripts. No file in it is ever overwritten, and a match may have several."""

from __future__ import annotations

import math
import time
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from enum import Enum, auto
from functools import cached_property
from itertools import count
from pathlib import Path

from ..base.errors import Failure
from ..crypto.identity import Identity
from ..ledger.transcript import seal, sealer, unseal
from ..store.disk import disk
from ..store.files import make_folder, require_file, set_aside, write_private, writing
from ..store.identities import read_identity
from ..table.events import MatchEnded
from ..wire.statements import End, Takeover
from .checking import (
    CheckedFile,
    Findings,
    HeldFile,
    check_many,
    check_one,
    digest_of,
    read_transcript,
)
from .circle.book import with_people
from .circle.folder import CircleFolder, keep_founding
from .circle.signing import joins_in
from .evening import evening_over
from .index import Index
from .match_files import MatchFiles
from .ranking import Ranking
from .summary import Summary, rated_results

SUFFIX = ".skat"
_EVENING = 12 * 3600
_LONGEST_CHAIN = 50
_MOST_GAPS = 8
"""Among the numbers of one match's files, where some have been moved away."""
Progress = Callable[[Iterator[CheckedFile], int], Iterator[CheckedFile]]
"""Passes that many checked files on, and shows how far they have come."""


@dataclass(slots=True)
class Listing:
    matches: list[tuple[Summary, Path]] = field(default_factory=list)
    """By start time, then by hash. Each with the file whose log counts."""
    files: dict[str, dict[Path, HeldFile]] = field(default_factory=lambda: defaultdict(dict))
    """All those of each match."""
    damaged: list[str] = field(default_factory=list)
    whole: bool = True

    def paths_of(self, summary: Summary, counting: Path) -> list[Path]:
        return [counting, *(path for path in self.files[summary.id] if path != counting)]


class Added(Enum):
    COUNTS = auto()
    OVERRULED = auto()
    """It is kept and its evidence counts, but the log of another file does."""
    ALREADY_HELD = auto()
    TOO_MANY = auto()


def _day_of(unix_time: int) -> date:
    """How the names of a match's files begin."""
    return datetime.fromtimestamp(max(0, unix_time), UTC).date()


def _peek(path: Path) -> bytes:
    """Nothing if it cannot be read, or is a pipe, which can be read only once."""
    with suppress(Failure):
        return read_transcript(path) if path.is_file() else b""
    return b""


def _recalled(index: Index, path: Path) -> CheckedFile | None:
    findings = index.findings(digest_of(data := _peek(path)))
    return CheckedFile(path, data, findings) if findings else None


def _note(index: Index, path: Path, held: HeldFile, summary: Summary) -> None:
    index.put_held(path, held)
    index.put_summary(held.digest, summary, held.digest)


def _unknown(index: Index, paths: Sequence[Path]) -> list[Path]:
    """Those that need checking. Of identical files, the first stands for all."""
    firsts: dict[str, Path] = {}
    for path in paths:
        firsts.setdefault(digest_of(_peek(path)), path)
    return [path for digest, path in firsts.items() if not index.findings(digest)]


class Archive:
    def __init__(self, data_dir: Path) -> None:
        self.data_dir = data_dir
        self.folder = data_dir / "matches"
        self._watched: dict[str, Summary] = {}
        """A watcher stores nothing, but these belong to the evening for as long as it runs."""

    @cached_property
    def own_keys(self) -> frozenset[bytes]:
        keys = set()
        for path in (self.data_dir / "identities").glob("*.json"):
            with suppress(Failure):
                keys.add(read_identity(path).identity.key)
        return frozenset(keys)

    def add(self, data: bytes, summary: Summary) -> tuple[Path, Added]:
        """Store a checked transcript, if it adds anything. If not, name the file that counts."""
        make_folder(self.folder)
        if summary.result.wager is not None and (joins := joins_in(unseal(data))):
            keep_founding(self.data_dir, joins)
        with (
            writing(next(self._names(summary))),
            disk().locked(self.data_dir / "matches.lock"),
            self._index() as index,
        ):
            held, new = dict(self._sound_files(index, summary)), HeldFile.of(data, summary)
            if same := next((path for path, each in held.items() if each == new), None):
                return same, Added.ALREADY_HELD
            if held:
                files = MatchFiles(index, held)
                if not files.lack(data, summary, self.own_keys):
                    return files.summary()[1], Added.ALREADY_HELD
                if sealer(data) not in self.own_keys and not files.have_room_for(data, summary):
                    return files.summary()[1], Added.TOO_MANY
            path = next(each for each in self._names(summary) if not each.exists())
            write_private(path, data)
            _note(index, path, new, summary)
            counting = MatchFiles(index, held | {path: new}).summary()[1]
        return path, Added.COUNTS if counting == path else Added.OVERRULED

    @contextmanager
    def together(self, paths: Sequence[Path]) -> Iterator[MatchFiles]:
        """For stored files of one match, which a listing has found sound."""
        with self._index() as index:
            checked = dict(self._checked(index, paths))
            if fault := next((each for each in checked.values() if isinstance(each, str)), None):
                raise Failure(fault)
            yield MatchFiles(index, {p: h for p, h in checked.items() if isinstance(h, HeldFile)})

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
        stem = f"{_day_of(summary.proposed)}-{summary.id[:32]}"
        stems = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
        return (self.folder / f"{each}{SUFFIX}" for each in stems)

    def examine(
        self, paths: Sequence[Path], *, on_all_cores: bool = False
    ) -> Generator[CheckedFile, None, None]:
        """Each file in turn. Bytes that have passed before are not checked again."""
        with self._index() as index:
            yield from self._examine(index, paths, on_all_cores)

    def remember(self, findings: Findings) -> None:
        with self._index() as index:
            index.remember(findings)

    def _examine(
        self, index: Index, paths: Sequence[Path], on_all_cores: bool
    ) -> Generator[CheckedFile, None, None]:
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

    def _sound_files(self, index: Index, summary: Summary) -> Iterator[tuple[Path, HeldFile]]:
        """Of that match. A damaged one is renamed, and left out."""
        for path, held in self._checked(index, self.files_of(summary)):
            if isinstance(held, str):
                set_aside(path, "damaged")
            elif held.match == summary.id:
                yield path, held

    def _checked(
        self, index: Index, paths: Sequence[Path], progress: Progress | None = None
    ) -> Generator[tuple[Path, HeldFile | str], None, None]:
        """Or what is wrong with the file. Those that the index has come first."""
        unlisted = []
        for path in paths:
            try:
                require_file(path)
            except Failure as failure:
                yield path, str(failure)
                continue
            if held := index.held(path):
                yield path, held
            else:
                unlisted.append(path)
        with closing(self._examine(index, unlisted, progress is not None)) as verdicts:
            for path, data, found in progress(verdicts, len(unlisted)) if progress else verdicts:
                if isinstance(found, str):
                    yield path, found
                else:
                    _note(index, path, held := HeldFile.of(data, found.summary), found.summary)
                    yield path, held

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
        paths = sorted(self.folder.glob(f"*{SUFFIX}")) if paths is None else paths
        if not paths:
            return listing
        with self._index() as index, closing(self._checked(index, paths, progress)) as checked:
            for done, (path, held) in enumerate(checked, 1):
                if isinstance(held, str):
                    listing.damaged.append(held)
                else:
                    listing.files[held.match][path] = held
                if time.monotonic() > deadline and done < len(paths):
                    listing.whole = False
                    break
            for files in listing.files.values():
                try:
                    listing.matches.append(MatchFiles(index, files).summary())
                except Failure as failure:
                    listing.damaged.append(str(failure))
        listing.matches.sort(key=lambda each: (each[0].result.started, each[0].id))
        return listing

    def listing_of(self, match: bytes) -> Listing:
        found = self.listing(paths=sorted(self.folder.glob(f"*-{match.hex()[:32]}*{SUFFIX}")))
        found.matches = [each for each in found.matches if each[0].id == match.hex()]
        return found

    def ends_of(self, match: bytes, player: bytes) -> list[End]:
        """The signatures under its result, for someone who has played in it."""
        listing = self.listing_of(match)
        paths = [
            p for s, _path in listing.matches if player.hex() in s.keys for p in listing.files[s.id]
        ]
        ends: dict[int, End] = {}
        for path in paths:
            with suppress(Failure):
                items = unseal(read_transcript(path)).items
                ends |= {item.signer: item for item in items if isinstance(item, End)}
        return list(ends.values())

    def summary_of(self, match: bytes) -> Summary | None:
        stored = (summary for summary, _path in self.listing_of(match).matches)
        return next(stored, self._watched.get(match.hex()))

    def takeover_of(self, match: bytes) -> Takeover | None:
        return summary.takeover if (summary := self.summary_of(match)) else None

    def last_played(self, key: bytes, now: int) -> Summary | None:
        """That player's last match with other people, if that was this evening."""
        played = [
            each
            for each in self._evening_until(now, _RATING_TIME)
            if each.has_begun and sum(not p.bot for p in each.result.people) > 1
            if key.hex() in each.keys
        ]
        followed = {each.follows for each in played}  # their dates may be equal, or out of order
        return next((each for each in reversed(played) if each.id not in followed), None)

    def sheet_before(self, takeover: Takeover) -> list[Summary]:
        """The matches that have led up to it, as far back as we have them all."""
        earlier: list[Summary] = []
        match = takeover.match
        while match and len(earlier) < _LONGEST_CHAIN and (summary := self.summary_of(match)):
            earlier.insert(0, summary)
            match = bytes.fromhex(summary.follows)
        return earlier

    def _evening_until(self, end: int, seconds: float) -> list[Summary]:
        days = sorted({_day_of(end - _EVENING), _day_of(end)})
        paths = [path for day in days for path in self.folder.glob(f"{day}-*{SUFFIX}")]
        stored = {each.id: each for each, _path in self.listing(seconds, paths).matches}
        known = sorted((self._watched | stored).values(), key=lambda s: (s.result.started, s.id))
        return [each for each in known if each.result.started >= end - _EVENING]

    def evening_of(self, last: Summary, seconds: float) -> list[Summary]:
        """The matches of much the same people that led up to this one, and its whole sheet."""
        sheet = [*(self.sheet_before(last.taken_over) if last.taken_over else ()), last]
        on_sheet, started = {each.id for each in sheet}, last.result.started
        people = {person.id for person in last.result.people if not person.bot}

        def belongs(other: Summary) -> bool:
            theirs = {person.id for person in other.result.people if not person.bot}
            is_earlier = other.result.started <= started and other.id not in on_sheet
            return is_earlier and (theirs == people or len(theirs & people) > 1)

        return [*filter(belongs, self._evening_until(started, seconds)), *sheet]

    def keep(self, identity: Identity, ended: MatchEnded) -> MatchEnded:
        """Save the transcript. Returns the event with its path, the ratings and the evening."""
        summary = Summary.of(ended.transcript, ended.outcome)
        path, _added = self.add(seal(ended.transcript, identity), summary)
        ended = replace(self._with_evening(ended, summary), path=str(path))
        if summary.ranked and (listing := self.listing(_RATING_TIME)).whole:
            rated = rated_results((each for each, _path in listing.matches), self.own_keys)
            people = CircleFolder(self.data_dir, self.own_keys).people
            ranking = Ranking(with_people(each, people) for each in rated)
            ended = replace(ended, ratings=ranking.changes.get(summary.id, ()))
        return ended

    def note_watched(self, ended: MatchEnded) -> MatchEnded:
        """Returns the event with the evening."""
        summary = Summary.of(ended.transcript, ended.outcome)
        self._watched[summary.id] = summary
        return self._with_evening(ended, summary)

    def _with_evening(self, ended: MatchEnded, summary: Summary) -> MatchEnded:
        evening = evening_over(self.evening_of(summary, _RATING_TIME))
        return replace(ended, evening=evening.progress, unpaid=evening.unpaid)

    def _index(self) -> closing[Index]:
        return closing(Index(self.data_dir / "index.sqlite"))


_RATING_TIME = 1.0
"""With a lost index, the final table goes without ratings rather than wait for a rebuild."""

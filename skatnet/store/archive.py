"""The folder of transcripts: one file for each match, and none is ever deleted."""

import math
import time
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property
from itertools import count
from pathlib import Path

from filelock import FileLock

from ..base.errors import Failure
from ..base.safe_text import safe
from ..crypto.identity import Identity
from ..table.audit import Audit, audit
from ..table.events import MatchEnded
from ..table.ledger.transcript import MAX_SIZE, seal, sealer, unseal
from .codes import Stored
from .files import make_folder, reading, write_private, writing
from .identities import read_identity
from .index import Index
from .summary import Summary

SUFFIX = ".skat"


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


def check_file(path: Path, own_keys: frozenset[bytes] = frozenset()) -> Checked:
    """Raises `Failure`. Proofs are not checked again under the seal of one of `own_keys`."""
    with reading(path), path.open("rb") as file:
        data = file.read(MAX_SIZE + 1)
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

    def add(self, data: bytes, summary: Summary) -> tuple[Path, bool]:
        """Store a checked transcript unless a better one is there. Says where, and if it did."""
        day = datetime.fromtimestamp(summary.started, UTC).date()
        path = self.folder / f"{day}-{summary.id[:32]}{SUFFIX}"
        make_folder(self.folder)
        with (
            writing(path),
            FileLock(self._data_dir / "matches.lock", mode=0o600),
            self._index() as index,
        ):
            if path.exists():
                try:
                    if self._summary(index, path).precedence >= summary.precedence:
                        return path, False
                except Failure:
                    spares = (path.with_suffix(f".damaged{number}") for number in count(1))
                    path.rename(next(spare for spare in spares if not spare.exists()))
            write_private(path, data)
            index.put(path, summary)
        return path, True

    def listing(self, seconds: float = math.inf) -> Listing:
        """Files that the index lacks are verified first, for at most about `seconds`."""
        listing, deadline = Listing(), time.monotonic() + seconds
        best: dict[str, tuple[Summary, Path]] = {}
        paths = sorted(self.folder.glob(f"*{SUFFIX}"))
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
    """Save the transcript. Returns the event with its path and the changes in rating."""
    archive, transcript = Archive(data_dir), ended.transcript
    summary = Summary.of(transcript, ended.outcome)
    path, _is_new = archive.add(seal(transcript, identity), summary)
    ended = replace(ended, path=str(path))
    if summary.ranked and (listing := archive.listing(_RATING_TIME)).whole:
        from .ranking import Ranking

        ranking = Ranking(each for each, _path in listing.matches)
        ended = replace(ended, ratings=ranking.changes.get(summary.id, ()))
    return ended

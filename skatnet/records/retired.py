"""Unfinished matches that nobody can play on. Each becomes a transcript, whose deals count."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ..base.errors import Failure, Remark
from ..base.safe_text import safe
from ..ledger.audit import ALL_HEIGHTS, Reading
from ..ledger.editions import edition_of
from ..ledger.reveals import Reveals
from ..ledger.transcript import Transcript, seal
from ..store.codes import Stored
from ..store.files import set_aside
from ..store.identities import Identities, file_stem
from ..store.journal import ACTIVE, ASIDE, DECLINED, Contents, read_journal
from ..wire.saved import Branch
from ..wire.statements import Certificate, Reveal, Root, Statement
from .archive import Archive
from .summary import Summary

_UNCOUNTED, _COUNTED = "uncounted", "retired"


def retire_old_matches(data_dir: Path) -> list[Remark]:
    """The journals are renamed and kept. One that cannot be counted is tried again next time."""
    identities, notices = Identities(data_dir), []
    for path, head in _unplayable(data_dir):
        try:
            if lock := identities.lock(file_stem(head.header.name)):  # or an old skatnet is playing
                try:
                    notices.append(_retire(data_dir, path))
                finally:
                    lock.release()
        except Failure as failure:
            notices.append(Remark(Stored.NOT_RETIRED, fault=failure.remark))
    return notices


def _unplayable(data_dir: Path) -> Iterator[tuple[Path, Contents]]:
    for path in sorted(data_dir.glob("journals/*")):
        if path.suffix in (ACTIVE, ASIDE, DECLINED) or path.suffix.startswith(f".{_UNCOUNTED}"):
            with suppress(Failure):  # a table names a damaged journal when it opens
                head = read_journal(path, head_only=True)
                if head.root is not None and not edition_of(head.root).has_stands:
                    yield path, head


def _retire(data_dir: Path, path: Path) -> Remark:
    if not path.suffix.startswith(f".{_UNCOUNTED}"):
        path = set_aside(path, _UNCOUNTED)
    contents = read_journal(path)
    assert contents.root is not None
    stored = Identities(data_dir).of_match(contents.header.name)
    if stored.identity.key not in (player.key for player in contents.root.roster):
        raise Failure(Stored.MISSING_IDENTITY, name=stored.name)
    transcript, summary = _as_transcript(contents.root, contents)
    Archive(data_dir).add(seal(transcript, stored.identity), summary)
    return Remark(Stored.RETIRED, path=safe(str(set_aside(path, _COUNTED))))


def _as_transcript(root: Root, contents: Contents) -> tuple[Transcript, Summary]:
    saved = (each.certificate if isinstance(each, Branch) else each for each in contents.saved)
    log = tuple(item for item in saved if isinstance(item, Statement | Certificate))
    ledger, reveals = Reading(Transcript(root, log), ALL_HEIGHTS).ledger, Reveals()
    for item in contents.saved:
        if isinstance(item, Reveal):
            reveals.add(item)
    seeds = reveals.of(ledger.ended_deals.values())
    transcript = Transcript(root, (*ledger.transcript_items(), *seeds))
    return transcript, Summary.of(transcript, ledger.outcome())

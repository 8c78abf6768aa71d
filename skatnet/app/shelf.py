"""Putting journals in order before one is chosen. People sync and restore their data folders.

Nothing is deleted. A journal that must not be used is renamed: to `.copy` if another of the same
match knows more, and to `.over` if the match is stored as ended. One that knows less than a stored
transcript of its match is brought up to date from it.
"""

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ..base.errors import Failure, Remark
from ..crypto.identity import Identity
from ..ledger.signing import id_of, offer_of
from ..records.archive import Archive
from ..records.retired import retire_old_matches
from ..records.summary import Summary
from ..store.codes import Stored
from ..store.files import set_aside
from ..store.identities import Identities, file_stem
from ..store.journal import ACTIVE, ASIDE, DECLINED, Contents, Journal, read_journal
from ..wire.saved import Leaving, Seated
from ..wire.statements import Certificate, Kind, Root, Statement

_ROOT_ENDS_WITHIN = 2048


def put_in_order(data_dir: Path) -> list[Remark]:
    """The journals of an identity that is in use are left as they are."""
    notices, identities = retire_old_matches(data_dir), Identities(data_dir)
    for stem, matches in _by_identity(data_dir).items():
        with suppress(Failure):  # a table names what it cannot read or write when it opens
            if lock := identities.lock(stem):
                try:
                    for root, paths in matches.values():
                        notices += _keep_the_best(Archive(data_dir), root, paths)
                finally:
                    lock.release()
    return list({notice.code: notice for notice in notices}.values())


def has_left(data_dir: Path, path: Path, root: Root, key: bytes) -> bool:
    """Whether that player has given up their seat, or was dropped."""
    seat = [player.key for player in root.roster].index(key)
    with suppress(Failure):
        for item in read_journal(path).saved:
            if isinstance(item, Leaving):
                return True
            if isinstance(item, Statement) and (item.kind, item.signer) == (Kind.LEAVE, seat):
                return True
    listing = Archive(data_dir).listing_of(id_of(root))
    return any(summary.result.players[seat].left for summary, _path in listing.matches)


def is_used_up(data_dir: Path, contents: Contents) -> bool:
    """Whether a lobby's nonce is in the root of some match here. It must never be used twice."""
    offers = [offer_of(item.nonce) for item in contents.saved if isinstance(item, Seated)]
    for matches in _by_identity(data_dir).values():
        if any(
            player.nonce in offers for root, _paths in matches.values() for player in root.roster
        ):
            return True
    for path in Archive(data_dir).folder.glob("*.skat"):
        with suppress(OSError):
            if path.is_file():
                with path.open("rb") as file:
                    beginning = file.read(_ROOT_ENDS_WITHIN)
                if any(offer in beginning for offer in offers):
                    return True
    return False


_Matches = dict[tuple[bytes, bytes], tuple[Root, list[Path]]]
"""By a match's id and, since a host keeps its bots' journals too, by the bot's key."""


def _by_identity(data_dir: Path) -> dict[str, _Matches]:
    found = defaultdict[str, _Matches](dict)
    for path in sorted(data_dir.glob("journals/*-*-*-*")):
        is_bot = path.suffix.startswith(".bot")
        if is_bot or path.suffix in (ACTIVE, ASIDE, DECLINED):
            with suppress(Failure):
                head = read_journal(path, head_only=True)
                if head.root is not None:
                    stem = path.name.split("-")[2] if is_bot else file_stem(head.header.name)
                    seat = id_of(head.root), Identity(head.header.secret).key if is_bot else b""
                    found[stem].setdefault(seat, (head.root, []))[1].append(path)
    return found


def _keep_the_best(archive: Archive, root: Root, paths: list[Path]) -> Iterator[Remark]:
    listing = archive.listing_of(id_of(root))
    stored = listing.matches[0] if listing.matches else None
    if stored is not None and _has_ended(stored[0], archive):
        for path in paths:
            set_aside(path, "over")
        yield Remark(Stored.ALREADY_OVER)
        return
    if len(paths) == 1 and stored is None:
        return
    readable = {}
    for path in paths:
        with suppress(Failure):
            readable[path] = read_journal(path)
    if not readable:
        return
    best = max(readable, key=lambda path: (_knowledge(readable[path]), path.stat().st_mtime))
    for path in set(paths) - {best}:
        set_aside(path, "copy")
        yield Remark(Stored.COPY_SET_ASIDE)
    contents = readable[best]
    height = _knowledge(contents)[0]
    if stored is not None and stored[0].height > height:
        with archive.together(listing.paths_of(*stored)) as files:
            items = files.judged[1].transcript.items
        later = (i for i in items if not isinstance(i, Certificate) or i.height >= height)
        contents.saved.extend(later)
        written = best.stat()
        Journal(best, contents.header, contents)
        os.utime(best, ns=(written.st_atime_ns, written.st_mtime_ns))
        yield Remark(Stored.BROUGHT_UP_TO_DATE)


def _has_ended(summary: Summary, archive: Archive) -> bool:
    """If only one other player has signed the end, we still go back to sign it too."""
    own = {key.hex() for key in archive.own_keys}
    witnesses = [each.key for each in summary.signatories if each.saw_end]
    return summary.result.finished and (len(witnesses) > 1 or not own.isdisjoint(witnesses))


def _knowledge(contents: Contents) -> tuple[int, int]:
    """How many decisions it has, and then how many statements."""
    heights = [item.height + 1 for item in contents.saved if isinstance(item, Certificate)]
    return max(heights, default=0), sum(isinstance(item, Statement) for item in contents.saved)

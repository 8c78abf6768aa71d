"""Which identity and journal a command takes: an unfinished match's, or fresh ones."""

import hashlib
import os
import time
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from filelock import BaseFileLock

from ..base.errors import Remark
from ..base.safe_text import numbered_name
from ..crypto.identity import Identity
from ..wire.statements import Root
from .codes import Stored
from .files import make_folder, writing
from .identities import Identities, file_stem, read_identity
from .journal import Header, Journal, read_journal

RESUME_WITHIN = 8 * 3600
"""An older match is resumed only on request, so that it never stands in the way."""
_MOST_NAMESAKES = 9


class Resume(Enum):
    IF_RECENT = auto()
    ALWAYS = auto()
    NEVER = auto()


@dataclass(slots=True)
class Sitting:
    identity: Identity
    journal: Journal
    lock: BaseFileLock
    notices: list[Remark] = field(default_factory=list)
    bots: list[Journal] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.journal.header.name

    @property
    def root(self) -> Root | None:
        """Of the match that is being resumed."""
        return next((each for each in self.journal.saved if isinstance(each, Root)), None)

    def resume_bots(self) -> None:
        for path in _bot_paths(self.journal.path):
            contents = read_journal(path)
            self.bots.append(Journal(path, contents.header, contents))

    def new_bot(self, name: str) -> Journal:
        path = self.journal.path.with_suffix(f".bot{len(self.bots):03}")
        self.bots.append(Journal(path, Header(name, name, "bot", "", 0, os.urandom(32))))
        return self.bots[-1]

    def close(self, *, keep: bool) -> None:
        for journal in (self.journal, *self.bots):
            journal.close() if keep else journal.delete()
        self.lock.release()


def take_sitting(
    data_dir: Path, role: str, address: str, name: str, *, any_name: bool, resume: Resume
) -> Sitting:
    """With `any_name`, the name is only a default, and a resumed match's identity comes first."""
    folder, identities = data_dir / "journals", Identities(data_dir)
    make_folder(folder)
    prefix = f"{role}-{hashlib.sha256(address.encode(errors='replace')).hexdigest()[:8]}"
    stems = {file_stem(numbered_name(name, n)) for n in range(1, _MOST_NAMESAKES + 1)}
    passed_over = held = False
    for path, age in _newest_first(folder, prefix):
        stem = path.name.split("-")[2]
        if not (any_name or stem in stems):
            continue
        if (lock := identities.lock(stem)) is None:
            held |= stem == file_stem(name) and path.suffix == ".journal"
            continue
        wanted = path.suffix == ".journal" and age < RESUME_WITHIN
        if not path.exists():
            pass  # its owner has just finished
        elif resume is Resume.NEVER:
            if wanted and not passed_over:
                passed_over = True
                with writing(path):
                    path.rename(path.with_suffix(".declined"))
        elif wanted or resume is Resume.ALWAYS:
            sitting = _resumed(path, identities, lock, None if any_name else name)
            if sitting is not None:
                return sitting
        elif path.suffix == ".journal" and not passed_over:
            passed_over = age < 8 * 24 * 3600
        lock.release()

    stored, lock = identities.claim(name)
    path = folder / f"{prefix}-{file_stem(stored.name)}-{os.urandom(4).hex()}.journal"
    header = Header(stored.name, name, role, address, 0, os.urandom(32))
    sitting = Sitting(stored.identity, Journal(path, header), lock)
    if stored.name != name:
        sitting.notices.append(Remark(Stored.NAME_IN_USE, wanted=name, name=stored.name))
    if held:
        sitting.notices.append(Remark(Stored.SEAT_HELD, name=name))
    if passed_over:
        sitting.notices.append(Remark(Stored.SET_ASIDE))
    return sitting


def _resumed(
    path: Path, identities: Identities, lock: BaseFileLock, name: str | None
) -> Sitting | None:
    contents = read_journal(path)
    header = contents.header
    if name and name.casefold() not in (header.name.casefold(), header.asked_name.casefold()):
        return None
    identity = read_identity(identities.path(file_stem(header.name))).identity
    with writing(path):
        path = path.rename(path.with_suffix(".journal"))
    sitting = Sitting(identity, Journal(path, header, contents), lock)
    if sitting.root is None:
        for bot in _bot_paths(path):
            bot.unlink()
    elif identity.key not in (player.key for player in sitting.root.roster):
        sitting.journal.close()  # the identity was replaced since, and the seat with it
        return None
    else:
        sitting.notices.append(Remark(Stored.RESUMING, name=header.name))
    return sitting


def _bot_paths(journal: Path) -> list[Path]:
    return sorted(journal.parent.glob(f"{journal.stem}.bot*"))


def _newest_first(folder: Path, prefix: str) -> list[tuple[Path, float]]:
    found = []
    for path in folder.glob(f"{prefix}-*-*"):
        if path.suffix in (".journal", ".declined"):
            try:
                found.append((path, time.time() - path.stat().st_mtime))
            except FileNotFoundError:
                continue
    return sorted(found, key=lambda each: each[1])

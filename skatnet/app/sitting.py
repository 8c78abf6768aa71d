"""Which identity and journal a command takes, and which other matches it could go on with.

A journal's name is ROLE-ADDRESS-IDENTITY-RANDOM, with the address as a hash. The address only
picks the match to begin with. Every other unfinished match of the identity goes to the core,
which finds the right one by its id and its players' keys once it sees who has come.
"""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum
from pathlib import Path

from ..base.errors import Failure, Remark
from ..base.safe_text import numbered_name
from ..crypto.identity import Identity
from ..ledger.signing import id_of
from ..store.codes import Stored
from ..store.disk import Lock
from ..store.files import delete, make_folder, move_private
from ..store.identities import Identities, file_stem
from ..store.journal import (
    ACTIVE,
    ASIDE,
    DECLINED,
    Approach,
    Contents,
    Header,
    Journal,
    fresh_name,
    read_journal,
)
from ..table.comeback import Comeback, Input, State
from ..table.lobby.unfinished import Unfinished, may_host
from ..wire.statements import Root
from .lost_keys import lost_key_notices
from .shelf import has_left, is_used_up, put_in_order

RESUME_WITHIN = 8 * 3600
"""An older match waits until its players meet again, so that it never stands in the way."""
_MENTION_WITHIN = 8 * 24 * 3600
_MOST_NAMESAKES = 9
_WITH_OTHERS = ("host", "join")


class Resume(Enum):
    IF_RECENT = None
    ALWAYS = Input.RESUME_FLAG
    NEVER = Input.NEW_FLAG


@dataclass(slots=True)
class Sitting:
    identity: Identity
    journal: Journal
    lock: Lock
    notices: list[Remark] = field(default_factory=list)
    unfinished: list[Unfinished] = field(default_factory=list)
    bots: list[Journal] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.journal.header.name

    @property
    def root(self) -> Root | None:
        return self.journal.root

    def resume_bots(self, root: Root) -> list[Journal]:
        """The journals of this match's bots, but for those that are running already."""
        running = {each.header.secret for each in self.bots}
        found: dict[bytes, Path] = {}
        # One that has the root comes last, and so counts. One without it has missed the START.
        for path, head in sorted(self._bot_files(), key=lambda each: each[1].root is not None):
            if _plays_in(head, root) and head.header.secret not in running:
                found[head.header.secret] = path
        contents = ((path, read_journal(path)) for path in sorted(found.values()))
        resumed = [Journal(path, each.header, each) for path, each in contents]
        self.bots += resumed
        return resumed

    def new_bot(self, name: str) -> Journal:
        beginning = self.journal.path.name.rpartition("-")[0]
        path = self.journal.path.with_name(fresh_name(beginning, f".bot{len(self.bots):03}"))
        self.bots.append(Journal(path, Header(name, name, "bot", Approach(), 0, os.urandom(32))))
        return self.bots[-1]

    def close(self, *, has_offer: bool = False) -> None:
        """An unfinished match is kept. So is a guest's offer: START may be on its way to us."""
        journal, keep = self.journal, self.root is not None
        for each in (journal, *self.bots):
            each.close()
        if has_offer and not keep:
            offers = journal.path.parent.with_name("offers")
            make_folder(offers)
            move_private(journal.path, offers / journal.path.name)
        for each in () if keep else (journal, *self.bots):
            each.delete()
        self.lock.release()

    def _bot_files(self) -> Iterator[tuple[Path, Contents]]:
        role = self.journal.header.role
        for path in self.journal.path.parent.glob(f"{role}-*-{file_stem(self.name)}-*.bot*"):
            with suppress(Failure):  # its match then goes on without it
                yield path, read_journal(path, head_only=True)

    def drop_idle_bots(self) -> None:
        """Those of a lobby that was never closed."""
        roots = [each for each in (self.root, *(m.root for m in self.unfinished)) if each]
        for path, head in self._bot_files():
            if head.root is None and not any(_plays_in(head, root) for root in roots):
                delete(path)


def _plays_in(bot: Contents, root: Root) -> bool:
    key = Identity(bot.header.secret).key
    return bot.root in (root, None) and any(player.key == key for player in root.roster)


@dataclass(frozen=True, slots=True)
class _JournalFile:
    path: Path
    role: str
    address: str
    stem: str
    age: float

    @property
    def is_recent(self) -> bool:
        return self.path.suffix == ACTIVE and self.age < RESUME_WITHIN

    def fits(self, role: str) -> bool:
        return self.role == role or (self.role in _WITH_OTHERS and role in _WITH_OTHERS)


def _files(data_dir: Path, folder: str = "journals") -> list[_JournalFile]:
    """Newest first."""
    found = []
    for path in (data_dir / folder).glob("*-*-*-*"):
        if path.suffix in (ACTIVE, ASIDE, DECLINED):
            with suppress(FileNotFoundError):
                role, address, stem, *_rest = path.name.split("-")
                found.append(
                    _JournalFile(path, role, address, stem, time.time() - path.stat().st_mtime)
                )
    return sorted(found, key=lambda each: each.age)


@dataclass(frozen=True, slots=True)
class Interrupted:
    header: Header
    root: Root
    state: State
    """`RECENT`, `KEPT`, `DECLINED` or `LEFT`."""

    @property
    def id(self) -> bytes:
        return id_of(self.root)


def interrupted_matches(data_dir: Path) -> list[Interrupted]:
    """All on the shelf, under whichever name, the newest first."""
    put_in_order(data_dir)
    identities, found = Identities(data_dir), []
    files = [each for each in _files(data_dir) if each.role in (*_WITH_OTHERS, "play")]
    for file in _newest_of_each_round(files):
        with suppress(Failure):  # a table names a damaged journal when it opens
            head = read_journal(file.path, head_only=True)
            if head.root is not None and not _is_replaced(identities, head.header.name, head.root):
                state = _state_of(data_dir, file, head.header.name, head.root)
                found.append(Interrupted(head.header, head.root, state))
    return found


def _state_of(data_dir: Path, file: _JournalFile, name: str, root: Root) -> State:
    with suppress(Failure):  # a missing key is named when the table opens
        key = Identities(data_dir).of_match(name).identity.key
        if file.role == "host" and has_left(data_dir, file.path, root, key):
            return State.LEFT
    if file.path.suffix == DECLINED:
        return State.DECLINED
    return State.RECENT if file.is_recent else State.KEPT


def _is_replaced(identities: Identities, name: str, root: Root) -> bool:
    """Then the seat has gone with the old key. A missing key is named when the table opens."""
    with suppress(Failure):
        return identities.of_match(name).identity.key not in (each.key for each in root.roster)
    return False


def take_sitting(
    data_dir: Path,
    role: str,
    approach: Approach,
    name: str,
    *,
    any_name: bool,
    resume: Resume,
    only: bytes = b"",
) -> Sitting:
    """With `any_name`, the name is only a default, and a resumed match's identity comes first.

    If `only` is a match's id, no other is resumed.
    """
    make_folder(data_dir / "journals")
    header = Header(name, name, role, approach, 0, os.urandom(32))
    return _Search(data_dir, header, any_name, resume, only).sitting()


class _Search:
    def __init__(
        self, data_dir: Path, header: Header, any_name: bool, resume: Resume, only: bytes
    ) -> None:
        self._data_dir = data_dir
        self._identities = Identities(data_dir)
        self._header = header
        self._address = header.approach.digest
        self._any_name = any_name
        self._resume = resume
        self._only = only
        self._notices = put_in_order(data_dir)

    def sitting(self) -> Sitting:
        sitting = next(filter(None, map(self._resumed, self._candidates())), None) or self._fresh()
        try:
            self._find_others(sitting)
        except BaseException:
            sitting.lock.release()
            raise
        sitting.notices += self._notices
        return sitting

    def _candidates(self) -> list[_JournalFile]:
        """What the command begins with: a match before a lobby, and this address before others."""
        role, name = self._header.role, self._header.name
        stems = {file_stem(numbered_name(name, n)) for n in range(1, _MOST_NAMESAKES + 1)}
        files = [
            f
            for f in _files(self._data_dir)
            if f.fits(role) and (self._any_name or f.stem in stems)
        ]
        if self._only:
            files = [each for each in files if _holds(each.path, self._only)]
        ranked = []
        for file in files if self._resume is Resume.NEVER else _newest_of_each_round(files):
            is_here, is_lobby = file.address == self._address, not _may_hold_match(file.path)
            # At another address a guest first asks who is hosting there.
            by_itself = file.is_recent and (is_here or (role != "join" and not is_lobby))
            if file.role == role and (
                by_itself or (self._resume is Resume.ALWAYS and not is_lobby)
            ):
                ranked.append(((is_lobby, role == "join" and not is_here, file.age), file))
        return [file for _rank, file in sorted(ranked, key=lambda each: each[0])]

    def _resumed(self, file: _JournalFile) -> Sitting | None:
        lock = self._identities.lock(file.stem)
        if lock is None:
            if file.stem == file_stem(self._header.name) and file.address == self._address:
                self._tell_once(Remark(Stored.SEAT_HELD, name=self._header.name))
            return None
        sitting = None
        try:
            if not file.path.exists():
                pass  # its owner has just finished
            elif self._resume is not Resume.NEVER:
                sitting = self._resumed_under(lock, file)
            elif Remark(Stored.SET_ASIDE) not in self._notices and _may_hold_match(file.path):
                move_private(file.path, file.path.with_suffix(DECLINED))
                self._tell_once(Remark(Stored.SET_ASIDE))
        finally:
            if sitting is None:
                lock.release()
        return sitting

    def _resumed_under(self, lock: Lock, file: _JournalFile) -> Sitting | None:
        contents = read_journal(file.path)
        old, root = contents.header, contents.root
        names = old.name.casefold(), old.asked_name.casefold()
        if not (self._any_name or self._header.name.casefold() in names):
            return None
        has_key = self._identities.path(file.stem).exists()
        if root is None and (not has_key or is_used_up(self._data_dir, contents)):
            return None
        identity = self._identities.of_match(old.name).identity
        if root is not None and _is_replaced(self._identities, old.name, root):
            return None
        if root is not None:
            comeback = self._comeback(file, root, identity.key, is_for_this_command=True)
            if comeback.state is not State.RECENT:
                return None
        is_here = file.address == self._address
        path = file.path.with_suffix(ACTIVE) if is_here else self._fresh_path(file.stem)
        approach, notices = self._header.approach, []
        if root is not None:
            notices.append(Remark(Stored.RESUMING, name=old.name))
            if old.approach.has_password and not approach.has_password:
                notices.append(Remark(Stored.HAD_PASSWORD))
                approach = replace(approach, has_password=True)
        journal = Journal(path, replace(old, approach=approach))
        journal.take_over(file.path, contents)
        return Sitting(identity, journal, lock, notices)

    def _fresh(self) -> Sitting:
        stored, lock = self._identities.claim(self._header.name)
        header = replace(self._header, name=stored.name)
        sitting = Sitting(
            stored.identity, Journal(self._fresh_path(file_stem(stored.name)), header), lock
        )
        sitting.notices += lost_key_notices(self._data_dir, stored)
        if stored.name != header.asked_name:
            sitting.notices.append(
                Remark(Stored.NAME_IN_USE, wanted=header.asked_name, name=stored.name)
            )
        return sitting

    def _fresh_path(self, stem: str) -> Path:
        name = fresh_name(f"{self._header.role}-{self._address}-{stem}", ACTIVE)
        return self._data_dir / "journals" / name

    def _find_others(self, sitting: Sitting) -> None:
        """The identity's other files: its unfinished matches, and what is left of its lobbies."""
        role, journal = self._header.role, sitting.journal
        files = sorted(
            _files(self._data_dir) + _files(self._data_dir, "offers"), key=lambda each: each.age
        )
        for file in files:
            if (
                not file.fits(role)
                or file.stem != file_stem(sitting.name)
                or file.path == journal.path
            ):
                continue
            try:
                root = read_journal(file.path, head_only=True).root
            except Failure:
                if file.path.suffix != DECLINED and self._resume is not Resume.NEVER:
                    self._notices.append(Remark(Stored.UNREADABLE_JOURNAL, file=file.path.name))
                continue
            if root is not None:
                self._list(sitting, file, root)
            elif file.role == role == "join" and not (journal.saved or self._is_used_up(file)):
                journal.take_over(file.path, read_journal(file.path))
            elif file.role == role and sitting.root is None:
                delete(file.path)
        sitting.drop_idle_bots()

    def _list(self, sitting: Sitting, file: _JournalFile, root: Root) -> None:
        key, role = sitting.identity.key, self._header.role
        hosts = [key] if role != "join" else [p.key for p in root.roster if p.key != key]
        if key not in (p.key for p in root.roster) or not any(may_host(root, k) for k in hosts):
            return
        comeback = self._comeback(file, root, key, is_for_this_command=role == "join")
        is_worth_a_word = file.path.suffix == ACTIVE and file.age < _MENTION_WITHIN
        if comeback.state is State.KEPT and is_worth_a_word and not sitting.root:
            self._tell_once(Remark(Stored.SET_ASIDE))
        sitting.unfinished.append(Unfinished(root, comeback))
        sitting.journal.aside[id_of(root)] = file.path

    def _comeback(
        self, file: _JournalFile, root: Root, key: bytes, *, is_for_this_command: bool
    ) -> Comeback:
        """A guest who has left must still go back, in case the others have not heard of it."""
        comeback = Comeback(State.DECLINED if file.path.suffix == DECLINED else State.KEPT)
        if file.role == "host" and has_left(self._data_dir, file.path, root, key):
            comeback.take(Input.WAS_LEFT)
        if file.is_recent and is_for_this_command:
            comeback.take(Input.WAS_JUST_PLAYED)
        if flag := self._resume.value:
            comeback.take(flag)
        return comeback

    def _is_used_up(self, file: _JournalFile) -> bool:
        return is_used_up(self._data_dir, read_journal(file.path))

    def _tell_once(self, remark: Remark) -> None:
        if remark not in self._notices:
            self._notices.append(remark)


def _may_hold_match(path: Path) -> bool:
    """A damaged file may. If it is the one to resume, its damage is named then."""
    with suppress(Failure):
        return read_journal(path, head_only=True).root is not None
    return True


def _holds(path: Path, match: bytes) -> bool:
    with suppress(Failure):
        root = read_journal(path, head_only=True).root
        return root is not None and id_of(root) == match
    return False


def _newest_of_each_round(files: list[_JournalFile]) -> Iterator[_JournalFile]:
    """The same people go on with their newest match, whoever hosted it and wherever."""
    rounds: set[tuple[str, frozenset[bytes]]] = set()
    for file in files:
        root = None
        with suppress(Failure):
            root = read_journal(file.path, head_only=True).root
        if root is None:
            yield file
        elif (people := (file.stem, frozenset(p.key for p in root.roster))) not in rounds:
            yield file
            if all(may_host(root, player.key) for player in root.roster):
                rounds.add(people)

"""One key for each name on this machine, each used by one process at a time."""

import hashlib
import os
import re
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from unicodedata import normalize

from ..base.errors import Failure
from ..base.safe_text import is_name, numbered_name, safe
from ..crypto.identity import Identity
from .codes import Stored
from .disk import Lock, disk
from .files import BadFile, DamagedFileError, make_folder, read_json, write_json, writing

FORMAT = 1


@dataclass(frozen=True, slots=True)
class StoredIdentity:
    name: str
    secret: bytes = field(repr=False)
    path: Path
    is_new: bool = False

    @property
    def identity(self) -> Identity:
        return Identity(self.secret)


def file_stem(name: str) -> str:
    """Safe on every file system, and the same for Anna and anna."""
    folded = name.casefold()
    return re.sub(r"[^a-z0-9]", "", folded) + "_" + hashlib.sha256(folded.encode()).hexdigest()[:8]


def read_identity(path: Path, *, may_be_pipe: bool = False) -> StoredIdentity:
    try:
        content = read_json(path, may_be_pipe=may_be_pipe)
        version, name, secret = (content.get(key) for key in ("format", "name", "secret"))
        if isinstance(version, int) and version > FORMAT:
            raise Failure(Stored.NEWER_IDENTITY, path=safe(str(path)))
        if version != FORMAT:
            wrong = "format"
        elif not (isinstance(name, str) and is_name(name := normalize("NFC", name))):
            wrong = "name"
        elif not (isinstance(secret, str) and re.fullmatch("[0-9a-fA-F]{64}", secret)):
            wrong = "secret"
        else:
            return StoredIdentity(name, bytes.fromhex(secret), path)
        cause = BadFile.BAD_VALUE if wrong in content else BadFile.KEY_MISSING
        raise DamagedFileError(cause, key=wrong)
    except DamagedFileError as damage:
        raise Failure(Stored.DAMAGED_IDENTITY, path=damage.after(path)) from None


def write_identity(stored: StoredIdentity) -> None:
    write_json(stored.path, {"format": FORMAT, "name": stored.name, "secret": stored.secret.hex()})


class Identities:
    def __init__(self, data_dir: Path) -> None:
        self.folder = data_dir / "identities"

    def path(self, stem: str) -> Path:
        return self.folder / f"{stem}.json"

    def lock(self, stem: str) -> Lock | None:
        """None if another process uses this identity, and so its journals."""
        make_folder(self.folder)
        with writing(self.folder):
            return disk().try_lock(self.folder / f"{stem}.lock")

    def of_match(self, name: str) -> StoredIdentity:
        """The identity that an unfinished match was begun with."""
        path = self.path(file_stem(name))
        if not path.exists():
            raise Failure(Stored.MISSING_IDENTITY, name=name)
        return read_identity(path)

    def next_free(self, name: str) -> StoredIdentity | None:
        """The one that `claim` would take, unless it would have to make it."""
        for candidate in (numbered_name(name, number) for number in count(1)):
            if lock := self.lock(file_stem(candidate)):
                lock.release()
                path = self.path(file_stem(candidate))
                return read_identity(path) if path.exists() else None
        raise AssertionError("count() never ends")

    def claim(self, name: str) -> tuple[StoredIdentity, Lock]:
        """The identity of that name, or of the next numbered name that is free."""
        for number in count(1):
            candidate = numbered_name(name, number)
            lock = self.lock(file_stem(candidate))
            if lock is not None:
                return self.under_lock(candidate), lock
        raise AssertionError("count() never ends")

    def under_lock(self, name: str) -> StoredIdentity:
        """For whoever holds that name's lock. It is made if there is none."""
        path = self.path(file_stem(name))
        if is_new := not path.exists():
            write_identity(StoredIdentity(name, os.urandom(32), path))
        return StoredIdentity(name, read_identity(path).secret, path, is_new)

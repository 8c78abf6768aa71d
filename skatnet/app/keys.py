"""Making, finding, backing up and moving the keys that ratings belong to. Raises `Failure`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ..base.errors import Failure, Remark
from ..base.safe_text import safe
from ..language.i18n import _
from ..store.codes import Stored
from ..store.files import make_folder, set_aside
from ..store.identities import Identities, StoredIdentity, file_stem, read_identity, write_identity
from ..store.preferences import acquaintances, preferences
from .lost_keys import lost_key_notices
from .profile import default_name


@dataclass(frozen=True, slots=True)
class Backup:
    name: str
    path: Path


@dataclass(frozen=True, slots=True)
class RestoredKey:
    name: str
    other_key: Path | None
    """Where the key that had this name is kept."""


def take_name(data_dir: Path, name: str) -> list[Remark]:
    """The key comes first: a remembered name without one would mean that it was lost."""
    identities, notices = Identities(data_dir), list[Remark]()
    if not identities.path(file_stem(name)).exists():
        stored, lock = identities.claim(name)
        lock.release()
        notices += lost_key_notices(data_dir, stored)
    preferences(data_dir).update({"name": name})
    return notices


def stored_keys(data_dir: Path) -> Iterator[StoredIdentity | Remark]:
    """Or for a file that cannot be used, the reason."""
    for path in sorted(Identities(data_dir).folder.glob("*.json")):
        try:
            yield read_identity(path)
        except Failure as failure:
            yield failure.remark


def back_up_key(data_dir: Path, target: Path, name: str | None = None) -> Backup:
    """`target` is a new file, or a folder for it."""
    name = name or default_name(data_dir)
    path = Identities(data_dir).path(file_stem(name))
    if not path.exists():
        message = _("There is no identity called {name}. skatnet identity lists yours.")
        raise Failure(message.format(name=name))
    target = target / path.name if target.is_dir() else target
    if target.exists():
        raise Failure(
            _("{path} exists already. Choose a new file name.").format(path=safe(str(target)))
        )
    write_identity(replace(read_identity(path), path=target))
    return Backup(name, target)


def restore_key(
    data_dir: Path, source: Path, name: str | None = None, *, may_replace: bool = False
) -> RestoredKey:
    identities, stored = Identities(data_dir), read_identity(source, may_be_pipe=True)
    name, other_key = name or stored.name, None
    path = identities.path(file_stem(name))
    make_folder(identities.folder)
    if path.exists():
        try:
            is_other = read_identity(path).secret != stored.secret
        except Failure:
            set_aside(path, "damaged")
        else:
            if is_other and not may_replace:
                raise Failure(Stored.NAME_HAS_KEY, name=name)
            if is_other:
                other_key = set_aside(path, "replaced")
    write_identity(replace(stored, name=name, path=path))
    preferences(data_dir).update({"name": name})
    # Or the next table would take it for a new key, made in place of a lost one.
    acquaintances(data_dir).update({stored.identity.key.hex(): name})
    return RestoredKey(name, other_key)

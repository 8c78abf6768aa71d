"""A tab's data folder lies in memory. Whenever a computer would sync, the changes are stored.

So the same things survive a crash as on a computer: a journal once it is synced, and any other
file once its folder is.
"""

import os
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

from ..store.disk import Disk
from .storage import Change, Storage

LEAST_WASTE = 4_000_000
"""Outdated bytes, below which the storage is never written anew."""


class _Stamp(NamedTuple):
    inode: int
    size: int
    modified: float

    @classmethod
    def of(cls, status: os.stat_result) -> "_Stamp":
        return cls(status.st_ino, status.st_size, status.st_mtime)


class _Lock:
    is_held = True

    def release(self) -> None:
        self.is_held = False


class Mirror(Disk):
    """Only this tab has the storage open, so a lock need only keep out its own other tasks."""

    def __init__(self, folder: Path, storage: Storage) -> None:
        """Fills the empty `folder` with what is stored. Raises `OSError`."""
        self._folder = folder
        self._storage = storage
        self._locks = WeakValueDictionary[Path, _Lock]()
        folder.mkdir(parents=True, exist_ok=True)
        for path, (content, modified) in _latest(storage).items():
            (file := folder / path).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
            os.utime(file, (modified, modified))
        self._stored = dict(_stamps(str(folder)))

    def try_lock(self, path: Path) -> _Lock | None:
        if (lock := self._locks.get(path)) is not None and lock.is_held:
            return None
        self._locks[path] = lock = _Lock()
        return lock

    def locked(self, path: Path) -> nullcontext[None]:
        return nullcontext()

    def sync_file(self, descriptor: int) -> None:
        """A file that we know is a journal, which only grows. A new one waits for its name."""
        now = _Stamp.of(os.fstat(descriptor))
        path = next((path for path, old in self._stored.items() if old.inode == now.inode), None)
        if path is not None and self._stored[path].size < now.size and self._has(path, now):
            self._storage.append([self._change(path, now, self._stored[path].size)])
            self._stored[path] = now

    def sync_folder(self, folder: Path) -> None:
        """Of all folders, and in one batch, so that a file that has moved is never in two."""
        stamps = dict(_stamps(str(self._folder)))
        changes = [Change(path, None) for path in self._stored.keys() - stamps.keys()]
        changed = (path for path, stamp in stamps.items() if self._stored.get(path) != stamp)
        changes += (self._change(path, stamps[path]) for path in changed)
        if changes:
            self._storage.append(changes)
            self._stored = stamps

    def tidy_up(self) -> None:
        """For when nobody waits. It also stores what a computer would leave to its system."""
        with suppress(OSError):  # the next sync that matters will tell
            self.sync_folder(self._folder)
            needed = sum(each.size for each in self._stored.values())
            if self._storage.size - needed > max(needed // 2, LEAST_WASTE):
                self._storage.rewrite(self._change(*each) for each in self._stored.items())

    def _has(self, path: str, stamp: _Stamp) -> bool:
        """A file that was deleted may have left its number to another."""
        return (file := self._folder / path).exists() and file.stat().st_ino == stamp.inode

    def _change(self, path: str, stamp: _Stamp, start: int = 0) -> Change:
        with open(self._folder / path, "rb") as file:
            file.seek(start)
            return Change(path, file.read(), start, stamp.modified)


def _latest(storage: Storage) -> dict[str, tuple[bytearray, float]]:
    files: dict[str, tuple[bytearray, float]] = {}
    for change in storage.read():
        content, _modified = files.pop(change.path, (bytearray(), 0.0))
        if change.content is not None:
            content[change.start :] = change.content
            files[change.path] = content, change.modified
    return files


def _stamps(folder: str, below: str = "") -> Iterator[tuple[str, _Stamp]]:
    for entry in list(os.scandir(folder)):
        if entry.is_dir():
            yield from _stamps(entry.path, f"{below}{entry.name}/")
        else:
            yield below + entry.name, _Stamp.of(os.stat(entry.path))

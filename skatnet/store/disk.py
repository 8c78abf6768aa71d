"""Making files last, and locking them. A computer's system does it, and a tab does it by itself."""

import os
import sys
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Protocol


class Lock(Protocol):
    def release(self) -> None: ...


class Disk:
    """Each raises `OSError`."""

    def try_lock(self, path: Path) -> Lock | None:
        """None if it is held, by this process too. Any thread may release it."""
        from filelock import FileLock, Timeout

        lock = FileLock(path, mode=0o600, thread_local=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            return None
        return lock

    def locked(self, path: Path) -> AbstractContextManager[object]:
        """For a moment in which nothing is awaited. It waits for its turn."""
        from filelock import FileLock

        return FileLock(path, mode=0o600)

    def sync_file(self, descriptor: int) -> None:
        if sys.platform == "darwin":  # where fsync leaves the data in the drive's cache
            import fcntl

            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
                return
        os.fsync(descriptor)

    def sync_folder(self, folder: Path) -> None:
        if sys.platform != "win32":
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                with suppress(OSError):  # some file systems cannot
                    os.fsync(descriptor)
            finally:
                os.close(descriptor)


_current = Disk()


def disk() -> Disk:
    return _current


def use_disk(other: Disk) -> None:
    global _current
    _current = other

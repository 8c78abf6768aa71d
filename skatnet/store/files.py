"""Files that only their owner can read, and that a crash never leaves half written."""

import json
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from ..base.decoding import decode_text
from ..base.errors import Failure
from ..base.safe_text import safe
from ..language.os_errors import cause_of
from .codes import Stored

_MAX_JSON = 1_000_000
_SCAN_TIME = 5.0
T = TypeVar("T")


def data_dir(given: str | os.PathLike[str] | None) -> Path:
    if given:
        return Path(os.path.expanduser(given)).absolute()
    from platformdirs import user_data_path

    return user_data_path("skatnet", appauthor=False)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Failure(Stored.CANNOT_WRITE, path=safe(str(path)), cause=cause_of(error)) from error


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Failure(Stored.CANNOT_READ, path=safe(str(path)), cause=cause_of(error)) from error


def patiently(action: Callable[..., T], *arguments: object) -> T:
    """Windows refuses to replace or delete a file while a virus scanner is reading it."""
    deadline = time.monotonic() + _SCAN_TIME * (sys.platform == "win32")
    while True:
        try:
            return action(*arguments)
        except PermissionError:
            if time.monotonic() >= deadline:
                raise
            time.sleep(0.02)


def delete(path: Path) -> None:
    with writing(path):
        patiently(path.unlink, True)


def make_folder(folder: Path) -> None:
    with writing(folder):
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(mode=0o700, exist_ok=True)


def write_private(path: Path, data: bytes) -> None:
    with writing(path):
        descriptor, temporary = tempfile.mkstemp(dir=path.parent, suffix=".tmp")
        try:
            with open(descriptor, "wb") as file:
                file.write(data)
                file.flush()
                sync_file(descriptor)
            patiently(os.replace, temporary, path)
        except BaseException:
            with suppress(OSError):
                os.unlink(temporary)
            raise
        _sync_folder(path.parent)


def move_private(source: Path, target: Path) -> None:
    with writing(target):
        patiently(os.replace, source, target)
        _sync_folder(target.parent)


def set_aside(path: Path, why: str) -> Path:
    """Rename it, so that it is neither used nor lost. Returns where it is now."""
    spares = (path.with_suffix(f".{why}{str(n) * (n > 1)}") for n in count(1))
    move_private(path, spare := next(each for each in spares if not each.exists()))
    return spare


def write_new(path: Path, content: str | bytes, encoding: str | None = None) -> None:
    """Never overwrites, and leaves no file behind if it fails. Raises `OSError`."""
    # Renaming a temporary file could overwrite, and a USB stick has no hard links.
    file = path.open("x" if encoding else "xb", encoding=encoding)
    try:
        with file:
            file.write(content)
    except BaseException:
        with suppress(OSError):
            path.unlink()
        raise


def sync_file(descriptor: int) -> None:
    if sys.platform == "darwin":  # where fsync leaves the data in the drive's cache
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _sync_folder(folder: Path) -> None:
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            with suppress(OSError):  # some file systems cannot
                os.fsync(descriptor)
        finally:
            os.close(descriptor)


def read_json(path: Path) -> dict[str, Any] | None:
    """The object in a small file, however an editor has encoded it; None if there is none."""
    with reading(path), path.open("rb") as file:
        data = file.read(_MAX_JSON)
    try:
        content = json.loads(decode_text(data))
    except (ValueError, RecursionError):
        return None
    return content if isinstance(content, dict) else None


def write_json(path: Path, content: dict[str, Any]) -> None:
    write_private(path, (json.dumps(content, indent=2) + "\n").encode())

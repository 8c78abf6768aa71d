"""Files that only their owner can read, and that a crash never leaves half written."""

import errno
import json
import os
import re
import stat
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from ..base.decoding import decode_text
from ..base.errors import Code, Failure, Remark
from ..base.safe_text import safe
from ..language.i18n import N_
from ..language.os_errors import cause_of
from .codes import Stored
from .disk import disk

_MAX_JSON = 1_000_000
_SCAN_TIME = 5.0
T = TypeVar("T")


class BadFile(Code):
    VALUE_IGNORED = N_("In {path}, “{key}” is ignored. Its value must be text in double quotes.")
    VALUE_UNKNOWN = N_("In {path}, “{key}” is ignored: it cannot be “{value}”.")
    NO_HOME = N_("This account has no home folder. Name a folder for the data with --data-dir.")
    # The others are only ever parts of another sentence.
    SPECIAL_FILE = N_("it is a pipe or a device, not a file")
    FILE_AND_CAUSE = N_("{file} ({cause})")
    LINE_AND_CAUSE = N_("line {line}: {cause}")
    FILE_EMPTY = N_("it is empty")
    FILE_CUT_OFF = N_("it ends too soon")
    COMMA_TOO_MANY = N_("there is a comma after the last value")
    COMMA_MISSING = N_("a comma is missing")
    HAS_COMMENT = N_("comments are not allowed")
    WRONG_QUOTES = N_('text must stand in plain double quotes, "like this"')
    STRAY_SIGN = N_("{sign} does not belong in column {column}")
    KEY_TWICE = N_("“{key}” is given twice")
    KEY_MISSING = N_("“{key}” is missing")
    BAD_VALUE = N_("the value of “{key}” is not valid")
    NO_JSON_OBJECT = N_("it does not begin with a curly bracket")


class DamagedFileError(Exception):
    def __init__(self, cause: Code, line: int | None = None, **details: object) -> None:
        self.cause = Remark(cause, **details)
        if line is not None:
            self.cause = Remark(BadFile.LINE_AND_CAUSE, line=line, cause=self.cause)

    def after(self, file: object) -> Remark:
        """The file's name, and what is wrong with it."""
        return Remark(BadFile.FILE_AND_CAUSE, file=safe(str(file)), cause=self.cause)


def data_dir(given: str | os.PathLike[str] | None) -> Path:
    if given:
        return Path(os.path.expanduser(given)).absolute()
    from platformdirs import user_data_path

    try:
        return user_data_path("skatnet", appauthor=False)
    except RuntimeError:  # as for a service's account
        raise Failure(BadFile.NO_HOME) from None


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


def require_file(path: Path) -> None:
    """For what lies in the data folder: opening a pipe would wait for ever. Raises `Failure`."""
    with reading(path):
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            raise IsADirectoryError(errno.EISDIR, "")
    if not stat.S_ISREG(mode):
        raise Failure(Stored.CANNOT_READ, path=safe(str(path)), cause=Remark(BadFile.SPECIAL_FILE))


def patiently(action: Callable[..., T], *arguments: object) -> T:
    """Windows refuses to replace or delete a file while a virus scanner is reading it."""
    deadline = time.monotonic() + (_SCAN_TIME if sys.platform == "win32" else 0)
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
                disk().sync_file(descriptor)
            patiently(os.replace, temporary, path)
        except BaseException:
            with suppress(OSError):
                os.unlink(temporary)
            raise
        disk().sync_folder(path.parent)


def move_private(source: Path, target: Path) -> None:
    with writing(target):
        patiently(os.replace, source, target)
        disk().sync_folder(target.parent)


def set_aside(path: Path, why: str) -> Path:
    """Rename it, so that it is neither used nor lost. Returns where it is now."""
    spares = (path.with_suffix(f".{why}" if n == 1 else f".{why}{n}") for n in count(1))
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


def read_json(path: Path, *, may_be_pipe: bool = False) -> dict[str, Any]:
    """The object in a small file, however an editor has encoded it.

    Raises `Failure` if it cannot be read, and `DamagedFileError` if it holds no such object.
    """
    if not may_be_pipe:
        require_file(path)
    with reading(path), path.open("rb") as file:
        text = decode_text(file.read(_MAX_JSON))
    text = re.sub(r"\r\n?", "\n", text).lstrip("\ufeff").rstrip()

    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        content: dict[str, Any] = {}
        for key, value in pairs:
            if key in content and content[key] != value:
                line = text.count("\n", 0, max(0, text.rfind(f'"{key}"'))) + 1
                raise DamagedFileError(BadFile.KEY_TWICE, line, key=safe(key, 40))
            content[key] = value
        return content

    try:
        content = json.loads(text, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        raise _explained(error) from None
    except (ValueError, RecursionError):  # a number or a nesting beyond all reason
        content = None
    if not isinstance(content, dict):
        raise DamagedFileError(BadFile.NO_JSON_OBJECT)
    return content


def _explained(error: json.JSONDecodeError) -> DamagedFileError:
    """Python's own words are English, and for programmers."""
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    line_before = before.count("\n") + 1
    if not error.doc:
        return DamagedFileError(BadFile.FILE_EMPTY)
    if not rest or error.msg.startswith("Unterminated"):
        return DamagedFileError(BadFile.FILE_CUT_OFF, error.lineno)
    if re.match(r",\s*[]}]", "," + rest if before.endswith(",") else rest):
        return DamagedFileError(BadFile.COMMA_TOO_MANY, line_before)
    if rest.startswith(("//", "/*", "#")):
        return DamagedFileError(BadFile.HAS_COMMENT, error.lineno)
    if rest[0] == '"' and "','" in error.msg:
        return DamagedFileError(BadFile.COMMA_MISSING, line_before)
    if rest[0] in "'“”„‘’\n" or (rest[0].isalpha() and before.endswith(("{", ",", ":"))):
        return DamagedFileError(BadFile.WRONG_QUOTES, error.lineno)
    sign = f"“{rest[0]}”" if rest[0].isprintable() else f"U+{ord(rest[0]):04X}"
    return DamagedFileError(BadFile.STRAY_SIGN, error.lineno, sign=sign, column=error.colno)


def write_json(path: Path, content: dict[str, Any]) -> None:
    write_private(path, (json.dumps(content, indent=2) + "\n").encode())

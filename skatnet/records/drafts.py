"""Lists that are still being kept, one file each, so that a crash or a closed window loses nothing.

A window holds no lock while it waits for keys, or one forgotten on another desktop would bar the
list. It checks instead that the file is still as it has left it, before each write.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ..base.errors import Code, Failure, Remark
from ..base.safe_text import safe
from ..language.i18n import N_
from ..store.codes import Stored
from ..store.disk import disk
from ..store.files import (
    DamagedFileError,
    delete,
    make_folder,
    read_json,
    set_aside,
    write_json,
    writing,
)
from .draft_format import FORMAT, as_json, from_json
from .sheet import KeptSheet

Report = Callable[[Remark], object]


class DraftFault(Code):
    NEWER_DRAFT = N_("The unfinished list {path} was written by a newer skatnet. Update this one.")
    DRAFT_CHANGED = N_(
        "This list was changed in another window, and is now shown as it is there. Your last "
        "step was not taken."
    )
    DRAFT_GONE = N_(
        "This list was finished or thrown away in another window. If you go on here, it becomes "
        "a second list."
    )


class Draft:
    def __init__(self, path: Path, sheet: KeptSheet, *, is_stored: bool) -> None:
        self.path = path
        self.sheet = sheet
        self._stored = as_json(sheet) if is_stored else None

    @classmethod
    def new(cls, data_dir: Path, sheet: KeptSheet) -> "Draft":
        """It has no file until it is first changed."""
        return cls(_folder(data_dir) / f"{os.urandom(8).hex()}.json", sheet, is_stored=False)

    @property
    def is_stored(self) -> bool:
        return self._stored is not None

    def change(self, sheet: KeptSheet) -> None:
        """Raises `Failure`. If it is only the disk that fails, the change is kept in memory."""
        self.sheet = sheet
        with self._unchanged():
            write_json(self.path, content := as_json(sheet))
            self._stored = content

    @contextmanager
    def closing(self) -> Iterator[None]:
        """The file is deleted if what is done inside has worked. Raises `Failure`."""
        with self._unchanged():
            yield
            delete(self.path)

    @contextmanager
    def _unchanged(self) -> Iterator[None]:
        make_folder(self.path.parent)
        with writing(self.path), disk().locked(self.path.parent.with_suffix(".lock")):
            if self.is_stored:
                self._check_file()
            yield

    def _check_file(self) -> None:
        if not self.path.exists():
            self._stored = None
            raise Failure(DraftFault.DRAFT_GONE)
        try:
            on_disk = _read(self.path)
        except DamagedFileError:  # what we hold is better
            set_aside(self.path, "damaged")
            self._stored = None
            return
        if as_json(on_disk) != self._stored:
            self.sheet, self._stored = on_disk, as_json(on_disk)
            raise Failure(DraftFault.DRAFT_CHANGED)


def stored_drafts(data_dir: Path, report: Report) -> list[Draft]:
    """The latest evening first. A damaged one is set aside, and reported like any other trouble."""
    drafts = []
    for path in sorted(_folder(data_dir).glob("*.json")):
        try:
            drafts += _draft_in(path, report)
        except Failure as failure:
            report(failure.remark)
    return sorted(drafts, key=lambda draft: draft.sheet.day, reverse=True)


def _draft_in(path: Path, report: Report) -> list[Draft]:
    try:
        return [Draft(path, _read(path), is_stored=True)]
    except DamagedFileError as damage:
        spare = safe(str(set_aside(path, "damaged")))
        report(Remark(Stored.DAMAGED_FILE, file=damage.after(path.name), path=spare))
        return []


def _read(path: Path) -> KeptSheet:
    content = read_json(path)
    if isinstance(version := content.get("format"), int) and version > FORMAT:
        raise Failure(DraftFault.NEWER_DRAFT, path=safe(str(path)))
    return from_json(content)


def _folder(data_dir: Path) -> Path:
    return data_dir / "drafts"

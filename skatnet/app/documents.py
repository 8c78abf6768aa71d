"""Files that are saved for the player, such as a workbook. None is ever overwritten."""

import errno
from collections.abc import Callable
from datetime import date
from fractions import Fraction
from itertools import count
from pathlib import Path

from platformdirs import user_documents_path

from ..base.errors import Failure
from ..base.safe_text import safe
from ..language.i18n import _
from ..language.os_errors import cause_of
from ..records.season import Season
from ..store.files import write_new

MakeWorkbook = Callable[[Season, Fraction | None], bytes]
"""From a season and its stake. It is full of wording, and so comes from a layer above."""


def new_document(suffix: str) -> Path:
    """A free name in the Documents folder."""
    folder = user_documents_path() if user_documents_path().is_dir() else Path.home()
    path, numbers = folder / f"skatnet-{date.today()}.{suffix}", count(2)
    while path.exists():
        path = folder / f"skatnet-{date.today()}-{next(numbers)}.{suffix}"
    return path


def save_workbook(path: Path, make: MakeWorkbook, season: Season, stake: Fraction | None) -> None:
    """Raises `Failure`."""
    if not season.matches:
        raise Failure(_("{path} was not written.").format(path=safe(str(path))))
    try:
        write_new(path, make(season, stake))
    except OSError as error:
        raise cannot_write(path, error) from None


def cannot_write(path: Path, error: OSError) -> Failure:
    message = _("Cannot write {path}: {cause}. Choose a new file name in a folder that exists.")
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        message = _("Cannot write {path}: {cause}. Free some space, or choose another disk.")
    return Failure(message.format(path=safe(str(path)), cause=cause_of(error)))

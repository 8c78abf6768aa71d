"""Files that are saved for the player, such as a workbook. None is ever overwritten."""

import errno
from datetime import date
from itertools import count
from pathlib import Path

from platformdirs import user_documents_path

from ..base.errors import Failure
from ..base.safe_text import safe
from ..language.i18n import _
from ..language.os_errors import cause_of


def new_document(suffix: str) -> Path:
    """A free name in the Documents folder."""
    folder = user_documents_path() if user_documents_path().is_dir() else Path.home()
    path, numbers = folder / f"skatnet-{date.today()}.{suffix}", count(2)
    while path.exists():
        path = folder / f"skatnet-{date.today()}-{next(numbers)}.{suffix}"
    return path


def cannot_write(path: Path, error: OSError) -> Failure:
    message = _("Cannot write {path}: {cause}. Choose a new file name in a folder that exists.")
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        message = _("Cannot write {path}: {cause}. Free some space, or choose another disk.")
    return Failure(message.format(path=safe(str(path)), cause=cause_of(error)))

"""The operating system's usual complaints, which it makes in English only."""

from __future__ import annotations

import errno

from ..base.safe_text import safe
from .i18n import N_, _

_CAUSES = {
    errno.ENOENT: N_("there is no such file or folder"),
    errno.EISDIR: N_("it is a folder"),
    errno.ENOTDIR: N_("part of that path is a file, not a folder"),
    errno.EEXIST: N_("a file of that name exists already"),
    errno.EACCES: N_("permission is denied"),
    errno.EROFS: N_("the disk is read-only"),
    errno.ENOSPC: N_("the disk is full"),
}


def cause_of(error: OSError) -> str:
    known = _CAUSES.get(error.errno or 0)
    return _(known) if known else safe(error.strerror or str(error))

"""The operating system's usual complaints, which it makes in English only."""

import errno
import os
import sys

from ..base.errors import Code, Remark
from ..base.safe_text import safe
from .i18n import N_


class _Complaint(Code):
    ENOENT = N_("there is no such file or folder")
    EISDIR = N_("it is a folder")
    ENOTDIR = N_("part of that path is a file, not a folder")
    EEXIST = N_("a file of that name exists already")
    EACCES = N_("permission is denied")
    EROFS = N_("the disk is read-only")
    ENOSPC = N_("the disk is full")
    EDQUOT = N_("your share of the disk is used up")
    EFBIG = N_("the file would be too large")
    EIO = N_("the device reports a fault")


def is_folder(error: OSError) -> bool:
    """Windows says "permission denied" to whoever opens a folder as a file."""
    if error.errno == errno.EACCES and sys.platform == "win32" and not error.filename2:
        return isinstance(error.filename, str | os.PathLike) and os.path.isdir(error.filename)
    return error.errno == errno.EISDIR


def cause_of(error: OSError) -> Remark | str:
    if is_folder(error):
        return Remark(_Complaint.EISDIR)
    known = _Complaint.__members__.get(errno.errorcode.get(error.errno or 0, ""))
    return Remark(known) if known else safe(error.strerror or str(error))

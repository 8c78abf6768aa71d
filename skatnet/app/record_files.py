"""Reading a file of ISS records."""

import io
import sys
from collections.abc import Iterator
from typing import cast

from ..base.errors import Failure
from ..iss import Replay, read_records
from ..language.i18n import _
from ..language.os_errors import cause_of, is_folder


def replays_in(path: str) -> Iterator[Replay]:
    """`-` is standard input. Raises `Failure` with the cause, but without the file's name."""
    found = False
    try:
        for replay in _read(path):
            found = True
            yield replay
    except FileNotFoundError:
        raise Failure(_("there is no such file; check its name and folder")) from None
    except OSError as error:
        if is_folder(error):
            raise Failure(_("this is a folder; name the files in it")) from None
        message = _("it cannot be read ({cause}); check the file and its permissions")
        raise Failure(message.format(cause=cause_of(error))) from None
    if not found and path.endswith(".skat"):
        raise Failure(_("this looks like a transcript; try skatnet verify or skatnet export"))
    if not found:
        raise Failure(_("no record found; a record looks like (;GM[Skat]...MV[...] ;)"))


def _read(path: str) -> Iterator[Replay]:
    if path != "-":
        with open(path, "rb") as stream:
            yield from read_records(stream)
    elif sys.stdin is not None:
        yield from read_records(cast(io.BufferedIOBase, sys.stdin.buffer))

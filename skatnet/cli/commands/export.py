"""`skatnet export`."""

import argparse
import errno
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from ...base.errors import Failure
from ...base.safe_text import safe
from ...language.i18n import _
from ...language.os_errors import cause_of
from ...store.export import CSV_HEADING
from ...store.files import write_new
from .stored import examined_matches, find_match, list_matches, open_archive


def run(args: argparse.Namespace) -> int:
    archive = open_archive(args)
    matches = [find_match(archive, name) for name in args.matches]
    if not matches:
        listing = list_matches(archive)
        matches = [listing.paths_of(*each) for each in listing.matches]
    if not matches:
        raise Failure(_("No match is stored yet. Try: skatnet play"))
    faults: list[str] = []

    def lines() -> Iterator[str]:
        if args.csv:
            yield CSV_HEADING
        for path, _data, findings in examined_matches(archive, matches):
            if isinstance(findings, str):
                faults.append(findings)
                print(findings, file=sys.stderr)
                continue
            if not findings.records and args.matches:
                print(_("{path} has no scored deal.").format(path=safe(str(path))), file=sys.stderr)
            yield from findings.csv if args.csv else findings.records

    if args.output is None:
        sys.stdout.writelines(f"{line}\n" for line in lines())
        return 1 if faults else 0
    target = Path(args.output)
    if os.path.lexists(target):  # said before the transcripts are checked, which takes a while
        raise cannot_write(target, FileExistsError(errno.EEXIST, ""))
    # The file is made last, so that nothing stands in the way of a second try.
    text = "".join(f"{line}\n" for line in lines())
    if faults:
        raise Failure(_("{path} was not written.").format(path=safe(str(target))))
    try:
        # Excel takes a file without the byte order mark for Latin-1.
        write_new(target, text, "utf-8-sig" if args.csv else "utf-8")
    except OSError as error:
        raise cannot_write(target, error) from None
    return 0


def cannot_write(path: Path, error: OSError) -> Failure:
    message = _("Cannot write {path}: {cause}. Choose a new file name in a folder that exists.")
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        message = _("Cannot write {path}: {cause}. Free some space, or choose another disk.")
    return Failure(message.format(path=safe(str(path)), cause=cause_of(error)))

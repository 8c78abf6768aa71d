"""`skatnet export`."""

import argparse
import errno
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from ...app.documents import cannot_write
from ...base.errors import Failure
from ...base.safe_text import safe
from ...language.i18n import _
from ...records.export import csv_table
from ...store.files import write_new
from .stored import stored_matches


def run(args: argparse.Namespace) -> int:
    stored = stored_matches(args)
    matches = [stored.find(name) for name in args.matches]
    if not matches:
        listing = stored.listing()
        matches = [listing.paths_of(*each) for each in listing.matches]
    if not matches:
        raise Failure(_("No match is stored yet. Try: skatnet play"))
    faults: list[str] = []

    def lines() -> Iterable[str]:
        return csv_table(list(deals())) if args.csv else deals()

    def deals() -> Iterator[str]:
        for path, _data, findings in stored.verdicts(matches):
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

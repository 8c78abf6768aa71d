"""`skatnet import`."""

import argparse
import sys
from pathlib import Path

from ...base.errors import Failure
from ...language.i18n import _
from ...present.wording.records import tell_imported
from .stored import stored_matches

_LISTS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
"""The last two are not read, but get a better message as lists than as transcripts."""
_CIRCLE = ".circle"


def run(args: argparse.Namespace) -> int:
    paths = list(map(Path, args.files))
    circles = [path for path in paths if _ends_in(path, _CIRCLE)]
    lists = [path for path in paths if _ends_in(path, *_LISTS)]
    if not lists and (args.circle or args.date or args.columns or args.settled):
        args.parser.error(_("--circle, --date, --columns and --settled go with a CSV or XLSX file"))
    stored, status = stored_matches(args), 0
    if transcripts := [path for path in paths if path not in circles and path not in lists]:
        for imported in stored.import_files(transcripts):
            print(tell_imported(imported), file=sys.stderr if imported.failed else None, flush=True)
            status |= imported.failed
    for path in circles:  # before the lists, which may be for one of them
        from ...app.circles import import_circle_file

        try:
            print(import_circle_file(stored, path), flush=True)
        except Failure as failure:
            print(failure, file=sys.stderr)
            status = 1
    if lists:
        from .old_list import import_lists

        status |= import_lists(args, stored, lists)
    return status


def _ends_in(path: Path, *suffixes: str) -> bool:
    return path.suffix.lower() in suffixes and not path.is_dir()

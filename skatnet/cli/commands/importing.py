"""`skatnet import`."""

import argparse
import sys
from pathlib import Path

from ...base.errors import Failure
from ...base.safe_text import safe
from ...language.i18n import _
from ...store.archive import SUFFIX, Added, check_file
from .stored import open_archive


def run(args: argparse.Namespace) -> int:
    archive, status = open_archive(args), 0
    for given in map(Path, args.files):
        paths = sorted(given.rglob(f"*{SUFFIX}")) if given.is_dir() else [given]
        if not paths:
            print(_("{path} holds no .skat file.").format(path=safe(str(given))), file=sys.stderr)
            status = 1
        for path in paths:
            try:
                checked = check_file(path)
            except Failure as failure:
                print(failure, file=sys.stderr)
                status = 1
                continue
            _stored_as, added = archive.add(checked.data, checked.summary)
            text = {
                Added.COUNTS: _("{path}: verified and added."),
                Added.OVERRULED: _("{path}: kept, but another transcript of this match counts."),
                Added.ALREADY_HELD: _("{path}: you have it already."),
            }[added]
            print(text.format(path=safe(str(path))))
    return status

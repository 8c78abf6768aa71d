"""`skatnet import`."""

import argparse
import sys
from pathlib import Path

from ...base.safe_text import safe
from ...language.i18n import _
from ...store.archive import SUFFIX, Added
from ...store.files import make_folder
from ...store.match_files import MAX_FILES_PER_SEALER
from .stored import examined, open_archive


def run(args: argparse.Namespace) -> int:
    archive, paths, status = open_archive(args), [], 0
    for given in map(Path, args.files):
        found = [given]
        if given.is_dir():  # opening a pipe that lies there would wait for ever
            found = sorted(path for path in given.rglob(f"*{SUFFIX}") if path.is_file())
        if not found:
            print(_("{path} holds no .skat file.").format(path=safe(str(given))), file=sys.stderr)
            status = 1
        paths += found
    make_folder(archive.folder)  # so that the index can remember the first file too
    for path, data, findings in examined(archive, paths):
        if isinstance(findings, str):
            print(findings, file=sys.stderr)
            status = 1
            continue
        added = archive.add(data, findings.summary)[1]
        if added is Added.TOO_MANY:
            text = _("{path}: not added. You have {most} files of this match from that player.")
            print(text.format(path=safe(str(path)), most=MAX_FILES_PER_SEALER), file=sys.stderr)
            status = 1
            continue
        text = {
            Added.COUNTS: _("{path}: verified and added."),
            Added.OVERRULED: _("{path}: kept as evidence. The deals of another file count."),
            Added.ALREADY_HELD: _("{path}: you have it already."),
        }[added]
        print(text.format(path=safe(str(path))), flush=True)
    return status

"""`skatnet import`."""

import argparse
import sys
from pathlib import Path

from ...present.wording.records import tell_imported
from .stored import stored_matches


def run(args: argparse.Namespace) -> int:
    status = 0
    for imported in stored_matches(args).import_files(map(Path, args.files)):
        print(tell_imported(imported), file=sys.stderr if imported.failed else None, flush=True)
        status |= imported.failed
    return status

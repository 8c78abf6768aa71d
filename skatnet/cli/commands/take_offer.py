"""Checks a transcript that another player has sent, and stores it if it is worth having.

A table runs this as a process of its own, so that checking never competes with its cards for the
interpreter. The transcript comes on standard input, and the exit status is a `Taken`. The name of
a stored file goes to standard output.
"""

import argparse
import os
import sys

from ...app.sync import MAX_TRANSCRIPT, Taken, is_shared
from ...base.errors import Failure
from ...store.archive import Added
from ...store.checking import Checked, Findings
from ...table.audit import audit
from ...table.ledger.transcript import unseal
from .stored import open_archive


def run(args: argparse.Namespace) -> int:
    if sys.platform != "win32":
        os.nice(10)
    data, archive = sys.stdin.buffer.read(MAX_TRANSCRIPT + 1), open_archive(args)
    try:
        transcript = unseal(data)
        keys = [player.key.hex() for player in transcript.root.roster]
        if transcript.id.hex() != args.match:
            return Taken.FALSE
        if not is_shared(keys, args.present):  # perhaps its second player has just gone
            return Taken.NOT_NEEDED
        findings = Findings.of(Checked(data, audit(transcript)))
    except Failure:
        return Taken.FALSE
    summary = findings.summary
    held = [each for each, _path in archive.listing(paths=archive.files_of(summary)).matches]
    if not summary.finished or any(each.precedence >= summary.precedence for each in held):
        return Taken.NOT_NEEDED
    path, added = archive.add(data, summary)
    archive.remember(findings)
    print(path.name)
    return Taken.STORED if added is Added.COUNTS else Taken.NOT_NEEDED

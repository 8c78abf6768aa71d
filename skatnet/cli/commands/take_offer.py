"""Checks a transcript that another player has sent, and stores it if it is worth having.

A table runs this as a process of its own, so that checking never competes with its cards for the
interpreter. The transcript comes on standard input, and the exit status is a `Taken`.
"""

import argparse
import os
import sys

from ...app.sync import MAX_TRANSCRIPT, Taken, is_shared
from ...base.errors import Failure
from ...store.archive import Added
from ...store.summary import Summary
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
        summary = Summary.of(transcript, audit(transcript).outcome)
    except Failure:
        return Taken.FALSE
    held = [each for each, _path in archive.listing(pattern=f"*-{args.match[:32]}*").matches]
    if not summary.finished or any(each.precedence >= summary.precedence for each in held):
        return Taken.NOT_NEEDED
    return Taken.STORED if archive.add(data, summary)[1] is Added.COUNTS else Taken.NOT_NEEDED

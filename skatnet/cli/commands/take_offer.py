"""Checks a transcript that another player has sent, and stores it if it is worth having.

A table runs this as a process of its own, so that checking never competes with its cards for the
interpreter. The transcript comes on standard input, and the exit status is a `Taken`. The name of
a stored file goes to standard output.
"""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from ...app.sync import MAX_TRANSCRIPT, Taken
from ...base.errors import Failure
from ...store.archive import Added, Archive
from ...store.checking import Findings, digest_of
from ...store.files import data_dir
from ...table.audit import audit
from ...table.codes import TranscriptFault
from ...table.ledger.transcript import unseal

_FROM_A_NEWER_SKATNET = (TranscriptFault.NEWER_TRANSCRIPT, TranscriptFault.UNKNOWN_FEATURE)


def run(args: argparse.Namespace) -> int:
    if sys.platform != "win32":
        os.nice(10)
    data = sys.stdin.buffer.read(MAX_TRANSCRIPT + 1)
    taken, path = take(Archive(data_dir(args.data_dir)), data, args.match, args.between)
    if path is not None:
        print(path.name)
    return taken


def take(
    archive: Archive, data: bytes, match: str, between: Sequence[str]
) -> tuple[Taken, Path | None]:
    """`between` is the keys at the two ends of the link. Both must have joined that match."""
    try:
        transcript = unseal(data)
        keys = {player.key.hex() for player in transcript.root.roster}
        if transcript.id.hex() != match or not keys.issuperset(between):
            return Taken.FALSE, None
        findings = Findings.of(digest_of(data), audit(transcript))
    except Failure as failure:
        is_newer = failure.remark.code in _FROM_A_NEWER_SKATNET
        return Taken.TOO_NEW if is_newer else Taken.FALSE, None
    if not findings.summary.has_begun:  # a friend's early copy, or a roster that was made up
        return Taken.NOT_NEEDED, None
    path, added = archive.add(data, findings.summary)
    if added in (Added.ALREADY_HELD, Added.TOO_MANY):
        return Taken.NOT_NEEDED, None
    archive.remember(findings)
    return Taken.STORED, path

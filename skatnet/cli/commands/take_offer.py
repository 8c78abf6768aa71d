"""Checks a transcript that another player has sent, and stores it if it is worth having.

A table runs this as a process of its own, so that checking never competes with its cards for the
interpreter. The transcript comes on standard input, and the exit status is a `Taken`. The name of
a stored file goes to standard output.
"""

import argparse
import os
import sys

from ...records.archive import Archive
from ...records.sync import MAX_TRANSCRIPT, take
from ...store.files import data_dir


def run(args: argparse.Namespace) -> int:
    if sys.platform != "win32":
        os.nice(10)
    data = sys.stdin.buffer.read(MAX_TRANSCRIPT + 1)
    taken, path = take(Archive(data_dir(args.data_dir)), data, args.match, args.between)
    if path is not None:
        print(path.name)
    return taken

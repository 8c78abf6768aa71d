"""Today's code beside release 1, turn by turn. Ratios hold while a machine's speed swings."""

import os
import statistics
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.matches import as_played, early_forfeit
from harness.processes import Processes
from harness.releases import CHECKOUT, extract_release_1
from harness.table import Table
from skatnet.wire.statements import Settings

from . import Row
from .dealing import cpu_units, play

ROUNDS = 5


def run():
    with TemporaryDirectory() as folder:
        old = extract_release_1(Path(folder, "release-1"))
        dealing = [
            [cpu_units(play(1, each), play(4, each)) for each in (CHECKOUT, old)]
            for _round in range(ROUNDS)
        ]
        yield _ratio("CPU of the busiest peer for a passed deal", dealing, 0.45)
        files = {CHECKOUT: _transcripts(folder, ()), old: _transcripts(folder, (1,))}
        verifying = [
            [_cpu(each, long) - _cpu(each, empty) for each, (long, empty) in files.items()]
            for _round in range(ROUNDS)
        ]
        yield _ratio("CPU of `verify` for a played deal, without starting up", verifying, 0.4)


def _ratio(what, pairs, most):
    ratios = sorted(today / release_1 for today, release_1 in pairs)
    median = statistics.median(ratios)
    measured = f"{median:.2f} of release 1 ({ratios[0]:.2f} to {ratios[-1]:.2f})"
    return Row(f"{what}, median of {len(ratios)}", measured, f"at most {most}", median <= most)


def _transcripts(folder, older):
    """Of twelve deals that bots have played out, and of none."""
    long = as_played(Table(3, 1, Settings(cycles=4), older=older).start().play())
    matches = {"long": long, "empty": early_forfeit(older=older)}
    return [match.save(Path(folder, f"{name}{len(older)}.skat")) for name, match in matches.items()]


def _cpu(installation, path):
    before = os.times()
    with Processes(path.parent) as processes:
        assert processes.run("verify", path, ui=None, installation=installation).status() == 0
    return sum(os.times()[2:4]) - sum(before[2:4])

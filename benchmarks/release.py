"""Today's code beside release 2, turn by turn. Ratios hold while a machine's speed swings."""

import statistics
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.releases import CHECKOUT, extract_release

from . import Row
from .dealing import cpu_units, play

ROUNDS = 11


def run():
    with TemporaryDirectory() as folder:
        old = extract_release(2, Path(folder))
        pairs = [
            [cpu_units(play(1, each), play(4, each)) for each in (CHECKOUT, old)]
            for _round in range(ROUNDS)
        ]
    ratios = sorted(today / released for today, released in pairs)
    median = statistics.median(ratios)
    measured = f"{median:.2f} of release 2 ({ratios[0]:.2f} to {ratios[-1]:.2f})"
    what = f"CPU of the busiest peer for a passed deal, median of {ROUNDS}"
    yield Row(what, measured, "at most 1", median <= 1)

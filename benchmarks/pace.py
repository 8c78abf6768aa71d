"""A card's way to every screen on loopback, the program's start, and a 48-deal series."""

import statistics
import subprocess
import sys
import time
from itertools import pairwise
from tempfile import TemporaryDirectory

from harness.processes import Processes, agreed_end

from . import Row
from ._table import card_times, peak_megabytes, times_of


def run():
    with TemporaryDirectory() as folder, Processes(folder) as processes:
        cards = card_times(processes, processes.table(3, "--cycles", 4, start=False))
    most = statistics.quantiles(cards, n=100)[-1]
    yield Row(
        f"a card from the key to every screen, median of {len(cards)}",
        f"{statistics.median(cards):.1f} ms (99% within {most:.1f} ms)",
        "99% within 20 ms",
        most <= 20,
    )
    start = statistics.median(_help_seconds() for _run in range(11))
    yield Row("`skatnet --help`, median of 11", f"{start:.3f} s", "under 0.2 s", start < 0.2)
    yield from _series()


def _help_seconds():
    began = time.perf_counter()
    subprocess.run([sys.executable, "-m", "skatnet", "--help"], capture_output=True, check=True)
    return time.perf_counter() - began


def _series():
    with TemporaryDirectory() as folder, Processes(folder) as processes:
        players = processes.table(4, "--series", start=False)
        card_times(processes, players)
        agreed_end(players)
        peak = max(peak_megabytes(player) for player in players)
    ends = [max(each) for each in times_of(players, lambda event: event["event"] == "result")]
    lengths = [later - earlier for earlier, later in pairwise(ends)]
    first, last = statistics.median(lengths[:8]), statistics.median(lengths[-8:])
    yield Row(
        f"a played-out deal late and early in a series of {len(ends)}, medians of 8",
        f"{last:.3f} s and {first:.3f} s",
        "no more, within 10% of noise",
        last <= 1.1 * first,
    )
    yield Row("a peer's peak memory in that series", f"{peak:.0f} MB", "under 100 MB", peak < 100)

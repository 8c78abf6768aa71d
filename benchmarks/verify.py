"""`skatnet verify` as a process, start-up included, on a match that bots played out."""

import json
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.matches import as_played
from harness.table import Table
from skatnet.wire.statements import Settings

from . import Row

RUNS = 3


def run():
    match = as_played(Table(3, seed=1, settings=Settings(cycles=2)).start().play())
    rows = match.ended.outcome.match.rows
    with TemporaryDirectory() as folder:
        path = match.save(Path(folder, "match.skat"))
        command = [sys.executable, "-m", "skatnet", "verify", path, "--json", "--data-dir", folder]
        times = []
        for _ in range(RUNS):
            started = time.perf_counter()
            found = json.loads(subprocess.check_output(command))
            times.append((time.perf_counter() - started) / len(rows))
            assert found["head"] == match.ended.outcome.head.hex()
        size = path.stat().st_size / len(rows) / 1000
    games = sum(row.result is not None for row in rows)
    what = f"{len(rows)} deals of {size:.0f} kB, {games} played out, slowest of {RUNS} runs"
    yield Row(what, f"{max(times):.2f} s a deal", "under 0.4 s", max(times) < 0.4)

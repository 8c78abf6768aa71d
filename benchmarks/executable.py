"""The one file for this system, which is built first."""

import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.terminal import ENTER, Terminals

from . import Row

ROOT = Path(__file__).resolve().parents[1]


def run():
    subprocess.run([sys.executable, ROOT / "run.py", "exe"], check=True, capture_output=True)
    program, seconds = ROOT / "dist" / "skatnet", []
    size = program.stat().st_size / 1e6
    yield Row("its size", f"{size:.1f} MB", "under 60 MB", size < 60)
    with TemporaryDirectory() as folder, Terminals(folder) as terminals:
        first = terminals.menu("Anna", program=[program])
        first.expect("What is your name")
        first.press("Anna" + ENTER).expect("Play against bots")
        first.press("9").status()
        for _time in range(7):
            began, terminal = time.perf_counter(), terminals.menu("Anna", program=[program])
            terminal.expect("Play against bots")
            seconds.append(time.perf_counter() - began)
            terminal.press("9").status()
    measured = f"{statistics.median(seconds):.2f} s (slowest {max(seconds):.2f} s)"
    yield Row("from its start to the menu, median of 7", measured, "2 s", max(seconds) <= 2)

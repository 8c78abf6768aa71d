"""`skatnet score --json` as a process, start-up included, on games that the bot played."""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.deals import bot_deal, record_of

from . import Row

FEW, MANY = 2_000, 20_000
FLAT = 1.1

# A child's peak memory starts at its parent's, so the parent must be smaller than we are.
_LAUNCHER = """
import json, subprocess, sys, time
start = time.perf_counter()
with open(sys.argv[1], "wb") as output:
    subprocess.run(sys.argv[2:], stdout=output, check=True)
seconds, peak = time.perf_counter() - start, None
if sys.platform != "win32":
    import resource
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * unit
print(json.dumps([seconds, peak]))
"""


def run():
    """The larger file holds the smaller one ten times: playing is slower than scoring."""
    games = "".join(record_of(bot_deal(seed), game_id=str(seed)) + "\n" for seed in range(FEW))
    peaks = []
    for count in (FEW, MANY):
        seconds, peak = _score(games * (count // FEW), count)
        peaks.append(peak)
        rate = count / seconds
        yield Row(f"{count:,} games", f"{rate:,.0f} games/s", "at least 500/s", rate >= 500)
    known = None not in peaks
    yield Row(
        f"peak memory at {FEW:,} and {MANY:,} games",
        " and ".join(f"{p / 1e6:.1f} MB" for p in peaks)
        if known
        else "not reported by this system",
        f"flat: at most {FLAT - 1:.0%} more",
        known and peaks[1] <= FLAT * peaks[0],
    )


def _score(text, count):
    with TemporaryDirectory() as folder:
        games, output = Path(folder, "games.sgf"), Path(folder, "scores.jsonl")
        games.write_text(text, "utf-8")
        command = [sys.executable, "-m", "skatnet", "score", games, "--json", "--data-dir", folder]
        figures = subprocess.check_output([sys.executable, "-c", _LAUNCHER, output, *command])
        assert output.read_bytes().count(b"\n") == count
    return json.loads(figures)

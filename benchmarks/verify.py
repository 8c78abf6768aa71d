"""Checking a series that bots have played out, and using it afterwards. Start-up is included."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.matches import as_played
from harness.table import Table
from skatnet.wire.statements import Settings

from . import Row
from .archive import timed

RUNS = 3


def run():
    match = as_played(Table(4, seed=1, settings=Settings(cycles=12)).start().play())
    rows = match.ended.outcome.match.rows
    with TemporaryDirectory() as folder:
        path = match.save(Path(folder, "match.skat"))
        seconds, printed = timed(folder, "verify", "--json", path)
        assert json.loads(printed)["head"] == match.ended.outcome.head.hex()
        what = f"{len(rows)} deals of {path.stat().st_size / len(rows) / 1000:.0f} kB"
        each = seconds / len(rows)
        yield Row(what, f"{each:.2f} s a deal", "under 0.4 s", each < 0.4)
        timed(folder, "import", path)
        for command in (("import", path), ("export",), ("replay", "--deal", "1")):
            seconds, _printed = max(timed(folder, *command) for _run in range(RUNS))
            what = f"`{command[0]}` once that match is imported, slowest of {RUNS}"
            yield Row(what, f"{seconds:.2f} s", "under 1.5 s", seconds < 1.5)

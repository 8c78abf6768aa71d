"""`season` and `stats` as processes, with 500 and 5,000 stored matches of twelve deals.

Both read only the index. So one match is really played, and its summary is entered there for
each of as many files, with other players and dates.
"""

import random
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.matches import as_played
from harness.table import Table
from skatnet.records.checking import HeldFile
from skatnet.records.index import Index
from skatnet.records.results import Person
from skatnet.records.summary import Summary
from skatnet.wire.statements import Settings

from . import Row
from .archive import timed

PLAYERS, RUNS = 30, 5
COMMANDS = {"season": ("season", "--stake", "1"), "stats": ("stats", "Player 0")}


def run():
    ended = as_played(Table(3, settings=Settings(cycles=4)).start().play()).ended
    model, at_500 = Summary.of(ended.transcript, ended.outcome), {}
    for count in (500, 5000):
        with TemporaryDirectory() as folder:
            _store(Path(folder), model, count)
            for name, command in COMMANDS.items():
                seconds, out = sorted(timed(folder, *command) for _ in range(RUNS))[RUNS // 2]
                assert b"Player 0" in out
                limit = 10 * at_500.get(name, 0.1)
                at_500.setdefault(name, seconds)
                what = f"{name} with {count:,} matches, median of {RUNS}"
                target = "1 s" if count == 500 else "ten times that at 500"
                yield Row(what, f"{seconds:.2f} s", target, seconds <= limit)


def _store(folder, model, count):
    chance = random.Random(0)
    (folder / "matches").mkdir()
    with closing(Index(folder / "index.sqlite")) as index:
        for number in range(count):
            people = (Person(f"{n:064x}", f"Player {n}") for n in chance.sample(range(PLAYERS), 3))
            seated = zip(model.result.players, people, strict=True)
            players = tuple(replace(player, person=person) for player, person in seated)
            started = model.result.started + 3600 * number
            (path := folder / "matches" / f"{number}.skat").touch()
            result = replace(model.result, id=f"{number:064x}", started=started, players=players)
            summary, sealer = replace(model, result=result), players[0].person.id
            index.put_held(path, HeldFile(summary.id, summary.id, sealer, summary.height))
            index.put_summary(summary.id, summary, summary.id)

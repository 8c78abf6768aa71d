"""`season --circle` as a process, for 20 and 200 years of weekly evenings.

Once they are on paper, with real signatures. Once they are online: one match is really played, and
its summary is entered in the index for each of as many files, as in `season`.
"""

import json
import random
import re
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.matches import as_played
from harness.table import Table
from skatnet.crypto.identity import Identity
from skatnet.records.checking import HeldFile
from skatnet.records.circle import signing
from skatnet.records.circle.folder import CircleFolder
from skatnet.records.circle.roll import person_of
from skatnet.records.circle.sheets import day_number, sheet_of
from skatnet.records.index import Index
from skatnet.records.paper import PaperList
from skatnet.records.results import SheetLine, Wager
from skatnet.records.summary import Summary
from skatnet.rules import Scoring
from skatnet.wire.codec import encode
from skatnet.wire.notes import Founding, Note, Payment, Somebody, Stakes, Terms
from skatnet.wire.statements import Settings

from . import Row
from .score import _LAUNCHER

MEMBERS, DEALS, RUNS = 6, 40, 3
FIRST_DAY, STAKES = date(1990, 1, 5), Stakes(1, 2, 1000)
_GAMES = {"D": 9, "H": 10, "S": 11, "C": 12, "G": 24}


def run():
    ended = as_played(Table(4, settings=Settings(cycles=3)).start().play()).ended
    model = Summary.of(ended.transcript, ended.outcome)
    for kind, keep in (("on paper", _Round.on_paper), ("online", _Round.online)):
        most_seconds, most_bytes = 1.0, 150e6
        for evenings in (1000, 10_000):
            with TemporaryDirectory() as folder:
                keep(_Round(Path(folder), evenings), model)
                seconds, peak = sorted(_shown(folder, evenings * DEALS) for _ in range(RUNS))[
                    RUNS // 2
                ]
            what = f"the list of {evenings * DEALS:,} deals {kind}"
            target = f"{most_seconds:.2f} s"
            yield Row(
                f"{what}, median of {RUNS}", f"{seconds:.2f} s", target, seconds <= most_seconds
            )
            if peak is not None:
                measured, target = (f"{each / 1e6:.0f} MB" for each in (peak, most_bytes))
                yield Row(f"{what}, peak memory", measured, target, peak <= most_bytes)
            most_seconds, most_bytes = 10 * seconds, 10 * (peak or 0)


def _shown(folder, deals):
    """Seconds and bytes."""
    output = Path(folder, "list.txt")
    command = [sys.executable, "-m", "skatnet", "season", "--circle", "Stammtisch"]
    launcher = [sys.executable, "-c", _LAUNCHER, output, *command, "--data-dir", folder]
    figures = json.loads(subprocess.run(launcher, capture_output=True, check=True).stdout)
    text = output.read_text(encoding="utf-8")
    assert int(re.search(r"(\d+) deals", text)[1]) > deals - DEALS
    assert "Waiting" not in text
    return figures


class _Round:
    """Four of its members play each week, and every fourth week one pays another."""

    def __init__(self, path, evenings):
        self.path, self.chance = path, random.Random(0)
        self.days = [FIRST_DAY + timedelta(weeks=week) for week in range(evenings)]
        identities = (Identity(self.chance.randbytes(32)) for _ in range(MEMBERS))
        self.keys = {Somebody(f"Player {n}", i.key): i for n, i in enumerate(identities)}
        self.members, self.folder, self.id = list(self.keys), CircleFolder(path, []), None
        founding = Founding("Stammtisch", 60, Terms(STAKES, b""), tuple(self.members))
        self.id = self._agree(founding, self.members)
        for day in self.days[::4]:
            payer, payee = self.chance.sample(self.members, 2)
            self._agree(Payment(day_number(day), payer, payee, 500), [payer, payee])

    def _agree(self, body, people):
        """As at a table: the note is stored by itself, and then the answers."""
        writer, *others = (self.keys[each] for each in people)
        cites = frozenset([self.id] if self.id else [])
        written = signing.write(Note(self.id, cites, writer.key, 0, body), writer)
        id = signing.note_id(written.note)
        self.folder.add(self.id or id, [encode(written)])
        self.folder.add(self.id or id, [encode(signing.answer(id, i, agrees=True)) for i in others])
        return id

    def on_paper(self, _model):
        for day in self.days:
            people = self.chance.sample(self.members, 4)
            paper = PaperList(
                day, tuple(map(person_of, people)), tuple(map(self._line, range(DEALS)))
            )
            self._agree(sheet_of(paper, Scoring.CLASSIC, STAKES), people)

    def _line(self, number):
        chance, players = self.chance, tuple((number + n) % 4 for n in (1, 2, 3))
        declarer, (game, base) = chance.choice(players), chance.choice(list(_GAMES.items()))
        matadors, won = chance.choice([-3, -2, -1, 1, 2, 3, 4]), chance.random() < 0.75
        levels = ("SCHNEIDER",) if chance.random() < 0.15 else ()
        value = base * (abs(matadors) + 1 + len(levels)) * (1 if won else -2)
        points = tuple(value * (seat == declarer) for seat in range(4))
        return SheetLine(players, points, (), declarer, game, won, matadors, levels)

    def online(self, model):
        (self.path / "matches").mkdir()
        result = model.result
        count = len(self.days) * DEALS // result.deals
        with closing(Index(self.path / "index.sqlite")) as index:
            for number in range(count):
                day = self.days[number * len(self.days) // count]
                seated = zip(result.players, self.chance.sample(self.members, 4), strict=True)
                match = replace(
                    result,
                    id=f"{number:064x}",
                    started=day_number(day) * 86400 + number % 1000,
                    players=tuple(replace(p, person=person_of(each)) for p, each in seated),
                    wager=Wager(self.id.hex(), Fraction(STAKES.cents, STAKES.per), STAKES.cap, day),
                )
                (path := self.path / "matches" / f"{number}.skat").touch()
                index.put_held(path, HeldFile(match.id, match.id, match.people[0].id, model.height))
                index.put_summary(match.id, replace(model, result=match), match.id)

"""`import` as a process, with a list of 10,000 and of 100,000 deals, as CSV and as XLSX.

Five people play 40 deals a week. Each run begins with an empty data folder.
"""

import csv
import json
import random
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from xlsxwriter import Workbook

from . import Row
from .archive import timed

RUNS, DEALS_AN_EVENING = 3, 40
NAMES = ("Anna", "Bruno", "Clara", "Dirk", "Jürgen")
GAMES = ("Kreuz", "Pik", "Herz", "Karo", "Grand")
HEADING = "Datum Nr Spiel Spitzen Stufe Alleinspieler G/V Augen Bock Kontra Re"


def run():
    for suffix, save in (("csv", _save_csv), ("xlsx", _save_workbook)):
        at_10_000 = None
        for count in (10_000, 100_000):
            with TemporaryDirectory() as folder:
                save(path := Path(folder, f"list.{suffix}"), _rows(count))
                homes = (Path(folder, str(number)) for number in range(RUNS))
                runs = sorted(timed(home, "import", path, "--json") for home in homes)
            seconds, out = runs[RUNS // 2]
            told = json.loads(out)
            assert told["stored"] and sum(each["deals"] for each in told["evenings"]) == count
            what = f"{count:,} rows as {suffix.upper()}, median of {RUNS}"
            if at_10_000 is None:
                yield Row(what, f"{seconds:.2f} s", "5 s", seconds <= 5)
                at_10_000 = seconds
            else:
                yield Row(
                    what, f"{seconds:.2f} s", "ten times that at 10,000", seconds <= 10 * at_10_000
                )


def _rows(count):
    chance = random.Random(0)
    yield HEADING.split()
    for evening in range(count // DEALS_AN_EVENING):
        day, present = date(1975, 1, 3) + timedelta(weeks=evening), chance.sample(NAMES, 4)
        for number in range(1, DEALS_AN_EVENING + 1):
            card_points = chance.randint(25, 110)
            level = chance.choice(("Einfach", "Einfach", "Hand"))
            level += "" if 30 < card_points < 90 else " Schneider"
            game = [chance.choice(GAMES), chance.choice((-3, -2, -1, 1, 2, 3, 4)), level]
            outcome = [chance.choice(present), "G" if card_points > 60 else "V", card_points]
            if chance.random() < 0.1:
                game, outcome[1] = ["Ramsch", None, None], "V"
            marks = ["X" if chance.random() < share else None for share in (0.2, 0.05)]
            yield [day, number, *game, *outcome, *marks]


def _save_csv(path, rows):
    with path.open("w", encoding="cp1252", newline="") as file:
        csv.writer(file, delimiter=";").writerows(rows)


def _save_workbook(path, rows):
    with Workbook(path, {"default_date_format": "dd.mm.yyyy"}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)

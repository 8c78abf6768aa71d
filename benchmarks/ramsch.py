"""The strong bot in a Ramsch against two of XSkat's players, on each deal from all three seats."""

import re

from skatnet.bots import player
from skatnet.rules import OpenDeal, RuleSet

from . import Row
from .xskat.game import shuffled
from .xskat.program import INSTALL, installed, running
from .xskat.report import lead, opponents, own, per_series
from .xskat.seat import Seat

DEALS = range(200)


def run():
    if not installed():
        yield Row("nothing", INSTALL, "", False)
        return
    deals = [[_play(number, seat) for seat in range(3)] for number in DEALS]
    ours, theirs, (ahead, margin) = (per_series(deals, each, 1) for each in (own, opponents, lead))
    measured = f"{ours[0]:.1f} against {theirs[0]:.1f}: ahead by {ahead:.1f} ±{margin:.1f}"
    what = f"points a deal against XSkat's mean, {3 * len(deals)} games, 95% interval"
    yield Row(what, measured, "ahead", ahead > margin)


def _play(number, position):
    cards = shuffled(number)
    with running(cards, position, "-ramschonly") as (display, log):
        (seat := Seat(display, position, player("strong"), is_ramsch=True)).play()
        points = int(re.search(r"with: (\d+) points", log.read_text("latin-1"))[1])
    table = OpenDeal(cards, RuleSet.RAMSCH)
    for move in seat.moves:
        table.push(move)
    result = table.result()
    # If two lose, XSkat names the third.
    assert points == (min if len(result.losers) == 2 else max)(result.points)
    return {"seat": position, "scores": result.changes}

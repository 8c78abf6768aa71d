"""An earlier release's strong bot as a player, and games against two of it."""

import atexit
import shutil
import sys
import time
from importlib import import_module
from pathlib import Path
from tempfile import mkdtemp

from harness.releases import RELEASES, extract_release
from skatnet import bots
from skatnet.rules import OpenDeal, parse_move

from .game import line_of, shuffled

EARLIER = {f"release-{number}": number for number in RELEASES}


def player(level):
    return _earlier(EARLIER[level]) if level in EARLIER else bots.player(level)


def _earlier(number):
    """Its own code and weights, under another package name."""
    folder, package = Path(mkdtemp()), f"skatnet_{number}"
    atexit.register(shutil.rmtree, folder)
    (extract_release(number, folder) / "skatnet").rename(folder / package)
    sys.path.append(str(folder))
    rules, strong = (
        import_module(f"{package}.rules"),
        import_module(f"{package}.bots").player("strong"),
    )

    def cards(ours):
        return frozenset(map(rules.Card, ours))

    def choose(view):
        deal = rules.Deal()
        for position, move in view.deal.moves:
            deal = deal.after(rules.Position(position), rules.parse_move(str(move)))
        if view.deal.open_hand is not None:
            deal = deal.with_open_hand(cards(view.deal.open_hand))
        known = map(cards, (view.hand, view.picked_up, view.buried))
        return parse_move(str(strong(rules.SeatView(deal, rules.Position(view.position), *known))))

    return choose


def play(number, position, bot, rival, rival_name):
    table, seconds, cpu_seconds = OpenDeal(shuffled(number)), [], []
    while (mover := table.deal.to_move) is not None:
        started, cpu_started = time.perf_counter(), time.process_time()
        table.push((bot if mover == position else rival)(table.view(mover)))
        if mover == position:
            seconds.append(time.perf_counter() - started)
            cpu_seconds.append(time.process_time() - cpu_started)
    return line_of(number, position, table, rival_name, seconds, cpu_seconds)

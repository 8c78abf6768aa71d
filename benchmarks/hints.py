"""How long a hint takes, and whether its chance comes true when the network plays on."""

import statistics
import time
from collections import defaultdict
from random import Random

from skatnet import bots
from skatnet.bots.advice import advise
from skatnet.bots.comparison import comparison
from skatnet.rules import OpenDeal, Phase

from . import Row

FIRST, DEALS, TIMED = 300_000, 3000, 200
TARGET, MOST_ERROR = 1.0, 0.05


def positions(seed):
    """Each choice of cards in a deal that the bots play, with the card and whether its side won."""
    table, choices, play = OpenDeal.shuffled(Random(seed)), [], bots.player("strong", hurried=True)
    while (position := table.deal.to_move) is not None:
        move = play(view := table.view(position))
        if view.deal.phase is Phase.PLAYING and len(view.legal_moves()) > 1:
            choices.append((view, move.card))
        table.push(move)
    if not choices:
        return []
    won, declarer = table.result().won, table.deal.declarer
    return [(view, card, won == (view.position is declarer)) for view, card in choices]


def run():
    chosen = (
        Random(seed).choice(found)
        for seed in range(FIRST, FIRST + DEALS)
        if (found := positions(seed))
    )
    seconds, tenths = [], defaultdict(list)
    for number, (view, card, won) in enumerate(chosen):
        if number < TIMED:
            start = time.process_time()
            advise(view)
            seconds.append(time.process_time() - start)
        chance = comparison(view, hurried=False).between(card, card).chance
        tenths[min(int(10 * chance), 9)].append((chance, won))
    measured = f"median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s"
    yield Row(f"CPU time of {TIMED} hints", measured, f"{TARGET:g} s", max(seconds) <= TARGET)
    for tenth, cases in sorted(tenths.items()):
        said, came = (statistics.mean(column) for column in zip(*cases, strict=True))
        error = 1.96 * (came * (1 - came) / len(cases)) ** 0.5
        yield Row(
            f"{len(cases)} chances from {10 * tenth} to {10 * tenth + 10}%",
            f"said {said:.0%}, won {came:.0%} ±{100 * error:.0f}",
            f"within {100 * MOST_ERROR:g} points",
            abs(said - came) <= MOST_ERROR,
        )

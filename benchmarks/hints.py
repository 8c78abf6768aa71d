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

FIRST, DEALS, EACH, TIMED = 310_000, 3000, 3, 200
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
    seconds, tenths = [], defaultdict(list)
    for seed in range(FIRST, FIRST + DEALS):
        found = positions(seed)
        chosen, counted = Random(seed).sample(found, min(EACH, len(found))), {}
        if chosen and len(seconds) < TIMED:
            start = time.process_time()
            advise(chosen[0][0])
            seconds.append(time.process_time() - start)
        for view, card, won in chosen:
            chance = comparison(view, hurried=False).between(card, card).chance
            # A game counts once in a tenth, or the intervals would be too narrow.
            counted.setdefault(min(int(10 * chance), 9), (chance, won))
        for tenth, case in counted.items():
            tenths[tenth].append(case)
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

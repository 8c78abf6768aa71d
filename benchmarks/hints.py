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

FIRST, DEALS, TIMED = 100_000, 1500, 60
TARGET, MOST_ERROR = 1.0, 0.05


def positions(seed):
    """Each choice of cards in a deal that the bots play, with the card and whether its side won."""
    table, choices, play = OpenDeal.shuffled(Random(seed)), [], bots.player("strong", hurried=True)
    while (position := table.deal.to_move) is not None:
        move = play(view := table.view(position))
        if view.deal.phase is Phase.PLAYING and len(view.legal_moves()) > 1:
            choices.append((view, move.card))
        table.push(move)
    result = table.result()
    return [(view, card, result.won == (view.position is result.declarer)) for view, card in choices]


def run():
    chosen = (
        Random(seed).choice(found)
        for seed in range(FIRST, FIRST + DEALS)
        if (found := positions(seed))
    )
    seconds, tenths = {False: [], True: []}, defaultdict(list)
    for number, (view, card, won) in enumerate(chosen):
        for hurried in seconds if number < TIMED else ():
            start = time.process_time()
            advise(view, hurried=hurried)
            seconds[hurried].append(time.process_time() - start)
        chance = comparison(view, hurried=False).chance_of(card)
        tenths[min(int(10 * chance), 9)].append((chance, won))
    for hurried, name, target in ((False, "", TARGET), (True, " as a tab gives them", 0.1)):
        times = seconds[hurried]
        yield Row(
            f"CPU time of {TIMED} hints{name}",
            f"median {statistics.median(times):.3f} s, slowest {max(times):.3f} s",
            f"each within {target:g} s",
            max(times) <= target,
        )
    for tenth, cases in sorted(tenths.items()):
        said, came = (statistics.mean(column) for column in zip(*cases, strict=True))
        error = 1.96 * (came * (1 - came) / len(cases)) ** 0.5
        yield Row(
            f"{len(cases)} chances from {10 * tenth} to {10 * tenth + 10}%",
            f"said {said:.0%}, won {came:.0%} ±{100 * error:.0f}",
            f"within {100 * MOST_ERROR:g} points",
            abs(said - came) <= MOST_ERROR,
        )

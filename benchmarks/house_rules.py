"""What the bots gain by the Spitze, and by the Grand Hand of a Ramsch round.

Each deal in which a bot chooses one is played twice, with it and without, by three bots of that
level. The gain is in tournament points over each opponent.
"""

from dataclasses import replace
from random import Random
from statistics import mean, stdev

from skatnet.bots import player
from skatnet.bots.goals import LOSS_COST, WIN_BONUS
from skatnet.rules import Declare, OpenDeal, Pass, Ramsch, RuleSet

from . import Row

SPITZE_DEALS = {"strong": 1500, "club": 4000}
RAMSCH_HANDS = {"strong": 1200, "club": 4000}


def run():
    for level, count in SPITZE_DEALS.items():
        trials = [_with_spitze(player(level), seed) for seed in range(count)]
        yield _row(f"{level}: Spitze against never announcing it", trials, "deals")
    for level, count in RAMSCH_HANDS.items():
        trials = [_with_grand_hand(player(level), seed) for seed in range(count)]
        yield _row(f"{level}: Grand Hand against always passing", trials, "hands")


def _row(what, trials, unit):
    chosen = [each for each in trials if each is not None]
    gains = [lead - without for lead, without in chosen]
    won = sum(lead > 0 for lead, _without in chosen)
    gain, margin = mean(gains), 1.96 * stdev(gains) / len(gains) ** 0.5
    measured = (
        f"in {len(chosen)} of {len(trials)} {unit}, {won} won: {gain:+.1f} ±{margin:.1f} each time"
    )
    return Row(f"{what}, 95% interval", measured, "a gain", gain > 0)


def _with_spitze(bot, seed):
    table = OpenDeal.shuffled(Random(seed), RuleSet.SPITZE)
    while (position := table.deal.to_move) is not None:
        move = bot(table.view(position))
        if isinstance(move, Declare):
            if not move.contract.spitze:
                break
            plain = Declare(replace(move.contract, spitze=False))
            return _lead_after(table, bot, [move]), _lead_after(table, bot, [plain])
        table.push(move)
    return None


def _with_grand_hand(bot, seed):
    """One seat has the choice, and the other two pass."""
    table, seat = OpenDeal.shuffled(Random(seed), RuleSet.IN_RAMSCH_ROUND), seed % 3
    for _earlier in range(seat):
        table.push(Pass())
    move = bot(table.view(seat))
    if move == Pass():
        return None
    return _lead_after(table, bot, [move]), _lead_after(table, bot, [Pass()] * (3 - seat))


def _lead_after(table, bot, moves):
    """For the player in turn. The table is left as it was."""
    seat, before = table.deal.to_move, len(table.deal.moves)
    for move in moves:
        table.push(move)
    while (position := table.deal.to_move) is not None:
        table.push(bot(table.view(position)))
    result = table.result()
    while len(table.deal.moves) > before:
        table.pop()
    if isinstance(result, Ramsch):
        return (3 * result.changes[seat] - sum(result.changes)) / 2
    return result.value + (WIN_BONUS if result.won else -LOSS_COST)

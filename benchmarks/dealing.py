"""Dealing at a table of three processes, in which every deal is passed in."""

import os
import statistics
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.processes import Processes, agreed_end
from skatnet.ledger.transcript import unseal
from skatnet.wire.codec import encode
from skatnet.wire.entries import Commit, Share, Shuffle
from skatnet.wire.statements import Certificate, Kind

from . import Row
from ._table import times_of
from ._unit import multiplication_seconds

_ROUNDS = 7
"""A shared machine's speed swings by half within seconds, so one round says little."""


@dataclass(frozen=True)
class Played:
    deals: int
    waits: list[float]
    cpu_seconds: list[float]
    transcript: bytes
    unit: float


def run():
    rounds = [(play(cycles=1), play(cycles=4)) for _round in range(_ROUNDS)]
    longs = [long for _short, long in rounds]
    waits = [wait for long in longs for wait in long.waits]
    wait = statistics.median(waits)
    yield Row(
        f"from a result to the next hand on all screens, median of {len(waits)}",
        f"{wait:.3f} s (slowest {max(waits):.3f} s)",
        "under 1 s",
        wait < 1,
    )
    unit = statistics.median(long.unit for long in longs)
    units = [statistics.median(long.waits) / long.unit for long in longs]
    yield _in_units(f"the same in multiplications of about {unit * 1e6:.0f} µs", units, 4000)
    units = [cpu_units(short, long) for short, long in rounds]
    yield _in_units("CPU of the busiest peer for a passed deal, in multiplications", units, 550)
    long = longs[-1]
    size = _most_dealing_bytes(long.transcript) / long.deals
    yield Row("a peer's signed dealing entries", f"{size:,.0f} bytes", "under 10 KB", size < 10_000)


def _in_units(what, rounds, most):
    median = statistics.median(rounds)
    spread = f"{median:,.0f} ({min(rounds):,.0f} to {max(rounds):,.0f})"
    measured = spread if median else "not reported by this system"
    return Row(
        f"{what}, median of {len(rounds)} rounds", measured, f"at most {most:,}", 0 < median <= most
    )


def cpu_units(short, long):
    """The difference leaves out starting up. It includes three passes and checking the seeds."""
    pairs = zip(long.cpu_seconds, short.cpu_seconds, strict=True)
    return max(a / long.unit - b / short.unit for a, b in pairs) / (long.deals - short.deals)


def play(cycles, installation=None):
    unit_before = multiplication_seconds()
    with TemporaryDirectory() as folder, Processes(folder) as processes:
        players = processes.table(3, "--cycles", cycles, installation=installation)
        processes.play(players)
        agreed_end(players)
        transcript = Path(players[0].expect("match_end")["transcript"]).read_bytes()
        players[0].send(command="quit")
        cpu_seconds = [_cpu_at_exit(player) for player in players]
    results = [min(each) for each in times_of(players, lambda event: event["event"] == "result")]
    hands = [max(each) for each in times_of(players, lambda event: event["event"] == "deal")]
    waits = [hand - result for result, hand in zip(results[:-1], hands[1:], strict=True)]
    unit = (unit_before + multiplication_seconds()) / 2
    return Played(len(results), waits, cpu_seconds, transcript, unit)


def _cpu_at_exit(player):
    """A child's time is added to ours at the moment when it is reaped."""
    before = os.times()
    assert player.status() == 0, player.report()
    after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )


def _most_dealing_bytes(transcript):
    sizes = Counter()
    decode = (opened := unseal(transcript)).edition.decode_entry
    for item in opened.items:
        for statement in item.statements if isinstance(item, Certificate) else ():
            is_entry = statement.kind is Kind.ENTRY
            if is_entry and isinstance(decode(statement.body).action, Commit | Shuffle | Share):
                sizes[statement.signer] += len(encode(statement))
    return max(sizes.values())

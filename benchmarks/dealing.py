"""Dealing at a table of three processes, in which every deal is passed in."""

import os
import statistics
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from skatnet.table.transcript import unseal
from skatnet.wire.codec import encode
from skatnet.wire.entries import Commit, Share, Shuffle, decode_entry
from skatnet.wire.statements import Certificate, Kind
from tests.support.processes import Processes, agreed_end

from . import Row
from ._table import times_of
from ._unit import multiplication_seconds


@dataclass(frozen=True)
class Played:
    deals: int
    waits: list[float]
    cpu_seconds: list[float]
    transcript: bytes


def run():
    short, long = _play(cycles=1), _play(cycles=4)
    unit = multiplication_seconds()
    wait, slowest = statistics.median(long.waits), max(long.waits)
    yield Row(
        f"from a result to the next hand on all screens, median of {len(long.waits)}",
        f"{wait:.3f} s (slowest {slowest:.3f} s)",
        "under 1 s",
        wait < 1,
    )
    yield Row(
        f"the same in multiplications of {unit * 1e6:.0f} µs",
        f"{wait / unit:,.0f}",
        "at most 4,000",
        wait / unit <= 4000,
    )
    # The difference leaves out starting up. It includes three passes and checking the seeds.
    extra = max(a - b for a, b in zip(long.cpu_seconds, short.cpu_seconds, strict=True))
    cpu = extra / (long.deals - short.deals) / unit
    yield Row(
        "CPU of the busiest peer for a passed deal, in multiplications",
        f"{cpu:,.0f}" if extra else "not reported by this system",
        "at most 1,800",
        0 < cpu <= 1800,
    )
    size = _most_dealing_bytes(long.transcript) / long.deals
    yield Row("a peer's signed dealing entries", f"{size:,.0f} bytes", "under 10 KB", size < 10_000)


def _play(cycles):
    with TemporaryDirectory() as folder, Processes(folder) as processes:
        players = processes.table(3, "--cycles", cycles)
        processes.play(players)
        agreed_end(players)
        transcript = Path(players[0].expect("match_end")["transcript"]).read_bytes()
        players[0].send(command="quit")
        cpu_seconds = [_cpu_at_exit(player) for player in players]
    results = [min(each) for each in times_of(players, lambda event: event["event"] == "result")]
    hands = [max(each) for each in times_of(players, lambda event: event["event"] == "deal")]
    waits = [hand - result for result, hand in zip(results[:-1], hands[1:], strict=True)]
    return Played(len(results), waits, cpu_seconds, transcript)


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
    for item in unseal(transcript).items:
        for statement in item.statements if isinstance(item, Certificate) else ():
            is_entry = statement.kind is Kind.ENTRY
            if is_entry and isinstance(
                decode_entry(statement.body).action, Commit | Shuffle | Share
            ):
                sizes[statement.signer] += len(encode(statement))
    return max(sizes.values())

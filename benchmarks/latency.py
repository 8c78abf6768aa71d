"""A table of three whose links each have a round trip of 100 ms, made by a tap on loopback."""

import statistics
import time
from tempfile import TemporaryDirectory

from harness.processes import Processes, agreed_end
from harness.routes import seat_guests, start_relay
from harness.taps import Tap

from . import Row
from ._table import card_times, times_of

ROUND_TRIP = 0.1


def run():
    with TemporaryDirectory() as folder, Processes(folder) as processes:
        _relay, port = start_relay(processes)
        # A round trip between two players passes this tap four times.
        with Tap(port, ROUND_TRIP / 4) as tap:
            host = processes.host("--relay", tap.address)
            guests = seat_guests(processes, host.expect("listening")["invite"])
            time.sleep(2)  # the guests link to each other in the background
            yield from _measure("all linked", processes, [host, *guests])
    with TemporaryDirectory() as folder, Processes(folder) as processes:
        host = processes.host()
        with Tap(host.expect("listening")["port"], ROUND_TRIP / 2) as tap:
            guests = seat_guests(processes, tap.address, "--no-direct")
            yield from _measure("all by way of the host", processes, [host, *guests])


def _measure(how, processes, players):
    started = time.perf_counter()
    cards = card_times(processes, players)
    agreed_end(players)
    yield Row(
        f"{how}: a card from the key to every screen, median of {len(cards)}",
        f"{statistics.median(cards):.0f} ms (slowest {max(cards):.0f} ms)",
        "each within 250 ms",
        max(cards) <= 250,
    )
    ends = [min(each) for each in times_of(players, lambda event: event["event"] == "result")]
    hands = [max(each) for each in times_of(players, lambda event: event["event"] == "deal")]
    waits = [hand - end for end, hand in zip([started, *ends[:-1]], hands, strict=True)]
    yield Row(
        f"{how}: from the start or a result to all hands, median of {len(waits)}",
        f"{statistics.median(waits):.2f} s (slowest {max(waits):.2f} s)",
        "each under 2 s",
        max(waits) < 2,
    )

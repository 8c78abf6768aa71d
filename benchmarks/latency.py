"""A table of three whose links each have a round trip of 100 ms, made by a tap on loopback."""

import re
import statistics
import time
from tempfile import TemporaryDirectory

from tests.routes.tables import seat_guests, start_relay
from tests.routes.taps import Tap
from tests.support.processes import Processes, agreed_end

from . import Row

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
    sent, started = [], time.perf_counter()

    def choose(_player, legal):
        """Whoever can bid 18 plays a grand, so that every deal has its 30 cards."""
        move = next((move for move in ("18", "p", "s", "G") if move in legal), legal[0])
        if _is_card(move):
            sent.append(time.perf_counter())
        return move

    players[0].send(command="start")
    processes.play(players, choose)
    agreed_end(players)
    shown = _times(players, lambda event: event["event"] == "move" and _is_card(event["move"]))
    cards = [(max(each) - at) * 1000 for at, each in zip(sent, shown, strict=True)]
    yield Row(
        f"{how}: a card from the key to every screen, median of {len(cards)}",
        f"{statistics.median(cards):.0f} ms (slowest {max(cards):.0f} ms)",
        "each within 250 ms",
        max(cards) <= 250,
    )
    ends = [min(each) for each in _times(players, lambda event: event["event"] == "result")]
    hands = [max(each) for each in _times(players, lambda event: event["event"] == "deal")]
    waits = [hand - end for end, hand in zip([started, *ends[:-1]], hands, strict=True)]
    yield Row(
        f"{how}: from the start or a result to all hands, median of {len(waits)}",
        f"{statistics.median(waits):.2f} s (slowest {max(waits):.2f} s)",
        "each under 2 s",
        max(waits) < 2,
    )


def _is_card(move):
    return re.fullmatch("[CSHD][789TJQKA]", move) is not None


def _times(players, is_wanted):
    """For each such event, when each player printed it."""
    each_player = (
        [at for at, event in zip(p.times, p.events, strict=True) if is_wanted(event)]
        for p in players
    )
    return zip(*each_player, strict=True)

"""Dealing at a table of three, in which every deal is passed in.

A shared machine's speed swings by half within seconds. So the tables that are compared are all open
at once, and take turns deal by deal. That part reads other processes' clocks, and needs Linux.
"""

import statistics
import sys
import time
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass
from operator import sub
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.browser import chromium, why_no_browser
from harness.processes import PATIENCE, Processes, agreed_end, all_have
from harness.releases import CHECKOUT, extract_release
from harness.tablet import Tablet, new_phone
from skatnet.ledger.transcript import unseal
from skatnet.wire.codec import encode
from skatnet.wire.entries import Commit, Share, Shuffle
from skatnet.wire.statements import Certificate, Kind
from tools.site.__main__ import site_files, write

from . import Row
from ._table import cpu_seconds, times_of
from ._unit import multiplication_seconds

_MATCHES = 7
_WARM_UP, _ROUNDS, _DEALS_IN_A_ROUND = 5, 5, 6


@dataclass(frozen=True)
class Played:
    deals: int
    waits: list[float]
    transcript: bytes
    unit: float


def run():
    yield from _waits_and_sizes()
    if reason := why_no_browser() if sys.platform == "linux" else "it needs Linux":
        yield Row("a deal's CPU", f"not measured: {reason}", "", False)
    else:
        yield from _cpu_side_by_side()


def _waits_and_sizes():
    matches = [_play() for _match in range(_MATCHES)]
    waits = [wait for match in matches for wait in match.waits]
    wait = statistics.median(waits)
    yield Row(
        f"from a result to the next hand on all screens, median of {len(waits)}",
        f"{wait:.3f} s (slowest {max(waits):.3f} s)",
        "under 1 s",
        wait < 1,
    )
    unit = statistics.median(match.unit for match in matches)
    units = [statistics.median(match.waits) / match.unit for match in matches]
    yield _median_row(f"the same in multiplications of about {unit * 1e6:.0f} µs", units, 4000)
    size = _most_dealing_bytes(matches[-1].transcript) / matches[-1].deals
    yield Row("a peer's signed dealing entries", f"{size:,.0f} bytes", "under 10 KB", size < 10_000)


def _cpu_side_by_side():
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        today, old, mixed = (stack.enter_context(Processes(folder / each)) for each in "abc")
        today, old = NativeTable(today, CHECKOUT), NativeTable(old, extract_release(2, folder))
        mixed = TableWithTab(mixed, stack.enter_context(chromium()), folder / "site")
        tables = today, old, mixed
        for number in range(2, 2 + _WARM_UP):
            for table in tables:
                table.play_until_deal(number)
        rounds = [_round(tables, number + index * _DEALS_IN_A_ROUND) for index in range(_ROUNDS)]
    units = [max(ours) / unit for unit, ours, _theirs, _mixed in rounds]
    yield _median_row("the busiest peer's CPU for a deal, in multiplications", units, 550)
    shares = [max(ours) / max(theirs) for _unit, ours, theirs, _mixed in rounds]
    yield _median_row("the same, as a share of release 2's", shares, 0.9)
    factors = [worker / guest for *_others, (guest, worker, _whole) in rounds]
    yield _median_row("a tab's worker in Chromium, as a multiple of a native guest", factors, 2.5)
    factors = [whole / guest for *_others, (guest, _worker, whole) in rounds]
    yield _median_row("the same with the page's drawing", factors, None)


def _round(tables, dealt):
    """The time of a multiplication, and then for each table what its clocks show for one deal."""
    units, turns = [], {table: [] for table in tables}
    for number in range(dealt + 1, dealt + 1 + _DEALS_IN_A_ROUND):
        units.append(multiplication_seconds(batches=1))
        for table in tables:
            before = table.clocks()
            table.play_until_deal(number)
            turns[table].append(list(map(sub, _clocks_at_rest(table), before)))
    means = (list(map(statistics.mean, zip(*each, strict=True))) for each in turns.values())
    return statistics.mean(units), *means


def _clocks_at_rest(table):
    """Once the last acks are dealt with. A tab's drawing, the third clock, is not waited for."""
    while True:
        before = table.clocks()
        time.sleep(0.05)
        after = table.clocks()
        if sum(after[:2]) - sum(before[:2]) < 0.001:
            return after


class NativeTable:
    def __init__(self, processes, installation):
        self._processes = processes
        self._players = processes.table(3, "--series", installation=installation)

    def play_until_deal(self, number):
        self._processes.play(self._players, until=all_have(self._players, "deal", number))

    def clocks(self):
        return [cpu_seconds(player.popen.pid) for player in self._players]


class TableWithTab:
    """A native host and guest, and the real site in a phone's tab, behind `skatnet relay`."""

    def __init__(self, processes, browser, site):
        write(site_files(), site)
        relay = processes.run("relay", "--site", site, "--bind", "127.0.0.1", "--port", 0)
        place = f"127.0.0.1:{relay.expect('listening')['port']}"
        host = processes.host("--transit", place, "--series")
        words = host.expect("listening")["words"]
        self._natives = host, processes.run("join", words, "--transit", place, name="Bruno")
        self._natives[1].expect("lobby")
        self._tab = tab = Tablet(new_phone(browser, PATIENCE), f"http://{place}/#{words}")
        tab.at("entry").type("Clara").at("lobby")
        tab.until(lambda _page: tab.view.evaluate("async () => !!(await caches.match('in-use'))"))
        host.send(command="start")
        found = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
        self._renderers = [each["id"] for each in found if each["type"] == "renderer"]

    def play_until_deal(self, number):
        tab, natives = self._tab, self._natives
        is_dealt = all_have(natives, "deal", number)

        def tab_is_due():
            return tab.allows("move:p") or tab.allows("go_on")

        while not is_dealt():
            tab.until(lambda _page: is_dealt() or tab_is_due() or any(p.turn for p in natives))
            if tab_is_due():
                tab.decide(bids=False)
            elif not is_dealt():
                next(each for each in natives if each.turn).move("p")

    def clocks(self):
        """The native guest, the tab's workers, and all of the tab's threads."""
        threads = [each for pid in self._renderers for each in Path(f"/proc/{pid}/task").iterdir()]
        workers = (each for each in threads if "DedicatedWorker" in (each / "comm").read_text())
        nanoseconds = sum(int((each / "schedstat").read_text().split()[0]) for each in workers)
        whole = sum(map(cpu_seconds, self._renderers))
        return cpu_seconds(self._natives[1].popen.pid), nanoseconds / 1e9, whole


def _median_row(what, rounds, most):
    median, digits = statistics.median(rounds), ",.0f" if min(rounds) > 100 else ".2f"
    measured = f"{median:{digits}} ({min(rounds):{digits}} to {max(rounds):{digits}})"
    target = "" if most is None else f"at most {most:,}"
    is_met = most is None or 0 < median <= most
    return Row(f"{what}, median of {len(rounds)} rounds", measured, target, is_met)


def _play():
    unit_before = multiplication_seconds()
    with TemporaryDirectory() as folder, Processes(folder) as processes:
        players = processes.table(3, "--cycles", 4)
        processes.play(players)
        agreed_end(players)
        transcript = Path(players[0].expect("match_end")["transcript"]).read_bytes()
    results = [min(each) for each in times_of(players, lambda event: event["event"] == "result")]
    hands = [max(each) for each in times_of(players, lambda event: event["event"] == "deal")]
    waits = [hand - result for result, hand in zip(results[:-1], hands[1:], strict=True)]
    unit = (unit_before + multiplication_seconds()) / 2
    return Played(len(results), waits, transcript, unit)


def _most_dealing_bytes(transcript):
    sizes = Counter()
    decode = (opened := unseal(transcript)).edition.decode_entry
    for item in opened.items:
        for statement in item.statements if isinstance(item, Certificate) else ():
            is_entry = statement.kind is Kind.ENTRY
            if is_entry and isinstance(decode(statement.body).action, Commit | Shuffle | Share):
                sizes[statement.signer] += len(encode(statement))
    return max(sizes.values())

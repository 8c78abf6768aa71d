"""Getting to the table, in network namespaces. Between any two homes a round trip takes 100 ms."""

import statistics
import time
from tempfile import TemporaryDirectory

from harness.hurried import NIGHT, busiest_hour, connections_of, hurried
from harness.namespaces import Network, why_not
from harness.processes import Processes
from harness.routes import befriend_eight, host_at, join_at, seat_by_words, start

from . import Row

TRIES = 5
ETHERNET_HEADER = 14


def run():
    if reason := why_not("vde_switch", "wirefilter"):
        yield Row("not run", reason, "", False)
        return
    for measure in (_words_and_home, _change_of_address, _dead_wait, _waiting, _hours):
        with TemporaryDirectory() as folder, Network() as network, Processes(folder) as processes:
            server = network.transit()
            homes = [network.home(provider_nat=True) for _player in range(3)]
            for home in homes:
                network.delay(home.router.provider, 25)
            yield from measure(network, processes, server, homes)


def _row(what, seconds, target):
    measured = f"{statistics.median(seconds):.2f} s (slowest {max(seconds):.2f} s)"
    return Row(f"{what}, median of {len(seconds)}", measured, f"{target} s", max(seconds) <= target)


def _words_and_home(network, processes, server, homes):
    flags, sofa = ("--transit", server.relay), network.beside(homes[0])
    words = host_at(homes[0], processes, *flags).expect("listening")["words"]
    far, near, listed = [], [], []
    for number in range(TRIES):
        time.sleep(2)  # a table answers the same question at most once a second
        began = time.perf_counter()
        guest = join_at(homes[1], processes, f"Far{number}", words, *flags)
        guest.expect("lobby")
        far.append(time.perf_counter() - began)
        guest.kill()

        began = time.perf_counter()
        guest = join_at(sofa, processes, f"Near{number}", ui="plain")
        guest.expect_line("1. Table of")
        near.append(guest.times[-1] - began)
        listed.append(guest.times[-1] - guest.times[0])
        guest.kill()
    yield _row("from starting `join WORDS` to the lobby", far, 3)
    yield _row("from starting `join` to a table at home in the list", near, 1)
    yield _row("the same, from the first line on the screen", listed, 1)


def _change_of_address(network, processes, server, homes):
    players = seat_by_words(processes, homes, "--transit", server.relay)
    start(players)
    network.renumber(homes[0])
    began, back = time.perf_counter(), []
    for guest in players[1:]:
        guest.expect("host_link", 2, up=True)
        back.append(time.perf_counter() - began)
    yield _row("guests back after a silent change of the host's address", back, 20)


def _dead_wait(network, processes, server, homes):
    flags = ("--transit", server.relay)
    anna, _bruno = seat_by_words(processes, homes[:2], *flags)
    network.renumber(homes[0])
    began = time.perf_counter()
    join_at(homes[2], processes, "Clara", anna.expect("listening")["words"], *flags).expect("lobby")
    yield _row(
        "a newcomer after the host's wait has died silently", [time.perf_counter() - began], 25
    )


def _waiting(_network, processes, server, homes):
    """In real time."""
    flags, to_relay = ("--transit", server.relay), f"ip daddr {server.address}"
    for name in ("Bruno", "Clara"):
        befriend_eight(processes, name, time.time())
    counters = [(h.count(to_relay), h.count(f"{to_relay} tcp flags == syn")) for h in homes]
    host_at(homes[0], processes, *flags)
    host_at(homes[1], processes, *flags, name="Bruno")
    join_at(homes[2], processes, "Clara", *flags, ui="plain")
    time.sleep(118)
    kinds = ("a host who knows nobody", "a host with 8 friends", "a list with 8 friends")
    for (count, calls), who in zip(counters, kinds, strict=True):
        packets, size = count()
        rate = (size + ETHERNET_HEADER * packets) / 2000
        what = f"{who}, to the relay, with headers, over 2 minutes"
        yield Row(
            what, f"{rate:.1f} KB a minute, {calls()[0]} connections", "under 10 KB", rate < 10
        )


def _hours(_network, processes, server, _homes):
    """On a clock that skips all waiting, through the night's two changes of tokens."""
    for command in ("host", "join"):
        befriend_eight(processes, command, NIGHT)
        with server:
            process = processes.run(
                *(
                    command,
                    "--transit",
                    server.relay,
                    *["--bind", "127.0.0.1"] * (command == "host"),
                ),
                name=command,
                ui="plain",
                installation=hurried(6 * 3600, NIGHT - 3300),
            )
        most = busiest_hour(connections_of(processes, process))
        what = f"an idle `{command}` with 8 friends, in the busiest of 6 simulated hours"
        yield Row(what, f"{most} connections", "60", most <= 60)

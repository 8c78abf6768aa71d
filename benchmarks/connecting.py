"""Getting to the table, in network namespaces. Between any two homes a round trip takes 100 ms."""

import statistics
import time
from tempfile import TemporaryDirectory

from harness.namespaces import Network, why_not
from harness.processes import Processes
from harness.routes import host_at, join_at, seat_by_words, start
from skatnet.crypto.identity import Identity
from skatnet.net.routes.reception import MAX_EXPECTED
from skatnet.store.friends import Friends

from . import Row

TRIES = 5
ETHERNET_HEADER = 14


def run():
    if reason := why_not("vde_switch", "wirefilter"):
        yield Row("not run", reason, "", False)
        return
    for measure in (_words_and_home, _change_of_address, _waiting):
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


def _waiting(_network, processes, server, homes):
    friends = [(Identity(bytes([n]) * 32).key, f"Friend{n}") for n in range(MAX_EXPECTED)]
    Friends(processes.folder / "Bruno", "Bruno", int(time.time())).meet(friends, playing=True)
    counters = [home.count(f"ip daddr {server.address}") for home in homes[:2]]
    for home, name in zip(homes, ("Anna", "Bruno"), strict=False):
        host_at(home, processes, "--transit", server.relay, name=name)
    time.sleep(118)
    for count, who in zip(counters, ("nobody", f"{MAX_EXPECTED} friends"), strict=True):
        packets, size = count()
        rate = (size + ETHERNET_HEADER * packets) / 2000
        what = f"a waiting host who knows {who}, to the relay, with headers, over 2 minutes"
        yield Row(what, f"{rate:.1f} KB a minute", "under 10 KB", rate < 10)

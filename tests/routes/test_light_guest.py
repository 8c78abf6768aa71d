"""What skatnet costs a donated relay, measured against its real server."""

import pytest

from harness.hurried import NIGHT, busiest_hour, connections_of, hurried
from harness.namespaces import TRANSIT_PORT
from harness.routes import befriend_eight, host_at, join_at, start_transit

FLAGS = ("--transit", f"127.0.0.1:{TRANSIT_PORT}")
HOUR = 3600


@pytest.fixture
def machine(network):
    with network.alone() as alone:
        yield alone


@pytest.mark.slow
def test_a_waiting_host_renews_rarely_and_is_still_found(machine, processes):
    start_transit(machine)
    befriend_eight(processes, "Anna", NIGHT)
    anna = processes.host(*FLAGS, installation=hurried(HOUR + 60))
    assert 2 * 18 <= busiest_hour(connections_of(processes, anna)) <= 60
    words, later = anna.expect("listening")["words"], hurried(0, NIGHT + HOUR)
    processes.run("join", words, *FLAGS, name="Bruno", installation=later).expect("lobby")


@pytest.mark.slow
def test_an_idle_list_stops_and_looks_again_when_asked(machine, processes):
    def streams():
        return machine.run("ss", "-Hnt", "state", "established", f"dport = :{TRANSIT_PORT}")

    start_transit(machine)
    befriend_eight(processes, "Bruno", NIGHT)
    bruno = processes.run("join", *FLAGS, name="Bruno", ui="plain", installation=hurried(HOUR / 2))
    assert len(connections_of(processes, bruno)) == 8
    bruno.expect_line("To look on the internet again, type look.")
    assert not streams()
    seen = len(bruno.lines)
    bruno.type("look")
    bruno.expect_line("people you have played with", seen)
    processes.wait(lambda: len(bruno.errors) == 8 + 1 + 8, "eight new waits", bruno)


@pytest.mark.slow
def test_an_outage_is_named_with_a_way_out_and_not_hammered(machine, processes):
    befriend_eight(processes, "Anna", NIGHT)
    anna = processes.host(*FLAGS, installation=hurried(HOUR))
    assert len(connections_of(processes, anna)) < 150
    befriend_eight(processes, "Bruno", NIGHT)
    bruno = processes.run("join", *FLAGS, name="Bruno", installation=hurried(0))
    for player in (anna, bruno):
        message = player.expect("notice", code="retrying")["message"]
        assert "down" in message and "skatnet relay" in message and "--transit" in message


@pytest.mark.slow
def test_a_wait_that_has_died_unnoticed_keeps_no_guest_out(network, processes):
    flags = ("--transit", network.transit().relay)
    home, away = network.home(provider_nat=True), network.home()
    words = host_at(home, processes, *flags).expect("listening")["words"]
    join_at(away, processes, "Bruno", words, "--no-direct", *flags).expect("lobby")
    network.renumber(home)
    join_at(away, processes, "Clara", words, *flags).expect("lobby")

"""Whole matches by seven words and the real transit relay, between homes that let nothing in."""

import pytest

from harness.namespaces import cut_connections
from harness.processes import NAMES
from harness.routes import (
    await_vias,
    failure_of,
    host_at,
    join_at,
    let_in,
    play_out,
    seat_by_words,
    start,
    vias,
)


@pytest.mark.slow
def test_three_homes_behind_providers_nat_meet_again_without_words(network, processes):
    flags = ("--transit", network.transit().relay)
    homes = [network.home(provider_nat=True) for _player in range(3)]
    anna, bruno, _clara = players = seat_by_words(processes, homes, *flags)
    await_vias(processes, bruno, Anna="relay", Clara="relay")
    start(players)
    play_out(processes, players)
    first_words = anna.expect("listening")["words"]
    for player in reversed(players):
        player.close_input()
        assert player.status() == 0

    # The next week Bruno hosts. Anna is early, and sees his table once it is open.
    anna = join_at(homes[0], processes, "Anna", *flags, ui="plain")
    anna.expect_line("Looking for tables")
    bruno = host_at(homes[1], processes, *flags, name="Bruno")
    assert bruno.expect("listening")["words"] != first_words
    assert anna.expect_line("1. ").endswith(
        "Table of Bruno (on the internet, you have played together)"
    )
    anna.type("1")
    bruno.expect("lobby", players=["Bruno", "Anna"])
    anna.type("quit")
    assert anna.status() == 0
    guests = [join_at(homes[seat], processes, NAMES[seat], *flags) for seat in (0, 2)]
    stranger = join_at(homes[2], processes, "Doris", *flags)
    processes.wait(lambda: len(bruno.all("lobby")[-1]["players"]) == 3, "both guests", bruno)
    bruno.send(command="start")
    play_out(processes, [bruno, *guests])
    assert failure_of(stranger).startswith("No table was found")


@pytest.mark.parametrize("firewalls", [("drop",) * 3, ("reject", "reject", "drop")])
@pytest.mark.slow
def test_with_ipv6_firewalls_the_match_goes_on_after_the_relay_is_killed(
    network, processes, firewalls
):
    server = network.transit()
    homes = [network.home(provider_nat=True, ipv6=verdict) for verdict in firewalls]
    players = seat_by_words(processes, homes, "--transit", server.relay)
    start(players)
    for player in players:
        others = [name for name in NAMES[:3] if name != player.name]
        await_vias(processes, player, **dict.fromkeys(others, "internet"))
    server.process.kill()
    play_out(processes, players)
    assert [len(guest.all("host_link")) for guest in players[1:]] == [1, 1]


@pytest.mark.slow
def test_someone_who_only_sat_in_the_lobby_needs_the_words_again(network, processes):
    flags = ("--transit", network.transit().relay, "--no-direct")
    homes = [network.home() for _player in range(2)]
    anna, bruno = seat_by_words(processes, homes, *flags)
    cut_connections(homes[1], "output", "reject with tcp reset")
    bruno.send(chat="hello?")
    bruno.expect("host_link", 2, up=True)
    for player in (bruno, anna):
        player.close_input()
        assert player.status() == 0
    host_at(homes[0], processes, *flags)
    assert failure_of(join_at(homes[1], processes, "Bruno", *flags)).startswith("No table")


@pytest.mark.slow
def test_one_guest_at_home_and_one_away(network, processes):
    flags = ("--transit", network.transit().relay)
    home, away = network.home(provider_nat=True), network.home(provider_nat=True)
    sofa = network.beside(home)
    sent_outside = sofa.count("ip daddr != { 192.168.1.0/24, 224.0.0.0/24, 127.0.0.0/8 }")
    anna = host_at(home, processes, *flags)
    clara = join_at(
        away, processes, "Clara", *anna.expect("listening")["words"].upper().split("-"), *flags
    )
    clara.expect("lobby")
    bruno = join_at(sofa, processes, "Bruno")
    let_in(anna, bruno)
    await_vias(processes, anna, Bruno="home", Clara="relay")
    await_vias(processes, bruno, Anna="home", Clara="others")
    start([anna, clara, bruno])
    play_out(processes, [anna, clara, bruno])
    assert sent_outside() == (0, 0)


@pytest.mark.slow
def test_a_silent_change_of_the_hosts_address_is_only_a_reconnect(network, processes):
    flags = ("--transit", network.transit().relay)
    homes = [network.home(provider_nat=True) for _player in range(3)]
    players = seat_by_words(processes, homes, *flags)
    start(players)
    network.renumber(homes[0])
    play_out(processes, players)
    for guest in players[1:]:
        # A match can end through the third player before this link is back.
        processes.wait(lambda guest=guest: len(guest.all("host_link")) > 2, "the link", guest)
        assert [each["up"] for each in guest.all("host_link")] == [True, False, True]


@pytest.mark.slow
def test_a_pair_goes_direct_to_an_open_port_unless_one_of_them_objects(network, processes):
    server, host = network.transit(), network.public()
    flags = ("--transit", server.relay)
    anna, bruno = seat_by_words(processes, [host, network.home(provider_nat=True)], *flags)
    hidden = network.home()
    sent_to_host = hidden.count(f"ip daddr {host.address}")
    clara = join_at(
        hidden, processes, "Clara", anna.expect("listening")["words"], "--no-direct", *flags
    )
    await_vias(processes, bruno, Anna="internet", Clara="others")
    await_vias(processes, clara, Anna="relay", Bruno="others")
    start([anna, bruno, clara])
    assert vias(anna)["Clara"] == "relay"
    assert sent_to_host() == (0, 0)

    # With the relay gone, a lost link comes back at the port that it had found.
    server.process.kill()
    cut_connections(host, "input", "reject with tcp reset")
    bruno.expect("host_link", 2, up=True)

"""Sitting down, and the ways in which that fails."""

import socket
import subprocess

import pytest


def test_three_terminals_without_a_name_are_three_players(processes):
    host = processes.host(name=None)
    guests = [processes.join(host) for _ in range(2)]
    names = [player.expect("lobby")["you"] for player in (host, *guests)]
    assert len(set(names)) == 3
    for guest, name in zip(guests, names[1:], strict=True):
        assert f"so you are {name}" in guest.expect("notice")["message"]
    host.send(command="start")
    assert sorted(guests[0].expect("deal")["players"]) == sorted(names)


def test_namesakes_chat_a_full_table_and_who_may_start(processes):
    host = processes.host("--seats", 3)
    second = processes.join(host, name="Anna", home="elsewhere")
    assert second.expect("lobby")["players"] == ["Anna", "Anna2"]
    assert "three players" in host.refused(b'{"command": "start"}')
    third = processes.join(host, name="ANNA", home="abroad")
    assert third.expect("lobby")["players"] == ["Anna", "Anna2", "ANNA3"]
    assert "only the host" in third.refused(b'{"command": "start"}')

    second.send(chat="Gut Blatt, Jürgen ♠\x1b[2J")
    for player in (host, second, third):
        text = player.expect("chat", player="Anna2")["text"]
        assert text.startswith("Gut Blatt, Jürgen ♠") and "\x1b" not in text

    late = processes.join(host, name="Doris")
    assert late.status() == 1
    assert "table is full" in late.expect("error")["message"]
    second.send(command="leave")
    assert second.status() == 0
    third.expect("lobby", players=["Anna", "ANNA3"])


@pytest.mark.parametrize("ui", ["json", "plain"])
def test_a_port_in_use_is_named(processes, ui):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        host = processes.host(port=port, ui=ui)
        assert host.status() == 1
    (line,) = host.errors
    assert f"Port {port} is in use" in line and "--port" in line
    assert [event["event"] for event in host.events] == ["error"] * (ui == "json")


def test_an_absent_host_is_named(processes):
    with socket.socket() as deaf:  # bound, so that nobody else can be listening there
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        guest = processes.run("join", address, name="Bruno")
        assert guest.status() == 1
    assert address in guest.expect("error")["message"]
    assert len(guest.errors) == 1


@pytest.mark.parametrize("ui", ["json", "plain"])
def test_closed_input_ends_with_a_line(processes, ui):
    host = processes.host(ui=ui, stdin=subprocess.DEVNULL)
    assert host.status() == 0
    assert "Standard input has ended" in host.lines[-1]


@pytest.mark.parametrize("flags", [("--seats", 6), ("--cycles", 0), ("--seats", 3, "--bots", 3)])
def test_wrong_usage_exits_with_2(processes, flags):
    host = processes.host(*flags)
    assert host.status() == 2
    assert flags[-2] in host.errors[-1]
    assert not host.lines


@pytest.mark.parametrize("command", [("join",), ("host", "--port", 0, "--relay")])
def test_a_failure_to_connect_is_told_even_when_the_input_is_closed(processes, command):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        player = processes.run(*command, address, stdin=subprocess.DEVNULL)
        assert player.status() == 1
    assert address in player.expect("error")["message"]

"""Steps that the tests of all routes share."""

import pytest

from harness.namespaces import TRANSIT_PORT, transit_command, why_not
from harness.processes import NAMES, agreed_end, until
from skatnet.crypto.identity import Identity
from skatnet.store.friends import Friends


def start_relay(processes, port=0):
    relay = processes.run("relay", "--bind", "127.0.0.1", "--port", port)
    return relay, relay.expect("listening")["port"]


def start_transit(machine):
    """Magic Wormhole's own server, on that machine's loopback."""
    relay = machine.serve(*transit_command("127.0.0.1", TRANSIT_PORT))
    until(lambda: machine.listens_on(TRANSIT_PORT), "the transit relay")
    return relay


def befriend_eight(processes, name, unix_time):
    """Gives that player a key, and eight friends who are nowhere to be found."""
    once = processes.run("play", name=name)
    once.expect("lobby")
    once.send(command="leave")
    once.close_input()
    once.status()
    friends = [(Identity(bytes([n]) * 32).key, f"Friend{n}") for n in range(8)]
    Friends(processes.folder / name, name, int(unix_time)).meet(friends, playing=True)


def seat_guests(processes, target, *flags, names=NAMES[1:3]):
    guests = []
    for name in names:
        guests.append(processes.run("join", target, *flags, name=name))
        guests[-1].expect("lobby")
    return guests


def start(players):
    """Returns once all hold their cards and the first bid is owed."""
    players[0].send(command="start")
    for player in players:
        player.expect("deal")
    players[1].await_turn()


def play_out(processes, players):
    processes.play(players)
    end = agreed_end(players)
    assert (end["reason"], end["left"]) == ("complete", [])
    assert len(players[0].all("result")) == len(players)


def failure_of(process):
    assert process.status() == 1, process.report()
    return process.all("error")[-1]["message"]


def host_at(machine, processes, *flags, name=NAMES[0], **options):
    with machine:
        host = processes.run("host", *flags, name=name, **options)
    host.expect("listening")
    return host


def join_at(machine, processes, name, *arguments, **options):
    with machine:
        return processes.run("join", *arguments, name=name, **options)


def seat_by_words(processes, machines, *flags):
    """The first machine hosts, and the others type its words."""
    players = [host_at(machines[0], processes, *flags)]
    words = players[0].expect("listening")["words"]
    for machine, name in zip(machines[1:], NAMES[1:], strict=False):
        players.append(join_at(machine, processes, name, words, *flags))
        players[-1].expect("lobby")
    return players


def let_in(host, guest):
    host.expect("knock", player=guest.name)
    host.send(command="admit", player=guest.name)
    return guest.expect("lobby")


def vias(player):
    """How it last said that it reaches each of the others."""
    told = player.all("routes")
    return {name: each["via"] for name, each in told[-1]["players"].items()} if told else {}


def await_vias(processes, player, **wanted):
    processes.wait(lambda: vias(player) == wanted, f"{wanted} at {player.name}", player)


def needs(*tools):
    return pytest.mark.skipif(bool(why_not(*tools)), reason=why_not(*tools) or "")

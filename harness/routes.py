"""Steps that the tests of all routes share."""

from harness.processes import NAMES, agreed_end


def start_relay(processes, port=0):
    relay = processes.run("relay", "--bind", "127.0.0.1", "--port", port)
    return relay, relay.expect("listening")["port"]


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

"""Clocks and absences. Each takes a quarter of a minute; tests/table has the details."""

import signal
import sys

import pytest

from harness.processes import agreed_end


def test_a_flag_falls(processes):
    players = processes.table(3, "--clock", "0.01+1", "--grace", 60, start=False)
    settings = players[2].expect("lobby")["settings"]
    assert (settings["clock"], settings["grace"]) == ("0.01+1", 60)
    players[0].send(command="start")
    for player in players:
        clocks = player.expect("clocks", running="Bruno")
        assert clocks["seconds"] == {"Anna": 0.6, "Bruno": 0.6, "Clara": 0.6}
        assert "time" in player.expect("dropped", player="Bruno")["message"]
    end = agreed_end(players)
    assert (end["reason"], end["left"]) == ("forfeit", ["Bruno"])


@pytest.mark.slow
def test_an_absence_outlasts_the_grace(processes):
    anna, bruno, clara = processes.table(3, "--grace", 2)
    bruno.await_turn()
    bruno.kill()
    end = agreed_end([anna, clara])
    assert (end["reason"], end["left"]) == ("forfeit", ["Bruno"])
    countdown = [each["players"].get("Bruno") for each in clara.all("away")]
    countdown = [seconds for seconds in countdown if seconds is not None]
    assert countdown[0] > countdown[-1]

    bruno = processes.join(anna, name="Bruno")
    assert agreed_end([anna, bruno, clara]) == end
    assert bruno.expect("dropped")["player"] == "Bruno"


@pytest.mark.slow
def test_a_bot_that_is_left_alone_ends_as_unfinished(processes):
    anna, bruno = processes.table(2, "--grace", 2, start=False)
    clara = processes.join(anna, "--auto", name="Clara")
    clara.expect("lobby")
    anna.send(command="start")
    bruno.await_turn()
    anna.kill()
    bruno.kill()
    end = clara.expect("match_end")
    assert (end["reason"], end["winners"], end["left"]) == ("unfinished", [], [])
    assert clara.expect("away", stuck=True)["players"].keys() == {"Anna", "Bruno"}
    assert clara.status() == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
@pytest.mark.parametrize("seat", [0, 1], ids=["the host", "the player in turn"])
@pytest.mark.slow
def test_a_sleeper_wakes_up(processes, seat):
    players = processes.table(3)
    sleeper, witness = players[seat], players[2]
    players[1].await_turn()
    sleeper.popen.send_signal(signal.SIGSTOP)
    if seat == 0:
        witness.expect("host_link", up=False)
    else:
        witness.expect("away", 8)  # one a second, from the seventh: the link is gone by then
    assert sleeper.name in witness.expect("away")["players"]
    sleeper.popen.send_signal(signal.SIGCONT)
    processes.play(players)
    end = agreed_end(players)
    assert (end["reason"], end["left"]) == ("complete", [])

"""People who share an unfinished match find it again, whatever they type and however late."""

import json
import os
import signal
import socket
import time

import pytest

from harness.processes import NAMES, agreed_end, until
from skatnet.store.journal import read_journal
from skatnet.wire.saved import Timing


def quit_table(*players):
    for player in players:
        player.send(command="quit")
        assert player.status() == 0


def hours_pass(processes, hours):
    then = time.time() - hours * 3600
    for path in processes.folder.glob("*/journals/*"):
        os.utime(path, (then, then))


def interrupted(processes, *host_flags, hours=0, moves=1):
    """A ranked match of Anna, Bruno and Clara, quit in the bidding. Returns its id and port."""
    anna, bruno, clara = processes.table(3, *host_flags)
    for mover, move in [(bruno, "18"), (anna, "y")][:moves]:
        mover.move(move)
        for player in (anna, bruno, clara):
            player.expect("move", move=move)
    quit_table(bruno, clara, anna)
    hours_pass(processes, hours)
    return anna.expect("match_start")["match"], anna.expect("listening")["port"]


def go_on(players, match):
    """All are back in the match, and Anna answers the bid that was made before the break."""
    for player in players:
        player.expect("match_start", match=match, resumed=True)
    next(player for player in players if player.name == "Anna").move("y")
    for player in players:
        player.expect("move", player="Anna", move="y")
        assert [each["move"] for each in player.all("move")] == ["18", "y"]


@pytest.mark.parametrize("remembers", ["Anna", "Clara"])
@pytest.mark.slow
def test_nine_hours_later_one_of_three_remembers_the_flag(processes, remembers):
    match, port = interrupted(processes, hours=9)
    flags = {name: ["--resume"] * (name == remembers) for name in ("Anna", "Bruno", "Clara")}
    anna = processes.host(*flags["Anna"], port=port)
    guests = [processes.join(anna, *flags[name], name=name) for name in ("Bruno", "Clara")]
    go_on([anna, *guests], match)
    processes.play([anna, *guests])
    end = agreed_end([anna, *guests])
    assert (end["reason"], end["left"]) == ("complete", [])


@pytest.mark.slow
def test_a_new_match_in_between_costs_nothing(processes):
    match, port = interrupted(processes, hours=9)
    players = processes.table(3)
    players[0].expect("notice", code="shared_match")
    processes.play(players)
    assert agreed_end(players)["reason"] == "complete"
    assert players[0].expect("match_start")["match"] != match
    quit_table(*players[::-1])

    anna = processes.host("--resume", port=port)
    guests = [processes.join(anna, "--resume", name=name) for name in ("Bruno", "Clara")]
    go_on([anna, *guests], match)


@pytest.mark.slow
def test_another_port_and_another_name_for_the_address(processes):
    match, port = interrupted(processes)
    with socket.create_server(("127.0.0.1", port)):  # or the host would take it again
        anna = processes.host()
        target = f"localhost:{anna.expect('listening')['port']}"
    guests = [processes.run("join", target, name=name) for name in ("Bruno", "Clara")]
    go_on([anna, *guests], match)


def test_another_player_hosts_it(processes):
    match, _port = interrupted(processes, hours=7 * 24)
    clara = processes.host("--resume", name="Clara")
    guests = [processes.join(clara, name=name) for name in ("Anna", "Bruno")]
    go_on([*guests, clara], match)


@pytest.mark.slow
def test_a_newer_empty_lobby_hides_no_match(processes):
    match, port = interrupted(processes, hours=9)
    anna = processes.host(port=port)
    bruno = processes.join(anna, name="Bruno")
    bruno.expect("lobby")
    bruno.kill()
    anna.kill()
    anna = processes.host("--resume", port=port)
    guests = [processes.join(anna, "--resume", name=name) for name in ("Bruno", "Clara")]
    go_on([anna, *guests], match)


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="needs SIGSTOP")
@pytest.mark.slow
def test_a_guest_who_quits_at_the_instant_of_start_comes_back(processes):
    anna, bruno, clara = processes.table(3, start=False)
    anna.expect("lobby", players=["Anna", "Bruno", "Clara"])
    # Both commands are on their way before either side can hear of the other's.
    for player, command in ((clara, "quit"), (anna, "start")):
        player.popen.send_signal(signal.SIGSTOP)
        player.send(command=command)
    anna.popen.send_signal(signal.SIGCONT)
    processes.wait(lambda: anna.all("away"), "Clara to be missed")
    clara.popen.send_signal(signal.SIGCONT)
    assert clara.status() == 0
    players = [anna, bruno, processes.join(anna, name="Clara")]
    processes.play(players)
    assert agreed_end(players)["left"] == []


def person(processes, *arguments, name):
    return processes.run(*arguments, name=name, ui="plain")


def test_people_are_asked_and_need_no_flag(processes):
    _match, port = interrupted(processes, hours=7 * 24)
    anna = processes.host(port=port, ui="plain")
    anna.expect_line("skatnet join")
    guests = [person(processes, "join", f"127.0.0.1:{port}", name=n) for n in ("Bruno", "Clara")]
    assert "between Anna, Bruno, Clara is unfinished" in anna.expect_line("Go on with it?")
    anna.type("yes")
    for guest in guests:
        assert "Anna is back in it" in guest.expect_line("Go on with it?")
        guest.type("yes")
    anna.expect_line("Hold or pass?")
    anna.type("hold")
    for guest in guests:
        guest.expect_line("Anna holds")


@pytest.mark.parametrize("declines", ["Anna", "Clara"])
@pytest.mark.slow
def test_one_no_sets_it_aside_and_loses_nothing(processes, declines):
    match, port = interrupted(processes, hours=7 * 24)
    anna = processes.host(port=port, ui="plain")
    anna.expect_line("skatnet join")
    bruno, clara = (
        person(processes, "join", f"127.0.0.1:{port}", name=name) for name in ("Bruno", "Clara")
    )
    for player in (anna, bruno, clara):
        player.expect_line("Go on with it?")
        player.type("no" if player.name == declines else "yes")
        if player.name == declines:
            break
    if declines == "Clara":
        anna.expect_line("Clara does not want to go on")
        anna.expect_line("Type start", anna.lines.index(anna.expect_line("set aside")))
        bruno.expect_line("Your match is set aside")
        assert not any("Final table" in line for line in anna.lines + bruno.lines)
    for player in (bruno, clara, anna):
        player.close_input()
        player.status()

    anna = processes.host("--resume", port=port)
    guests = [processes.join(anna, "--resume", name=name) for name in ("Bruno", "Clara")]
    go_on([anna, *guests], match)


def test_a_closed_window_refunds_no_thinking_time(processes):
    anna, bruno, _clara = processes.table(3, "--clock", "5+0")
    bruno.move("18")  # the first move of a deal has free seconds
    anna.move("y")
    bruno.await_turn()
    (path,) = processes.folder.glob("Bruno/journals/*.journal")
    earlier = len(read_journal(path).saved)

    def has_thought():
        since = read_journal(path).saved[earlier:]
        return any(isinstance(each, Timing) and each.thinking_ms >= 2000 for each in since)

    until(has_thought, "two seconds of thought in the journal")
    bruno.kill()
    bruno = processes.join(anna, name="Bruno")
    bruno.move("p")
    anna.expect("move", player="Bruno", move="p")
    assert anna.expect("clocks", running="Clara")["seconds"]["Bruno"] <= 300 - 1.5


@pytest.mark.parametrize("seat", [0, 1], ids=["host", "guest"])
@pytest.mark.slow
def test_a_leavers_history_agrees_with_the_others(processes, seat):
    players = processes.table(3)
    leaver = players[seat]
    players[1].await_turn()
    leaver.send(command="leave")
    assert leaver.status() == 0
    assert leaver.all("notice")[-1]["code"] == "seat_given_up"
    agreed_end(players)
    histories = []
    for player in players:
        history = processes.run("history", "--json", home=player.name, ui=None)
        assert history.status() == 0
        (line,) = history.lines
        histories.append({key: json.loads(line)[key] for key in ("reason", "left", "confirmed")})
    assert histories == [{"reason": "forfeit", "left": [leaver.name], "confirmed": True}] * 3


@pytest.mark.slow
def test_a_slow_answer_costs_no_time_and_no_forfeit(processes):
    _match, port = interrupted(processes, hours=9, moves=2)
    anna = processes.host(port=port, ui="plain")
    anna.expect_line("skatnet join")
    bruno = person(processes, "join", f"127.0.0.1:{port}", name="Bruno")
    clara = processes.run("join", f"127.0.0.1:{port}", name="Clara")
    anna.expect_line("Go on with it?")
    anna.type("yes")
    anna.expect_line("Bruno is being asked")
    bruno.expect_line("Go on with it?")
    # Clara is back in the match but hears nobody, so none of her timers runs against Bruno.
    assert clara.expect("away", stuck=True)["players"] == {"Anna": None, "Bruno": None}
    bruno.type("yes")
    bruno.expect_line("Bid to Anna")
    bruno.type("20")
    clara.expect("move", player="Bruno", move="20")
    assert not clara.all("left")


@pytest.mark.slow
def test_the_question_names_who_has_no_seat_and_goes_when_a_player_does(processes):
    _match, port = interrupted(processes, hours=9)
    anna = processes.host(port=port, ui="plain")
    anna.expect_line("skatnet join")
    guests = [processes.run("join", f"127.0.0.1:{port}", name=name) for name in NAMES[1:]]
    anna.expect_line("There is no seat in it for Doris. Go on with it?")
    for guest in guests:
        guest.expect("lobby")
    quit_table(guests[0])
    processes.wait(lambda: "Bruno" not in guests[1].all("lobby")[-1]["players"], "Bruno to go")
    anna.type("yes")
    anna.type("start")
    guests[2].expect("match_start", resumed=False)

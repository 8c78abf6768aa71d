"""Latecomers, breaks, a last round and readiness, between real processes."""

import pytest

from harness.processes import agreed_end, all_have


def test_a_latecomer_watches_chats_and_sits_down_for_the_next_match(processes):
    players = processes.table(3)
    anna = players[0]
    players[1].await_turn()
    turned_away = processes.join(anna, name="Doris")
    assert (turned_away.status(), turned_away.expect("error")["code"]) == (1, "match_under_way")
    assert "Doris" in anna.expect("notice", code="came_late")["message"]

    doris = processes.join(anna, "--watch", name="Doris")
    players[2].expect("company", watchers=["Doris"])
    doris.expect("deal", hand=[])
    doris.send(chat="Sorry, the bus")
    players[2].expect("chat", player="Doris")
    doris.send(command="pause")
    doris.expect("error", code="out_of_match")
    processes.play(players)
    assert doris.expect("match_end")["head"] == agreed_end(players)["head"]
    assert not doris.all("turn")

    anna.expect("lobby", players=["Anna", "Bruno", "Clara", "Doris"])
    anna.send(command="start")
    assert doris.expect("match_start", 2)["players"] == ["Anna", "Bruno", "Clara", "Doris"]


def test_a_break_and_a_last_round_need_everyone(processes):
    players = processes.table(3, "--cycles", 4, "--clock", "5+3")
    anna, bruno, clara = players
    bruno.await_turn()
    for what in ("pause", "finish"):
        for player in (anna, bruno):
            player.send(command=what)
            clara.expect("proposal", player=player.name, what=what)
    assert not anna.all("paused", "last_cycle")
    clara.send(command="pause")
    bruno.expect("paused", paused=True)
    bruno.move("p")
    bruno.expect("notice", code="held_for_break")
    clara.send(command="finish")
    anna.send(command="resume")
    processes.play(players)
    assert [each["paused"] for each in clara.all("paused")] == [True, False]
    assert (agreed_end(players)["reason"], len(anna.all("result"))) == ("complete", 3)


def test_start_waits_for_a_person_who_still_reads_the_result(processes):
    players = processes.table(2, start=False)
    anna, clara = players[0], processes.join(players[0], name="Clara", ui="plain")
    clara.expect_line("Waiting for Anna")
    anna.send(command="start")

    def questions():
        return sum("or pass?" in line for line in clara.lines)

    for deal in range(3):
        processes.play(players, until=lambda asked=deal: questions() > asked)
        clara.type("pass")
    processes.play(players)
    anna.expect("company", unready=["Clara"])
    anna.send(command="start")
    clara.expect_line("are waiting for you")
    assert len(anna.all("match_start")) == 1
    clara.type("ready")
    processes.wait(all_have(players, "match_start", 2), "the second match")


@pytest.mark.slow
def test_hints_are_announced_or_turned_off(processes):
    _anna, bruno, clara = processes.table(3, "--unranked")
    bruno.await_turn()
    bruno.send(command="hint")
    assert bruno.expect("hint")["move"] in bruno.turn["legal"]
    assert clara.expect("notice", code="hint_taken")["message"] == "Bruno takes a hint."
    bruno.send(command="hint", card="SA")
    bruno.expect("error", code="not_playable")
    for process in processes.started:
        process.kill()

    processes.folder /= "another evening"
    _anna, bruno, _clara = processes.table(3, "--unranked", "--no-hints")
    bruno.await_turn()
    bruno.send(command="hint")
    bruno.expect("error", code="no_hints")
    assert bruno.expect("match_start")["settings"]["hints"] is False

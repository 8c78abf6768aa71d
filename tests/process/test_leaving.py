"""Each way of leaving. Anna hosts; at a table of four Doris deals first, then Anna."""

import pytest

from harness.processes import agreed_end, all_have, story


def dealers(player):
    return [(deal["number"], deal["dealer"]) for deal in player.all("deal")]


def leave(leaver, players):
    leaver.send(command="leave")
    for player in players:
        player.expect("left", player=leaver.name)


def check_complete(players, leaver):
    end = agreed_end(players)
    assert (end["reason"], end["left"]) == ("complete", [leaver.name])
    assert set(end["winners"]) <= set(end["scores"]) - {leaver.name}
    assert len(end["scores"]) == 4
    assert leaver.status() == 0
    assert story(leaver) == story(players[0])[: len(story(leaver))]


@pytest.mark.slow
def test_the_deal_and_the_owed_turn_go_on_without_the_resting_dealer(processes):
    *stayers, doris = players = processes.table(4)
    anna, bruno, _clara = stayers
    bruno.await_turn()
    leave(doris, players)
    assert doris.status() == 0
    bruno.move("p")
    processes.play(stayers)
    check_complete(stayers, doris)
    assert dealers(anna) == [(1, "Doris"), (2, "Anna"), (3, "Bruno"), (4, "Clara")]
    assert anna.expect("deal", number=2)["players"] == ["Bruno", "Clara", "Anna"]
    assert len(bruno.all("turn")) == 4


def test_an_active_player_at_four_voids_the_deal_and_the_dealer_plays(processes):
    anna, bruno, clara, doris = players = processes.table(4)
    bruno.await_turn()
    leave(bruno, players)
    processes.play([anna, clara, doris])
    check_complete([anna, clara, doris], bruno)
    assert dealers(doris) == [(1, "Doris"), (1, "Doris"), (2, "Anna"), (3, "Clara")]
    redeal = doris.expect("deal", 2)
    assert (redeal["players"], len(redeal["hand"])) == (["Anna", "Clara", "Doris"], 10)


@pytest.mark.parametrize("seat", [0, 1, 2], ids=["host", "in turn", "waiting"])
def test_leaving_at_three_is_a_forfeit_even_if_the_input_ends_at_once(processes, seat):
    players = processes.table(3)
    leaver = players[seat]
    players[1].await_turn()
    leaver.send(command="leave")
    leaver.close_input()
    end = agreed_end(players)
    assert (end["reason"], end["left"]) == ("forfeit", [leaver.name])
    assert end["winners"] == [player.name for player in players if player is not leaver]
    assert not leaver.all("result")
    assert leaver.status() == 0


@pytest.mark.slow
def test_a_host_who_leaves_while_resting_forwards_to_the_end(processes):
    anna, *guests = players = processes.table(4)
    processes.play(players, until=all_have(players, "deal", 2))
    leave(anna, players)
    processes.play(guests)
    check_complete(players, anna)
    assert dealers(guests[0]) == [(1, "Doris"), (2, "Anna"), (3, "Bruno"), (4, "Clara")]
    assert [guest.status() for guest in guests] == [0, 0, 0]
    assert "skatnet host" in guests[0].all("notice")[-1]["message"]


@pytest.mark.slow
def test_a_host_who_leaves_while_playing_forwards_after_his_input_ends(processes):
    anna, *guests = players = processes.table(4)
    anna.expect("deal")
    anna.send(command="leave")
    anna.close_input()
    # Bruno's turn in the void deal is not answered: the answer might reach the redeal.
    guests[0].expect("deal", 2)
    processes.play(guests)
    check_complete(players, anna)
    assert dealers(guests[0]) == [(1, "Doris"), (1, "Doris"), (2, "Bruno"), (3, "Clara")]
    assert any("until the match ends" in each["message"] for each in anna.all("notice"))


@pytest.mark.slow
def test_a_host_who_leaves_keeps_his_bots_playing(processes):
    anna, bruno = processes.table(2, "--bots", 2, start=False)
    lobby = bruno.expect("lobby")
    assert (len(lobby["players"]), len(lobby["bots"])) == (4, 2)
    bruno.send(command="leave")
    assert bruno.status() == 0
    clara = processes.join(anna, "--auto", name="Clara")
    clara.expect("lobby")
    anna.send(command="start")
    anna.expect("deal")
    players = [anna, clara]
    leave(anna, players)
    check_complete(players, anna)
    assert len(clara.all("result")) == 3


def test_quitting_keeps_the_seat(processes):
    anna, bruno, clara = processes.table(3)
    bruno.await_turn()
    clara.expect("deal")
    clara.send(command="quit")
    assert clara.status() == 0
    assert "seat is kept" in clara.all("notice")[-1]["message"]
    bruno.send(chat="still here")
    anna.expect("chat", player="Bruno")
    assert not anna.all("left", "match_end")

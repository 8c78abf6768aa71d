"""Take-backs, five seats and an evening of several matches, between real processes."""

import csv
import json

import pytest

from harness.processes import agreed_end
from tests.process.test_house_rules import printed


def all_send(players, **request):
    """The first proposes. The others agree once they have heard of it."""
    counts = [len(each.all("proposal")) for each in players]
    players[0].send(**request)
    for player, count in zip(players[1:], counts[1:], strict=True):
        player.expect("proposal", count + 1)
        player.send(**request)


def stop_after_this_deal(players):
    all_send(players, command="finish", after="deal")
    for player in players:
        player.expect("last_cycle")


def concede_a_grand(processes, players):
    """Whoever speaks first declares. Returns that player, once the match has ended."""
    declarer = processes.wait(lambda: next((p for p in players if p.turn), None), "a bidder")
    declarer.move("18")
    processes.play(players, until=lambda: declarer.turn and "GH" in declarer.turn["legal"])
    declarer.move("GH")
    declarer.expect("move", move="GH")
    declarer.send(move="RE")
    declarer.expect("match_end")
    return declarer


def test_a_bid_is_taken_back_and_a_deal_is_dealt_again(processes):
    anna, bruno, clara = players = processes.table(3)
    bruno.await_turn()
    bruno.send(command="undo")
    bruno.expect("error", code="nothing_to_take_back")
    bruno.move("18")
    anna.move("y")
    bruno.await_turn()
    all_send([bruno, anna, clara], command="undo")
    clara.expect("proposal", player="Bruno", what="undo", move="18")
    assert "18" in bruno.expect("turn", 3)["legal"]
    for player in players:
        player.expect("undone", 2)
        undone = {(each["player"], each["move"]) for each in player.all("undone")}
        assert undone == {("Bruno", "18"), ("Anna", "y")}

    all_send([clara, anna, bruno], command="redeal")
    first, second = (bruno.expect("deal", nth) for nth in (1, 2))
    assert second["hand"] != first["hand"] and {**second, "hand": first["hand"]} == first
    for request in {"command": "finish", "after": "lunch"}, {"command": "start", "follow": 1}:
        assert "command" in anna.refused(json.dumps(request).encode())
    stop_after_this_deal(players)
    processes.play(players)
    assert (agreed_end(players)["reason"], len(anna.all("result"))) == ("complete", 1)
    assert all(len(player.all("redeal")) == 1 for player in players)


@pytest.mark.slow
def test_bots_agree_to_take_a_move_back(processes):
    anna = processes.run("play", name="Anna")
    asked = anna.await_turn()
    anna.move(asked["legal"][1])
    anna.send(command="undo")
    anna.expect("undone", player="Anna", move=asked["legal"][1])
    processes.wait(lambda: anna.all("undone", "turn")[-1]["event"] == "turn", "the turn again")
    assert anna.turn["legal"] == asked["legal"]


@pytest.mark.slow
def test_one_goes_home_two_come_and_five_go_on_with_the_sheet(processes):
    anna, bruno, clara, doris = players = processes.table(4, "--seats", 5, "--cycles", 2)
    bruno.await_turn()
    stop_after_this_deal(players)
    assert concede_a_grand(processes, players) is bruno
    first = agreed_end(players)
    doris.send(command="quit")
    anna.expect("lobby", 2, players=["Anna", "Bruno", "Clara"])
    players = [anna, bruno, clara]
    for name in "Emil", "Fritz":
        players.append(processes.join(anna, name=name))
        players[-1].expect("lobby")

    anna.send(command="start", follow=True)
    start = players[-1].expect("match_start")
    assert start["players"] == ["Anna", "Bruno", "Clara", "Emil", "Fritz"]
    assert start["follows"] == {
        "match": anna.expect("match_start")["match"],
        "deals": 1,
        "deals_left": 7,
        "scores": first["scores"],
        "owed": "",
    }
    assert players[-1].expect("deal")["players"] == ["Bruno", "Clara", "Fritz"]
    processes.play(players, until=lambda: len(anna.all("match_end")) == 2)
    assert players[-1].expect("match_end")["scores"]["Bruno"] == first["scores"]["Bruno"]
    assert len(players[-1].all("result")) == 7

    season = map(json.loads, printed(processes, "season", "--json"))
    assert {each["name"]: each["points"] for each in season}["Bruno"] == first["scores"]["Bruno"]
    transcript = anna.expect("match_end", 2)["transcript"]
    rows = csv.DictReader(printed(processes, "export", transcript, "--csv"))
    assert [row["player_5"] for row in rows] == ["Fritz"] * 7


@pytest.mark.slow
def test_another_host_goes_on_with_the_sheet_from_their_archive(processes):
    players = processes.table(3, "--cycles", 2)
    players[1].await_turn()
    stop_after_this_deal(players)
    concede_a_grand(processes, players)
    first = agreed_end(players)
    for player in reversed(players):
        player.send(command="quit")
        assert player.status() == 0

    clara = processes.host(name="Clara")
    guests = []
    for name, home in ("Bruno", None), ("Anna", "her laptop"):
        guests.append(processes.join(clara, name=name, home=home))
        guests[-1].expect("lobby")
    clara.send(command="start", follow=True)
    for player in clara, *guests:
        follows = player.expect("match_start")["follows"]
        assert (follows["scores"], follows["deals_left"]) == (first["scores"], 5)
        assert player.expect("deal")["dealer"] == "Anna"
    processes.play([clara, *guests])
    assert agreed_end([clara, *guests])["scores"] == first["scores"]


def test_the_further_rules_are_flags_and_settings_of_the_same_names(processes):
    flags = "--seats 5 --ramsch-round --bock-after 60,100 --spitze --bierlachs 301 --ramsch-cap 250"
    anna = processes.host(*flags.split())
    lobby = anna.expect("lobby")
    wanted = {"bock": True, "ramsch_round": True, "bock_after": ["60", "100"], "spitze": True}
    wanted |= {"bierlachs": 301, "ramsch_cap": 250, "cycles": 12, "ranked": False}
    assert lobby["seats"] == 5 and wanted.items() <= lobby["settings"].items()

    changes = {"bock_after": ["re"], "bierlachs": None, "ramsch_cap": 120, "spitze": False}
    anna.send(command="settings", **changes)
    assert anna.expect("lobby", 2)["settings"] == lobby["settings"] | changes | {"cycles": 1}
    anna.send(command="start", follow=True)
    anna.expect("error", code="nothing_to_follow")

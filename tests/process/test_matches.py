"""Whole matches, as a program that reads and writes JSON lines sees them."""

import json
import re
import subprocess
from itertools import combinations
from pathlib import Path

import pytest

from harness.processes import NAMES, agreed_end, all_have, passing

HAND_GAMES = {game + extra for game in "GCSHD" for extra in ("H", "HS", "HZ", "O")} | {"NH", "NOH"}


def scored_records(processes, player):
    path = processes.folder / "deals.sgf"
    path.write_text("\n".join(event["record"] for event in player.all("record")), "utf-8")
    score = processes.run("score", path, "--json", ui=None)
    assert score.status() == 0, score.report()
    return [json.loads(line) for line in score.lines]


def check_records(processes, player):
    results = player.all("result")
    assert [each["number"] for each in player.all("record")] == [r["number"] for r in results]
    kinds = [event["event"] for event in player.all("record", "match_end")]
    assert kinds[-1] == "match_end"
    scores = scored_records(processes, player)
    for deal, result, score in zip(player.all("deal"), results, scores, strict=True):
        if result["declarer"] is None:
            assert score["passed"] and result["value"] == 0
        else:
            assert score["value"] == result["value"] != 0
            assert deal["players"][score["declarer"]] == result["declarer"]


def test_a_table_of_three_plays_agrees_and_starts_again(processes):
    players = anna, bruno, clara = processes.table(3)
    deals = [player.expect("deal") for player in players]
    for player, deal in zip(players, deals, strict=True):
        assert player.all("lobby")[-1]["players"] == list(NAMES[:3])
        assert (deal["number"], deal["dealer"], deal["players"]) == (1, "Clara", list(NAMES[:3]))
        assert len(deal["hand"]) == 10
    assert len({card for deal in deals for card in deal["hand"]}) == 30

    bids = bruno.await_turn()["legal"]
    assert (len(set(bids)), bids[:3], bids[-1]) == (64, ["p", "18", "20"], "264")
    bruno.move("20")
    assert sorted(anna.await_turn()["legal"]) == ["p", "y"]
    anna.move("y")
    assert bruno.await_turn()["legal"][:2] == ["p", "22"]
    bruno.move("p")
    clara.move("p")
    assert sorted(anna.await_turn()["legal"]) == sorted({"s", *HAND_GAMES})
    anna.move("s")
    pairs = anna.await_turn()["legal"]
    assert anna.all("skat", "turn")[-2]["event"] == "skat"
    twelve = deals[0]["hand"] + anna.expect("skat")["cards"]
    assert len(pairs) == 66
    assert {frozenset(pair.split(".")) for pair in pairs} == set(
        map(frozenset, combinations(twelve, 2))
    )
    anna.move(".".join(reversed(pairs[0].split("."))))
    assert sorted(anna.await_turn()["legal"]) == sorted(["G", "C", "S", "H", "D", "N", "NO"])
    assert anna.all("move")[-1]["move"] == pairs[0]
    anna.move("G")
    processes.play(players)

    end = agreed_end(players)
    value = anna.expect("result")["value"]
    assert end["scores"] == {"Anna": value, "Bruno": 0, "Clara": 0}
    assert end["winners"] == (["Anna"] if value > 0 else ["Bruno", "Clara"])
    assert (end["reason"], end["left"]) == ("complete", [])
    assert re.fullmatch("[0-9a-f]{64}", end["head"])
    assert [deal["dealer"] for deal in anna.all("deal")] == ["Clara", "Anna", "Bruno"]
    for player in players:
        own = [move for move in player.all("move") if move["player"] == player.name]
        assert len(own) == len(player.all("turn"))
        assert player.all("record") == anna.all("record")
        assert not player.all("error", "open")
    for defender in (bruno, clara):
        assert not defender.all("skat")
        assert [m["move"] for m in defender.all("move") if "." in m["move"]] == ["??.??"]
    check_records(processes, bruno)

    anna.send(command="start")
    assert clara.expect("deal", 4)["number"] == 1
    processes.play(players, until=all_have(players, "match_end", 2))
    again = agreed_end(players, 2)
    assert again["scores"] == dict.fromkeys(NAMES[:3], 0)
    assert again["winners"] == list(NAMES[:3])
    assert len({each["transcript"] for each in anna.all("match_end")}) == 2
    anna.send(command="quit")
    assert [player.status() for player in players] == [0, 0, 0]


def test_a_table_of_four_with_an_ouvert_and_a_leaver_after_the_last_deal(processes):
    players = anna, bruno, clara, doris = processes.table(4)
    bruno.move("p")
    clara.move("p")
    assert anna.await_turn()["legal"] == ["p", "18"]
    anna.move("18")
    anna.move("NOH")
    for player in players:
        opened = player.expect("open", player="Anna")
        assert sorted(opened["cards"]) == sorted(anna.expect("deal")["hand"])
        assert player.all("move", "open")[-2]["move"] == "NOH"
    anna.await_turn()
    bruno.send(move="RE")
    anna.expect("move", player="Bruno", move="RE")
    processes.play(players, until=all_have([bruno], "result", 4))
    bruno.send(command="leave")

    end = agreed_end(players)
    assert (end["reason"], end["left"]) == ("complete", [])
    assert end["scores"]["Anna"] in (59, -118)
    assert bruno.status() == 0
    assert not anna.all("left")
    # Sent out of turn, a concession enters the log at once.
    moves = [(each["player"], each["move"]) for each in doris.all("move")]
    assert [player for player, _move in moves[4:7]] == ["Bruno", "Anna", "Bruno"]
    assert moves[4] == ("Bruno", "RE")
    for player in players:
        for deal in player.all("deal"):
            assert deal["dealer"] not in deal["players"]
            assert len(deal["hand"]) == (0 if deal["dealer"] == player.name else 10)
    check_records(processes, doris)


@pytest.mark.slow
def test_auto_players_and_a_bot_need_no_input(processes):
    host = processes.host("--auto", "--seats", 3, "--bots", 1, stdin=subprocess.DEVNULL)
    guest = processes.join(host, "--auto", name="Bruno", stdin=subprocess.DEVNULL)
    end = agreed_end([host, guest])
    assert (end["reason"], len(end["scores"])) == ("complete", 3)
    assert [host.status(), guest.status()] == [0, 0]
    assert Path(guest.expect("match_end")["transcript"]).is_relative_to(processes.folder / "Bruno")
    check_records(processes, guest)


def test_play_starts_at_once_without_a_port_and_takes_showing_and_conceding(processes):
    anna = processes.run("play", "--cycles", 2, name="Anna")

    def outbidding(player, legal):
        return next((move for move in ("y", "18", "GH") if move in legal), passing(player, legal))

    processes.play(
        [anna], outbidding, until=lambda: any(m["move"] == "GH" for m in anna.all("move"))
    )
    anna.await_turn()
    anna.send(move="SC")
    assert anna.expect("open", player="Anna")["cards"] == anna.expect("deal")["hand"]
    anna.send(move="RE")
    assert anna.expect("result", declarer="Anna")["value"] < 0
    assert [move["move"] for move in anna.all("move")].count("SC") == 1
    anna.expect("move", player="Anna", move="RE")
    assert anna.expect("match_start")["settings"]["cycles"] == 2
    anna.send(command="leave")
    assert anna.expect("match_end")["reason"] == "forfeit"
    assert anna.status() == 0
    assert not anna.all("listening", "error")

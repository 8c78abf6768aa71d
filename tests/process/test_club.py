"""Ranked and club matches, conceding and showing cards, among real processes."""

import json
import re

import pytest

from harness.processes import agreed_end, all_have, passing
from harness.terminal import ENTER, NO_PTY, Terminals


def anna_plays_grand_hand(player, legal):
    wanted = [move for move in ("18", "GH") if move in legal and player.name == "Anna"]
    return wanted[0] if wanted else passing(player, legal)


def until_the_lead(processes, players):
    anna = players[0]
    processes.play(
        players, anna_plays_grand_hand, lambda: anna.turn and len(anna.turn["legal"]) == 10
    )


def stored(processes, *command, home="Anna"):
    process = processes.run(*command, "--json", ui=None, home=home)
    assert process.status() == 0
    return [json.loads(line) for line in process.lines]


def test_a_ranked_match_from_the_lobby_to_the_ranking(processes):
    anna, bruno, clara = players = processes.table(3)
    assert clara.expect("lobby")["settings"]["ranked"]
    until_the_lead(processes, players)
    assert "no hints in a ranked match" in anna.refused(b'{"command": "hint"}')
    anna.send(move="SC")
    assert len(bruno.expect("open", player="Anna")["cards"]) == 10
    for defender in bruno, clara:
        defender.send(move="RE")
        anna.expect("move", player=defender.name, move="RE")
    anna.expect("result")
    processes.play(players)

    end = agreed_end(players)
    moves = [(move["player"], move["move"]) for move in anna.all("move")]
    assert {("Anna", "SC"), ("Bruno", "RE"), ("Clara", "RE")} <= set(moves)
    assert end["winners"] == ["Anna"] and end["scores"]["Anna"] >= 120
    (verified,) = stored(processes, "verify", clara.expect("match_end")["transcript"])
    assert (verified["head"], verified["scores"]) == (end["head"], end["scores"])
    ranking = stored(processes, "ranking", home="Bruno")
    assert {row["name"]: [0, row["rating"]] for row in ranking} == end["ratings"]


@pytest.mark.slow
def test_seeger_fabian_adds_its_points_and_is_unranked(processes):
    anna, bruno, _clara = players = processes.table(3, "--scoring", "seeger-fabian")
    settings = bruno.expect("lobby")["settings"]
    assert (settings["scoring"], settings["ranked"]) == ("seeger-fabian", False)
    until_the_lead(processes, players)
    anna.send(command="hint")
    assert anna.expect("hint")["move"] in anna.turn["legal"]
    anna.move("RE")
    processes.play(players)
    end, lost = agreed_end(players), anna.expect("result")["value"]
    assert (end["scores"], end["ratings"]) == ({"Anna": lost - 50, "Bruno": 40, "Clara": 40}, {})
    assert stored(processes, "ranking") == []


@pytest.mark.slow
def test_a_series_has_36_deals_and_is_unranked(processes):
    players = processes.table(3, "--series")
    assert not players[1].expect("lobby")["settings"]["ranked"]
    for deal in range(1, 37):
        processes.play(players, until=all_have(players, "result", deal))
    end = agreed_end(players)
    assert (end["reason"], end["ratings"], len(players[0].all("result"))) == ("complete", {}, 36)


@pytest.mark.parametrize(
    ("flags", "guest_flags", "shown"),
    [
        (["--unranked"], [], ", unranked"),
        (["--bots", 1], [], ", unranked"),
        ([], ["--auto"], ", unranked"),
        (["--series", "--scoring", "seeger-fabian"], [], "Seeger-Fabian scoring, unranked"),
    ],
)
def test_the_lobby_says_unranked(processes, flags, guest_flags, shown):
    guest = processes.join(processes.host(*flags), *guest_flags, name="Bruno", ui="plain")
    line = guest.expect_line("Settings:")
    assert line.endswith(shown) and ("a series of 36" in line) == ("--series" in flags)


def test_showing_conceding_and_the_rating_in_plain_lines(processes):
    anna = processes.host(ui="plain")
    address = anna.expect_line("skatnet join").split()[-1]
    guests = []
    for name in "Bruno", "Clara":
        guests.append(processes.run("join", address, name=name))
        guests[-1].expect("lobby")
    for prompt, line in (
        ("Type start", "start"),
        ("Take 18", "18"),
        ("Pick up the skat", "grand hand"),
        ("Your lead", "hint"),
        ("no hints in a ranked match", "show"),
        ("Lay your cards open", "yes"),
        ("Anna shows the cards", "concede"),
        ("Concede? ", "yes"),
        ("Anna concedes and loses", "leave"),
        ("Really give up", "yes"),
    ):
        processes.play(guests, until=lambda prompt=prompt: prompt in "\n".join(anna.lines))
        anna.type(line)
    assert ", ranked" in anna.expect_line("Settings:")
    assert len(guests[0].expect("open")["cards"]) == 10
    assert re.search(r"\(left\), rating (-\d\.\d\d) \(\1\)", anna.expect_line("3. Anna"))


@pytest.mark.skipif(bool(NO_PTY), reason=NO_PTY)
def test_showing_conceding_and_the_rating_on_the_full_screen(tmp_path):
    with Terminals(tmp_path) as terminals:
        anna, address = terminals.lobby()
        (bruno,) = terminals.seat_guests(anna, address, names=["Bruno"])
        (clara,) = terminals.seat_guests(anna, address, names=["Clara"])
        anna.expect(r"\branked")
        anna.press(ENTER).expect("Deal 1/")
        for guest in bruno, clara:
            anna.wait(lambda guest=guest: guest.turn, "a guest's turn")
            guest.move("p")
        for prompt, keys in (
            (r"\[ p pass", "b"),
            (r"\[ a pick up", "a"),
            ("Bury two cards", "12" + ENTER),
            ("Enter declare", "1" + ENTER),
            ("Your lead", "h"),
            ("no hints in a ranked match", "o"),
            ("Lay your cards open", "y"),
            ("Anna shows the cards", "c"),
            (r"Concede\?", "y"),
        ):
            anna.expect(prompt)
            anna.press(keys)
        assert len(bruno.expect("open")["cards"]) == 10 and bruno.expect("result")["value"] < 0
        bruno.send(command="leave")
        anna.expect("Enter go on|Final table")
        if "Final table" not in anna.text:
            anna.press(ENTER)
        anna.expect(r"Clara .*rating 3\.25 \(\+3\.25\)")

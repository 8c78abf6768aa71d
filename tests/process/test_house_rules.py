"""House rules through flags, JSON lines, plain lines and the stored records."""

import json
import re

import openpyxl
import pytest

from harness.processes import agreed_end


def printed(processes, *arguments):
    process = processes.run(*arguments, home="Anna", ui=None)
    assert process.status() == 0
    return process.lines


def test_an_evening_in_the_pub(processes, tmp_path):
    anna, bruno, clara = players = processes.table(3, "--pub", "--schieberamsch")
    settings = clara.expect("match_start")["settings"]
    assert [key for key, value in settings.items() if value is True] == [
        *("hints", "kontra", "ramsch", "schieberamsch", "bock")
    ]
    for player, move in ((bruno, "p"), (clara, "p"), (anna, "18"), (anna, "GO")):
        player.move(move)
    assert anna.await_turn()["asides"] in (["RE", "SC"], ["RE", "SC", "CL"])
    bruno.expect("open")
    bruno.send(move="X")
    anna.expect("move", player="Bruno", move="X")
    anna.send(move="XX")
    anna.expect("move", move="XX")
    anna.send(move="RE")
    first = clara.expect("result")
    assert first["changes"] == {"Anna": first["value"], "Bruno": 0, "Clara": 0}
    assert first["value"] % (-2 * 4 * 24) == 0 and not first["bock"]

    def pushing(player, legal):
        return (
            "s"
            if legal == ["s", "p"] and player is not clara
            else "p"
            if "p" in legal
            else legal[0]
        )

    processes.play(players, pushing)
    end, second = agreed_end(players), anna.expect("result", 2)
    assert (second["declarer"], second["value"], second["bock"]) == (None, 0, True)
    assert len(bruno.all("skat")) == 2 and not clara.all("skat")

    (records := tmp_path / "pub.sgf").write_text("\n".join(printed(processes, "export")))
    scored = list(map(json.loads, printed(processes, "score", "--json", records)))
    assert [sum(each["changes"]) for each in scored] == [
        sum(each["changes"].values()) for each in anna.all("result")
    ]
    replay = "\n".join(printed(processes, "replay", "--coach"))
    assert all(text in replay for text in ("KONTRA", "on unseen", ", Bock "))
    assert "was a mistake. That could be seen." in replay or "Nobody lost this Ramsch" in replay
    season = printed(processes, "season", "--json", "-o", tmp_path / "pub.xlsx")
    assert {each["name"]: each["points"] for each in map(json.loads, season)} == end["scores"]
    second_deal = [*openpyxl.load_workbook(tmp_path / "pub.xlsx").worksheets[1].values][2]
    is_durchmarsch = max(second["changes"].values()) > 0
    assert ("Durchmarsch" if is_durchmarsch else "Ramsch") in second_deal
    (stats,) = map(json.loads, printed(processes, "stats", "Anna", "--json"))
    assert (stats["kontra"]["lost"], stats["ramsch"]["won"] + stats["ramsch"]["lost"]) == (1, 2)


def test_a_variant_comes_and_goes_with_its_rule(processes):
    anna = processes.host("--kontra-bidders", "--ramsch-skat", "loser")
    settings = anna.expect("lobby")["settings"]
    assert settings["kontra"] and settings["ramsch"] and not settings["ranked"]
    anna.send(command="settings", kontra=False, ramsch=False)
    settings = anna.expect("lobby", 2)["settings"]
    assert (settings["kontra_bidders"], settings["ramsch_skat"]) == (False, "last-trick")
    assert settings["ranked"]


@pytest.mark.slow
def test_a_person_keeps_the_last_settings_and_a_program_does_not(processes):
    def settings_with(*flags):
        anna = processes.host("--new", "--bots", 2, *flags, ui="plain")
        line = anna.expect_line("Settings: ")
        anna.expect_line("Type start")
        anna.type("start")
        anna.expect_line("Deal 1 of")
        anna.type("quit")
        assert anna.status() == 0
        return line

    settings_with("--pub", "--cycles", 2, "--no-hints")
    alone = processes.run("play", "--no-house-rules", name="Anna", ui="plain")
    alone.expect_line("Deal 1 of")
    alone.kill()
    assert all(word in settings_with() for word in ("2 cycles", "Kontra", "Ramsch", "Bock"))
    assert not re.search("Kontra|no hints", settings_with("--bock", "--hints"))
    program = processes.host("--new")
    assert not program.expect("lobby")["settings"]["bock"]
    program.kill()
    assert "Bock" not in settings_with("--no-house-rules")


def test_schieberamsch_and_kontra_in_plain_words(processes):
    players = processes.table(2, "--pub", "--schieberamsch", start=False)
    clara, read = processes.join(players[0], name="Clara", ui="plain"), 0
    clara.expect_line("Schieberamsch")
    players[0].send(command="start")

    def answer(question, line, choose=None):
        nonlocal read

        def asked():
            return [
                n for n, each in enumerate(clara.lines) if n >= read and re.search(question, each)
            ]

        processes.play(players, choose, until=asked)
        read = asked()[0] + 1
        clara.type(line)

    answer("or pass", "passe")
    answer("Take the skat", "aufnehmen")
    answer("but no jack", "11 12")
    for _trick in range(9):  # the last one plays itself
        answer("Your lead|Your turn", "1")
    answer("or pass", "passe")
    answer(
        "may type kontra", "kontra", lambda _player, legal: legal["18" in legal or "GH" in legal]
    )
    answer("Say Kontra, and double", "ja")
    players[0].expect("move", player="Clara", move="X")

import io
import json
import re
import subprocess
import sys

import pytest

from harness.processes import Processes

HAND = "CJ.SJ.HJ.CA.CT.SA.ST.HA.H7.D7"


def record(moves):
    return f"(;GM[Skat]MV[w {HAND}{'.??' * 22} {moves}] ;)"


def test_each_line_is_answered_at_once_and_a_bad_one_stops_nothing(tmp_path, forks):
    asked = [
        (record("1 18"), "y"),
        ("junk", "error: no record found.*"),
        ("", "error: .*"),
        ("x" * 300_000, "error: .*"),
        (record("1 19"), "error: move 2: .*19.*"),
        (record("1 18 0 y"), "error: .*"),
        (record("1 p 2 p 0 18 0 s w D8.D9"), r"G\.\w\w\.\w\w"),
        (record("1 18 0 p 2 p 1 s w ??.?? 1 D.??.??"), "|".join(HAND.split("."))),
        (record("1 18 0 p 2 p 1 NOH.C7.C8.C9.S7.S8.S9.H8.H9.D8.D9"), "|".join(HAND.split("."))),
    ]
    with Processes(tmp_path, forks) as processes:
        adviser = processes.run("advise", ui=None)
        for count, (line, answer) in enumerate(asked, 1):
            adviser.type(line)
            processes.wait(lambda count=count: len(adviser.lines) == count, answer, adviser)
            assert re.fullmatch(answer, adviser.lines[-1]), line[:80]
        adviser.close_input()
        assert adviser.status() == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("between", ["\r", "\r\n", " "])
def test_every_record_is_answered_however_it_was_saved(skatnet, monkeypatch, encoding, between):
    text = between.join([record("1 18"), record("1 264"), record("1 19")]) + between
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode(encoding))))
    hold, passing, error = skatnet("advise", "--bot-level", "easy").out.splitlines()
    assert (hold, passing) == ("y", "p")
    assert error.startswith("error:") and error.endswith(f"(line {1 if between == ' ' else 3})")


def test_a_line_that_ends_in_cr_is_answered_without_waiting_for_more():
    command = [sys.executable, "-m", "skatnet", "advise", "--bot-level", "easy"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as adviser:
        adviser.stdin.write(record("1 18").encode() + b"\r")
        adviser.stdin.flush()
        assert adviser.stdout.readline().strip() == b"y"
        assert adviser.communicate(b"\n" + record("1 264").encode())[0].split() == [b"p"]


def test_the_coach_reviews_a_live_deal_and_the_same_one_in_replay(tmp_path, forks):
    with Processes(tmp_path, forks) as processes:
        table = processes.run("play", "--bot-level", "easy", name="Anna")
        table.await_turn()
        assert "once it is over" in table.refused(b'{"command": "coach"}')
        table.send(command="hint")
        assert table.expect("hint")["move"] in table.turn["legal"]

        def null_hand(_player, legal):
            return next((move for move in ("18", "NH") if move in legal), legal[0])

        processes.play([table], null_hand, lambda: table.all("record"))
        table.send(command="coach")
        lesson = table.expect("coach")
        (tmp_path / "deal.sgf").write_text(table.expect("record", lesson["number"])["record"])
    command = [sys.executable, "-m", "skatnet", "replay", tmp_path / "deal.sgf", "--coach"]
    replayed = subprocess.run([*command, "--lang", "en"], capture_output=True, encoding="utf-8")
    assert re.match("With open cards|The first tricks", lesson["lines"][0])
    assert replayed.stdout.strip().endswith("\n".join(lesson["lines"]))


def test_it_plays_by_the_house_rules_that_a_record_names(skatnet, monkeypatch):
    def under(rules, moves):
        return record(moves).replace("MV[", f"HR[{rules}]MV[")

    lines = [
        under("ramsch-round ramsch-cap=250", ""),
        under("ramsch-round", "0 p 1 GH"),
        under("spitze", "1 p 2 p 0 18 0 s w DJ.C7"),
    ]
    text = "\n".join(lines).encode()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text)))
    grand_hand, lead, spitze = skatnet("advise", "--bot-level", "club").out.splitlines()
    assert grand_hand == "GH" and lead in HAND.split(".") and spitze.startswith("GP.")


def test_with_json_a_card_comes_with_its_comparison(tmp_path, forks):
    asked = "1 p 2 p 0 18 0 GH", "1 p 2 p 0 18 0 s w D8.D9", "1 19"
    with Processes(tmp_path, forks) as processes:
        adviser = processes.run("advise", "--json", ui=None)
        for moves in asked:
            adviser.type(record(moves))
        adviser.close_input()
        assert adviser.status() == 0
    card, burial, error = map(json.loads, adviser.lines)
    assert {card["move"], card["instead"]} <= {*HAND.split(".")} and card["move"] != card["instead"]
    assert card["verdict"] in ("better", "equal") and 0 <= card["chance_instead"] <= 1
    assert f"{round(100 * card['chance'])}" in card["reason"] and "chance of" in card["reason"]
    assert {*burial} == {"move", "reason"} and re.fullmatch(r"G\.\w\w\.\w\w", burial["move"])
    assert "19" in error["error"]


@pytest.mark.slow
def test_a_program_asks_why_not_and_gets_both_chances(tmp_path, forks):
    with Processes(tmp_path, forks) as processes:
        anna = processes.run("play", name="Anna")
        while len(legal := anna.await_turn()["legal"]) < 2 or not re.fullmatch("[CSHD].", legal[0]):
            anna.move("p" if "p" in legal else legal[0])
        anna.send(command="hint", card=legal[-1])
        hint = anna.expect("hint")
        assert legal[-1] in (hint["move"], hint["instead"]) and hint["verdict"] in (
            "better",
            "equal",
        )
        assert 0 <= hint["chance"] <= 1 and 0 <= hint["chance_instead"] <= 1

import bz2
import csv
import gzip
import io
import re
from dataclasses import replace
from pathlib import Path

import pytest

from harness.deals import record_of
from harness.matches import as_played, played, renamed
from harness.table import Table
from harness.terminal import NO_PTY, RIGHT, Terminals
from skatnet.iss import read_records
from skatnet.records.export import csv_lines, iss_record
from skatnet.rules import Match, Position, Ramsch
from skatnet.wire.statements import Reveal
from tests.rules.test_pub_rules import ROUND, after
from tests.table.test_following import until_scored
from tests.table.test_take_backs import saying

EXAMPLES = Path(__file__).resolve().parents[2] / "examples" / "games.sgf"
TEXT = "".join(EXAMPLES.read_text("utf-8").splitlines(True)[:2]).replace("Anna", "Jürgen")
FORMS = {
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "bom": TEXT.encode("utf-8-sig"),
    "utf-16": TEXT.encode("utf-16"),
    "latin-1": TEXT.encode("latin-1"),
    "title and blank lines": ("Skatabend (Mai)\n\n" + TEXT.replace("\n", "\n\n\n")).encode(),
    "wrapped": TEXT.replace(" 1 ", "\n1 ").encode(),
    "one line": TEXT.replace("\n", "").encode(),
    "gz": gzip.compress(TEXT.encode()),
    "bz2": bz2.compress(TEXT.encode()),
}


def written(folder, data):
    (folder / "games").write_bytes(data)
    return folder / "games"


@pytest.mark.parametrize("form", FORMS)
def test_replay_reads_files_as_people_bring_them(skatnet, tmp_path, form):
    clean = skatnet("replay", written(tmp_path, TEXT.encode()), "--ui", "plain")
    assert clean.status == 0 and "Jürgen buries" in clean.out and "Game 2" in clean.out
    assert skatnet("replay", written(tmp_path, FORMS[form]), "--ui", "plain") == clean


def test_a_broken_record_is_named_and_the_next_is_replayed(skatnet, tmp_path):
    data = TEXT.replace("0 SJ 1 CJ", "0 SJ 1 D8").encode()
    done = skatnet("replay", written(tmp_path, data), "--ui", "plain")
    assert done.status == 1 and re.search(r"line 1, move \d+: Bruno must follow", done.out)
    assert done.out.split("Game 2")[1].count("takes the trick") == 10


def test_a_stored_deal_is_replayed_with_all_hands_open(skatnet, tmp_path):
    match = played("concessions")
    skatnet("import", match.save(tmp_path / "m.skat"))
    name = skatnet("history", "--json").objects[0]["match"][:8]
    done = skatnet("replay", name, "--deal", 1, "--ui", "plain")
    hands = re.findall(r"^  \w+ \(\w+\): (.*)", done.out, re.MULTILINE)[:3]
    assert len({card for hand in hands for card in hand.split(", ")}) == 30
    assert "Anna shows the cards" in done.out and done.out.count("The cards are dealt") == 1
    assert skatnet("replay", "--ui", "plain").out.count("The cards are dealt") == 3
    assert "no such deal" in skatnet("replay", "--deal", 4).err


@pytest.mark.skipif(bool(NO_PTY), reason=NO_PTY)
@pytest.mark.parametrize("form", ["transcript", "utf-16", "latin-1", "bz2"])
def test_the_full_screen_steps_through(tmp_path, form):
    data = played("concessions").sealed() if form == "transcript" else FORMS[form]
    with Terminals(tmp_path) as terminals:
        screen = terminals.open("replay", written(tmp_path, data))
        screen.wait(lambda: screen.text.count("╰───╯") == 30, "three open hands")
        screen.expect("Anna" if form == "transcript" else "Jürgen")
        screen.press(RIGHT).expect("Bruno passes")
        screen.press("e").expect("wins Grand")
        screen.press("n").expect("2 · move 0/")
        assert screen.press("q").status() == 0


@pytest.mark.parametrize(
    ("kind", "withheld"),
    [("three", ()), ("three", (1,)), ("four", ()), ("concessions", ())]
    + [("concessions", seats) for seats in ((0,), (1,), (0, 1, 2))],
    ids=str,
)
def test_an_export_reads_back_to_the_same_result(skatnet, tmp_path, kind, withheld):
    match = played(kind)
    items = [
        i
        for i in match.ended.transcript.items
        if not (isinstance(i, Reveal) and i.signer in withheld)
    ]
    path = match.save(tmp_path / "m.skat", items)
    assert skatnet("export", path, "-o", tmp_path / "out.sgf").status == 0
    done = skatnet("score", tmp_path / "out.sgf", "--json")
    assert done.status == 0, done.out
    live = [row.result for row in match.ended.outcome.match.rows]
    assert [(game.get("declarer"), game.get("value")) for game in done.objects] == [
        (result.declarer, result.value) if result else (None, None) for result in live
    ]
    assert skatnet("replay", path, "--ui", "plain").status == 0
    assert "Choose a new file name" in skatnet("export", path, "-o", path).err


def test_hostile_names_read_back():
    names = ("] ;)(;GM[Skat]", "\\", "R[v:999]李")
    record = replace(played("concessions").records[0], players=names)
    (replay,) = read_records(io.BytesIO(iss_record(record).encode()))
    assert (tuple(replay.names), replay.result) == (names, record.result)


@pytest.mark.parametrize(
    ("ramsch", "value"),
    [
        (Ramsch((70, 50, 0), (6, 4, 0), (Position.FOREHAND,)), "-140"),
        (Ramsch((120, 0, 0), (10, 0, 0), ()), "120"),
    ],
)
def test_a_ramsch_has_its_value_in_the_csv(ramsch, value):
    ended = played("unfinished").ended
    outcome = replace(ended.outcome, match=Match.new(3, 1).after_deal(ramsch))
    (cells,) = csv.reader(csv_lines(ended.transcript, outcome))
    assert (cells[5], cells[7]) == ("Ramsch", value)


def test_the_csv_is_the_score_sheet(skatnet, tmp_path):
    match = played("four")
    out = skatnet("export", match.save(tmp_path / "m.skat"), "--csv").out
    rows = list(csv.DictReader(io.StringIO(out)))
    assert [row["dealer"] for row in rows] == ["Dora", "Anna", "Bruno", "Clara"]
    assert [row["game"] for row in rows] == ["GH", "", "", ""]
    assert rows[0]["value"] == rows[-1]["total_1"] == str(match.ended.outcome.match.totals[0])


def test_the_csv_has_a_fifth_player_only_if_some_match_has_one(skatnet, tmp_path):
    skatnet("import", played("forfeit").save(tmp_path / "three.skat"))
    assert "player_5" not in skatnet("export", "--csv").out
    five = until_scored(saying(Table(5).start(), "stop", *range(5)), "p p p")
    skatnet("import", as_played(five).save(tmp_path / "five.skat"))
    heading, *rows = csv.reader(io.StringIO(skatnet("export", "--csv").out))
    assert heading[-2:] == ["player_5", "total_5"] and {*map(len, rows)} == {len(heading)}
    assert sorted(row[-2:] for row in rows) == [["", ""], ["Emil", "0"]]


def test_a_replay_says_that_a_deal_is_one_of_a_ramsch_round(skatnet, tmp_path):
    record = record_of(after("p GH 1:RE", ROUND))
    done = skatnet("replay", written(tmp_path, record.encode()), "--ui", "plain")
    assert (done.status, done.out.splitlines()[0]) == (0, "Game 1, Ramsch round")


@pytest.mark.parametrize(
    "name", ["=1+1", "+A1", "-A1", "@SUM(A1)", '"=A1', "x;=A1", "x,=A1", "＝A1"]
)
@pytest.mark.parametrize("separator", [",", ";"])
def test_a_name_never_becomes_a_formula(name, separator):
    match = played("unfinished")
    lines = csv_lines(renamed(match, (name, "B", "C")), match.ended.outcome)
    (cells,) = csv.reader(lines, delimiter=separator)
    assert name in "".join(cells).replace("'", "") or separator == ";"
    texts = [cell for cell in cells if not re.fullmatch(r"-?\d+", cell)]
    assert not [text for text in texts if text.lstrip('" ').startswith(tuple("=+-@＝"))]

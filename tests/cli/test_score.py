import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest

from skatnet.iss import scan_records

EXAMPLES = Path(__file__).resolve().parents[2] / "examples" / "games.sgf"
DEAL = (
    "w CJ.SJ.CA.CT.SA.ST.HA.HT.DA.D7.HJ.CK.CQ.C9.SK.SQ.HK.HQ.DK.DQ"
    ".DJ.C8.C7.S9.S8.H9.H8.H7.D9.D8.DT.S7"
)
RECORDS = "".join(
    f"(;GM[Skat]ID[{number}]P0[Anna]P1[Bruno]P2[Clara]MV[{DEAL} 1 p 2 p {moves} ]R[v:1] ;)\n"
    for number, moves in enumerate(
        ["0 18 0 GH 0 SA 1 HK", "0 18 0 GH 0 RE", "0 p", "w LE.0"], start=1
    )
).encode()


def score(*args, data=b""):
    command = [sys.executable, "-m", "skatnet", "score", "--lang", "en", *map(str, args)]
    done = subprocess.run(command, input=data, capture_output=True, timeout=60)
    assert b"Traceback" not in done.stderr
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def test_json_has_a_line_for_each_record_and_ignores_the_recorded_result():
    status, out, _ = score("-", "--json", data=gzip.compress(RECORDS))
    assert status == 1
    lost = {"won": False, "value": -192, "matadors": 2, "overbid": False, "points": 10, "tricks": 0}
    assert [json.loads(line) for line in out.splitlines()] == [
        {"id": "1", "error": "line 1, move 7: Bruno must follow spades"},
        {"id": "2", "declarer": 0, **lost},
        {"id": "3", "passed": True},
        {"id": "4", "interrupted": True},
    ]


def test_each_score_is_explained():
    out = score("-", data=RECORDS)[1]
    assert "Game 2: Anna concedes and loses Grand Hand: -192" in out
    assert "with 2, game 3, Hand 4, times Grand 24 = 96; lost, doubled = -192" in out


def test_the_example_games_score_as_recorded():
    status, out, _ = score(EXAMPLES, "--json")
    scored = [json.loads(line) for line in out.splitlines()]
    records = list(scan_records([EXAMPLES.read_text(encoding="utf-8")]))
    assert status == 0 and scored
    for game, record in zip(scored, records, strict=True):
        expected = "passed" if game.get("passed") else f"v:{game['value']}"
        assert expected in record.properties["R"].split()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        (b"", "no record"),
        (b"PK\x03\x04", "unpack"),
        (b"\x1f\x8bxx", "damaged"),
    ],
)
def test_a_bad_file_is_named_and_the_others_are_scored(tmp_path, content, cause):
    bad = tmp_path / "bad.sgf"
    if content is not None:
        bad.write_bytes(content)
    status, out, err = score(bad, EXAMPLES, "--json")
    assert status == 1
    assert "bad.sgf" in err and cause in err
    assert len(out.splitlines()) == len(EXAMPLES.read_bytes().splitlines())


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_behind_standard_output_is_named():
    command = [
        sys.executable,
        "-m",
        "skatnet",
        "score",
        "--lang=en",
        Path(__file__).parents[2] / "examples/games.sgf",
    ]
    with open("/dev/full", "w") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert "the disk is full" in done.stderr and "Traceback" not in done.stderr


def test_json_says_whether_an_announced_spitze_has_failed(skatnet, tmp_path):
    path = tmp_path / "spitze.sgf"
    path.write_text(f"(;GM[Skat]HR[spitze]MV[{DEAL} 1 p 2 p 0 18 0 DHP 0 D7 1 RE 2 RE ] ;)")
    fields = json.loads(skatnet("score", "--json", str(path)).out)
    assert (fields["won"], fields["spitze_failed"]) == (False, True)

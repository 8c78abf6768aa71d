"""Matches of protocol 2 whose list release 2 got wrong. Balances are in cents, at a stake of 1."""

import time
from pathlib import Path

import pytest

CASES = Path(__file__).resolve().parents[1] / "fixtures" / "cases"


@pytest.fixture
def in_berlin(monkeypatch):
    if not hasattr(time, "tzset"):
        pytest.skip("this system cannot change its time zone for a test")
    monkeypatch.setenv("TZ", "Europe/Berlin")
    time.tzset()
    yield
    monkeypatch.undo()
    time.tzset()


def balances(skatnet, *flags):
    listed = skatnet("season", "--json", "--stake", 1, *flags).objects
    return {each["name"]: each["balance"] for each in listed}


def the_match(skatnet, tmp_path, *names):
    """Each file is imported by itself, and all must be kept."""
    for name in names:
        assert skatnet("import", CASES / name).status == 0
    stored = {path.read_bytes() for path in (tmp_path / "home" / "matches").iterdir()}
    assert stored == {(CASES / name).read_bytes() for name in names}
    (match,) = skatnet("history", "--json").objects
    (tmp_path / "home" / "index.sqlite").unlink()
    assert skatnet("history", "--json").objects == [match]
    return match


@pytest.mark.parametrize("order", [1, pytest.param(-1, marks=pytest.mark.slow)])
def test_a_late_fork_takes_no_deal_off_the_sheet(skatnet, tmp_path, order):
    match = the_match(skatnet, tmp_path, *["wipe-true.skat", "wipe-cut.skat"][::order])
    assert (match["deals"], match["scores"]["Anna"]) == (7, -1296)
    assert balances(skatnet) == {"Anna": -2592, "Bruno": 1296, "Clara": 1296, "Dora": 0}
    assert "Anna cheated" in skatnet("verify", match["match"]).out
    last = skatnet("ranking", "--json").objects[-1]
    assert (last["name"], last["forfeits"], last["deals"]) == ("Anna", 1, 7)
    assert len(skatnet("export").out.splitlines()) == 7


@pytest.mark.parametrize("order", [1, -1])
def test_a_stripped_copy_removes_no_evidence(skatnet, tmp_path, order):
    match = the_match(skatnet, tmp_path, *["evidence-true.skat", "evidence-stripped.skat"][::order])
    for name in match["match"], match["transcript"]:
        assert "Bruno cheated with an invalid entry" in skatnet("verify", name).out


def test_who_left_at_once_is_paid_for_no_deal(skatnet, tmp_path):
    the_match(skatnet, tmp_path, "left-early.skat")
    assert balances(skatnet) == {"Bruno": -1536, "Anna": 768, "Clara": 768, "Dora": 0}
    assert "pays Dora" not in skatnet("season", "--stake", 1).out


def test_the_deals_of_an_unfinished_match_count(skatnet, tmp_path):
    assert the_match(skatnet, tmp_path, "unfinished.skat")["reason"] == "unfinished"
    assert balances(skatnet) == {"Anna": -576, "Bruno": 288, "Clara": 288}


@pytest.mark.parametrize(
    ("day", "owed"),
    [
        ("23.12.2026", {"Bruno": 438, "Anna": 24, "Jürgen": -462}),
        ("18.12.2026", {"Bruno": 96, "Anna": 24, "Jürgen": -120}),
        ("19.12.2026", {}),
    ],
    ids=["on Seeger-Fabian's points", "past midnight", "not again the next day"],
)
@pytest.mark.slow
def test_an_evening_is_settled(skatnet, in_berlin, day, owed):
    skatnet("import", CASES / "season")
    assert balances(skatnet, "--since", day, "--until", day) == owed

"""What was chosen once still holds, and a damaged file is named."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from skatnet.app.practice import lessons_done, next_lesson
from skatnet.app.settings import SETTINGS, remember, with_remembered
from skatnet.store.preferences import preferences
from skatnet.wire.statements import Clock, Settings

FIXTURE = Path(__file__).parents[1] / "fixtures" / "preferences-1.json"


def test_the_stored_relay_table_and_course_are_remembered(skatnet, tmp_path):
    (home := tmp_path / "home").mkdir()
    shutil.copy(FIXTURE, home / "preferences.json")
    assert "uses the relay relay.example:4001" in skatnet("internet").out
    assert lessons_done(home) == [1, 2, 4] and next_lesson(home) == 3
    words = "no_hints kontra kontra_bidders ramsch schieberamsch skat_to_loser bock"
    stored = Settings(frozenset(words.split()), 2, 1, Clock(300_000, 3000), 60_000, False)
    assert with_remembered(home, 4, Settings(), SETTINGS, is_alone=False) == (3, stored)
    assert with_remembered(home, 3, Settings(), SETTINGS, is_alone=True) == (
        3,
        Settings(frozenset({"kontra"})),
    )


def test_internet_says_why_it_has_forgotten_the_relay(skatnet, tmp_path):
    (home := tmp_path / "home").mkdir()
    (home / "preferences.json").write_bytes(damaged := b"// mine\n" + FIXTURE.read_bytes())
    done = skatnet("internet")
    assert "uses no relay" in done.out and "preferences.damaged" in done.err
    assert (home / "preferences.damaged").read_bytes() == damaged


TRAILING_COMMA = '{"format": 1, "values": {\n"name": "Anna",\n"lang": "de",\n}}'


def test_a_lesson_reports_the_damage(tmp_path):
    (tmp_path / "Anna").mkdir()
    (tmp_path / "Anna" / "preferences.json").write_text(TRAILING_COMMA)
    command = [sys.executable, "-m", "skatnet", "learn", "1", "--lang=en"]
    done = subprocess.run(
        [*command, "--data-dir", tmp_path / "Anna"], input=b"", capture_output=True
    )
    assert b"line 3: there is a comma after the last value" in b" ".join(done.stdout.split())


@pytest.mark.parametrize("command", ["history", "identity", "season"])
def test_so_does_every_other_command(skatnet, tmp_path, command):
    (home := tmp_path / "home").mkdir()
    (home / "preferences.json").write_text(TRAILING_COMMA)
    assert "preferences.json (line 3: there is a comma" in skatnet(command).err
    assert (home / "preferences.damaged").read_text() == TRAILING_COMMA


def test_a_value_without_quotes_is_named_and_the_rest_still_holds(skatnet, tmp_path):
    (home := tmp_path / "home").mkdir()
    (home / "preferences.json").write_text(FIXTURE.read_text().replace('"3"', "3"))
    done = skatnet("internet")
    assert "“table seats” is ignored" in done.err and "relay.example" in done.out


@pytest.mark.parametrize(
    ("key", "value"),
    [("lang", "deutsch"), ("table ramsch_skat", "loser."), ("counts", "ja"), ("transit", "a..b")],
)
def test_a_value_that_cannot_be_used_is_named(skatnet, tmp_path, key, value):
    preferences(tmp_path / "home").update({key: value})
    assert f"“{key}” is ignored: it cannot be “{value}”" in skatnet("internet").err


def test_nothing_that_skatnet_has_stored_is_taken_for_a_slip(skatnet, tmp_path):
    (home := tmp_path / "home").mkdir()
    shutil.copy(FIXTURE, home / "preferences.json")
    remember(home, 3, Settings(), SETTINGS, is_alone=True)
    assert skatnet("internet").err == ""

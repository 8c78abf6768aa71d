"""What was chosen once still holds, and a damaged file is named."""

import shutil
from pathlib import Path

from skatnet.app.practice import lessons_done, next_lesson
from skatnet.app.settings import SETTINGS, with_remembered
from skatnet.wire.statements import Clock, Feature, Settings

FIXTURE = Path(__file__).parents[1] / "fixtures" / "preferences-1.json"


def test_the_stored_relay_table_and_course_are_remembered(skatnet, tmp_path):
    (home := tmp_path / "home").mkdir()
    shutil.copy(FIXTURE, home / "preferences.json")
    assert "uses the relay relay.example:4001" in skatnet("internet").out
    assert lessons_done(home) == [1, 2, 4] and next_lesson(home) == 3
    stored = Settings(frozenset(Feature), 2, 1, Clock(300_000, 3000), 60_000, False)
    assert with_remembered(home, 4, Settings(), SETTINGS, is_alone=False) == (3, stored)
    assert with_remembered(home, 3, Settings(), SETTINGS, is_alone=True) == (
        3,
        Settings(frozenset({Feature.KONTRA})),
    )


def test_internet_says_why_it_has_forgotten_the_relay(skatnet, tmp_path):
    (home := tmp_path / "home").mkdir()
    (home / "preferences.json").write_bytes(damaged := b"// mine\n" + FIXTURE.read_bytes())
    done = skatnet("internet")
    assert "uses no relay" in done.out and "preferences.damaged" in done.err
    assert (home / "preferences.damaged").read_bytes() == damaged

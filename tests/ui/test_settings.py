import pytest

from skatnet.app.settings import changed, clock_text, describe_settings, parse_clock
from skatnet.base.errors import Failure
from skatnet.rules import Scoring
from skatnet.wire.statements import Clock, Settings


@pytest.mark.parametrize(
    ("text", "clock"),
    [
        ("5+3", Clock(300_000, 3000)),
        ("0.5+2", Clock(30_000, 2000)),
        ("0,5 + 2", Clock(30_000, 2000)),
        ("10", Clock(600_000, 0)),
        ("None", None),
    ],
)
def test_a_clock_is_read_and_written(text, clock):
    assert parse_clock(text) == clock
    assert parse_clock(clock_text(clock)) == clock


@pytest.mark.parametrize(
    ("key", "value", "seats", "settings"),
    [
        ("seats", "3", 3, Settings()),
        ("cycles", " 2", 4, Settings(cycles=2)),
        ("cycles", "series", 4, Settings(cycles=12)),
        ("grace", "1.5", 4, Settings(grace_ms=1500)),
        ("scoring", "Seeger-Fabian", 4, Settings(scoring=Scoring.SEEGER_FABIAN)),
        ("ranked", "False", 4, Settings(ranked=False)),
    ],
)
def test_one_setting_changes_and_no_other(key, value, seats, settings):
    assert changed(4, Settings(), key, value) == (seats, settings)


@pytest.mark.parametrize(
    "text",
    [
        *("seats 5", "cycles 0", "ranked maybe", "colour red", "grace 0", "grace inf"),
        *("clock 0+3", "clock -1", "clock nan", "clock 1441", "clock 5+3601"),
    ],
)
def test_a_wrong_setting_is_refused_by_name(text):
    key, value = text.split()
    with pytest.raises(Failure, match=key):
        changed(4, Settings(), key, value)


def test_settings_are_described_for_the_size_of_the_table():
    assert describe_settings(Settings(), 1)["cycles"] == "1 cycle of 3 deals"
    assert describe_settings(Settings(cycles=12), 4)["cycles"] == "a series of 48 deals"
    assert describe_settings(Settings(clock=Clock(30_000, 2000)), 3)["clock"] == "clock 0.5+2"

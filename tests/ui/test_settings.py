import pytest

from skatnet.app.settings import (
    SETTINGS,
    changed,
    clock_text,
    describe_settings,
    parse_clock,
    remember,
    with_changes,
    with_remembered,
)
from skatnet.base.errors import Failure
from skatnet.rules import Scoring
from skatnet.wire.statements import Clock, Settings


def with_words(text, **others):
    return Settings(frozenset(text.split()), **others)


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
        ("seats", "5", 5, Settings()),
        ("spitze", "an", 4, with_words("spitze")),
        ("ramsch-round", "on", 4, with_words("bock ramsch_round")),
        ("ramsch_cap", "250", 4, with_words("ramsch_cap=250")),
        ("bock_after", "60, 100", 4, with_words("bock bock_after_sixty bock_after_hundred")),
        ("bierlachs", "301", 4, with_words("bierlachs=301", cycles=12)),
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
        *("seats 6", "cycles 0", "cycles 13", "ranked maybe", "colour red", "grace 0", "grace inf"),
        *("clock 0+3", "clock -1", "clock nan", "clock 1441", "clock 5+3601"),
    ],
)
def test_a_wrong_setting_is_refused_by_name(text):
    key, value = text.split()
    with pytest.raises(Failure, match=key):
        changed(4, Settings(), key, value)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        *((f"bierlachs {value}", "bad_points") for value in ("-301", "10000", "3.5", "on", "３")),
        ("ramsch_cap 1e3", "bad_points"),
        *((f"bock_after {value}", "bad_cause") for value in ("61", "60,full-moon", ",")),
    ],
)
def test_a_wrong_figure_or_cause_is_refused(text, code):
    with pytest.raises(Failure) as caught:
        changed(4, Settings(), *text.split())
    assert caught.value.code == code


def test_a_new_figure_replaces_the_old_and_bock_takes_its_variants_with_it():
    settings = with_words("bock ramsch_round bock_after_72 bierlachs=501", cycles=2)
    texts = {"bock": "off", "bierlachs": "301"}
    assert with_changes(4, settings, texts) == (4, with_words("bierlachs=301", cycles=2))


def test_the_further_rules_are_remembered(tmp_path):
    settings = with_words("bock ramsch_round bock_after_72 spitze ramsch_cap=250 bierlachs=501")
    remember(tmp_path, 5, settings, SETTINGS, is_alone=False)
    assert with_remembered(tmp_path, 4, Settings(), SETTINGS, is_alone=False) == (5, settings)


def test_settings_are_described_for_the_size_of_the_table():
    assert describe_settings(Settings(), 1)["cycles"] == "1 cycle of 3 deals"
    assert describe_settings(Settings(cycles=12), 4)["cycles"] == "a series of 48 deals"
    assert describe_settings(Settings(clock=Clock(30_000, 2000)), 3)["clock"] == "clock 0.5+2"

"""Who is let in without words."""

import json
import shutil
from pathlib import Path

import pytest

from skatnet.crypto.identity import Identity
from skatnet.store.friends import MAX_FRIENDS, Friends
from skatnet.store.identities import file_stem

NOW, DAY = 1_800_000_000, 24 * 3600
KEYS = [Identity(bytes([number]) * 32).key for number in range(100)]
FIXTURE = Path(__file__).parents[1] / "fixtures" / "friends-1.json"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "friends").mkdir()
    return Path(shutil.copy(FIXTURE, tmp_path / "friends" / f"{file_stem('Anna')}.json"))


def test_format_1_opens(tmp_path, path):
    friends = Friends(tmp_path, "Anna", NOW)
    assert friends.names == {KEYS[0]: "Jürgen", KEYS[1]: "Clara"}
    assert friends.played_with == {KEYS[0]: "Jürgen"}
    assert (friends.host_at("192.0.2.7:32120"), friends.host_at("elsewhere")) == (KEYS[0], None)


def test_visitors_neither_stay_nor_push_players_out(tmp_path, path):
    Friends(tmp_path, "Anna", NOW + 1).meet([(key, "Eve") for key in KEYS[2:]], playing=False)
    names = Friends(tmp_path, "Anna", NOW + 2).names
    assert (len(names), next(iter(names))) == (MAX_FRIENDS, KEYS[0])
    assert Friends(tmp_path, "Anna", NOW + 2 * DAY).names == {KEYS[0]: "Jürgen"}


@pytest.mark.parametrize(
    "entry",
    [{"name": "\x1b", "met": NOW}, {"name": "Eve", "met": "now"}, {"name": 7, "met": NOW}, {}, []],
)
def test_a_wrong_entry_is_passed_over(tmp_path, path, entry):
    content = json.loads(path.read_text())
    content["values"] |= {KEYS[2].hex(): entry, "00" * 32: {"name": "Eve", "met": NOW}}
    path.write_text(json.dumps(content), encoding="utf-16")
    assert list(Friends(tmp_path, "Anna", NOW).names) == KEYS[:2]


def test_a_damaged_file_is_set_aside(tmp_path, path):
    path.write_text("{")
    assert Friends(tmp_path, "Anna", NOW).trouble.code.word == "damaged_file"
    assert path.with_suffix(".damaged").read_text() == "{"

"""Who is let in without words."""

import json
import shutil
from pathlib import Path

import pytest

from skatnet.crypto.identity import Identity
from skatnet.crypto.meeting import Meeting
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


def test_a_borrowed_meeting_of_format_1_serves_until_we_have_played(tmp_path, path):
    (tmp_path / "meetings").mkdir()
    seeds = Path(
        shutil.copy(FIXTURE.with_name("meetings-1.json"), tmp_path / "meetings" / path.name)
    )
    friends = Friends(tmp_path, "Anna", NOW)
    assert friends.borrowed == {KEYS[0]: Meeting(bytes(range(32)))}
    friends.meet([(KEYS[0], "Jürgen")], playing=False)
    assert Friends(tmp_path, "Anna", NOW).borrowed == friends.borrowed != {}
    friends.meet([(KEYS[0], "Jürgen")], playing=True)
    assert bytes(range(32)).hex() not in seeds.read_text()


def test_of_two_computers_the_one_that_met_a_friend_last_has_the_meeting(tmp_path, path):
    friends, meeting = Friends(tmp_path, "Anna", NOW + DAY), Meeting(bytes(32))
    friends.take_over(KEYS[0], "Jürgen", NOW - 1, meeting)
    friends.take_over(KEYS[1], "Clara", NOW - 1, meeting)
    assert Friends(tmp_path, "Anna", NOW).borrowed == {KEYS[1]: meeting}
    friends.take_over(KEYS[0], "Jürgen", 2**52, meeting)
    assert friends.borrowed.keys() == {KEYS[0], KEYS[1]}
    assert friends.last_met(KEYS[0]) == NOW + DAY

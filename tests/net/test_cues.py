"""What a host announces at home, and which callers can make use of it."""

from dataclasses import replace

import pytest

from skatnet.crypto.identity import Identity
from skatnet.crypto.meeting import CLOCK_SLACK, Meeting
from skatnet.net.routes import cues
from skatnet.net.routes.cues import Signboard, cue_by_tag, cue_of_stranger

ANNA, BRUNO, CLARA = (Identity(bytes([number]) * 32) for number in range(3))
CHANGE_OF_DAY, DAY = 1_800_072_000, 24 * 3600
NOON = CHANGE_OF_DAY + 8 * 3600


def meeting_of(guest):
    return Meeting.of_pair(guest, ANNA.key, "table", listening=False)


@pytest.fixture
def board():
    return Signboard(bytes(32), False, Meeting(b"words"), [meeting_of(BRUNO)])


def test_two_days_have_nothing_in_common_and_friends_cannot_be_counted(board):
    today, tomorrow = (board.announcement("", NOON + each) for each in (0, DAY))
    assert today == board.announcement("", NOON + 3600)
    assert today.key != tomorrow.key and today.words_tag != tomorrow.words_tag
    assert today.friend_tags.isdisjoint(tomorrow.friend_tags)
    for count in (0, 40):
        board.friends = [Meeting(bytes([number])) for number in range(count)]
        assert len(board.announcement("", NOON).friend_tags) == len(today.friend_tags)


@pytest.mark.parametrize("time", [CHANGE_OF_DAY - 1, CHANGE_OF_DAY, NOON])
@pytest.mark.parametrize("error", [-CLOCK_SLACK, CLOCK_SLACK])
def test_a_tag_leads_to_its_secret_whatever_the_clocks_say(board, monkeypatch, time, error):
    monkeypatch.setattr(cues.time, "time", lambda: time + error * 0.99)
    table = board.announcement("", time)
    for meeting in (board.words, meeting_of(BRUNO)):
        cue = cue_by_tag(meeting, table)
        assert (cue.secret, cue.is_invitation) == (meeting.secret, True)
        assert board.follow(cue.sent, time + 1) == cue
        assert board.follow(cue.sent, time + 2 * DAY) is None
    assert cue_by_tag(meeting_of(CLARA), table) is None
    assert cue_by_tag(meeting_of(BRUNO), replace(table, key=CLARA.key)) is None


def test_a_strangers_cue_invites_nobody_and_only_the_announcer_can_follow_it(board):
    cue = cue_of_stranger(board.announcement("Anna", NOON))
    assert board.follow(cue.sent, NOON) == cue and not cue.is_invitation
    assert Signboard(b"another", False).follow(cue.sent, NOON) is None
    for spoilt in (cue.sent[:32], cue.sent[:32] + bytes(32), cue.sent + b"x", b"x"):
        assert board.follow(spoilt, NOON) is None

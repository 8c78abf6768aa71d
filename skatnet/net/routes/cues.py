"""What a host announces at home, and the secrets that a guest can dial it with.

A dialler introduces itself first, and anyone can copy an announcement. So a link that follows an
announcement is always keyed by a secret that a copier lacks. A *cue*, sent in the clear, tells the
host which of its secrets that is.
"""

import os
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from ...crypto.edwards25519 import is_point
from ...crypto.hashing import LASTING
from ...crypto.identity import Identity
from ...crypto.meeting import TAG_SIZE, Meeting, day_of, days_around
from .nearby import FRIEND_TAGS, Announcement


@dataclass(frozen=True, slots=True)
class Cue:
    sent: bytes
    secret: bytes = field(repr=False)
    is_invitation: bool = True
    """If not, the secret only proves that the listener made the announcement."""


def cue_by_tag(meeting: Meeting, table: Announcement) -> Cue | None:
    """None unless the table has announced a tag of that meeting."""
    for day in days_around(time.time()):
        tag = meeting.tag(table.key, day)
        if tag == table.words_tag or tag in table.friend_tags:
            return Cue(tag, meeting.secret)
    return None


def cue_by_any(meetings: Sequence[Meeting], table: Announcement) -> Cue | None:
    return next(filter(None, (cue_by_tag(each, table) for each in meetings)), None)


def cue_of_stranger(table: Announcement) -> Cue:
    throwaway = Identity(os.urandom(32))
    meeting = Meeting.of_pair(throwaway, table.key, "announced", listening=False)
    return Cue(table.key + throwaway.key, meeting.secret, is_invitation=False)


@dataclass(slots=True)
class Signboard:
    """A host's side. Nothing on it is the same on two days."""

    journal_secret: bytes = field(repr=False)
    has_password: bool
    words: Meeting | None = None
    friends: Sequence[Meeting] = ()
    """The likeliest first."""

    def announcement(self, name: str, unix_time: float) -> Announcement:
        day = day_of(unix_time)
        key = self._identity_on(day).key
        tags = [each.tag(key, day) for each in self.friends[:FRIEND_TAGS]]
        # The same padding all day, or two announcements would show which tags are real.
        tags += [
            LASTING.digest("padding", self.journal_secret, day, place)[:TAG_SIZE]
            for place in range(len(tags), FRIEND_TAGS)
        ]
        words_tag = self.words.tag(key, day) if self.words else b""
        return Announcement(name, key, self.has_password, words_tag, frozenset(tags))

    def follow(self, sent: bytes, unix_time: float) -> Cue | None:
        """None for a cue that fits no announcement of ours."""
        for day in days_around(unix_time):
            me = self._identity_on(day)
            if sent[:32] == me.key and is_point(sent[32:]):
                stranger = Meeting.of_pair(me, sent[32:], "announced", listening=True)
                return Cue(sent, stranger.secret, is_invitation=False)
            for meeting in filter(None, (self.words, *self.friends)):
                if sent == meeting.tag(me.key, day):
                    return Cue(sent, meeting.secret)
        return None

    def _identity_on(self, day: int) -> Identity:
        return Identity(LASTING.digest("announced key", self.journal_secret, day))

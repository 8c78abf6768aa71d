"""Words, meetings and the signals of a link."""

from skatnet.base.word_list import WORDS
from skatnet.crypto.handshake import link_password
from skatnet.crypto.meeting import Meeting, Purpose, day_of
from skatnet.net.relay.requests import request_for
from skatnet.net.routes.words import Words
from skatnet.wire import signals
from skatnet.wire.codec import encode

from .common import NAMES, Json, as_json, fixed, identity

_TIMES = (1_800_000_000, 1_800_072_600)
"""08:00 UTC, and 04:10 the next morning, when a listener waits under two tokens."""
_ANNOUNCED = identity(3).key


def _meeting(meeting: Meeting) -> Json:
    def requests(time: int, *, listening: bool) -> list[str]:
        tokens = meeting.tokens(time, listening=listening)
        return sorted(request_for(token, listening=listening).decode() for token in tokens)

    return {
        "seed": meeting.seed.hex(),
        "secret": meeting.secret.hex(),
        "pw": link_password("", meeting.secret).hex(),
        "requests": [
            {
                "time": t,
                "day": day_of(t),
                "tag": meeting.tag(_ANNOUNCED, day_of(t)).hex(),
                "dialler": requests(t, listening=False),
                "listener": requests(t, listening=True),
            }
            for t in _TIMES
        ],
    }


def _words(numbers: tuple[int, ...]) -> Json:
    return {"words": str(Words(numbers)), **_meeting(Meeting.by_words(numbers))}


def _pair(listener: int, dialler: int, purpose: Purpose) -> Json:
    me, other = identity(listener), identity(dialler).key
    return {
        "listener_secret": fixed(NAMES[listener]).hex(),
        "dialler_secret": fixed(NAMES[dialler]).hex(),
        "purpose": purpose,
        "shared": me.shared_with(other).hex(),
        **_meeting(Meeting.of_pair(me, other, purpose, listening=True)),
    }


def build() -> Json:
    spoken = tuple(map(WORDS.index, ("panda", "radio", "kiwi", "sofa", "tango", "pilot")))
    ticket = fixed("ticket", signals.TICKET_SIZE)
    examples = (
        signals.Ping(300, None),
        signals.Ping(4050, 3987),
        signals.Closing(),
        signals.Whereabouts(ticket, ("192.168.1.20", "2001:db8::7"), 32120, "2001:db8::7", 50000),
        signals.Whereabouts(ticket, (), None, None, None),
        signals.Switched(),
    )
    return {
        "about": "Meetings at a transit relay (11-finding.md), and signals (02-links.md).",
        "fields": {
            "pw": "The link's password at a table that has none of its own.",
            "requests": "What each role sends to the relay at that Unix time, in sorted order.",
            "tag": "What a host announces on that day, beside 'announced_key'.",
            "shared": "X25519 of the two identities, whose Ed25519 secrets are given.",
        },
        "announced_key": _ANNOUNCED.hex(),
        "words": [_words(spoken), _words((127, 0, 1, 64, 100, 37))],
        "pairs": [
            _pair(0, 1, "table"),
            _pair(1, 0, "table"),
            _pair(1, 2, "guests"),
            _pair(3, 2, "announced"),
        ],
        "signals": [{"signal": as_json(each), "bytes": encode(each).hex()} for each in examples],
    }

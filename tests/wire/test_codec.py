from contextlib import suppress

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skatnet.ledger.editions import CURRENT
from skatnet.wire.codec import MAX_MESSAGE, WireError, encode
from skatnet.wire.entries import Entry, Play
from skatnet.wire.messages import Bye, Hello, Listening, Lobby, Refusal, Refuse, decode_message
from skatnet.wire.statements import (
    MAX_BODY,
    Certificate,
    Clock,
    Feature,
    Kind,
    Label,
    Player,
    Root,
    Settings,
    Statement,
)

KEY = bytes(range(32))
STATEMENT = Statement(KEY, 3, 2**32 - 1, KEY, Kind.LATE, b"body", bytes(64))
ANNA = Player("Anna", KEY, KEY, True)
MESSAGES = [
    Hello("Jürgen", KEY, False, None, 1),
    Refuse(Refusal.REMOVED),
    Bye(),
    Root(1, Settings(clock=Clock(1, 0)), (ANNA,) * 3),
    Lobby(KEY, Settings(frozenset({"bock", "bierlachs=301"})), 4, (ANNA,), (Label("circle", KEY),)),
    Certificate(0, (STATEMENT, STATEMENT)),
]
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)
pack = msgpack.packb


def lobby(features=(), context=()):
    settings = [features, 1, 0, None, 1000, False]
    return pack([27, KEY, settings, 3, [["Anna", KEY, KEY, False]], context])


REFUSED = {
    "nothing": b"",
    "no tag": pack([]),
    "unknown tag": pack([63]),
    "true as a tag": pack([True, KEY]),
    "a field too few": pack([5]),
    "a field too many": pack([5, 80, None]),
    "true for a number": pack([5, True]),
    "a float for a number": pack([5, 80.0]),
    "a number for true": pack([0, "Anna", None, 1, None, 0]),
    "bytes for text": pack([0, b"Anna", None, True, None, 0]),
    "text for bytes": pack([3, "k" * 32]),
    "nil for bytes": pack([3, None]),
    "a number too small": pack([5, 0]),
    "a number too large": pack([5, 65536]),
    "a key too short": pack([3, KEY[1:]]),
    "a name too long": pack([0, "n" * 21, None, True, None, 0]),
    "a body too long": pack([11, KEY, 0, 0, KEY, 0, bytes(MAX_BODY + 1), bytes(64)]),
    "an empty certificate": pack([12, 0, []]),
    "unknown member": pack([2, 99]),
    "a long number": b"\x92\x05\xcc\x50",
    "a signed number": b"\x92\x05\xd0\x50",
    "a long array": b"\xdc\x00\x01\x07",
    "long bytes": b"\x92\x03\xc5\x00\x20" + KEY,
    "long text": b"\x96\x00\xd9\x01A\xc0\xc3\xc0\x00",
    "bad UTF-8": b"\x96\x00\xa1\xff\xc0\xc3\xc0\x00",
    "a surrogate": b"\x96\x00\xa3\xed\xa0\x80\xc0\xc3\xc0\x00",
    "trailing bytes": b"\x91\x07\x00",
    "a map": pack({}),
    "an extension": pack(msgpack.ExtType(7, b"x")),
    "an empty extension": b"\xc7\x00\x07",
    "a timestamp": pack([5, msgpack.Timestamp(1)]),
    "deep nesting": b"\x91" * 500 + b"\x07",
    "deeper nesting": b"\x91" * 50_000 + b"\x07",
    "a huge array": b"\xdd\xff\xff\xff\xff",
    "huge bytes": b"\xc6\xff\xff\xff\xff",
    "features out of order": lobby(["ramsch", "kontra"]),
    "a feature twice": lobby(["kontra", "kontra"]),
    "a number for a feature": lobby([2]),
    "bits for the features": lobby(2),
    "five labels": lobby(context=[["circle", b""]] * 5),
    "a label without a name": lobby(context=[["", b""]]),
    "a label too long": lobby(context=[["circle", bytes(2049)]]),
    "too large": bytes(MAX_MESSAGE + 1),
}


@pytest.mark.parametrize("message", MESSAGES, ids=lambda message: type(message).__name__)
def test_a_message_comes_back_whole_and_no_part_of_it_passes(message):
    data = encode(message)
    assert decode_message(data) == message
    for end in range(len(data)):
        with pytest.raises(WireError):
            decode_message(data[:end])


def test_the_bytes_are_plain_msgpack():
    assert encode(Listening(80)) == b"\x92\x05\x50"
    assert encode(Listening(None)) == b"\x92\x05\xc0"


def test_features_are_sorted_names_and_a_label_may_have_any_name():
    data = lobby(["bock", "kontra", "no_hints"], [["not invented yet", b"x"]])
    read = decode_message(data)
    assert read.settings.features == {"kontra", Feature.NO_HINTS, "bock"}
    assert (read.context, encode(read)) == ((Label("not invented yet", b"x"),), data)


def test_an_unknown_feature_is_named_even_if_it_widens_a_bound():
    settings = [["kontra", "marathon"], 99, 0, None, 1000, False]
    with pytest.raises(WireError) as caught:
        decode_message(pack([27, KEY, settings, 5, [], []]))
    assert caught.value.remark.details == {"name": "marathon"}


@pytest.mark.parametrize("flaw", REFUSED)
def test_refused(flaw):
    with pytest.raises(WireError):
        decode_message(REFUSED[flaw])


def assert_refused_or_canonical(data):
    for decode in decode_message, CURRENT.decode_entry:
        with suppress(WireError):
            assert encode(decode(data)) == data


@seeded
@given(st.sampled_from([*MESSAGES, Entry(5, Play(1, 2, KEY, None))]), st.data())
def test_changed_bytes_are_refused_or_the_only_encoding_of_their_value(message, data):
    valid = encode(message)
    start = data.draw(st.integers(0, len(valid)))
    end = start + data.draw(st.integers(0, 2))
    assert_refused_or_canonical(valid[:start] + data.draw(st.binary(max_size=3)) + valid[end:])


LEAVES = st.sampled_from([None, True, 0, 1, -1, 2**64 - 1, 1.0, "", "p", b"", KEY, bytes(64), {}])


@seeded
@given(st.integers(0, 27), st.lists(LEAVES | st.lists(LEAVES, max_size=5), max_size=7))
def test_fields_of_any_type_raise_no_other_error(tag, fields):
    assert_refused_or_canonical(pack([tag, *fields]))
    assert_refused_or_canonical(pack([0, [tag, *fields]]))

"""A pairing's words and a table's are never taken for each other."""

import pytest

from skatnet.base.errors import Failure
from skatnet.net.routes.invite import parse_target
from skatnet.net.routes.words import Words, read_pairing_words

NUMBERS = (0, 1, 2, 3, 4, 5)
PAIRING, TABLE = Words(NUMBERS, "pairing"), Words(NUMBERS)


def test_the_example_of_the_specification():
    assert str(PAIRING) == "album-alibi-alpha-anorak-aroma-atlas-marathon"
    for typed in (f"skatnet pair {PAIRING}", "Albu, alib alph ANOR arom atla mara"):
        assert read_pairing_words(typed) == PAIRING


def test_fresh_words_differ_and_open_no_table():
    drawn = {Words.for_pairing() for _time in range(20)}
    assert len(drawn) == 20
    for words in drawn:
        assert read_pairing_words(str(words)) == words
        with pytest.raises(Failure) as caught:
            parse_target(str(words))
        assert caught.value.code == "words_of_a_pairing"


def test_the_same_six_words_give_other_meetings():
    ours, theirs = PAIRING.meeting, TABLE.meeting
    assert ours.secret != theirs.secret
    assert ours.tokens(0, listening=True).isdisjoint(theirs.tokens(0, listening=True))
    assert ours.tag(bytes(32), 0) != theirs.tag(bytes(32), 0)


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        (f"skatnet join {TABLE}", "words_of_a_table"),
        (str(PAIRING).replace("aroma", "aruma"), "word_mistyped"),
        (str(PAIRING).replace("album-alibi", "alibi-album"), "words_not_as_shown"),
        ("album alibi alpha anorak", "words_not_as_shown"),
        ("192.168.1.20", "words_not_as_shown"),
        ("", "words_not_as_shown"),
    ],
)
def test_a_slip_is_named_without_a_word_of_a_host(typed, code):
    with pytest.raises(Failure) as caught:
        read_pairing_words(typed)
    assert caught.value.code == code
    assert "host" not in str(caught.value)

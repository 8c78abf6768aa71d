"""Only what is plainly an address may reach the resolver."""

import pytest

from skatnet.base.errors import Failure
from skatnet.net.link.address import Address
from skatnet.net.routes.invite import parse_target


@pytest.mark.parametrize(
    "text",
    [
        "Skat tonight! I can join at 8",
        "join us",
        "Wir spielen heute Abend",
        "Tisch 3",
        "skatnet join at 8",
        "Just run skatnet join tonight",
        "I can join tonight.Bye",
        "See you there. Anna",
        "Beginn: 20",
        "um 20:30",
        "Hallo,",
        "ok.",
        "8.30pm",
        "panda-radio-kiwi",
        "line one\nline.two",
        "skatnet join anna.example and bring beer",
    ],
)
def test_a_pasted_text_is_no_name(text):
    with pytest.raises(Failure):
        parse_target(text)


@pytest.mark.parametrize(
    ("text", "host", "port"),
    [
        ("annas-pc", "annas-pc", 32120),
        ("localhost:5", "localhost", 5),
        ('$ skatnet join "Annas-PC"', "annas-pc", 32120),
        ("Come on: skatnet join annas-pc:5", "annas-pc", 5),
        ("Come on: skatnet join anna.example.", "anna.example", 32120),
        ("anna.example 5", "anna.example", 5),
        ("Please join 192.0.2.7", "192.0.2.7", 32120),
    ],
)
def test_what_is_plainly_an_address(text, host, port):
    assert parse_target(text) == Address(host, port)

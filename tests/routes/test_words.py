"""The seven words, as people type them, and the meetings that follow from them."""

import itertools
import random

import pytest

from skatnet.base.errors import Failure
from skatnet.base.word_list import WORDS
from skatnet.crypto.identity import Identity
from skatnet.crypto.meeting import CLOCK_SLACK, Meeting
from skatnet.net.link.address import Address
from skatnet.net.routes.invite import parse_target
from skatnet.net.routes.ways import way_to
from skatnet.net.routes.words import Words, find_words

CODE = Words(tuple(map(WORDS.index, ("panda", "radio", "kiwi", "sofa", "tango", "pilot"))))
SEVEN = str(CODE).split("-")
ANNA, BRUNO, CLARA = (Identity(bytes([number]) * 32) for number in range(3))


def refusal(words):
    with pytest.raises(Failure) as caught:
        parse_target(" ".join(words))
    return caught.value


@pytest.mark.parametrize("separator", ["-", " ", ", ", "–", "_", ".", "/", "\n", "\u00a0", ""])
@pytest.mark.parametrize(
    "line",
    [
        "{}",
        "„{}“.",
        "skatnet join {} --password bar bus",
        "[19:02] Anna: Pizza kommt, Pause! Tipp das ein: {} bis gleich",
    ],
)
def test_any_case_any_separator_and_anywhere_in_a_line(line, separator):
    for case in (str.lower, str.upper, str.title):
        assert parse_target(line.format(separator.join(map(case, SEVEN)))) == CODE


@pytest.mark.parametrize(
    "text",
    [
        "Skat tonight! panda-radio-kiwi-sofa-tango-pilot-giraffe I can join at 8",
        "panda, radio, kiwi, sofa, tango, pilot und giraffe",
        "pand radi kiwi sofa tang pilo gira",
        "PAND radio kiwi sofa tango pilot giraf",
        "1. Panda\n2. Radio\n3. Kiwi\n4. Sofa\n5. Tango\n6. Pilot\n7. Giraffe",
        "erstens panda, äh, dann radio, Moment, kiwi, hast du das? sofa tango pilot und giraffe",
        "panda Bindestrich radio Bindestrich kiwi dash sofa dash tango dash pilot dash giraffe",
        "*panda-ra\u00addio-kiwi-sofa-tango-pi\u200blot-giraffe* 🃏",
        "panda-radio-kiwi-sofa-tango-pilot-giraffe, also pand radi kiwi sofa tang pilo gira",
        "panda-radio-kiwi-sofa-tango-pilot-giraffe (type skatnet join and then these)",
    ],
)
def test_the_words_as_pasted_or_taken_down(text):
    assert parse_target(text) == CODE


def test_four_letters_tell_the_words_apart():
    assert len({word[:4] for word in WORDS}) == len(WORDS)


def test_two_readings_are_both_named():
    other = Words((1, 2, 3, 4, 5, 6))
    by_chance = next(
        words
        for number in range(128)
        if (words := Words((number, *CODE.numbers[:5]))) and str(words).endswith("pilot")
    )
    for text, second in (
        (f"not {CODE} but {str(other).replace('-', ' and ')}", other),
        (f"{by_chance}-giraffe", by_chance),
    ):
        with pytest.raises(Failure) as caught:
            find_words(text)
        assert caught.value.code == "words_ambiguous"
        assert str(CODE) in str(caught.value) and str(second) in str(caught.value)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("panda, radio, kiwi, sofa, tango und giraffe", "only 6"),
        ("pand radi kiwi sofa tang pilo", "only 6"),
        ("panda, radio, kiwi, sofa, tango, pylot und giraffe", "mean “pilot”"),
        ("panda-radio-kiwi-sofa-tango-pylot-giraffe I can join at 8", "mean “pilot”"),
        ("eins panda zwei raido drei kiwi vier sofa fünf tango sechs pilot, giraffe", "“radio”"),
    ],
)
def test_a_filler_is_never_taken_for_the_slip(text, said):
    assert said in str(refusal([text]))


def test_no_word_begins_another():
    assert not [pair for pair in itertools.permutations(WORDS, 2) if pair[0].startswith(pair[1])]


def test_the_check_word_catches_every_wrong_word_and_every_swap():
    rng = random.Random(7)
    for place in range(7):
        for word in rng.sample([each for each in WORDS if each != SEVEN[place]], 6):
            refusal([*SEVEN[:place], word, *SEVEN[place + 1 :]])
        variants = (
            Words((*CODE.numbers[:place], n, *CODE.numbers[place + 1 : 6])[:6]) for n in range(128)
        )
        assert len({str(each).split("-")[-1] for each in variants}) == (128 if place < 6 else 1)
    for first, second in itertools.combinations(range(7), 2):
        swapped = list(SEVEN)
        swapped[first], swapped[second] = SEVEN[second], SEVEN[first]
        assert swapped == SEVEN or refusal(swapped).code in ("words_wrong", "word_mistyped")


@pytest.mark.parametrize(
    ("place", "typed"),
    [(0, "pander"), (1, "raido"), (2, "kiwie"), (4, "mango"), (5, "pylot"), (1, "radar")],
)
def test_a_mistyped_word_is_named_with_its_meaning(place, typed):
    for before in ([], ["skatnet", "join"], ["Hallo", "Bruno"]):
        failure = refusal([*before, *SEVEN[:place], typed, *SEVEN[place + 1 :]])
        assert str(failure) == f"“{typed}” does not fit. Did you mean “{SEVEN[place]}”?"


def test_two_slips_and_a_missing_word():
    assert "“panda”" in str(refusal(["pamda", "radjo", *SEVEN[2:]]))
    assert "only 6" in str(refusal(SEVEN[1:]))
    assert str(refusal([*SEVEN[:6], "xxxxx"])).startswith("“xxxxx” cannot be one of the words")


def test_the_check_word_tells_which_of_two_similar_words_was_meant():
    typed = ["forum", "hotel", "samba", "sand", "hamster", "klaun", "rose"]
    assert "Did you mean “clown”?" in str(refusal(typed))


@pytest.mark.parametrize("name", ["panda", "panda-radio-kiwi.example.org", "sofa.pizza.bar"])
def test_a_name_made_of_such_words_is_still_an_address(name):
    assert parse_target(f"{name}:7") == Address(name, 7)
    assert parse_target(name) == Address(name, 32120)


def test_only_that_pair_in_those_roles_has_a_meeting():
    ours = Meeting.of_pair(ANNA, BRUNO.key, "table", listening=True)
    assert ours == Meeting.of_pair(BRUNO, ANNA.key, "table", listening=False)
    assert ours != Meeting.of_pair(BRUNO, ANNA.key, "table", listening=True)
    assert ours != Meeting.of_pair(BRUNO, ANNA.key, "guests", listening=False)
    assert ours != Meeting.of_pair(CLARA, ANNA.key, "table", listening=False)


def test_a_pairs_token_changes_each_day_and_forgives_a_wrong_clock():
    meeting, day = Meeting.of_pair(ANNA, BRUNO.key, "table", listening=True), 24 * 3600
    evenings = [meeting.tokens(1_800_000_000 + n * day, listening=False).pop() for n in range(30)]
    assert len(set(evenings)) == 30
    for time in range(1_800_000_000, 1_800_000_000 + day, 900):
        for error in (-CLOCK_SLACK, 0, CLOCK_SLACK):
            assert meeting.tokens(time + error, listening=False) <= meeting.tokens(
                time, listening=True
            )


def test_the_words_token_changes_with_the_day_and_a_host_waits_across_the_change():
    meeting, change = Meeting.by_words(CODE.numbers), 1_800_072_000
    before, after = (meeting.tokens(change + n, listening=False) for n in (-1, 0))
    assert before != after
    assert before | after == meeting.tokens(change, listening=True)


def test_the_words_keep_the_name_that_release_2_has_stored():
    assert way_to(str(CODE)).name == "words daff6764d58375c38fcc14218979d134"


def test_a_word_in_the_greeting_never_shifts_the_seven():
    for number in range(128):
        code = Words((*CODE.numbers[:5], number))
        assert (
            parse_target(f"Wunderbar! Pizza? {code}") == parse_target(f"Wunderbar! {code}") == code
        )
    line = "Pizza im Hotel, danach Bar und Sauna: skatnet join 192.168.1.20:32120"
    assert parse_target(line) == Address("192.168.1.20", 32120)

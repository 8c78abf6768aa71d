import pytest

from skatnet.base.safe_text import MAX_NAME, clean_name, free_name, is_name, is_safe, safe


@pytest.mark.parametrize("char", ["\x1b", "\x00", "\x9b", "\u202e", "\u200b", "\ud800", "\ufeff"])
def test_what_could_act_on_a_terminal_is_removed(char):
    assert not is_safe(f"a{char}b")
    assert safe(f"a{char}b") == "ab"


def test_plain_text_is_one_line_of_limited_length():
    assert safe("one\ntwo\tthree", 9) == "one two t"


@pytest.mark.parametrize("name", ["Jörg", "安娜", "Anna Maria", "👩\u200d🦰", "x" * MAX_NAME])
def test_ordinary_names_are_kept(name):
    assert is_name(name)
    assert clean_name(name) == name


@pytest.mark.parametrize(
    ("typed", "name"),
    [("  Anna \n Maria ", "Anna Maria"), ("x" * 19 + " y", "x" * 19), ("\x1b ", ""), ("", "")],
)
def test_other_names_are_cleaned(typed, name):
    assert not is_name(typed)
    assert clean_name(typed) == name


def test_a_taken_name_gets_the_next_number():
    assert free_name("Anna", ["Bruno"]) == "Anna"
    assert free_name("Anna", ["anna", "ANNA2"]) == "Anna3"
    assert free_name("x" * MAX_NAME, ["x" * MAX_NAME]) == "x" * (MAX_NAME - 1) + "2"

import pytest

from skatnet.base.safe_text import MAX_NAME, free_name, is_name

LIKE_ANNA = ["An\u200dna", "Anna\u200c", "ANNA", "Ａｎｎａ", "𝐀𝐧𝐧𝐚", "\u0410nn\u0430", "Anna\ufe0f"]


@pytest.mark.parametrize("name", [*LIKE_ANNA, "Anna\u3164", "Anna\u00a0", "Anna\U000e0041"])
def test_a_look_alike_is_numbered_and_stays_valid_in_stored_rosters(name):
    assert is_name(name)
    assert free_name(name, ["Anna"]) == f"{name}2" and free_name("Anna", [name]) == "Anna2"


def test_the_number_does_not_make_another_look_alike():
    assert free_name("Anna", ["Anna", "An\u200dna２"]) == "Anna3"
    assert free_name("x" * MAX_NAME, ["X" * MAX_NAME]) == "x" * (MAX_NAME - 1) + "2"


def test_names_that_a_reader_can_tell_apart_are_left_alone():
    names = ["Anna", "Änna", "Анна", "Ella", "Elia", "Jürgen", "Jurgen", "李", "👩‍🚀"]
    assert [free_name(name, set(names) - {name}) for name in names] == names

"""The host's door, told the time by hand."""

import pytest

from skatnet.crypto.handshake import NoEntry
from skatnet.table.lobby.door import LAPSE, MAX_WAITING, MAX_WAITING_PER_ORIGIN, Arrival, Door
from skatnet.wire.statements import Player

FRIEND = b"friend"


@pytest.fixture
def door():
    return Door(lambda key: key == FRIEND)


def knock(door, number, now=0, name="Dirk", origin=None):
    return door.answer(Arrival(str(number).encode(), name, origin or str(number)), now)


def test_who_needs_no_knock(door):
    for caller in (
        Arrival(FRIEND, "Bruno", "far"),
        Arrival(b"1", "Clara", "far", is_invited=True),
        Arrival(b"2", "Doris", "here", is_local=True),
    ):
        assert door.answer(caller, 0) is None
    assert knock(Door(lambda _key: False, is_open=True), 3) is None
    assert door.waiting == ()


def test_a_knock_lasts_while_the_caller_calls_again(door):
    assert {knock(door, 1, now) for now in range(100)} == {NoEntry.WAIT}
    door.tick(99 + LAPSE - 1)
    assert door.waiting == ("Dirk",)
    door.tick(99 + LAPSE)
    assert (door.waiting, door.key_of("Dirk")) == ((), None)


@pytest.mark.parametrize(("may_enter", "answer"), [(True, None), (False, NoEntry.TURNED_AWAY)])
def test_the_host_is_asked_once(door, may_enter, answer):
    knock(door, 1)
    door.decide(door.key_of("Dirk"), may_enter=may_enter)
    assert (knock(door, 1, 3600), door.waiting) == (answer, ())


def test_names_are_clean_and_never_shared(door):
    door.note_present([Player("Anna", b"anna", bytes(32), False)])
    for number, name in enumerate(("anna", "\x1b[2J\u202eEve\n", "", "Dirk", "Dirk")):
        knock(door, number, name=name)
    assert door.waiting == ("anna2", "[2JEve", "?", "Dirk", "Dirk2")
    door.note_present([Player("Dirk", b"other", bytes(32), False)])
    assert door.waiting[3:] == ("Dirk3", "Dirk2")
    assert door.answer(Arrival(b"anna", "Anna", "far"), 0) is None


def test_nobody_slips_in_under_the_name_of_a_knock_that_has_lapsed(door):
    knock(door, 1)
    knock(door, 2, LAPSE)
    assert door.waiting == ("Dirk2",)


def test_only_a_few_wait_at_once(door):
    assert [knock(door, n, origin="one") for n in range(9)].count(NoEntry.WAIT) == 3
    assert len(door.waiting) == MAX_WAITING_PER_ORIGIN
    assert [knock(door, n) for n in range(10, 14)] == [NoEntry.WAIT] * 2 + [NoEntry.CROWDED] * 2
    assert len(door.waiting) == MAX_WAITING
    assert door.answer(Arrival(FRIEND, "Bruno", "one"), 0) is None


@pytest.mark.parametrize(("origin", "most"), [("one", 4 + 600 / 30), (None, 10 + 600 / 10)])
def test_new_knocks_are_rationed(door, origin, most):
    answers = [knock(door, n, n / 10, origin=origin) for n in range(6000)]
    assert most - 2 <= answers.count(NoEntry.WAIT) <= most
    if origin:
        assert knock(door, "other", 600) is NoEntry.WAIT

"""Coming back from an old copy, and what must hold of the table of states whatever it gains."""

import pytest

from harness.table import Table
from skatnet.ledger.ledger import Cause
from skatnet.rules import Pass
from skatnet.table import events
from skatnet.table.comeback import Comeback, Effect, Input, State
from skatnet.table.seat.vigil import HUSH
from skatnet.wire.codec import encode

HEARD_THE_TABLE = {Input.ONE_HEARD, Input.ALL_HEARD, Input.PATIENCE_OVER, Input.GRACE_OVER}


def steps(is_person=False):
    for state in State:
        for given in Input:
            comeback = Comeback(state)
            effect = comeback.take(given, is_person=is_person)
            yield state, given, comeback.state, effect


ALL_STEPS = [*steps(), *steps(is_person=True)]


def test_every_state_can_be_reached_from_the_shelf():
    reached = {State.KEPT, State.DECLINED}
    while more := {to for state, _, to, _ in ALL_STEPS if state in reached} - reached:
        reached |= more
    assert reached == set(State)


def test_every_input_does_something_somewhere():
    assert {given for state, given, to, effect in ALL_STEPS if effect or to != state} == set(Input)


def test_playing_begins_only_after_hearing_the_table_and_sends_what_was_held_back():
    ways_in = [step for step in ALL_STEPS if step[2] is State.PLAYING and step[0] is not step[2]]
    assert {given for _, given, _, _ in ways_in} == HEARD_THE_TABLE
    assert {effect for *_, effect in ways_in} == {Effect.SPEAK}


@pytest.mark.parametrize("final", [State.STOPPED, State.OVER])
def test_nothing_leads_out_of(final):
    assert {to for state, _, to, _ in ALL_STEPS if state is final} == {final}


def test_a_program_is_never_asked():
    assert not [step for step in steps() if step[3] is Effect.ASK and step[0] is not step[2]]


def test_a_declined_match_opens_only_after_a_yes_or_the_flag():
    from_declined = {to for state, given, to, _ in ALL_STEPS if state is State.DECLINED}
    assert State.OPENING not in from_declined


def test_an_old_copy_that_leaves_first_hears_whoever_holds_its_last_move():
    table = Table(3, mesh=True).start().settle()
    anna, bruno, clara = table.seats
    old = list(bruno.saved)
    table.unlink(0, 1)
    table.unlink(0, 2)
    bruno.peer.move(Pass())  # only Clara hears it
    table.settle().unlink(1, 2)

    bruno.saved = old
    table.restart(1).link(0, 1)
    table.wait(3)
    bruno.peer.leave()
    assert not table.wait(3).seats[0].log.leaves
    table.link(1, 2)
    table.link(0, 2)
    table.wait(10)
    assert [seat.last(events.Left).cause for seat in (anna, clara)] == [Cause.LEFT] * 2
    assert not clara.log.double_signed


def test_one_beacon_that_comes_many_times_does_not_use_up_the_hush():
    table = Table(3).start().settle()
    bruno = table.seats[1]
    of_the_first_process = encode(bruno.signer.beacon(1, 1000))
    table.unlink(0, 1)
    table.seats[2].frozen = True  # so that he keeps listening
    table.wait(20).restart(1).link(0, 1)
    for _second in range(2 * int(HUSH)):
        for _link in range(5):
            table.settle().seats[1].peer.receive(0, of_the_first_process)
        table.wait(1)
        assert bruno.session.comeback.state is State.HUSHED
    table.seats[2].frozen = False
    assert table.wait(2 * int(HUSH)).seats[1].session.comeback.state is State.PLAYING

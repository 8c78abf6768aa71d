"""What must hold of the table of states, whatever rows it gains."""

import pytest

from skatnet.table.comeback import Comeback, Effect, Input, State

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

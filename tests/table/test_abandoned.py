"""Leaving a deal after the bidding, among real peers: who is charged, and which seeds are sent."""

from dataclasses import replace

import pytest

from harness.cheats import Due, after_moves
from harness.table import Table, in_play, scripted
from skatnet.base.errors import Failure
from skatnet.ledger.abandoned import charges
from skatnet.ledger.audit import audit
from skatnet.ledger.deal_state import Step
from skatnet.ledger.ledger import Cause, Reason
from skatnet.ledger.reveals import seeds_in
from skatnet.rules import Concede
from skatnet.table import events
from skatnet.wire.entries import Say
from skatnet.wire.messages import decode_message
from skatnet.wire.statements import Reveal, Settings
from tests.simulator.doubles import cheap_cryptography

NULL_HAND = "18 p p NH"
"""Bruno's, and worth 35 whatever the cards are."""


def charges_in(transcript):
    """As an outsider finds them."""
    return list(charges(audit(transcript).outcome.abandoned, seeds_in(transcript.items)))


def leads(*seats):
    """On which the transcripts of these seats must agree."""
    transcripts = (seat.session.snapshot().transcript for seat in seats)
    (found,) = {tuple(charge.leads for charge in charges_in(each)) for each in transcripts}
    return list(found)


def revealers(table, attempt=1):
    messages = (decode_message(data) for _sender, _receiver, data in table.traffic)
    return {m.signer for m in messages if isinstance(m, Reveal) and m.attempt == attempt}


def left_by(table, seat):
    table.seats[seat].peer.leave()
    return table.settle()


@pytest.mark.parametrize(
    ("script", "leaver", "expected"),
    [
        (NULL_HAND, 1, (70, -140, 70)),
        (NULL_HAND, 0, (-70, 70, 0)),
        (NULL_HAND, 2, (0, 70, -70)),
        ("18 p p", 1, (36, -72, 36)),
        ("18 p p s", 2, (0, 36, -36)),
    ],
)
def test_the_deal_is_void_on_the_sheet_and_booked_in_the_money(script, leaver, expected):
    table = left_by(after_moves(script), leaver)
    assert leads(*table.seats) == [expected]
    assert revealers(table) == {0, 1, 2} - {leaver}
    for seat in table.seats:
        outcome = seat.last(events.MatchEnded).outcome
        assert (outcome.reason, outcome.match.totals) == (Reason.FORFEIT, (0, 0, 0))
        assert seat.last(events.Left).is_charged and not outcome.match.rows


@pytest.mark.parametrize("script", ["", "18 p"])
def test_leaving_during_the_bidding_is_free_and_opens_no_card(script):
    table = left_by(after_moves(script), 1)
    assert (leads(*table.seats), revealers(table)) == ([], set())
    assert not table.seats[0].last(events.Left).is_charged


def test_a_resting_dealer_leaves_for_free_and_nobody_shows_a_card():
    table = left_by(after_moves(NULL_HAND, 4), 3)
    assert (leads(*table.seats), revealers(table)) == ([], set())
    assert leads(*left_by(table, 1).seats[:3]) == [(70, -140, 70, 0)]


def test_at_four_the_match_goes_on_and_a_second_leaver_is_charged_too():
    table = left_by(after_moves(NULL_HAND, 4), 2)
    anna = table.seats[0]
    table.play(scripted("20 p p"), until=lambda: anna.state.dealing.deal.declarer is not None)
    left_by(table.settle(), 1)
    assert leads(anna, table.seats[3]) == [(0, 105, -70, -35), (40, -80, 0, 40)]
    assert (revealers(table, 1), revealers(table, 2)) == ({0, 1}, {0, 3})


def test_a_stayer_who_was_away_for_the_drop_sends_the_seed_after_a_restart():
    table = after_moves(NULL_HAND, 4)
    table.seats[2].session._reveal = lambda: False
    assert revealers(left_by(table, 1)) == {0}
    assert revealers(table.restart(2)) == {0, 2}


def test_an_invalid_entry_is_no_cheaper_than_leaving():
    due = Due(after_moves(NULL_HAND))
    anna, bruno, clara = due.table.seats
    anna.tamper(lambda _action: Say("p"))
    anna.peer.move(anna.turn.view.legal_moves()[0])
    assert due.table.settle().seats[1].last(events.Left).cause is Cause.INVALID_ENTRY
    assert leads(bruno, clara) == [(-70, 70, 0)]


def test_a_culprit_is_a_leaver_too():
    due = Due(after_moves("18 p p"))
    anna, bruno, clara = due.table.seats
    bruno.frozen = True
    due.table.send(1, 0, due.entry(Say("NH")))
    due.table.send(1, 2, due.entry(Say("NH"), spent_ms=1))
    left = due.table.settle().seats[0].last(events.Left)
    assert (left.player, left.cause, left.is_charged) == ("Bruno", Cause.FORK, True)
    assert leads(anna, clara) == [(70, -140, 70)]
    assert revealers(due.table) == {0, 2}


def test_silence_is_charged_only_once_the_drop_is_final():
    with cheap_cryptography():
        table = Table(settings=Settings(grace_ms=5000), mesh=True, asks_before_dropping=True)
        anna, bruno, clara = table.start().seats
        table.play(scripted("18 p p"), until=lambda: anna.state.dealing.deal.declarer is not None)
        table.settle().seats[1].frozen = True
        table.wait(30).host.answer_wait(False)
        assert (leads(*table.settle().seats), revealers(table)) == ([], set())
        clara.peer.answer_wait(False)
        table.settle()
        assert (leads(anna, clara), revealers(table)) == ([(36, -72, 36)], {0, 2})
        assert leads(bruno) == []


def test_a_leave_that_nobody_calls_is_charged_but_opens_no_card():
    """The due seat may never have seen it, and be playing on."""
    table = after_moves(NULL_HAND)
    table.seats[0].frozen = True
    clara = left_by(table, 1).wait(25).seats[2]
    assert clara.last(events.Left).is_charged and clara.all(events.MatchEnded)
    assert (leads(clara), revealers(table)) == ([(70, -140, 70)], set())


def test_a_declarer_who_was_never_asked_for_her_seed_is_not_overbid_for_want_of_it():
    """With 1 her game would be worth 96, and with 2 it covers the bid."""
    table = after_moves("p 120 p s * G")
    table.seats[0].frozen = True
    assert leads(left_by(table, 1).wait(25).seats[2]) == [(0, -240, 240)]


def grand_without_four():
    """Clara's: every jack is with the defenders."""
    return in_play("p 18 p s * G", seed=1, mesh=True)


def test_the_stayers_seeds_show_the_matadors_and_a_false_one_shows_nothing():
    table = grand_without_four()
    transcript = left_by(table, 2).seats[0].last(events.MatchEnded).transcript
    log = [item for item in transcript.items if not isinstance(item, Reveal)]
    true = [item for item in transcript.items if isinstance(item, Reveal)]
    false = [table.seats[each.signer].signer.reveal(1, bytes(32)) for each in true]
    own = table.seats[2].signer.reveal(1, table.seats[2].session._author.seeds[1])
    for seeds, found in (true, 4), ([], 1), (false, 1), ([own], 1):
        (charge,) = charges_in(replace(transcript, items=(*log, *seeds)))
        assert charge.points == (0, 0, -2 * 24 * (found + 3))  # game, Schneider, Schwarz


def test_a_declarers_seed_shows_the_skat_that_she_picked_up():
    table = grand_without_four()
    table.seats[1].session._reveal = lambda: False
    value = 24 * (4 + 3)
    assert leads(*left_by(table, 0).seats[1:]) == [(-2 * value, 0, 2 * value)]


def test_conceding_and_then_leaving_hides_no_matador():
    table = grand_without_four()
    clara = table.seats[2]
    clara.peer.move(Concede())
    clara.session._next_action = lambda round: None
    assert table.settle().seats[0].state.dealing.step is Step.DISCLOSE
    del clara.session._next_action
    value = 2 * 24 * (4 + 1)
    assert leads(*left_by(table, 2).seats) == [(value, value, -2 * value)]


def test_the_seed_of_a_deal_that_goes_on_has_no_place_in_a_transcript():
    table = after_moves(NULL_HAND)
    transcript = table.host.session.snapshot().transcript
    early = table.seats[2].signer.reveal(1, bytes(32))
    with pytest.raises(Failure) as caught:
        audit(replace(transcript, items=(*transcript.items, early)))
    assert caught.value.code == "stray_seed"

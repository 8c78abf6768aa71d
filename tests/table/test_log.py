"""Calls, double signatures and forks among real peers."""

from dataclasses import replace

import pytest

from harness.cheats import Due, after_moves
from harness.table import NAMES, Table, passing
from skatnet.ledger.audit import audit
from skatnet.ledger.deal_state import InvalidEntry
from skatnet.ledger.ledger import Cause, Ledger, Reason
from skatnet.ledger.log import MAX_HEIGHTS_AHEAD
from skatnet.ledger.signing import NO_PARENT, Signer, stub_of
from skatnet.table import events
from skatnet.wire.codec import encode
from skatnet.wire.entries import Call, Entry, Say
from skatnet.wire.statements import Certificate, Kind, Stand, Statement
from tests.simulator.doubles import cheap_cryptography


def leave(seat, height):
    return seat.signer.statement(height, NO_PARENT, Kind.LEAVE)


def vote(seat, height, kind=Kind.ACK):
    return seat.signer.statement(height, seat.log.head, kind)


def replayed(ended):
    """The outcome that an outsider reaches from a peer's transcript."""
    ledger = Ledger(ended.transcript.root)
    for item in ended.transcript.items:
        if isinstance(item, Certificate) and (news := ledger.log.news_in(item)):
            ledger.log.add_certificate(news)
        elif isinstance(item, Statement) and ledger.log.wants(item):
            ledger.log.add(item)
        elif isinstance(item, Stand) and ledger.log.wants_stand(item):
            ledger.log.add_stand(item)
        while ledger.advance():
            pass
    return ledger.outcome()


def agreed_outcome(*seats):
    (outcome,) = {seat.last(events.MatchEnded).outcome for seat in seats}
    assert replayed(seats[0].last(events.MatchEnded)) == outcome
    return outcome


def test_a_call_with_false_evidence_drops_the_caller():
    due = Due(after_moves())
    anna, bruno, clara = due.table.seats
    edition = anna.session.edition

    def call(*evidence):
        return Call(tuple(stub_of(edition, each) for each in evidence))

    other_match = Signer(edition, clara.peer.me.identity, bytes(32), 2)
    unsigned, unproven = "did not sign the evidence", "neither a leave nor a double signature"
    for forged, fault in (
        (call(replace(leave(bruno, 5), signer=2)), unsigned),
        (call(other_match.statement(5, NO_PARENT, Kind.LEAVE)), unsigned),
        (call(replace(vote(clara, 5), kind=Kind.LEAVE)), unsigned),
        (call(vote(clara, 5), vote(anna, 5)), unsigned),
        (call(vote(clara, 5)), unproven),
        (call(vote(clara, 5), vote(clara, 5)), unproven),
        (call(vote(clara, 5), vote(clara, 6)), unproven),
        (call(leave(bruno, 5)), "no other seated player"),
        (call(replace(leave(bruno, 5), signer=3)), "no other seated player"),
        (call(leave(clara, anna.log.height + 2)), "a leave from later in the match"),
    ):
        assert fault in due.fault(forged)
    assert due.is_accepted(call(leave(clara, anna.log.height)))
    assert due.is_accepted(call(leave(clara, anna.log.height + 1)))
    assert due.is_accepted(call(vote(clara, 5), vote(clara, 5, Kind.LATE)))


def test_a_voter_who_signs_twice_is_called():
    table = after_moves()
    anna, bruno, clara = table.seats
    clara.frozen = True
    table.send(2, 0, vote(clara, clara.log.height, Kind.LATE))
    table.send(2, 1, vote(clara, clara.log.height))
    table.settle()
    for seat in anna, bruno:
        assert seat.all(events.Left) == [
            events.Left("Clara", Cause.SIGNED_TWICE, None, False, False)
        ]
    assert agreed_outcome(anna, bruno).match.left == (2,)


def test_a_statement_with_another_parent_proves_nothing():
    table = after_moves()
    anna, _, clara = table.seats
    for kind in Kind.ACK, Kind.LATE:
        table.send(2, 0, clara.signer.statement(clara.log.height, bytes(32), kind))
    table.settle()
    assert not anna.log.double_signed and anna.peer.live


def test_two_entries_that_both_become_final_are_a_fork():
    due = Due(after_moves())
    anna, bruno, clara = due.table.seats
    bruno.frozen = True
    due.table.send(1, 0, due.entry(Say("18")))
    due.table.send(1, 2, due.entry(Say("p")))
    due.table.settle()
    outcome = agreed_outcome(anna, clara)
    assert (outcome.reason, outcome.match.left) == (Reason.FORFEIT, (1,))
    assert outcome.head == due.context.head
    assert anna.last(events.Left).cause is clara.last(events.Left).cause is Cause.FORK


def test_one_late_does_not_drop_anyone():
    table = after_moves()
    anna, bruno, clara = table.seats
    clara.frozen = True
    table.send(2, 0, vote(clara, clara.log.height, Kind.LATE))
    table.settle().play(passing)
    assert not anna.all(events.Left) and bruno.last(events.Moved).player == "Bruno"


@pytest.mark.parametrize("height", [0, 2, 6])
def test_a_backdated_leave_is_a_forfeit_and_cancels_nothing(height):
    table = after_moves("18")
    anna, bruno, clara = table.seats
    clara.frozen = True
    table.send(2, 0, leave(clara, height))
    table.settle()
    outcome = agreed_outcome(anna, bruno)
    assert (outcome.reason, outcome.cancelled) == (Reason.FORFEIT, False)
    assert outcome.winners == (0, 1)


def scored(table, deals):
    anna = table.seats[0]
    table.play(until=lambda: len(anna.state.match.rows) == deals)
    table.settle()
    assert any(anna.state.match.totals)
    return anna.state.match


def ended_alike(*seats):
    """The match that all of them, and a verifier of each transcript, end with."""
    outcome = agreed_outcome(*seats)
    for seat in seats:
        ended = seat.last(events.MatchEnded)
        checked = audit(ended.transcript)
        assert checked.outcome == outcome
        assert [each.player for each in checked.left] == [NAMES[s] for s in outcome.match.left]
    assert outcome.reason is Reason.FORFEIT
    return outcome.match


def test_a_backdated_leave_drops_its_signer_where_the_match_stands():
    with cheap_cryptography():
        table = Table(3, seed=2, mesh=True).start()
        anna, bruno, clara = table.seats
        before = scored(table, 2)
        clara.frozen = True
        table.send(2, 0, leave(clara, 0))
        table.settle().wait(21)
        match = ended_alike(anna, bruno)
    assert (match.rows, match.totals, match.left) == (before.rows, before.totals, (2,))


def test_a_backdated_leave_cannot_change_a_complete_match():
    with cheap_cryptography():
        table = Table(3, seed=2, mesh=True).start()
        anna, bruno, clara = table.seats
        clara.session._reveal = lambda: False  # the others wait for her seed
        before = scored(table, 3)
        clara.frozen = True
        table.send(2, 0, leave(clara, 0))
        table.settle().wait(6)
        outcome = agreed_outcome(anna, bruno)
    assert (outcome.reason, outcome.match) == (Reason.COMPLETE, before)


def test_a_seat_that_left_cannot_end_the_match():
    with cheap_cryptography():
        table = Table(4, seed=2, mesh=True).start()
        *stayers, dora = table.seats
        dora.peer.leave()
        scored(table.settle(), 2)
        table.send(3, 0, leave(dora, 3))
        table.settle().wait(6).play(passing)
        outcome = agreed_outcome(*stayers)
    assert (outcome.reason, outcome.match.left) == (Reason.COMPLETE, (3,))


def test_a_burial_without_its_proof_is_refused_by_name():
    due = Due(after_moves("18 p p s"))
    with pytest.raises(InvalidEntry, match="a burial needs its proof"):
        due.seat.state.check(due.seat.log.height, due.context.head, Entry(0, Say("??.??")))


@pytest.mark.parametrize("kind", [Kind.ENTRY, Kind.ACK, Kind.LATE])
def test_a_voter_cannot_park_long_bodies_in_the_log(kind):
    table = after_moves()
    anna, _, clara = table.seats
    table.send(2, 0, clara.signer.statement(0, anna.log.rounds[0].parent, kind, bytes(33)))
    table.settle()
    assert all(len(each.body) <= 32 for each in anna.log.rounds[0].said_by(2))


def test_leaves_for_far_heights_cannot_fill_the_journal():
    table = after_moves()
    anna, bruno, clara = table.seats
    bruno.frozen = clara.frozen = True
    saved, far = len(anna.saved), anna.log.height + MAX_HEIGHTS_AHEAD
    for height in range(far + 50, far, -1):
        table.send(2, 0, leave(clara, height))
    table.settle()
    assert len(anna.saved) == saved
    table.send(2, 0, leave(clara, far))
    table.settle()
    assert len(anna.saved) == saved + 1


@pytest.mark.parametrize("signer", [1, 3])
def test_a_forged_statement_closes_the_link_and_changes_nothing(signer):
    table = after_moves()
    anna, _, clara = table.seats
    table.send(2, 0, replace(leave(clara, 13), signer=signer))
    table.settle()
    assert not table.is_linked(0, 2) and not anna.log.leaves
    assert "Clara sent a bad message" in anna.last(events.Notice).text


def test_only_a_copy_of_what_is_held_for_good_is_dropped_unread():
    table = Table(3, mesh=True).start()
    anna, bruno, _clara = table.seats
    height = anna.log.height
    late, early = vote(bruno, height, Kind.LATE), vote(bruno, height + 2)
    sent = [encode(each) for each in (late, early, leave(bruno, height + 3))]
    assert not any(map(anna.peer.is_echo, sent))
    for data in sent:
        anna.peer.receive(1, data)
    assert list(map(anna.peer.is_echo, sent)) == [True, False, False]
    anna.peer.receive(2, encode(vote(bruno, height)))
    assert 1 in anna.log.double_signed

"""What a running peer does with messages that no honest player sends."""

from copy import deepcopy
from dataclasses import replace
from functools import cache

import pytest

from harness.cheats import Due, run_to
from harness.table import Table
from skatnet.ledger.deal_state import Step
from skatnet.ledger.signing import head_after_entry
from skatnet.table import events
from skatnet.table.codes import Alert, MessageFault
from skatnet.wire.entries import Say
from skatnet.wire.messages import decode_message
from skatnet.wire.statements import Certificate, Item, Kind


@cache
def _before(step):
    if step is Step.SHUFFLE:
        table = Table(mesh=True).begin()
    else:
        table = before(Step.SHARE_HANDS if step is None else Step.SHUFFLE)
    run_to(table, lambda state: state.dealing is not None and state.dealing.step is step)
    return table


def before(step):
    return deepcopy(_before(step))


class Bidding:
    """Bruno is due to bid 18. Only Anna runs, so she knows just what the test sends her."""

    def __init__(self):
        self.table = before(None)
        self.anna, self.bruno, self.clara = self.table.seats
        self.table.settle()
        self.bruno.frozen = self.clara.frozen = True
        self.anna.session._sign = lambda: False
        self.height, self.parent = self.anna.log.height, self.anna.log.head
        self.entry = Due(self.table).entry(Say("18"))
        self.head = head_after_entry(self.anna.session.edition, self.entry)

    def vote(self, seat, kind=Kind.ACK):
        body = self.head if kind is Kind.ACK else b""
        return seat.signer.statement(self.height, self.parent, kind, body)

    def certificate(self, *statements):
        return Certificate(self.height, statements)

    def send(self, *messages):
        """From Bruno. Returns what Anna saves, and what she passes on to Clara."""
        saved, sent = len(self.anna.saved), len(self.table.traffic)
        for message in messages:
            self.table.send(1, 0, message)
        self.table.settle()
        passed_on = [decode_message(d) for *way, d in self.table.traffic[sent:] if way == [0, 2]]
        return self.anna.saved[saved:], [each for each in passed_on if isinstance(each, Item)]

    def assert_refused(self, message):
        assert self.send(message) == ([], [])
        notice = self.anna.last(events.Notice)
        assert (notice.code, notice.details["player"]) == (Alert.BAD_MESSAGE, "Bruno")
        assert notice.details["fault"].code is MessageFault.FALSE_SIGNATURE
        assert not self.table.is_linked(0, 1)
        assert (self.anna.log.height, self.anna.log.current.said) == (self.height, [])


@pytest.mark.parametrize("forged", ["nothing", "entry", "ack", "late"])
def test_every_signature_in_a_certificate_is_checked(forged):
    bid = Bidding()
    entry, ack = bid.entry, bid.vote(bid.clara)
    if forged == "nothing":
        certificate = bid.certificate(entry, ack)
        assert bid.send(certificate) == ([certificate], [certificate])
        assert bid.anna.log.head == bid.head
        return
    statements = {
        "entry": (replace(entry, signature=ack.signature), ack),
        "ack": (entry, replace(bid.vote(bid.bruno), signer=2)),
        "late": (replace(bid.vote(bid.clara, Kind.LATE), signer=0), bid.vote(bid.clara, Kind.LATE)),
    }
    bid.assert_refused(bid.certificate(*statements[forged]))


@pytest.mark.parametrize(
    "change", [{"signer": 2}, {"signer": 3}, {"attempt": 2}, {"seed": bytes(32)}], ids=str
)
def test_a_forged_reveal_does_not_take_the_place_of_the_true_one(change):
    bid = Bidding()
    bid.assert_refused(replace(bid.bruno.signer.reveal(1, b"s" * 32), **change))
    for seat in bid.bruno, bid.clara:
        true = seat.signer.reveal(1, b"t" * 32)
        bid.table.send(2, 0, true)
        bid.table.settle()
        assert bid.anna.saved[-1] == true


def test_reveals_cannot_fill_the_journal():
    bid = Bidding()
    reveal = bid.bruno.signer.reveal
    kept = [reveal(1, b"s" * 32), reveal(2, b"s" * 32)]
    assert bid.send(*kept, reveal(1, b"t" * 32), reveal(3, b"s" * 32)) == (kept, kept)


@pytest.mark.parametrize("as_certificate", [False, True])
def test_the_due_seat_cannot_ack_its_own_entry(as_certificate):
    bid = Bidding()
    statements = bid.entry, bid.vote(bid.bruno)
    bid.send(*([bid.certificate(*statements)] if as_certificate else statements))
    assert (bid.anna.log.height, bid.anna.all(events.Moved)) == (bid.height, [])
    assert 1 in bid.anna.log.double_signed
    bid.send(bid.vote(bid.clara))
    assert bid.anna.log.rounds[bid.height].decision.head == bid.head


def test_a_statement_is_checked_and_passed_on_once():
    bid = Bidding()
    assert bid.send(bid.entry, bid.entry) == ([], [bid.entry])
    bid = Bidding()
    bid.assert_refused(replace(bid.vote(bid.bruno), signer=2))


def test_an_end_is_checked_and_kept_once():
    bid = Bidding()
    end = bid.bruno.signer.end(bid.head, bytes(32))
    assert bid.send(end, end) == ([end], [end])
    bid.assert_refused(replace(end, signer=2))
    assert bid.anna.session.ledger.ends == [end]


@pytest.mark.parametrize("forged", ["stand", "certificate"])
def test_a_stand_and_its_certificate_are_both_checked(forged):
    bid = Bidding()
    ack = bid.vote(bid.clara if forged == "stand" else bid.bruno)
    stand = bid.bruno.signer.stand(bid.head, bid.certificate(bid.entry, replace(ack, signer=2)))
    bid.assert_refused(replace(stand, signer=2) if forged == "stand" else stand)
    assert bid.anna.log.stands == {}


def test_a_stand_is_passed_on_once():
    bid = Bidding()
    stand = bid.bruno.signer.stand(bid.head, bid.certificate(bid.entry, bid.vote(bid.clara)))
    assert bid.send(stand, stand)[1] == [stand]


@pytest.mark.parametrize(("step", "field"), [(Step.SHUFFLE, "cards"), (Step.SHARE_HANDS, "shares")])
def test_a_point_outside_the_group_drops_its_signer(step, field):
    due = Due(before(step))
    honest = due.author.take_step(due.context, due.dealing)
    points = getattr(honest, field)
    outside = b"\x02" + (5).to_bytes(32, "big")
    for false in due.context.group.identity.data, outside:
        forged = replace(honest, **{field: points[: -len(false)] + false})
        assert due.fault(forged) == "a point is not in the group"

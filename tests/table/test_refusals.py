"""What a running peer does with messages that no honest player sends, in each version."""

from copy import deepcopy
from dataclasses import replace
from functools import cache

import pytest

from harness.cheats import Due, run_to
from harness.table import Table
from skatnet.crypto.edwards25519 import EdwardsPoint
from skatnet.protocol import PROTOCOLS
from skatnet.table import events
from skatnet.table.codes import Alert, MessageFault
from skatnet.table.ledger.deal_state import Step
from skatnet.table.ledger.signing import head_after_entry
from skatnet.wire.entries import Say
from skatnet.wire.statements import Certificate, Item, Kind

ORDER_TWO = EdwardsPoint((2**255 - 20).to_bytes(32, "little"))
each_version = pytest.mark.parametrize("version", PROTOCOLS)


@cache
def _before(step, version):
    if step is Step.SHUFFLE:
        table = Table(mesh=True, older=(2,) if version == 1 else ()).begin()
    else:
        table = before(Step.SHARE_HANDS if step is None else Step.SHUFFLE, version)
    run_to(table, lambda state: state.dealing is not None and state.dealing.step is step)
    assert table.seats[0].session.protocol.version == version
    return table


def before(step, version):
    return deepcopy(_before(step, version))


class Bidding:
    """Bruno is due to bid 18. Only Anna runs, so she knows just what the test sends her."""

    def __init__(self, version):
        self.table = before(None, version)
        self.anna, self.bruno, self.clara = self.table.seats
        self.table.settle()
        self.bruno.frozen = self.clara.frozen = True
        self.anna.session._sign = lambda: False
        self.height, self.parent = self.anna.log.height, self.anna.log.head
        self.entry = Due(self.table).entry(Say("18"))
        self.head = head_after_entry(self.anna.session.protocol, self.entry)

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
        decode = self.anna.session.protocol.decode_message
        passed_on = [decode(data) for *way, data in self.table.traffic[sent:] if way == [0, 2]]
        return self.anna.saved[saved:], [each for each in passed_on if isinstance(each, Item)]

    def assert_refused(self, message):
        assert self.send(message) == ([], [])
        notice = self.anna.last(events.Notice)
        assert (notice.code, notice.details["player"]) == (Alert.BAD_MESSAGE, "Bruno")
        assert notice.details["fault"].code is MessageFault.FALSE_SIGNATURE
        assert not self.table.is_linked(0, 1)
        assert (self.anna.log.height, self.anna.log.current.said) == (self.height, [])


@each_version
@pytest.mark.parametrize("forged", ["nothing", "entry", "ack", "late"])
def test_every_signature_in_a_certificate_is_checked(version, forged):
    bid = Bidding(version)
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


@each_version
@pytest.mark.parametrize(
    "change", [{"signer": 2}, {"signer": 3}, {"attempt": 2}, {"seed": bytes(32)}], ids=str
)
def test_a_forged_reveal_does_not_take_the_place_of_the_true_one(version, change):
    bid = Bidding(version)
    bid.assert_refused(replace(bid.bruno.signer.reveal(1, b"s" * 32), **change))
    for seat in bid.bruno, bid.clara:
        true = seat.signer.reveal(1, b"t" * 32)
        bid.table.send(2, 0, true)
        bid.table.settle()
        assert bid.anna.saved[-1] == true


@each_version
def test_reveals_cannot_fill_the_journal(version):
    bid = Bidding(version)
    reveal = bid.bruno.signer.reveal
    kept = [reveal(1, b"s" * 32), reveal(2, b"s" * 32)]
    assert bid.send(*kept, reveal(1, b"t" * 32), reveal(3, b"s" * 32)) == (kept, kept)


@each_version
@pytest.mark.parametrize("as_certificate", [False, True])
def test_the_due_seat_cannot_ack_its_own_entry(version, as_certificate):
    bid = Bidding(version)
    statements = bid.entry, bid.vote(bid.bruno)
    bid.send(*([bid.certificate(*statements)] if as_certificate else statements))
    assert (bid.anna.log.height, bid.anna.all(events.Moved)) == (bid.height, [])
    assert 1 in bid.anna.log.double_signed
    bid.send(bid.vote(bid.clara))
    assert bid.anna.log.rounds[bid.height].decision.head == bid.head


@each_version
def test_a_statement_is_checked_and_passed_on_once(version):
    bid = Bidding(version)
    assert bid.send(bid.entry, bid.entry) == ([], [bid.entry])
    bid = Bidding(version)
    bid.assert_refused(replace(bid.vote(bid.bruno), signer=2))


def test_an_end_is_checked_and_kept_once():
    bid = Bidding(2)
    end = bid.bruno.signer.end(bid.head, bytes(32))
    assert bid.send(end, end) == ([end], [end])
    bid.assert_refused(replace(end, signer=2))
    assert bid.anna.session.ledger.ends == [end]


@pytest.mark.parametrize("forged", ["stand", "certificate"])
def test_a_stand_and_its_certificate_are_both_checked(forged):
    bid = Bidding(2)
    ack = bid.vote(bid.clara if forged == "stand" else bid.bruno)
    stand = bid.bruno.signer.stand(bid.head, bid.certificate(bid.entry, replace(ack, signer=2)))
    bid.assert_refused(replace(stand, signer=2) if forged == "stand" else stand)
    assert bid.anna.log.stands == {}


def test_a_stand_is_passed_on_once():
    bid = Bidding(2)
    stand = bid.bruno.signer.stand(bid.head, bid.certificate(bid.entry, bid.vote(bid.clara)))
    assert bid.send(stand, stand)[1] == [stand]


@each_version
@pytest.mark.parametrize(("step", "field"), [(Step.SHUFFLE, "cards"), (Step.SHARE_HANDS, "shares")])
def test_a_point_outside_the_group_drops_its_signer(version, step, field):
    due = Due(before(step, version))
    honest = due.author.take_step(due.context, due.dealing)
    points = getattr(honest, field)
    group, off_secp = due.context.group, b"\x02" + (5).to_bytes(32, "big")
    outside = (EdwardsPoint(points[-32:]) + ORDER_TWO).data if group.point_size == 32 else off_secp
    for false in group.identity.data, outside:
        forged = replace(honest, **{field: points[: -len(false)] + false})
        assert due.fault(forged) == "a point is not in the group"

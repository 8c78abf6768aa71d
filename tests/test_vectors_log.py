"""The product treats the vectors for agreement and transcripts as their files say."""

from skatnet.base.errors import Failure
from skatnet.crypto.group import is_point
from skatnet.crypto.identity import is_signed
from skatnet.protocol import VERSION_1
from skatnet.table.audit import audit
from skatnet.table.ledger.ledger import Ledger
from skatnet.table.ledger.transcript import unseal
from tests.test_vectors import VECTORS, each, refusal, take, unhex

DECIDING = {
    "one ack": ["entry"],
    "the ack comes before its entry": ["entry"],
    "a voter's leave covers the height": ["entry", "drop"],
    "all voters say late": ["drop"],
    "another parent is no second signature": ["entry"],
    "the due seat's leave covers the height": ["drop"],
    "two entries, one with an ack": ["entry"],
    "a call with a leave": ["entry"],
    "a call with two statements for one height": ["entry"],
    "a call with two statements for one height with different parents": ["entry"],
    "a call with a leave and a statement that it covers": ["entry"],
    "an invalid entry, and all say late": ["drop"],
}
"""Stated by hand, since the generator sorts its cases by what the ledger does with them."""


def feed(ledger, texts):
    decided = []
    for statement in (VERSION_1.decode_message(unhex(text)) for text in texts):
        assert ledger.state.is_authentic(statement)
        decided += ["entry" if step.entry else "drop" for step in take(ledger, statement)]
    return decided


def check_agreement(case):
    """Returns whether the head has moved."""
    table = VECTORS["agreement"]["tables"][case["table"]]
    ledger = Ledger(VERSION_1, VERSION_1.decode_message(unhex(table["root"])))
    feed(ledger, table["messages"])
    before = ledger.log.head
    assert feed(ledger, case["messages"]) == case["decided"]
    fork = ledger.log.fork
    assert ledger.outcome().head.hex() == case["head"]
    assert sorted(ledger.log.double_signed) == case["signed_twice"]
    assert (fork and {"height": fork.height, "culprit": fork.culprit}) == case["fork"]
    assert (None if fork else list(ledger.state.match.seated)) == case["seated"]
    return ledger.log.head != before


@each("agreement", "accepted")
def test_decision(case):
    check_agreement(case)
    if case["name"].startswith("a fork"):
        assert case["signed_twice"] == [case["fork"]["culprit"]]
    else:
        assert (case["decided"], case["fork"]) == (DECIDING[case["name"]], None)


@each("agreement", "refused")
def test_no_decision(case):
    assert not check_agreement(case)
    assert case["reason"] not in DECIDING
    assert not case["reason"].startswith("a fork")


@each("agreement", "signatures")
def test_signature(case):
    key, message, signature = (unhex(case[name]) for name in ("key", "message", "signature"))
    assert (is_point(key) and is_signed(key, message, signature)) == case["valid"]


@each("transcripts", "accepted")
def test_transcript(case):
    checked = audit(unseal(unhex(case["hex"])))
    outcome = checked.outcome
    assert (checked.transcript.id.hex(), outcome.head.hex()) == (case["id"], case["head"])
    assert (outcome.reason.value, len(outcome.match.rows)) == (case["ending"], case["deals"])
    assert (list(outcome.match.totals), list(outcome.winners)) == (case["totals"], case["winners"])
    assert list(outcome.match.left) == case["left"]


@each("transcripts", "refused")
def test_refused_transcript(case):
    with refusal(Failure, case):
        audit(unseal(unhex(case["hex"])))

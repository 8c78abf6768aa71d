"""The product treats the vectors for agreement and transcripts as their files say."""

import pytest

from skatnet.base.errors import Failure
from skatnet.crypto.edwards25519 import is_point
from skatnet.crypto.identity import is_signed
from skatnet.protocol import VERSION_1, VERSION_2
from skatnet.store.summary import Summary
from skatnet.table.audit import audit
from skatnet.table.ledger.ledger import Ledger
from skatnet.table.ledger.transcript import unseal
from tests.test_vectors import (
    digest,
    each,
    each_of_all_versions,
    is_authentic,
    refusal,
    take,
    title,
    unhex,
    vectors,
)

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
DECIDING_IN_2 = {
    "no stands, so no fork: two entries, each with an ack": ["entry"],
    "no stands, so no fork: a voter acks and says late": ["entry"],
    "no stands, so no fork: the due seat writes and leaves": ["entry"],
}
DECIDING_WITH_A_SPARE_VOTER = {
    "a voter's leave covers the height": [],
    "two voters' leaves cover the height": ["entry"],
    "one voter leaves and the others say late": ["drop"],
}
CULPRITS = {
    "a fork: stands of two others for two entries": 1,
    "a fork: the stand for the other entry comes first": 1,
    "a fork: stands for an entry and its writer's leave": 1,
    "a fork: stands for an entry and lates, with the acker as culprit": 0,
    "a fork: a third stand after the culprit's": 1,
}
"""Every other case of version 2 must be no fork."""
RUNS_ON, CANCELLED = ("unfinished", [], False), ("unfinished", [0], True)
UNCALLED = {
    (3, "an uncalled leave"): ("forfeit", [2], False),
    (3, "an uncalled leave for the next height"): RUNS_ON,
    (3, "an uncalled leave before all have joined"): CANCELLED,
    (3, "no stands, so no fork: a leave for a past height"): ("forfeit", [1], False),
    (4, "an uncalled leave"): RUNS_ON,
    (4, "an uncalled leave before all have joined"): CANCELLED,
    (4, "no stands, so no fork: a leave for a past height"): RUNS_ON,
    (4, "two uncalled leaves for one height"): ("forfeit", [2, 3], False),
    (4, "two uncalled leaves, one for the next height"): RUNS_ON,
    (4, "three uncalled leaves"): ("forfeit", [1, 2], False),
}
RESULTS = {
    "a Grand Hand and two deals passed in": ("complete", [], [0, 1, 2]),
    "the due seat leaves": ("forfeit", [0], []),
    "the due seat is late": ("forfeit", [0], [1, 2]),
    "a fork among the joins, shown after all have joined": ("forfeit", [1], [0, 2]),
    "Ends of all three": ("forfeit", [0], [0, 1, 2]),
    "Ends of two, one of whom has left": ("forfeit", [0], [0, 1]),
    "one End": ("forfeit", [0], [0]),
    "one End twice": ("forfeit", [0], [0]),
    "an End for another result": ("forfeit", [0], [0]),
    "an End for another head": ("forfeit", [0], [0]),
    "a seat's fifth End is the true one": ("forfeit", [0], [0, 2]),
    "Ends before the log": ("forfeit", [0], [0, 1, 2]),
    "Ends of an unfinished match": ("unfinished", [], []),
    "a fork changes the result, and one seat signs again": ("forfeit", [0, 2], [1]),
    "an uncalled leave at three": ("forfeit", [2], []),
    "an uncalled leave for the next height": ("unfinished", [], []),
    "one uncalled leave at four": ("unfinished", [], []),
    "two uncalled leaves for one height": ("forfeit", [2, 3], []),
    "two uncalled leaves: the higher seat left first": ("forfeit", [3, 2], [0, 1]),
    "the due seat's leave without a certificate": ("forfeit", [0], []),
    "an uncalled leave before all have joined": ("unfinished", [2], []),
    "two lates and a leave drop the due seat": ("forfeit", [0, 1], []),
    "the true log, finished": ("forfeit", [1], [0, 1, 2]),
    "a cut log with an added late": ("forfeit", [0], [1]),
    "a cut log with added fork certificates": ("unfinished", [], []),
    "a cut log with added fork certificates and the culprit's stand": ("unfinished", [], []),
    "a cut log with a backdated leave as a fork certificate": ("forfeit", [1], [1]),
}
"""Transcripts of version 2: the ending, who has left and who confirms."""
COUNTING = {
    "confirmed against longer": "Ends of all three",
    "a forgery against the finished log": "the true log, finished",
    "a forgery against the unfinished log": "the true log, unfinished",
    "finished against unfinished": "an uncalled leave at three",
    "a fork against none": "a fork that nobody confirms",
    "one head with other places": "an uncalled leave of another seat",  # 1 3 1 against 1 1 3
    "two Ends against three": "Ends of all three",
    "one more certificate": "the due seat leaves a table of four",
}
AGREEMENT_2 = {
    (int(case["table"][0]), title(case)): case
    for group in ("accepted", "refused")
    for case in vectors("agreement", VERSION_2)[group]
}
TRANSCRIPTS_2 = {case["name"]: case for case in vectors("transcripts", VERSION_2)["accepted"]}


def feed(ledger, texts, forged=()):
    decided = []
    for index, text in enumerate(texts):
        message = ledger.protocol.decode_message(unhex(text))
        assert is_authentic(ledger, message) == (index not in forged)
        if index not in forged:
            decided += ["entry" if step.entry else "drop" for step in take(ledger, message)]
    return decided


def check_agreement(protocol, case):
    """Returns whether the head has moved."""
    table = vectors("agreement", protocol)["tables"][case["table"]]
    ledger = Ledger(protocol, protocol.decode_message(unhex(table["root"])))
    feed(ledger, table["messages"])
    before = ledger.log.head
    assert feed(ledger, case["messages"], case.get("forged", ())) == case["decided"]
    fork, outcome = ledger.log.fork, ledger.outcome()
    assert outcome.head.hex() == case["head"]
    assert sorted(ledger.log.double_signed) == case["signed_twice"]
    assert (fork and {"height": fork.height, "culprit": fork.culprit}) == case["fork"]
    assert (None if fork else list(ledger.state.match.seated)) == case["seated"]
    if protocol > VERSION_1:
        assert (outcome.reason.value, list(outcome.match.left)) == (case["ending"], case["left"])
        assert outcome.cancelled == case["cancelled"]
    return ledger.log.head != before


def decisions_by_hand(protocol, case):
    stated = DECIDING if protocol == VERSION_1 else DECIDING | DECIDING_IN_2
    if protocol > VERSION_1 and case["table"].startswith("4"):
        stated = stated | DECIDING_WITH_A_SPARE_VOTER
    return stated.get(title(case), [])


@each_of_all_versions("agreement", "accepted")
def test_decision(protocol, case):
    check_agreement(protocol, case)
    if not case["name"].startswith("a fork"):
        assert (case["decided"], case["fork"]) == (decisions_by_hand(protocol, case), None)
    elif protocol == VERSION_1:
        assert case["signed_twice"] == [case["fork"]["culprit"]]
    else:
        assert case["fork"] == {"height": 1, "culprit": CULPRITS[case["name"]]}


@each_of_all_versions("agreement", "refused")
def test_no_decision(protocol, case):
    assert not check_agreement(protocol, case)
    assert not decisions_by_hand(protocol, case)
    assert not case["reason"].startswith("a fork")
    assert case["fork"] is None


@pytest.mark.parametrize("key", UNCALLED, ids=str)
def test_uncalled_leaves_as_the_page_says(key):
    case = AGREEMENT_2[key]
    assert (case["ending"], case["left"], case["cancelled"]) == UNCALLED[key]


@each("agreement", "signatures")
def test_signature(case):
    key, message, signature = (unhex(case[name]) for name in ("key", "message", "signature"))
    assert (is_point(key) and is_signed(key, message, signature)) == case["valid"]


@each_of_all_versions("transcripts", "accepted")
def test_transcript(protocol, case):
    checked = audit(unseal(unhex(case["hex"])))
    outcome = checked.outcome
    assert (checked.transcript.id.hex(), outcome.head.hex()) == (case["id"], case["head"])
    assert (outcome.reason.value, len(outcome.match.rows)) == (case["ending"], case["deals"])
    assert (list(outcome.match.totals), list(outcome.winners)) == (case["totals"], case["winners"])
    assert list(outcome.match.left) == case["left"]
    summary = Summary.of(checked.transcript, outcome)
    seats = [seat for seat, player in enumerate(summary.players) if player.confirms]
    assert (seats, summary.confirmed) == (
        case.get("confirmed_by", []),
        case.get("confirmed", False),
    )
    assert checked.transcript.protocol == protocol


@pytest.mark.parametrize("name", RESULTS)
def test_result_as_the_pages_say(name):
    case = TRANSCRIPTS_2[name]
    assert (case["ending"], case["left"], case["confirmed_by"]) == RESULTS[name]
    assert case["confirmed"] == (len(case["confirmed_by"]) >= 2)


def test_fork_at_the_last_move_takes_the_deal_off_the_sheet():
    case = TRANSCRIPTS_2["a fork at the move that ends a deal: that deal does not stand"]
    assert case["deals"] == 0


@each("transcripts", "accepted", VERSION_2)
def test_result_digest_follows_from_the_page(case):
    totals = " ".join(map(str, case["totals"])).encode()
    result = digest(2, "result", case["deals"].to_bytes(8, "big"), bytes(case["left"]), totals)
    assert case["result"] == (None if case["ending"] == "unfinished" else result.hex())


@each("transcripts", "pairs", VERSION_2)
def test_which_transcript_counts(case):
    def precedence(name):
        checked = audit(unseal(unhex(TRANSCRIPTS_2[name]["hex"])))
        return Summary.of(checked.transcript, checked.outcome).precedence

    counts = case["counts"]
    (other,) = set(case["files"]) - {counts}
    assert TRANSCRIPTS_2[counts]["id"] == TRANSCRIPTS_2[other]["id"]
    assert precedence(counts) > precedence(other)
    if case["name"] == "two heads":
        assert TRANSCRIPTS_2[counts]["head"] > TRANSCRIPTS_2[other]["head"]
    else:
        assert counts == COUNTING[case["name"]]


@each_of_all_versions("transcripts", "refused")
def test_refused_transcript(protocol, case):
    with refusal(Failure, case):
        audit(unseal(unhex(case["hex"])))

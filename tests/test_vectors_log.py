"""The product treats the vectors for the log, its files, money and time as they say."""

from dataclasses import replace
from functools import cache
from hashlib import sha256
from itertools import permutations

import pytest
from msgpack import packb, unpackb

from skatnet.base.errors import Failure
from skatnet.crypto.edwards25519 import is_point
from skatnet.crypto.identity import is_signed
from skatnet.ledger.audit import audit
from skatnet.ledger.clocks import Clocks
from skatnet.ledger.ledger import Ledger
from skatnet.ledger.match_state import MatchState
from skatnet.ledger.transcript import unseal
from skatnet.table.seat.timers import Timers
from skatnet.wire.messages import decode_message
from skatnet.wire.statements import Clock
from tests.test_vectors import (
    OLDER,
    digest,
    each,
    each_of_all_editions,
    is_authentic,
    refusal,
    take,
    title,
    unhex,
    vectors,
)
from tools.vectors import clocks, money
from tools.vectors.common import START
from tools.vectors.scripted_table import ScriptedTable
from tools.vectors.verdicts import VERDICT_FIELDS, exhibit, joint_verdict, verdict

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
    "no stands, so no fork: two entries, each with an ack": ["entry"],
    "no stands, so no fork: a voter acks and says late": ["entry"],
    "no stands, so no fork: the due seat writes and leaves": ["entry"],
}
"""Stated by hand, since the generator sorts its cases by what the ledger does with them."""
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
"""Every other case must be no fork."""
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
    "Ends of all three": ("forfeit", [0], [1, 2]),
    "Ends of two, one of whom has left": ("forfeit", [0], [1]),
    "the leaver's End": ("forfeit", [0], []),
    "one End twice": ("forfeit", [0], [1]),
    "an End for another result": ("forfeit", [0], [1]),
    "an End for another head": ("forfeit", [0], [1]),
    "a seat's fifth End is the true one": ("forfeit", [0], [1, 2]),
    "an End of a seat that has signed twice": ("forfeit", [0], [1]),
    "Ends before the log": ("forfeit", [0], [1, 2]),
    "a backdated fork excuses a seat dropped as late: the deal since stands": ("forfeit", [1], []),
    "Ends of an unfinished match": ("unfinished", [], []),
    "a fork changes the result, and one seat signs again": ("forfeit", [2, 0], [1]),
    "an uncalled leave at three": ("forfeit", [2], []),
    "an uncalled leave for the next height": ("unfinished", [], []),
    "one uncalled leave at four": ("unfinished", [], []),
    "two uncalled leaves for one height": ("forfeit", [2, 3], []),
    "two uncalled leaves: the higher seat left first": ("forfeit", [3, 2], [0, 1]),
    "the due seat's leave without a certificate": ("forfeit", [0], []),
    "an uncalled leave before all have joined": ("unfinished", [2], []),
    "two lates and a leave drop the due seat": ("forfeit", [0, 1], []),
    "the true log, finished": ("forfeit", [1], [0, 2]),
    "a cut log with an added late": ("forfeit", [0], [1]),
    "a cut log with added fork certificates": ("unfinished", [], []),
    "a cut log with added fork certificates and the culprit's stand": ("unfinished", [], []),
    "a cut log with a backdated leave as a fork certificate": ("forfeit", [1], []),
}
"""Transcripts: the ending, who has left and who confirms."""
DATES = {
    "the median of three dates": 20,
    "the lower median of four dates": 10,
    "the root's date until all have joined, and a join's own name": 0,
}
# In evidence.json Anna's Grand is without four, and her Diamonds without five.
JOINT = {
    "a deal that nobody has left": (0, [], None, [], [0, 0, 0]),
    "a defender's uncalled leave is booked": (0, [1], None, [], [192, -192, 0]),
    "a leave from another file ends an unfinished log": (0, [1], None, [], [192, -192, 0]),
    "the declarer leaves": (0, [0], None, [], [-672, 336, 336]),
    "the declarer leaves, and the seeds are missing": (0, [0], None, [], [-384, 192, 192]),
    "the leaver's own seed is not used": (0, [0], None, [], [-384, 192, 192]),
    "a false seed opens nothing": (0, [0], None, [], [-384, 192, 192]),
    "one End confirms nothing": (0, [0], None, [1], [-384, 192, 192]),
    "seeds and Ends add up": (0, [0], None, [1, 2], [-672, 336, 336]),
    "a true seed beats a false one": (0, [0], None, [2], [-672, 336, 336]),
    "a log that stops short changes nothing": (0, [0], None, [], [-672, 336, 336]),
    "a defender leaves": (0, [1], None, [], [336, -336, 0]),
    "the declarer leaves before declaring": (0, [0], None, [], [-72, 36, 36]),
    "a player leaves during the bidding": (0, [0], None, [], [0, 0, 0]),
    "a player leaves a Ramsch": (0, [0], None, [], [-480, 240, 240]),
    "the true log": (1, [1], None, [0, 2], [-480, 240, 240]),
    "a cut log alone": (0, [0], None, [], [0, 0, 0]),
    "a branch of the culprit's alone is no fork": (1, [1], None, [2], [-480, 240, 240]),
    "a cut log with stands alone": (0, [0], 0, [], [0, 0, 0]),
    "a fork takes no deal off the sheet": (1, [0, 1], 0, [], [-480, 240, 240]),
    "all three files": (1, [0, 1], 0, [], [-480, 240, 240]),
    "the conceded Grand alone": (1, [], None, [], [-480, 240, 240]),
    "the conceded Diamonds alone": (1, [], None, [], [-288, 144, 144]),  # without 7
    "two branches score a deal: the worse for the culprit counts": (
        1,
        [0],
        0,
        [],
        [-480, 240, 240],
    ),
    "two branches leave a deal open: the culprit pays the dearer": (
        0,
        [0],
        0,
        [],
        [-384, 192, 192],
    ),
    "a scored deal counts, and the culprit pays the difference": (1, [0], 0, [], [-384, 192, 192]),
    "a drop by lates alone": (0, [0], None, [], [0, 0, 0, 0]),
    "a seat dropped on one branch is no leaver": (0, [1], 1, [], [0, 0, 0, 0]),
    "a culprit gains nothing by an excused player's seed": (0, [2], 2, [], [216, 0, -216]),
    "a file from before the last join is ignored beside a later one": (0, [1], None, [], [0, 0, 0]),
}
"""The scored deals, who has left, the culprit, who confirms, and the leads."""
# In money.json forehand has the two black jacks.
CHARGED = {
    "undeclared, the declarer leaves": -2 * 18,
    "undeclared, a defender leaves": 18,
    "undeclared, in a Bock round": -2 * 18 * 2,
    "the declarer leaves": -2 * 5 * 24,
    "the declarer leaves, no seeds": -2 * 4 * 24,
    "the declarer leaves, one seed": -2 * 4 * 24,
    "no seeds, but two jacks are played": -2 * 4 * 24,
    "a defender leaves": 5 * 24,
    "a defender leaves, no seeds": 4 * 24,
    "a defender leaves after winning a trick": 4 * 24,
    "the declarer leaves with 69 points": 3 * 24,
    "a high bid, no seeds": -2 * 50,
    "a high bid, the declarer's seed": 5 * 10,
    "a bid that no possible matadors cover": -2 * 96,
    "a high bid that two matadors cover": 3 * 24,
    "Ramsch, the stayers tie": 0,
    "Ramsch, no gain by a Jungfrau": -69,
    "an overbid game, a defender leaves": -2 * 60,
    "Null, the declarer leaves": -2 * 23,
    "Null, a defender leaves": 23,
    "the declarer leaves after conceding": -2 * 3 * 24,
    "a defender leaves after the declarer's concession": -2 * 4 * 24,
    "the declarer leaves a Kontra": -2 * 5 * 24 * 2,
    "Seeger-Fabian at four, the declarer leaves": -2 * 5 * 24,
    "Seeger-Fabian at four, a defender leaves": 5 * 24,
    "a Spitze, a defender leaves": 6 * 10,
    "a Spitze, left with 69": -2 * 4 * 10,
    "Ramsch, before the first card": -120 * 2,
    "Ramsch, after one trick": -114 * 2,
    "Ramsch, against a Durchmarsch": 120,
    "Ramsch, with every trick so far": -120 * 2,
}
"""One seat's score. The others have 0."""
AGREEMENT = {
    (int(case["table"][0]), title(case)): case
    for group in ("accepted", "refused")
    for case in vectors("agreement")[group]
}
TRANSCRIPTS = {case["name"]: case for case in vectors("transcripts")["accepted"]}
checked_once = cache(exhibit)


def feed(ledger, texts, forged=()):
    decided = []
    for index, text in enumerate(texts):
        message = decode_message(unhex(text))
        assert is_authentic(ledger, message) == (index not in forged)
        if index not in forged:
            decided += ["entry" if step.entry else "drop" for step in take(ledger, message)]
    return decided


def check_agreement(case):
    """Returns whether the head has moved."""
    table = vectors("agreement")["tables"][case["table"]]
    ledger = Ledger(decode_message(unhex(table["root"])))
    feed(ledger, table["messages"])
    before = ledger.log.head
    assert feed(ledger, case["messages"], case.get("forged", ())) == case["decided"]
    fork, outcome = ledger.log.fork, ledger.outcome()
    assert outcome.head.hex() == case["head"]
    assert sorted(ledger.log.double_signed) == case["signed_twice"]
    assert (fork and {"height": fork.height, "culprit": fork.culprit}) == case["fork"]
    assert (None if fork else list(ledger.state.match.seated)) == case["seated"]
    assert (outcome.reason.value, list(outcome.match.left)) == (case["ending"], case["left"])
    assert outcome.cancelled == case["cancelled"]
    return ledger.log.head != before


def decisions_by_hand(case):
    stated = DECIDING | (DECIDING_WITH_A_SPARE_VOTER if case["table"].startswith("4") else {})
    return stated.get(title(case), [])


@each("agreement", "accepted")
def test_decision(case):
    check_agreement(case)
    if not case["name"].startswith("a fork"):
        assert (case["decided"], case["fork"]) == (decisions_by_hand(case), None)
    else:
        assert case["fork"] == {"height": 1, "culprit": CULPRITS[case["name"]]}


@each("agreement", "refused")
def test_no_decision(case):
    assert not check_agreement(case)
    assert not decisions_by_hand(case)
    assert not case["reason"].startswith("a fork")
    assert case["fork"] is None


@pytest.mark.parametrize("key", UNCALLED, ids=str)
def test_uncalled_leaves_as_the_page_says(key):
    case = AGREEMENT[key]
    assert (case["ending"], case["left"], case["cancelled"]) == UNCALLED[key]


@each("agreement", "signatures")
def test_signature(case):
    key, message, signature = (unhex(case[name]) for name in ("key", "message", "signature"))
    assert (is_point(key) and is_signed(key, message, signature)) == case["valid"]


def stated(case):
    return {name: case[name] for name in VERDICT_FIELDS}


@each_of_all_editions("transcripts", "accepted")
def test_transcript(edition, case):
    found = audit(unseal(unhex(case["hex"])))
    assert found.transcript.edition is edition
    assert verdict(found) == stated(case)
    assert case["confirmed"] == (len(case["confirmed_by"]) >= 2)


@each_of_all_editions("transcripts", "accepted")
def test_result_digest_follows_from_the_page(edition, case):
    totals, deals = " ".join(map(str, case["totals"])).encode(), case["deals"].to_bytes(8, "big")
    result = digest(edition.version, "result", deals, bytes(case["left"]), totals)
    has_none = case["ending"] == "unfinished" or edition.version == 1
    assert case["result"] == (None if has_none else result.hex())


@each_of_all_editions("transcripts", "refused")
def test_refused_transcript(edition, case):
    with refusal(Failure, case):
        audit(unseal(unhex(case["hex"])))


@pytest.mark.parametrize("name", RESULTS)
def test_result_as_the_pages_say(name):
    case = TRANSCRIPTS[name]
    assert (case["ending"], case["left"], case["confirmed_by"]) == RESULTS[name]


@pytest.mark.parametrize("name", DATES)
def test_date_as_the_page_says(name):
    assert TRANSCRIPTS[name]["started"] == START + DATES[name]


def test_fork_at_the_last_move_leaves_the_deal_on_the_sheet():
    assert TRANSCRIPTS["a fork at the move that ends a deal: that deal stands"]["deals"] == 1


def file_in_evidence(name):
    content = vectors("evidence")
    parts = (unhex(content["parts"][int(n)]) for n in content["files"][name]["parts"].split())
    body = b"".join(len(part).to_bytes(2, "big") + part for part in parts)
    return b"skatnet transcript 3\n" + body + unhex(content["files"][name]["seal"])


def check_in_every_order(files, case):
    for order in permutations(map(checked_once, files)):
        assert joint_verdict(order) == stated(case)


@each("evidence", "sets")
def test_joint_result(case):
    check_in_every_order(map(file_in_evidence, case["files"]), case)
    names = "deals", "left", "culprit", "confirmed_by", "leads"
    assert tuple(case[name] for name in names) == JOINT[case["name"]]


def facts_by_the_page(item):
    """For an unpacked item. These files have one certificate for each height, and apply it."""

    def words(statement):
        _tag, _match, signer, height, parent, kind, body, _signature = statement
        return [body] if kind == 1 else [signer, height, parent, kind, digest(3, "body", body)]

    match item:
        case [11, _, signer, *_]:
            return [["said", signer, *words(item)]]
        case [12, height, statements]:
            return [[height, True, *words(each)] for each in statements]
        case [13, _, signer, attempt, seed, _]:
            return [["seed", signer, attempt, seed]]
        case [17, _, signer, head, result, _]:
            return [["end", signer, head, result]]
        case [18, _, signer, head, *_]:
            return [["stand", signer, head]]
    return []


@each("evidence", "sets")
def test_evidence_digest_follows_from_the_page(case):
    content = vectors("evidence")
    indices = {int(n) for name in case["files"] for n in content["files"][name]["parts"].split()}
    items = (unpackb(unhex(content["parts"][index])) for index in indices)
    facts = {packb(fact) for item in items for fact in facts_by_the_page(item)}
    assert sha256(b"".join(sorted(facts))).hexdigest() == case["evidence"]


@pytest.mark.parametrize("version", OLDER)
def test_joint_results_of_an_older_edition(version):
    content = OLDER[version]["transcripts"]
    files = {case["name"]: unhex(case["hex"]) for case in content["accepted"]}
    assert content["sets"]
    for case in content["sets"]:
        check_in_every_order([files[name] for name in case["files"]], case)


@each("money", "deals")
def test_charge(case):
    assert money.charged(case) == {"points": case["points"], "leads": case["leads"]}
    assert sorted(case["points"], key=abs) == [0] * (case["seats"] - 1) + [CHARGED[case["name"]]]


@each("money", "deals")
def test_leads_follow_from_the_page(case):
    points, leaver = list(case["points"]), case["leaver"]
    if case["scoring"]:  # only at four, and forehand declares
        bonuses = [50, 0, 0, 0] if points[0] > 0 else [-50, 30, 30, 30]
        points = [own + bonus for own, bonus in zip(points, bonuses, strict=True)]
    leads = [len(points) * own - sum(points) for own in points]
    if leaver and "ramsch" not in case["features"] and leads[partner := 3 - leaver] < 0:
        leads[leaver], leads[partner] = leads[leaver] + leads[partner], 0
    assert leads == case["leads"]


@each("clocks", "clocks")
def test_clock(case):
    clock = Clocks.new(Clock(case["start_ms"], case["increment_ms"]), 1)
    for entry in case["entries"]:
        clock = clock.for_new_deal() if entry["new_deal"] else clock
        clock = clock.after(0, entry["spent_ms"], ends_turn=entry["ends_turn"])
        assert (*clock.left_ms, *clock.free_ms) == (entry["left_ms"], entry["free_ms"])


def before_the_joins():
    return MatchState.new(decode_message(unhex(vectors("clocks")["root"])))


@cache
def before_a_decision():
    table = ScriptedTable("clocks", 3, clock=clocks.SETTINGS.clock, grace_ms=30_000)
    table.join()
    table.play("18")
    return table.ledger.state


def ticks_until_late(state, case):
    timers, beacon = Timers(state, 2, 0.0), decode_message(unhex(vectors("clocks")["beacons"][0]))
    for tick in range(1, 201):
        for seat in case["heard"]:
            timers.hear(replace(beacon, signer=seat, counter=tick))
        if timers.over_budget:
            return tick - 1
        timers.tick(tick * case["tick_s"], said_late=False)
        if timers.over_budget or timers.past_grace:
            return tick
    return None


@each("clocks", "timers")
def test_timer(case):
    assert ticks_until_late(before_the_joins(), case) == case["late_after"]


@each("clocks", "slack")
def test_slack(case):
    assert ticks_until_late(before_a_decision(), case) == case["late_after"]


@each("clocks", "refused")
def test_beacons_count_but_for_the_refused_one(case):
    state, beacons = before_the_joins(), vectors("clocks")["beacons"]
    timers, counted = Timers(state, 2, 0.0), []
    for second, text in enumerate([*beacons, case["hex"]]):
        beacon = decode_message(unhex(text))
        timers.tick(second, said_late=False)
        counted.append(timers.is_news(beacon) and state.is_authentic(beacon))
        timers.hear(beacon)
    assert counted == [True] * len(beacons) + [False]

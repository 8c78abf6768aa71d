"""The ledger's checks one by one, on matches that have not got beyond their joins.

Joins need no proofs, so these tests can sign any log that they like and still be quick.
"""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from harness.table import NAMES, START_TIME, in_edition
from skatnet.base.errors import Failure
from skatnet.crypto.edwards25519 import EDWARDS25519
from skatnet.crypto.identity import Identity
from skatnet.ledger import transcript
from skatnet.ledger.audit import audit
from skatnet.ledger.codes import EntryFault, TranscriptFault
from skatnet.ledger.deal_state import InvalidEntry, move_of
from skatnet.ledger.editions import CURRENT, EDITIONS
from skatnet.ledger.ledger import MAX_ENDS, Cause, Drop, Ledger, Reason
from skatnet.ledger.log import MAX_HEIGHTS_AHEAD
from skatnet.ledger.match_state import ends_turn
from skatnet.ledger.reveals import Reveals
from skatnet.ledger.round import LONGEST_VOTE
from skatnet.ledger.signing import (
    NO_PARENT,
    Signer,
    head_after_entry,
    is_ranked,
    is_sound_roster,
    offer_of,
    stub_of,
)
from skatnet.ledger.transcript import Transcript, seal, unseal
from skatnet.rules import RuleSet
from skatnet.table.outputs import Outbox, Save
from skatnet.table.seat.gossip import Gossip
from skatnet.wire.codec import WireFault, encode
from skatnet.wire.entries import Call, Entry, Join, Say
from skatnet.wire.statements import Certificate, Clock, Kind, Player, Root, Settings

IDENTITIES = [Identity(name.encode().ljust(32)) for name in NAMES]
NONCES = [bytes([seat]) * 32 for seat in range(4)]
ELSEWHERE = b"e" * 32


def join_of(seat, **changes):
    return replace(Join(NONCES[seat], NAMES[seat], START_TIME), **changes)


class Match:
    """A ledger, and every seat's key. Seat 0 is due to join."""

    def __init__(self, version=CURRENT.version, size=3, settings=None):
        self.edition = EDITIONS[version]
        roster = tuple(
            Player(NAMES[s], IDENTITIES[s].key, offer_of(NONCES[s]), False) for s in range(size)
        )
        self.root = in_edition(version, Root(START_TIME, settings or Settings(), roster))
        self.ledger = Ledger(self.root)
        self.log = self.ledger.log
        self.signers = [
            Signer(self.edition, IDENTITIES[s], self.ledger.state.id, s) for s in range(size)
        ]

    def say(self, seat, kind, body=b"", height=None):
        height = self.log.height if height is None else height
        parent = self.log.rounds[height].parent if height < len(self.log.rounds) else ELSEWHERE
        return self.signers[seat].statement(height, parent, kind, body)

    def entry(self, action=None, spent_ms=0):
        """The due seat's join, or another action. The stated time makes entries differ."""
        due = self.log.current.due
        join = {1: [0], 2: [10, NONCES[due]], 3: join_of(due)}[self.edition.version]
        return self.say(due, Kind.ENTRY, encode(Entry(spent_ms, action or join)))

    def head(self, entry):
        return head_after_entry(self.edition, entry)

    def ack(self, seat, entry):
        return self.signers[seat].statement(entry.height, entry.parent, Kind.ACK, self.head(entry))

    def acked(self, seat, entry):
        return Certificate(entry.height, (entry, self.ack(seat, entry)))

    def leave(self, seat, height=0):
        return self.signers[seat].statement(height, NO_PARENT, Kind.LEAVE)

    def stand(self, seat, certificate):
        return self.signers[seat].stand(self.head(certificate.statements[0]), certificate)

    def call(self, *evidence):
        return Call(tuple(stub_of(self.edition, each) for each in evidence))

    def take(self, *statements):
        for statement in statements:
            assert self.log.wants(statement)
            self.log.add(statement)
        return self

    def join(self, count):
        for _ in range(count):
            self.take(*self.acked(self.log.current.voters[-1], self.entry()).statements)
            assert self.ledger.advance()
        return self

    def decides(self, *statements):
        return self.log.current.certified(Certificate(self.log.height, statements))

    def fault(self, action):
        remark = self.ledger.fault_in(self.entry(action))
        return remark and remark.code

    def transcript(self, *items):
        return Transcript(self.root, items)


@pytest.fixture(params=EDITIONS, ids="edition {}".format)
def version(request):
    return request.param


@pytest.fixture
def match(version):
    return Match(version)


def failure_of(function, *arguments):
    with pytest.raises(Failure) as caught:
        function(*arguments)
    return caught.value.remark.code


def test_only_a_voters_ack_of_this_entry_makes_it_final(match):
    entry, other = match.entry(), match.entry(spent_ms=1)
    head, voter = match.head(entry), match.signers[1]
    assert match.decides(entry, match.ack(1, entry)).head == head
    for vote in (
        match.ack(0, entry),
        match.ack(1, other),
        match.say(1, Kind.LATE, head),
        match.say(1, Kind.ENTRY, head),
        voter.statement(0, ELSEWHERE, Kind.ACK, head),
        voter.statement(1, entry.parent, Kind.ACK, head),
        replace(match.ack(1, entry), signer=3),
    ):
        assert match.decides(entry, vote) is None


def test_only_the_due_seats_entry_can_be_acked(match):
    for no_entry in match.say(1, Kind.ENTRY, b"body"), match.say(0, Kind.LATE, b"body"):
        assert match.decides(no_entry, match.ack(2, no_entry)) is None


def test_a_drop_takes_a_late_from_every_voter(match):
    late = [match.say(seat, Kind.LATE) for seat in range(3)]
    assert match.decides(late[1], late[2]).entry is None
    for votes in (
        [late[1]],
        [late[1], late[1]],
        [late[0], late[1]],
        [late[1], match.say(2, Kind.ACK)],
        [late[1], match.leave(2)],
    ):
        assert match.decides(*votes) is None


def test_two_lates_of_three_need_the_third_voters_leave(version):
    match = Match(version, 4)
    lates = match.say(1, Kind.LATE), match.say(2, Kind.LATE)
    assert match.decides(*lates) is None
    assert match.decides(*lates, match.leave(3, height=1)) is None
    assert (match.decides(*lates, match.leave(3)) is not None) == (version > 1)
    assert match.decides(lates[0], match.leave(2), match.leave(3)) is None


def test_leaves_stand_in_for_an_ack_only_when_no_drop_is_possible(version):
    match = Match(version, 4)
    entry = match.entry()
    assert (match.decides(entry, match.leave(3)) is not None) == (version == 1)
    assert match.decides(entry, match.leave(2), match.leave(3)).entry == entry
    assert match.decides(entry, match.leave(2, 1), match.leave(3, 1)) is None


def test_only_a_leave_counts_as_a_leave(match):
    assert match.decides(match.leave(0)).entry is None
    assert match.decides(match.leave(0, height=1)) is None
    assert match.decides(match.say(0, Kind.LATE)) is None
    assert match.decides(match.entry(), match.say(1, Kind.LATE)) is None


def test_a_statement_must_fit_its_round(match):
    assert match.log.wants(match.say(1, Kind.LATE))
    assert not match.log.wants(match.signers[1].statement(0, ELSEWHERE, Kind.LATE))
    assert not match.log.wants(replace(match.say(1, Kind.LATE), signer=3))


def test_only_an_entry_may_have_a_long_body(match):
    long = bytes(LONGEST_VOTE + 1)
    for height in 0, 1:
        assert match.log.wants(match.say(0, Kind.ENTRY, long, height))
        for kind in Kind.ACK, Kind.LATE:
            assert match.log.wants(match.say(1, kind, long[:-1], height))
            assert not match.log.wants(match.say(1, kind, long, height))
    assert not match.log.wants(match.say(1, Kind.ENTRY, long))


@pytest.mark.parametrize("height", [0, 1])
def test_the_log_keeps_two_different_statements_of_a_signer(match, height):
    one, two, three = (match.say(1, Kind.LATE, bytes([n]), height) for n in range(3))
    match.take(one)
    assert not match.log.wants(replace(one, signature=bytes(64)))
    match.take(two)
    assert not match.log.wants(three)
    assert match.log.wants(match.say(2, Kind.LATE, height=height))


def test_the_log_looks_only_so_far_ahead(match):
    assert match.log.wants(match.say(1, Kind.LATE, height=MAX_HEIGHTS_AHEAD))
    assert not match.log.wants(match.say(1, Kind.LATE, height=MAX_HEIGHTS_AHEAD + 1))


def test_only_an_earlier_leave_replaces_a_leave(match):
    match.take(match.leave(1, 5))
    assert [match.log.wants(match.leave(1, height)) for height in (4, 5, 6)] == [True, False, False]


def test_a_statement_that_waited_must_fit_too(match):
    entry = match.entry()
    fitting = match.signers[2].statement(1, match.head(entry), Kind.LATE)
    match.take(fitting, match.say(0, Kind.LATE, height=1), entry, match.ack(1, entry))
    assert match.ledger.advance().waited == match.log.current.said == [fitting]


def test_a_leave_is_evidence_from_one_height_before_its_own(match):
    near, far = match.leave(1, 1), match.leave(2, 2)
    match.take(near, far)
    assert [match.log.evidence_against(seat) for seat in range(3)] == [(), (near,), ()]
    assert match.log.double_signed == {}


def test_signing_after_a_leave_is_signing_twice(match):
    leave, late = match.leave(1), match.say(1, Kind.LATE)
    match.take(leave, late, match.say(2, Kind.LATE), match.leave(2, 1))
    assert match.log.double_signed == {1: (leave, late)}


def test_a_certificate_blames_nobody_for_what_is_already_held(match):
    certificate = match.acked(1, match.entry())
    match.take(certificate.statements[0])
    match.log.add_certificate(match.log.news_in(certificate))
    assert match.log.double_signed == {}
    assert match.log.news_in(certificate) is None


def test_a_certificate_that_proves_nothing_here_is_no_news(match):
    assert match.log.news_in(Certificate(0, (match.entry(),))) is None
    assert match.log.news_in(Certificate(1, (match.leave(1),))) is None


def test_two_decisions_are_enough_for_one_height(match):
    one, two, three = (match.acked(1, match.entry(spent_ms=n)) for n in range(3))
    match.take(*one.statements, *two.statements)
    assert match.log.news_in(three) is None


def test_a_second_decision_is_a_fork_at_once_only_in_edition_1(match, version):
    one, two = (match.acked(seat, match.entry(spent_ms=seat)) for seat in (1, 2))
    match.take(*one.statements, two.statements[0])
    assert (match.log.fork, match.log.disputed) == (None, set())
    match.take(two.statements[1])
    if version == 1:
        assert (match.log.fork.culprit, match.ledger.advance()) == (0, None)
    else:
        assert (match.log.fork, match.log.disputed) == (None, {0})


def test_the_lowest_fork_counts():
    match = Match(1)
    seconds = []
    for _ in range(3):
        seconds.append(match.acked(match.log.current.voters[0], match.entry(spent_ms=1)))
        match.join(1)
    heights = []
    for height in 1, 2, 0:
        match.take(*seconds[height].statements)
        heights.append(match.log.fork.height)
    assert heights == [1, 1, 0]


def test_a_fork_is_blamed_on_whoever_signed_for_both_sides():
    match = Match(1)
    match.take(*match.acked(2, match.entry()).statements)
    match.take(match.say(1, Kind.LATE), match.say(2, Kind.LATE))
    assert match.log.fork.culprit == 2


def test_a_leave_that_both_sides_cite_is_no_double_signature():
    match = Match(size=4).join(1)
    gone = match.leave(0, 1)
    acked = Certificate(1, (match.entry(), gone, match.leave(3, 1)))
    dropped = Certificate(1, (gone, match.say(2, Kind.LATE), match.say(3, Kind.LATE)))
    for seat, certificate in (1, acked), (2, dropped):
        head = match.decides(*certificate.statements).head
        match.log.add_stand(match.signers[seat].stand(head, certificate))
    assert match.log.fork.culprit == 3


def test_a_stand_counts_once_and_only_for_what_its_certificate_proves():
    match = Match()
    one, two = (match.acked(seat, match.entry(spent_ms=seat)) for seat in (1, 2))
    stand = match.stand(1, one)
    assert match.log.wants_stand(stand)
    assert not match.log.wants_stand(replace(stand, certificate=two))
    assert not match.log.wants_stand(match.stand(1, Certificate(0, one.statements[:1])))
    match.log.add_stand(stand)
    assert not match.log.wants_stand(match.stand(1, two))


@pytest.mark.parametrize(
    ("sides", "forked"),
    [({1: 0, 2: 1}, True), ({1: 0, 2: 0}, False), ({0: 0, 1: 1}, False), ({1: 0, 0: 1}, False)],
)
def test_a_fork_takes_two_stands_on_different_sides_besides_the_cheats(sides, forked):
    match = Match()
    certificates = [match.acked(seat, match.entry(spent_ms=seat)) for seat in (1, 2)]
    for seat, side in sides.items():
        match.log.add_stand(match.stand(seat, certificates[side]))
    assert (match.log.fork is not None) == forked


def test_an_acked_entry_is_still_checked(match):
    certificate = match.acked(1, match.entry(Say("18")))
    match.take(*certificate.statements)
    assert match.ledger.advance() is match.ledger.advance(certificate) is None
    assert match.fault(Say("18")) is EntryFault.JOIN_DUE
    assert failure_of(audit, match.transcript(certificate)) is TranscriptFault.INVALID_DECISION


def test_a_certificate_without_its_votes_decides_nothing(match):
    assert match.ledger.advance(Certificate(0, (match.entry(),))) is None
    assert match.log.height == 0


def test_a_join_must_open_its_own_nonce():
    match = Match()
    assert match.fault(join_of(0)) is None
    assert match.fault(join_of(0, nonce=NONCES[1])) is EntryFault.FALSE_NONCE


def test_a_join_must_have_a_safe_name():
    match = Match()
    assert match.fault(join_of(0, name="Anni")) is None
    assert match.fault(join_of(0, name="\x1b[2J")) is EntryFault.JOIN_MISNAMED


@pytest.mark.parametrize(
    ("times", "least", "most"),
    [
        ((2**34, 100, 160), 160, 160),
        ((100, 0, 160), 100, 100),
        ((2**34, 100, 160, 130), 100, 160),
        ((100, 160, 0, 130), 100, 160),
    ],
)
def test_no_single_join_dates_the_match(times, least, most):
    match = Match(size=len(times))
    for seat, time in enumerate(times):
        entry = match.entry(join_of(seat, time=time, name=NAMES[seat].upper()))
        match.take(*match.acked(match.log.current.voters[0], entry).statements).ledger.advance()
    outcome = match.ledger.outcome()
    assert least <= outcome.started <= most
    assert outcome.own_names == ("ANNA", "BRUNO", "CLARA", "DORA")[: len(times)]


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_match_is_dated_and_named_by_its_root(version):
    outcome = Match(version).join(3).ledger.outcome()
    assert (outcome.started, outcome.own_names) == (START_TIME, NAMES[:3])


def test_the_join_of_another_edition_is_refused(match):
    joins = {1: [0], 2: [10, NONCES[0]], 3: join_of(0)}
    accepted = [version for version, join in joins.items() if match.fault(join) is None]
    assert accepted == [match.edition.version]


def test_only_edition_1_has_no_claims(match, version):
    assert (RuleSet.NO_CLAIMS in match.ledger.state.match.rules) == (version == 1)


def test_a_call_needs_evidence_against_another_seated_player(match):
    def late(seat=1, height=0):
        return match.say(seat, Kind.LATE, height=height)

    ack = match.say(1, Kind.ACK)
    for evidence, fault in (
        ([match.leave(1, 1)], None),
        ([late(), ack], None),
        ([match.leave(1), late(height=3)], None),
        ([match.leave(1, 5), late(height=5)], None),
        ([match.leave(0)], EntryFault.CALL_NAMES_NOBODY),
        ([replace(match.leave(1), signer=3)], EntryFault.CALL_NAMES_NOBODY),
        ([late(), late(2)], EntryFault.CALL_UNSIGNED),
        ([late(), replace(ack, body=b"x")], EntryFault.CALL_UNSIGNED),
        ([late()], EntryFault.CALL_UNPROVEN),
        ([late(), late()], EntryFault.CALL_UNPROVEN),
        ([late(), late(height=1)], EntryFault.CALL_UNPROVEN),
        ([match.leave(1, 1), late()], EntryFault.CALL_UNPROVEN),
        ([match.leave(1, 2)], EntryFault.CALL_TOO_EARLY),
    ):
        assert match.fault(match.call(*evidence)) is fault


def test_a_call_with_a_leave_and_a_later_vote_is_for_signing_twice(match):
    entry = match.entry(match.call(match.leave(1), match.say(1, Kind.LATE)))
    match.take(entry, match.ack(2, entry))
    assert match.ledger.advance().drop == Drop(1, Cause.SIGNED_TWICE)


def test_a_signature_covers_every_field(match):
    signer, is_authentic = match.signers[1], match.ledger.state.is_authentic
    certificate = match.acked(1, match.entry())
    statement = match.say(1, Kind.LATE)
    for signed, changes in (
        (statement, {"height": 1, "parent": ELSEWHERE, "kind": Kind.ACK, "body": b"x"}),
        (signer.reveal(1, bytes(32)), {"attempt": 2, "seed": ELSEWHERE}),
        (signer.beacon(1, 1), {"run": 2, "counter": 2}),
        (signer.end(bytes(32), bytes(32)), {"head": ELSEWHERE, "result": ELSEWHERE}),
        (
            match.stand(1, certificate),
            {"head": ELSEWHERE, "certificate": replace(certificate, height=1)},
        ),
    ):
        assert is_authentic(signed)
        for field, value in (*changes.items(), ("match", ELSEWHERE), ("signer", 2), ("signer", 3)):
            assert not is_authentic(replace(signed, **{field: value}))


@pytest.mark.parametrize(("match_id", "seat"), [(ELSEWHERE, 1), (None, 2)])
def test_a_signature_from_another_match_or_seat_cannot_be_relabelled(match, match_id, seat):
    state = match.ledger.state
    signer = Signer(match.edition, IDENTITIES[1], match_id or state.id, seat)
    for signed in (
        signer.statement(0, NO_PARENT, Kind.LEAVE),
        signer.reveal(1, bytes(32)),
        signer.beacon(1, 1),
        signer.end(bytes(32), bytes(32)),
        signer.stand(bytes(32), match.acked(1, match.entry())),
    ):
        assert not state.is_authentic(replace(signed, match=state.id, signer=1))


def test_a_signer_has_only_so_many_ends():
    match = Match()
    ends = [match.signers[1].end(bytes([n]) * 32, bytes(32)) for n in range(MAX_ENDS + 1)]
    for end in ends[:-1]:
        assert match.ledger.wants_end(end)
        match.ledger.ends.append(end)
        assert not match.ledger.wants_end(end)
    assert not match.ledger.wants_end(ends[-1])
    assert match.ledger.wants_end(match.signers[2].end(bytes(32), bytes(32)))


def test_an_end_confirms_only_its_own_head_and_result():
    match = Match().join(3)
    assert match.take(match.leave(0, 3)).ledger.advance()
    outcome, (anna, bruno, clara) = match.ledger.outcome(), match.signers
    result = outcome.result(match.edition)
    items = [
        anna.end(outcome.head, result),
        bruno.end(ELSEWHERE, result),
        clara.end(outcome.head, ELSEWHERE),
        match.leave(2),
    ]
    assert outcome.signers(match.edition, items) == {0}
    assert outcome.confirmers(match.edition, items) == set()  # she has left
    items.append(bruno.end(outcome.head, result))
    assert outcome.confirmers(match.edition, items) == {1}
    assert replace(outcome, reason=Reason.UNFINISHED).confirmers(match.edition, items) == set()


def test_a_roster_needs_safe_names_and_real_keys_that_all_differ(match, version):
    anna, *others = match.root.roster
    assert is_sound_roster((anna, *others))
    for change in (
        {"name": "\x1b"},
        {"name": "Bruno"},
        {"key": EDWARDS25519.identity.data},
        {"key": others[0].key},
    ):
        root = in_edition(version, Root(START_TIME, Settings(), (replace(anna, **change), *others)))
        fault = failure_of(audit, Transcript(root, ()))
        assert fault is TranscriptFault.UNSOUND_PLAYERS


def test_a_transcript_must_be_whole_and_sealed_by_a_player(match, monkeypatch):
    def sealed(body):
        anna = IDENTITIES[0]
        return body + anna.key + anna.sign(match.edition.domain.digest("transcript", body))

    honest = match.transcript(match.leave(1))
    data = seal(honest, IDENTITIES[0])
    assert unseal(data) == honest
    first_line, _, parts = data[:-96].partition(b"\n")
    last = encode(match.leave(2))
    for false, fault in (
        (b"x" + data, TranscriptFault.NOT_A_TRANSCRIPT),
        (sealed(transcript.FIRST_WORDS + b"999\n" + parts), TranscriptFault.NEWER_TRANSCRIPT),
        (data[:-64] + bytes(64), TranscriptFault.SEAL_BROKEN),
        (seal(honest, IDENTITIES[3]), TranscriptFault.SEALED_BY_STRANGER),
        (sealed(first_line + b"\n"), TranscriptFault.MALFORMED),
        (sealed(data[:-96] + bytes(2)), TranscriptFault.MALFORMED),
        (sealed(data[:-96] + (len(last) + 1).to_bytes(2) + last), TranscriptFault.MALFORMED),
    ):
        assert failure_of(unseal, false) is fault
    monkeypatch.setattr(transcript, "MAX_SIZE", len(data) - 1)
    assert failure_of(unseal, data) is TranscriptFault.TRANSCRIPT_TOO_LARGE


@pytest.mark.parametrize(
    "change",
    [{"left": (1,)}, {"rows": ("a deal passed in",)}, {"totals": (0, 0, 18)}],
    ids=["who left", "deals", "totals"],
)
def test_the_signed_result_covers_the_whole_sheet(match, change):
    sheet = {"rows": (), "left": (), "totals": (0, 0, 0)}
    one, other = (
        replace(match.ledger.outcome(), match=SimpleNamespace(**each))
        for each in (sheet, sheet | change)
    )
    assert one.result(match.edition) != other.result(match.edition)


def test_an_uncalled_leave_ends_the_match_since_edition_2(match, version):
    ledger = match.join(3).take(match.leave(0, 3), match.leave(1, 4)).ledger
    assert ledger.uncalled == ([Drop(0, Cause.LEFT)] if version > 1 else [])
    assert ledger.outcome().reason is (Reason.FORFEIT if version > 1 else Reason.UNFINISHED)
    assert not ledger.over
    ledger.close()
    assert ledger.over and ledger.advance() is None


def test_a_match_is_cancelled_only_by_a_drop_before_all_have_joined(match, version):
    assert not match.ledger.outcome().cancelled
    assert match.take(match.leave(0)).ledger.outcome().cancelled == (version > 1)
    assert match.ledger.advance()
    assert match.ledger.outcome().cancelled
    assert match.ledger.outcome().reason is Reason.UNFINISHED


def test_a_fork_is_told_with_its_proof_and_overrules_uncalled_leaves(match, version):
    sides = [match.acked(seat, match.entry(spent_ms=seat)) for seat in (1, 2)]
    match.take(match.leave(1, 1), *sides[0].statements).ledger.advance()
    match.take(*sides[1].statements)
    if version > 1:
        for seat, side in zip((1, 2), sides, strict=True):
            match.log.add_stand(match.stand(seat, side))
    assert match.ledger.over and match.ledger.uncalled == []
    checked = audit(match.transcript(*match.ledger.transcript_items()))
    assert [(each.player, each.cause) for each in checked.left] == [("Anna", Cause.FORK)]


def test_a_burial_cannot_be_merely_said():
    with pytest.raises(InvalidEntry) as caught:
        move_of(Say("CJ.SJ"))
    assert caught.value.remark.code is EntryFault.BURIAL_UNPROVEN


def test_the_check_words_depend_on_the_match_and_on_the_opened_nonces():
    state = Match().join(3).ledger.state
    others = replace(state, id=ELSEWHERE), replace(state, joins=state.joins[::-1])
    assert len({each.fingerprint for each in (state, *others)}) == 3


def test_only_a_decision_in_the_game_earns_the_increment():
    assert [ends_turn(each) for each in (Say("18"), Say("RE"), join_of(0))] == [True, False, False]


def test_a_join_costs_no_time_whatever_it_states(version):
    match = Match(version, settings=Settings(clock=Clock(60_000, 1_000)))
    transition = match.take(
        *match.acked(1, match.entry(spent_ms=50_000)).statements
    ).ledger.advance()
    assert transition.after.clocks == transition.before.clocks


def test_only_a_short_classic_match_among_people_is_ranked():
    anna, *others = roster = Match().root.roster
    assert is_ranked(Settings(cycles=4), roster)
    for change in {"ranked": False}, {"scoring": 1}, {"cycles": 5}:
        assert not is_ranked(Settings(**change), roster)
    assert not is_ranked(Settings(), (replace(anna, bot=True), *others))


def test_an_empty_part_of_a_transcript_is_named(match):
    body = seal(match.transcript(), IDENTITIES[0])[:-96] + bytes(2)
    signature = IDENTITIES[0].sign(match.edition.domain.digest("transcript", body))
    with pytest.raises(Failure) as caught:
        unseal(body + IDENTITIES[0].key + signature)
    assert caught.value.remark.details["fault"].code is WireFault.WRONG_PART


def test_a_transcript_with_an_unknown_feature_is_refused_by_its_name():
    root = replace(Match().root, settings=Settings(frozenset({"kontra", "revolution"})))
    with pytest.raises(Failure, match="revolution") as caught:
        unseal(seal(Transcript(root, ()), IDENTITIES[0]))
    assert caught.value.remark.code is TranscriptFault.UNKNOWN_FEATURE


def test_a_transcripts_first_line_must_name_the_edition_of_its_root(match, version):
    parts = seal(match.transcript(), IDENTITIES[0])[:-96].partition(b"\n")[2]
    for other in set(EDITIONS) - {version}:
        body = b"skatnet transcript %d\n" % other + parts
        signature = IDENTITIES[0].sign(EDITIONS[other].domain.digest("transcript", body))
        assert failure_of(unseal, body + IDENTITIES[0].key + signature) is TranscriptFault.MALFORMED


def test_a_fork_is_saved_once_and_a_later_stand_does_not_move_it():
    match, ours, theirs = Match(), [], []
    for other in 1, 0:
        theirs.append(match.stand(other, match.acked(other, match.entry(spent_ms=1))))
        ours.append(match.stand(2, match.acked(2, match.entry())))
        match.join(1)
    outbox = Outbox()
    gossip = Gossip(match.ledger, 2, Reveals(), outbox)
    for stand in theirs:
        gossip.take_stand(0, stand)
    gossip.publish_stands(ours)
    assert (match.log.fork.height, match.log.fork.proof) == (0, (theirs[0], ours[0]))
    outbox.take()
    gossip.take_statement(0, match.leave(2, 9))
    assert outbox.take() == [Save(match.leave(2, 9), False)]


def test_an_audit_checks_signatures_unless_we_did_so_in_play(match):
    entry = match.entry()
    forged = match.transcript(Certificate(0, (entry, replace(match.ack(0, entry), signer=1))))
    assert failure_of(audit, forged) is TranscriptFault.FORGED
    assert audit(forged, checked_before=True).outcome.head == match.head(entry)


def test_an_audit_names_the_first_fault(match):
    later = Certificate(1, (match.leave(1),))
    for items, fault in (
        ([later], TranscriptFault.GAP),
        ([Certificate(0, (match.entry(),))], TranscriptFault.GAP),
        ([match.acked(1, match.entry(Say("18"))), later], TranscriptFault.INVALID_DECISION),
        ([match.signers[0].reveal(1, bytes(32))], TranscriptFault.STRAY_SEED),
    ):
        assert failure_of(audit, match.transcript(*items)) is fault


def test_a_statement_that_is_stored_twice_was_not_signed_twice(match):
    lates = Certificate(0, (match.say(1, Kind.LATE), match.say(2, Kind.LATE)))
    (left,) = audit(match.transcript(match.entry(), match.entry(), lates)).left
    assert (left.player, left.cause) == ("Anna", Cause.LATE)


def test_an_audit_applies_only_certificates_and_each_at_its_own_height(match):
    entry, lates = match.entry(), (match.say(1, Kind.LATE), match.say(2, Kind.LATE))
    for loose in match.acked(1, entry).statements, lates:
        assert audit(match.transcript(*loose)).outcome.head == entry.parent
    padded = Certificate(0, (entry, match.ack(2, entry), match.leave(1, 1)))
    assert audit(match.transcript(padded, padded)).outcome.head == match.head(entry)


def test_an_audit_passes_over_ends_and_stands_that_prove_nothing():
    match = Match()
    one, two = (match.acked(seat, match.entry(spent_ms=seat)) for seat in (1, 2))
    false = match.signers[2].stand(ELSEWHERE, two)
    end = match.signers[2].end(ELSEWHERE, ELSEWHERE)
    assert not audit(match.transcript(one, match.stand(1, one), false, end)).left


def test_our_own_seal_vouches_only_for_an_entry_that_we_applied():
    match = Match(1)
    invalid = match.acked(1, match.entry(Say("18")))
    fork = audit(match.transcript(invalid, match.acked(2, match.entry())), checked_before=True)
    assert ([each.cause for each in fork.left], fork.outcome.height) == ([Cause.FORK], 0)
    lookalike = match.say(2, Kind.LATE, invalid.statements[0].body)
    padded = match.transcript(Certificate(0, (lookalike, *invalid.statements)))
    fault = failure_of(lambda: audit(padded, checked_before=True))
    assert fault is TranscriptFault.INVALID_DECISION

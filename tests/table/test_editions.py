"""Matches of older protocols: the first is only read, and the second may be played to its end."""

import json
from dataclasses import replace
from functools import cache
from itertools import permutations
from pathlib import Path

import pytest

from harness.table import START_TIME, Table, in_edition, passing, scripted
from skatnet.crypto.identity import Identity
from skatnet.ledger.audit import audit
from skatnet.ledger.editions import EDITIONS
from skatnet.ledger.evidence import Exhibit, judge
from skatnet.ledger.ledger import Ledger, Reason
from skatnet.ledger.signing import NO_PARENT, Signer, id_of
from skatnet.ledger.transcript import seal, unseal
from skatnet.rules import Concede, Kontra, Re
from skatnet.table import events
from skatnet.table.lobby.guest import Guest
from skatnet.table.lobby.host import Host
from skatnet.wire.codec import encode
from skatnet.wire.messages import Begun, Watching
from skatnet.wire.statements import FINISH, Certificate, Kind, Reveal, Root, Settings
from tests.simulator.doubles import cheap_cryptography

FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASE_1 = FIXTURES / "release-1"
BITS = {
    1: "no_hints",
    2: "kontra",
    4: "kontra_bidders",
    8: "ramsch",
    16: "schieberamsch",
    32: "skat_to_loser",
    64: "bock",
}


@pytest.fixture
def _cheap():
    with cheap_cryptography():
        yield


cheaply = pytest.mark.usefixtures("_cheap")


def older_root(table, version=2, options=0):
    lobby = table.host.lobby
    return in_edition(version, Root(START_TIME, lobby.settings, lobby.players), options)


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_transcript_is_written_back_byte_for_byte(version):
    data = (FIXTURES / f"transcript-{version}.skat").read_bytes()
    transcript = unseal(data)
    assert transcript.edition.version == version
    assert seal(transcript, Identity(bytes(32)))[:-96] == data[:-96]


@pytest.mark.parametrize("options", [*BITS, 127])
def test_the_bits_of_edition_2_are_read_as_features(options):
    features = older_root(Table(), options=options).settings.features
    assert features == {name for bit, name in BITS.items() if options & bit}


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("sender", [0, 2], ids=["from the host", "from a guest"])
def test_a_guest_never_takes_an_older_root_as_a_new_match(sender, version):
    table = Table(mesh=True)
    root, bruno = older_root(table, version), table.seats[1]
    signer = Signer(EDITIONS[version], table.host.me.identity, id_of(root), 0)
    join = signer.statement(0, id_of(root), Kind.ENTRY, b"x")
    table.send(sender, 1, Begun(root, join) if sender else root)
    assert not table.settle().is_linked(sender, 1) and bruno.peer.session is None


@pytest.mark.parametrize("watch", [False, True])
def test_a_root_that_is_sent_for_watching_gives_nobody_a_seat(watch):
    table = Table()
    bruno = table.seats[1]
    bruno.peer.wish(watch=watch)
    table.send(0, 1, Watching(encode(older_root(table))))
    table.settle()
    assert [each.seat for each in bruno.all(events.MatchStarted)] == [None] * watch
    assert not bruno.peer.has_seat


def resumed_in_edition_2(script="", options=0, cycles=1):
    """All three come with the journal of a match that had only just been started."""
    table = Table(settings=Settings(cycles=cycles))
    lobby, root = table.host.lobby, older_root(table, options=options)
    for guest in 1, 2:
        table.unlink(0, guest)
    for seat in table.seats:
        seat.saved = saved = [*seat.saved, lobby, root]
        me = seat.peer.me
        seat.peer = (
            Guest(me, table.now, saved)
            if seat.number
            else Host(me, table.now, 3, Settings(), saved)
        )
    table.host = table.seats[0].peer
    for guest in 1, 2:
        table.link(0, guest)
    table.settle().wait(1)  # the guests hear each other only through the host
    for word in script.split():
        seat = table.settle().deciding
        seat.peer.move(scripted(word)(seat.session.view))
    return table.settle()


@cheaply
def test_a_match_of_edition_2_ends_as_one_and_the_next_is_of_today():
    table = resumed_in_edition_2("18 p p NH * RE").restart(1).wait(2).play(passing)
    ended = table.seats[1].last(events.MatchEnded)
    data = seal(ended.transcript, table.seats[1].peer.me.identity)
    assert data.startswith(b"skatnet transcript 2\n")
    outcome = audit(unseal(data)).outcome
    assert (outcome.reason, outcome.match.totals) == (Reason.COMPLETE, (0, -70, 0))
    assert {seat.session.edition.version for seat in table.start().seats} == {3}


@cheaply
def test_in_edition_2_a_deal_that_is_left_is_not_booked():
    table = resumed_in_edition_2("18 p p NH")
    table.seats[1].peer.leave()
    ended = table.settle().seats[0].last(events.MatchEnded)
    assert (ended.outcome.match.left, ended.outcome.abandoned) == ((1,), ())
    assert not any(isinstance(item, Reveal) for item in ended.transcript.items)


@cheaply
def test_in_edition_2_a_kontra_holds_nothing_up():
    table = resumed_in_edition_2("18 p p NH", options=2)
    anna, bruno, clara = table.seats
    clara.peer.move(Kontra())
    assert table.settle().deciding is anna
    for move in Re(), Concede():
        bruno.peer.move(move)
        table.settle()
    assert anna.last(events.Scored).match.totals == (0, -280, 0)


@cheaply
def test_in_edition_2_a_wish_to_finish_holds_for_the_cycle():
    table = resumed_in_edition_2(cycles=2)
    anna, *others = table.seats
    anna.peer.say(FINISH)
    table.play(passing, until=lambda: anna.all(events.Scored)).settle()
    for seat in others:
        seat.peer.say(FINISH)
    assert table.settle().seats[0].last(events.LastCycle).last_deal == 3


class Stored:
    """A complete match of four that release 1 has stored, and its players' keys."""

    def __init__(self):
        files = (unseal(path.read_bytes()) for path in RELEASE_1.glob("Anna/matches/*"))
        self.transcript = next(each for each in files if len(each.root.roster) == 4)
        self.log = [item for item in self.transcript.items if isinstance(item, Certificate)]
        self.ledger = ledger = Ledger(self.transcript.root)
        self.deals_before = []
        for certificate in self.log:
            self.deals_before.append(len(ledger.scored))
            ledger.trust(certificate.statements[0])
            ledger.advance(certificate)
        self.rounds, self.match = ledger.log.rounds, ledger.state.match
        secrets = (json.loads(p.read_bytes())["secret"] for p in RELEASE_1.glob("*/identities/*"))
        keys = {each.key: each for each in (Identity(bytes.fromhex(s)) for s in secrets)}
        self.signers = [
            Signer(ledger.edition, keys[player.key], ledger.state.id, seat)
            for seat, player in enumerate(self.transcript.root.roster)
        ]

    def first_height(self, seat, deals):
        """At which that seat was due with so many deals scored."""
        rounds = self.rounds[4:]
        return next(
            r.height for r in rounds if (r.due, self.deals_before[r.height]) == (seat, deals)
        )

    def leave(self, seat, height):
        return Certificate(height, (self.signers[seat].statement(height, NO_PARENT, Kind.LEAVE),))

    def with_items(self, *items):
        return replace(self.transcript, items=items)

    def outcome(self, *items):
        return audit(self.with_items(*items), checked_before=True).outcome


stored = cache(Stored)


def test_in_edition_1_a_backdated_leave_is_a_forfeit_and_changes_no_score():
    match = stored()
    outcome = match.outcome(*match.log, match.leave(1, match.first_height(1, deals=0)))
    assert (outcome.reason, outcome.match.left) == (Reason.FORFEIT, (1,))
    assert outcome.match.rows == match.match.rows and any(outcome.match.totals)


def test_in_edition_1_a_fork_clears_a_seat_that_seemed_late():
    match = stored()
    height = match.first_height(2, deals=1)
    lates = (
        match.signers[s].statement(height, match.rounds[height].parent, Kind.LATE)
        for s in (0, 1, 3)
    )
    log = *match.log[:height], Certificate(height, tuple(lates))
    assert match.outcome(*log).match.left == (2,)
    sheet = match.outcome(*log, match.leave(1, match.first_height(1, deals=0))).match
    assert (sheet.rows, sheet.left) == (match.match.rows[:1], (1,))


def test_files_of_edition_1_are_never_merged():
    match = stored()
    height, roster = match.first_height(1, deals=1), match.transcript.root.roster
    true = Exhibit(match.transcript, roster[0].key, len(match.log))
    cut = Exhibit(
        match.with_items(*match.log[:height], match.leave(1, height)), roster[1].key, height
    )
    for order in permutations([true, cut]):
        index, found = judge(order)
        assert order[index] is true and found.transcript == match.transcript
        assert (found.outcome.reason, found.outcome.match) == (Reason.COMPLETE, match.match)

"""One result from all the files of a match, whichever a cheat adds and in whatever order."""

from copy import deepcopy
from dataclasses import replace
from functools import cache
from itertools import permutations

import pytest

from harness.cheats import Due
from harness.table import Table, scripted
from skatnet.ledger.abandoned import charges
from skatnet.ledger.audit import audit
from skatnet.ledger.evidence import Exhibit, judge
from skatnet.ledger.ledger import Cause, Reason
from skatnet.ledger.reveals import seeds_in
from skatnet.ledger.signing import NO_PARENT, head_after_drop, head_after_entry
from skatnet.table import events
from skatnet.wire.entries import Cite, Say
from skatnet.wire.statements import Certificate, End, Kind, Reveal, Statement
from tests.simulator.doubles import cheap_cryptography


@pytest.fixture(autouse=True)
def _cheap():
    with cheap_cryptography():
        yield


@cache
def _after(script, size):
    table = Table(size, mesh=True).start()
    for word in script.split():
        table.deciding.peer.move(scripted(word)(table.deciding.session.view))
        table.settle()
    return table


def after(script, size=3):
    return deepcopy(_after(script, size))


def complete():
    """Bruno loses the first deal, and two are passed in."""
    return after("18 p p NH * RE" + " p" * 6)


def file_of(seat, items=None, *, without=()):
    transcript = seat.session.snapshot().transcript
    items = transcript.items if items is None else items
    transcript = replace(transcript, items=tuple(i for i in items if not isinstance(i, without)))
    return Exhibit(transcript, seat.key, audit(transcript).outcome.height)


def judged(*files):
    """What the files show together. Every order of them must show the same."""
    first, *others = (judge(order)[1] for order in permutations(files))
    for other in others:
        assert (other.outcome, other.left) == (first.outcome, first.left)
        assert (other.transcript, booked(other)) == (first.transcript, booked(first))
    return first


def booked(found):
    seeds = seeds_in(found.transcript.items)
    return [charge.leads for charge in charges(found.outcome.abandoned, seeds)]


def leavers(found):
    return [(each.player, each.cause) for each in found.left]


def confirmers(found):
    return found.outcome.confirmers(found.transcript.edition, found.transcript.items)


def log_of(seat):
    return [round.decision.certificate for round in seat.log.rounds if round.decision]


def heights_of(seat):
    """Where it was due, after all had joined."""
    return [round.height for round in seat.log.rounds[4:] if round.due == seat.number]


def leaving_at(seat, height):
    return Certificate(height, (seat.signer.statement(height, NO_PARENT, Kind.LEAVE),))


def test_no_file_that_is_cut_short_or_ends_in_a_late_leave_changes_a_complete_match():
    anna, bruno, _clara = complete().seats
    true = file_of(anna)
    for height in heights_of(bruno):
        cut = log_of(bruno)[:height]
        left = file_of(bruno, [*cut, leaving_at(bruno, height), *anna.session.ledger.ends])
        found = judged(true, file_of(bruno, cut), left)
        assert (found.outcome.reason, found.outcome.match.totals) == (Reason.COMPLETE, (0, -70, 0))
        assert (leavers(found), booked(found), confirmers(found)) == ([], [], {0, 2})


def test_a_fork_that_is_made_afterwards_names_its_culprit_and_keeps_every_deal():
    """Clara's client has been shown a backdated leave, and stands by it."""
    anna, bruno, clara = complete().seats
    true = file_of(anna)
    for height in heights_of(bruno):
        decision = anna.log.rounds[height].decision
        dropped = head_after_drop(anna.session.edition, anna.log.rounds[height].parent, 1)
        stands = (
            anna.signer.stand(decision.head, decision.certificate),
            clara.signer.stand(dropped, leaving_at(bruno, height)),
        )
        found = judged(true, file_of(bruno, [*log_of(bruno)[:height], *stands]))
        assert found.outcome.match.rows == anna.state.match.rows
        assert (leavers(found), booked(found)) == ([("Bruno", Cause.FORK)], [])
        assert found.outcome.match.places == (1, 3, 1)


def test_the_ends_and_true_seeds_of_all_files_count():
    anna, bruno, clara = complete().seats

    def with_only_their_own(seat):
        items = seat.session.snapshot().transcript.items
        own = (i for i in items if isinstance(i, Certificate) or i.signer == seat.number)
        return file_of(seat, list(own))

    files = [with_only_their_own(seat) for seat in (anna, bruno, clara)]
    assert [confirmers(judged(*files[:count])) for count in (1, 2, 3)] == [{0}, {0, 1}, {0, 1, 2}]
    false = [bruno.signer.reveal(attempt, bytes([n]) * 32) for attempt, n in ((1, 0), (2, 255))]
    found = judged(*files, file_of(bruno, [*log_of(bruno), *false]))
    assert found.open_deals() == anna.all(events.DealOpened)


def test_an_end_counts_from_a_file_whose_log_is_cut_short():
    anna, _bruno, clara = complete().seats
    ends = [item for item in clara.session.ledger.ends if item.signer != 1]
    cut = file_of(clara, [*log_of(clara)[:3], *ends])
    assert confirmers(judged(file_of(anna, without=End), cut)) == {0, 2}


def test_a_file_from_before_the_last_join_counts_for_nothing_beside_a_later_one():
    anna, _bruno, clara = complete().seats
    early = file_of(clara, [*log_of(clara)[:2], *clara.session.ledger.ends])
    alone = judged(file_of(anna, without=End))
    assert judged(early, file_of(anna, without=End)).transcript == alone.transcript


def test_neither_a_leaver_nor_a_cheat_confirms_a_result():
    table = after("18")
    anna, bruno, clara = table.seats
    bruno.peer.leave()
    table.settle()
    assert {end.signer for end in bruno.session.ledger.ends} == {0, 1, 2}
    assert confirmers(judged(file_of(anna), file_of(bruno))) == {0, 2}

    round = next(each for each in anna.log.rounds[3:] if each.due == 2)
    second = clara.signer.statement(round.height, round.parent, Kind.LATE)
    shown = file_of(anna, [*log_of(anna)[: round.height], second])
    assert confirmers(judged(file_of(anna), file_of(bruno), shown)) == {0}


def test_a_copy_without_the_evidence_does_not_clear_a_cheat():
    due = Due(after(""))
    anna, bruno, clara = due.table.seats
    bruno.frozen = True
    due.table.send(1, 0, due.entry(Say("19")))
    due.table.settle().wait(6)
    stripped = file_of(clara, without=Statement)
    assert leavers(judged(stripped)) == [("Bruno", Cause.LATE)]
    assert leavers(judged(stripped, file_of(anna))) == [("Bruno", Cause.INVALID_ENTRY)]


def test_a_copy_without_the_seeds_makes_leaving_no_cheaper():
    table = after("18 p p GH")
    anna, bruno, _clara = table.seats
    bruno.peer.leave()
    table.settle()
    true, stripped = file_of(anna), file_of(bruno, without=Reveal)
    assert booked(judged(stripped)) == [(240, -480, 240)]  # 1, game, Hand, Schneider, Schwarz
    assert seeds_in(judged(true, stripped).transcript.items).keys() == {(1, 0), (1, 2)}


def split(table, to_anna, to_clara):
    """Bruno is due, and shows each of them another entry. They never hear of each other again."""
    due = Due(table)
    assert due.seat.number == 1
    due.seat.frozen = True
    table.unlink(0, 2)
    for receiver, (action, spent_ms) in (0, to_anna), (2, to_clara):
        table.send(1, receiver, due.entry(action, spent_ms))
    return table.settle().seats


@pytest.mark.parametrize("variant", range(4))
def test_between_equal_logs_the_greater_head_counts(variant):
    anna, _bruno, clara = split(after(""), (Say("18"), variant), (Say("20"), variant))
    files = file_of(anna), file_of(clara)
    index, _found = judge(files)
    assert index == (clara.log.head > anna.log.head)
    assert leavers(judged(*files)) == [("Bruno", Cause.FORK)]


def ack_by_bruno(table, seat, move):
    """The seat makes a move, which becomes final on its side alone."""
    table.seats[seat].peer.move(scripted(move)(table.seats[seat].session.view))
    (entry,) = table.settle().seats[seat].log.current.entries
    head = head_after_entry(table.host.session.edition, entry)
    table.send(1, seat, table.seats[1].signer.statement(entry.height, entry.parent, Kind.ACK, head))
    table.settle()


@pytest.mark.parametrize("variant", range(4))
def test_more_agreed_decisions_count_before_the_head(variant):
    table = after("")
    anna, _bruno, clara = split(table, (Say("18"), variant), (Say("20"), variant))
    ack_by_bruno(table, 0, "y")
    assert judge([file_of(anna), file_of(clara)])[0] == 0


@pytest.mark.parametrize("variant", range(4))
def test_a_scored_deal_counts_before_more_decisions(variant):
    table = after("18 p p NH *")
    due = Due(table)
    card = due.author.make_move(due.context, due.dealing, due.seat.turn.view.legal_moves()[0])
    anna, _bruno, clara = split(table, (Say("RE"), variant), (card, variant))
    ack_by_bruno(table, 2, "RE")
    assert clara.log.height > anna.log.height
    found = judged(file_of(anna), file_of(clara))
    assert (found.outcome.match.totals, booked(found)) == ((0, -70, 0), [])
    assert leavers(found) == [("Bruno", Cause.FORK)]


@pytest.mark.parametrize("variant", range(4))
@pytest.mark.parametrize(
    ("script", "totals"),
    [("18 p p NH RE *", (0, -70, 0)), ("p 18 p NH RE *", (0, 0, 35))],
    ids=["as declarer", "as defender"],
)
def test_of_two_scores_for_one_deal_the_worse_for_the_culprit_counts(script, totals, variant):
    """Anna has conceded. On one side Bruno concedes too, and on the other he cites Clara."""
    table = after(script)
    cited = Cite((table.seats[2].signer.aside("RE", 1),))
    anna, _bruno, clara = split(table, (Say("RE"), variant), (cited, variant))
    assert anna.state.match.totals == totals != clara.state.match.totals
    found = judged(file_of(anna), file_of(clara))
    assert (found.outcome.match.totals, found.outcome.match.left) == (totals, (1,))
    assert found.open_deals()[0].result.value == sum(totals)


def dropped_by_lates(table, seat, voters):
    log = table.seats[seat].log
    lates = (table.seats[v].signer.statement(log.height, log.head, Kind.LATE) for v in voters)
    table.send(1, seat, Certificate(log.height, tuple(lates)))
    table.settle()


def test_who_was_dropped_on_the_other_side_of_a_fork_is_no_leaver_and_pays_nothing():
    table = after("18 p p")
    anna, _bruno, clara = split(table, (Say("NH"), 0), (Say("NH"), 1))
    dropped_by_lates(table, 2, voters=(1, 2))
    alone = judged(file_of(clara))
    assert (leavers(alone), booked(alone)) == ([("Anna", Cause.LATE)], [(-70, 70, 0)])
    found = judged(file_of(anna), file_of(clara))
    assert (leavers(found), booked(found)) == ([("Bruno", Cause.FORK)], [(70, -140, 70)])
    assert found.outcome.match.places == (1, 3, 1)


def test_who_was_dropped_below_a_fork_stays_a_leaver_but_ranks_above_the_culprit():
    table = after("p", 4)
    anna, bruno, clara, dora = table.seats
    clara.frozen = True
    dropped_by_lates(table, 0, voters=(0, 1, 3))
    due = Due(table.wait(8))  # each takes the late in their name for another process's
    bruno.frozen = True
    table.unlink(0, 3)
    table.unlink(0, 2)
    table.unlink(2, 3)
    table.send(1, 0, due.entry(Say("18")))
    table.send(1, 3, due.entry(Say("p")))
    table.settle()
    found = judged(file_of(anna), file_of(dora))
    assert leavers(found) == [("Bruno", Cause.FORK), ("Clara", Cause.LATE)]
    assert found.outcome.match.places == (1, 4, 3, 1)


def test_of_two_games_that_a_culprit_has_left_the_dearer_is_booked():
    for to_anna, to_clara in permutations(["NH", "GH"]):
        anna, _bruno, clara = split(after("18 p p"), (Say(to_anna), 0), (Say(to_clara), 0))
        assert booked(judged(file_of(anna), file_of(clara))) == [(240, -480, 240)]


def test_who_was_dropped_cannot_say_afterwards_that_he_had_left():
    table = after("")
    anna, bruno, _clara = table.seats
    bruno.frozen, height = True, anna.log.height
    dropped_by_lates(table, 0, voters=(0, 2))
    own = file_of(bruno, [*log_of(bruno), leaving_at(bruno, height)])
    assert leavers(judged(file_of(anna), own)) == [("Bruno", Cause.LATE)]


@pytest.mark.parametrize("bid", ["18", "20", "22", "23"])
def test_a_log_that_ends_in_a_leave_counts_before_its_own_beginning(bid):
    table = after(f"{bid} p p")
    anna, bruno, _clara = table.seats
    cut = file_of(bruno)
    bruno.peer.leave()
    table.settle()
    assert judge([cut, file_of(anna)])[0] == 1
    assert booked(judged(cut, file_of(anna))) == [(2 * int(bid), -4 * int(bid), 2 * int(bid))]


@pytest.mark.parametrize("bid", ["18", "20", "22", "23"])
def test_one_agreed_decision_counts_before_a_leave_in_its_place(bid):
    anna, bruno, _clara = after(bid).seats
    height = anna.log.height - 1
    left = file_of(bruno, [*log_of(bruno)[:height], leaving_at(bruno, height)])
    assert judge([left, file_of(anna)])[0] == 1


def test_a_branch_is_a_fork_once_someone_besides_the_culprit_has_gone_on_from_it():
    table = after("")
    anna, bruno, clara = split(table, (Say("18"), 0), (Say("p"), 0))
    for seat, move in (0, "y"), (2, "18"):
        ack_by_bruno(table, seat, move)
    shorter = min(anna, clara, key=lambda seat: seat.log.head)
    true = file_of(clara if shorter is anna else anna)
    assert leavers(judged(true, file_of(bruno, log_of(shorter)[:-1]))) == []
    assert leavers(judged(true, file_of(bruno, log_of(shorter)))) == [("Bruno", Cause.FORK)]


def test_if_the_culprit_was_resting_they_pay_for_the_player_who_seemed_late():
    table = after("18 p p", 4)
    anna, bruno, _clara, dora = table.seats
    entry, log = Due(table).entry(Say("NH")), log_of(anna)
    place = entry.height, entry.parent
    ack = dora.signer.statement(*place, Kind.ACK, head_after_entry(anna.session.edition, entry))
    lates = tuple(table.seats[seat].signer.statement(*place, Kind.LATE) for seat in (0, 2, 3))
    dropped = file_of(anna, [*log, Certificate(entry.height, lates)])
    assert booked(judged(dropped)) == [(36, -108, 36, 36)]
    found = judged(dropped, file_of(bruno, [*log, Certificate(entry.height, (entry, ack))]))
    assert (leavers(found), booked(found)) == ([("Dora", Cause.FORK)], [(36, 0, 36, 36 - 108)])


def test_a_false_seed_is_named_as_long_as_no_file_has_the_true_one():
    _anna, bruno, _clara = complete().seats
    false = (bruno.signer.reveal(1, bytes([n]) * 32) for n in range(2))
    found = judged(*(file_of(bruno, [*log_of(bruno), each]) for each in false))
    assert found.open_deals()[0].false_seeds == ("Bruno",)


def test_files_show_the_same_facts_unless_one_has_more_than_other_acks():
    anna, bruno, _clara = complete().seats
    true = file_of(anna)
    assert true.transcript != file_of(bruno).transcript and true.facts == file_of(bruno).facts
    for kind in Reveal, End:
        assert file_of(anna, without=kind).facts < true.facts
    assert file_of(anna, log_of(anna)[:-1]).facts < file_of(anna, log_of(anna)).facts

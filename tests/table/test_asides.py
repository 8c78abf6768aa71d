"""Conceding and showing out of turn, a last cycle, breaks and hints."""

from dataclasses import replace

import pytest

from harness.cheats import Due
from harness.table import NAMES, Table, in_play, passing
from skatnet.base.errors import Failure, Remark
from skatnet.ledger.audit import audit
from skatnet.ledger.codes import EntryFault
from skatnet.ledger.deal_state import InvalidEntry
from skatnet.ledger.ledger import Cause, Reason
from skatnet.rules import Concede, Ending, Match, ShowCards
from skatnet.table import events
from skatnet.table.codes import Alert
from skatnet.table.seat.asides import MAX_BREAKS
from skatnet.table.seat.voice import PROPOSAL_TIME
from skatnet.wire.entries import Cite
from skatnet.wire.statements import FINISH, HINT, PAUSE, RESUME, Clock, Settings
from tests.simulator.doubles import cheap_cryptography


@pytest.fixture
def _cheap():
    with cheap_cryptography():
        yield


cheaply = pytest.mark.usefixtures("_cheap")
CLOCKED = Settings(clock=Clock(20_000, 0), grace_ms=10_000)


def say(table, word, *seats):
    for seat in seats:
        table.seats[seat].peer.say(word)
        table.settle()


def refusal(action):
    with pytest.raises(Failure) as caught:
        action()
    return caught.value.code


def test_the_deal_ends_the_moment_both_defenders_have_conceded():
    table = in_play("p 18 p GH")  # Clara declares
    for seat in (1, 0):
        table.seats[seat].peer.move(Concede())
        table.settle()
    for seat in table.seats:
        assert seat.last(events.Scored).match.rows[0].result.ending is Ending.DEFENDERS_CONCEDED
        assert seat.last(events.Announced) == events.Announced("Bruno", Concede())
        assert [(m.player, str(m.move)) for m in seat.all(events.Moved)][-2:] == [
            ("Bruno", "RE"),
            ("Anna", "RE"),
        ]
    ended = table.play(passing).seats[0].last(events.MatchEnded)
    assert audit(ended.transcript).outcome == ended.outcome


def test_a_hand_that_is_shown_out_of_turn_lacks_the_cards_played():
    table = in_play()
    table.play(
        until=lambda: (
            len(table.seats[0].state.dealing.deal.tricks) > 1 and table.seats[0].state.due != 1
        )
    )
    bruno = table.settle().seats[1]
    bruno.peer.move(ShowCards())
    hand = table.settle().seats[1].last(events.Situation).view.hand
    assert len(hand) < 9
    assert {seat.last(events.HandOpened).cards for seat in table.seats} == {hand}


def test_if_the_due_seat_does_not_cite_it_the_signer_does():
    table = in_play()
    table.seats[0].session._asides.citable = lambda state: ()
    table.seats[1].peer.move(Concede())
    assert table.settle().seats[2].last(events.Announced).player == "Bruno"
    assert not table.seats[2].all(events.Scored)
    table.play(until=lambda: table.seats[2].all(events.Scored))
    assert (
        table.seats[2].last(events.Scored).match.rows[0].result.ending is Ending.DECLARER_CONCEDED
    )


def shown_by_bruno(table):
    bruno = table.seats[1]
    return bruno.session._author.open_all_ten(bruno.state.aside_context(1), bruno.state.dealing)


FORGERIES = {
    "aside_unsigned": lambda t: [replace(t.seats[0].signer.aside("RE", 1), signer=1)],
    "aside_misplaced": lambda t: [t.seats[1].signer.aside("RE", 2)],
    "aside_misplaced a card": lambda t: [t.seats[1].signer.aside("CJ", 1)],
    "aside_misplaced no hand": lambda t: [t.seats[1].signer.aside("SC", 1)],
    "aside_misplaced a break": lambda t: [t.seats[1].signer.aside(PAUSE, 1)],
    "aside_misplaced two": lambda t: [t.seats[n].signer.aside("RE", 1) for n in (0, 2)],
    "only_declarer_shows": lambda t: [t.seats[2].signer.aside("SC", 1, shown_by_bruno(t))],
    "open_hand_proof": lambda t: [
        t.seats[1].signer.aside("SC", 1, replace(shown_by_bruno(t), cards=bytes(range(10))))
    ],
    "card_list": lambda t: [
        t.seats[1].signer.aside("SC", 1, replace(shown_by_bruno(t), cards=bytes(range(30, 40))))
    ],
    "finish_not_agreed": lambda t: [t.seats[n].signer.aside(FINISH, 1) for n in (0, 1)],
    "finish_not_agreed twice": lambda t: [t.seats[n].signer.aside(FINISH, 1) for n in (0, 0, 1)],
    "finish_not_agreed deal": lambda t: [
        t.seats[n].signer.aside(FINISH, 1 + (n == 2)) for n in range(3)
    ],
}


@pytest.mark.parametrize("case", FORGERIES)
def test_a_false_citation_is_cheating(case):
    table = in_play(settings=Settings(cycles=3))
    cite = Cite(tuple(FORGERIES[case](table)))
    table.seats[0].session._next_action = lambda round: cite
    left = table.settle().seats[1].last(events.Left)
    assert (left.player, left.cause, left.detail.code.word) == (
        "Anna",
        Cause.INVALID_ENTRY,
        case.split()[0],
    )


def test_a_false_hand_in_an_aside_is_never_shown_or_cited():
    table = in_play()
    table.send(1, 0, *FORGERIES["open_hand_proof"](table))
    assert not any(
        seat.all(events.Announced | events.HandOpened | events.Left)
        for seat in table.settle().seats
    )


@pytest.mark.parametrize("size", [3, 4])
@cheaply
def test_a_last_cycle_takes_everyone_and_is_no_forfeit(size):
    table = Table(size, settings=Settings(cycles=4)).start()
    anna = table.seats[0]
    say(table, FINISH, *range(size - 1))
    assert anna.last(events.Proposals).finish == NAMES[: size - 1]
    table.play(passing, until=lambda: len(anna.all(events.Scored)) > size).settle()
    assert anna.last(events.Proposals).finish == ()
    say(table, FINISH, size - 1)  # the others' wishes were for the first deal
    assert not anna.all(events.LastCycle)
    say(table, FINISH, *range(size - 1))
    assert anna.last(events.LastCycle).last_deal == 2 * size
    assert refusal(lambda: table.host.say(FINISH)) == "last_cycle_already"
    ended = table.play(passing).seats[1].last(events.MatchEnded)
    assert (ended.outcome.reason, len(ended.outcome.match.rows)) == (Reason.COMPLETE, 2 * size)
    assert audit(ended.transcript).outcome == ended.outcome


def test_a_cycle_is_shorter_once_a_dealer_has_left():
    match = Match.new(4, 3).after_deal(None).after_leaving(1)
    assert (match.cycle, match.with_last_cycle().dealers) == (1, (0, 2))
    match = match.after_deal(None).after_deal(None)
    assert (match.cycle, match.with_last_cycle().dealers) == (2, (3, 0, 2))


@cheaply
def test_bots_agree_to_both():
    table = Table(3, settings=Settings(cycles=2), bot=True).start()
    say(table, FINISH, 1)
    say(table, PAUSE, 1)
    assert all(
        seat.all(events.LastCycle) and seat.last(events.Paused).paused for seat in table.seats
    )


@cheaply
def test_a_break_stops_the_clocks_through_a_restart_and_anyone_ends_it():
    table = Table(3, settings=CLOCKED, mesh=True).start().wait(5)
    say(table, PAUSE, 0, 1, 2)
    table.wait(60).restart(1).wait(60)
    table.seats[1].peer.move(passing(None))
    assert not table.settle().seats[0].all(events.Moved | events.Left)
    say(table, RESUME, 2)
    assert [each.paused for each in table.seats[0].all(events.Paused)] == [True, False]
    assert table.seats[0].last(events.Moved).player == "Bruno"
    assert table.seats[0].state.clocks.left_ms[1] == 20_000
    assert refusal(lambda: table.host.say(RESUME)) == "no_break"
    assert not table.restart(1).seats[1].session._talk.is_paused


@pytest.mark.parametrize("agreeing", [(1,), (1, 2)])
@cheaply
def test_without_everyone_no_clock_stops(agreeing):
    table = Table(3, settings=CLOCKED).start()
    say(table, PAUSE, *agreeing)
    assert table.wait(40).seats[0].last(events.Left).cause is Cause.FLAG_FELL
    assert not any(seat.all(events.Paused) for seat in table.seats)


@cheaply
def test_a_wish_for_a_break_cannot_be_saved_up():
    table = Table(3).start()
    say(table, PAUSE, 0, 1)
    table.wait(int(PROPOSAL_TIME) + 2)
    table.send(2, 0, table.seats[2].signer.aside(PAUSE, 1))
    assert not table.settle().seats[0].all(events.Paused)


@pytest.mark.parametrize(("agreeing", "told"), [((0, 1), [Alert.BREAK_DECLINED]), ((0, 1, 2), [])])
@cheaply
def test_all_are_told_of_a_break_that_is_turned_down_but_not_of_one_that_ends(agreeing, told):
    table = Table(3).start()
    say(table, PAUSE, *agreeing)
    say(table, RESUME, 2)
    for seat in table.seats:
        assert [notice.code for notice in seat.all(events.Notice)] == told


@cheaply
def test_who_missed_the_end_of_a_break_hears_of_it_with_the_next_link():
    table = Table(3, settings=CLOCKED).start()
    say(table, PAUSE, 0, 1, 2)
    table.unlink(0, 1)
    say(table, RESUME, 2)
    table.wait(5).link(0, 1)
    assert not table.settle().seats[1].last(events.Paused).paused
    assert table.play(passing).seats[0].last(events.MatchEnded).outcome.match.left == ()


@cheaply
def test_proposing_without_end_fills_neither_a_screen_nor_a_disk():
    table = Table(3).start()
    saved = len(table.seats[0].saved)
    for _time in range(100):
        say(table, PAUSE, 2)
        say(table, RESUME, 2)
    assert len(table.seats[0].all(events.Proposals)) <= 20
    assert len(table.seats[0].saved) == saved


@cheaply
def test_ending_breaks_without_end_fills_no_link():
    table = Table(3).start()
    sent = len(table.traffic)
    for number in range(1, 2 * MAX_BREAKS):
        for word in PAUSE, RESUME:
            table.send(2, 0, table.seats[2].signer.aside(word, number))
    assert [each[:2] for each in table.settle().traffic[sent:]].count((0, 1)) == 2 * MAX_BREAKS
    assert refusal(lambda: table.host.say(PAUSE)) == "no_more_breaks"


@pytest.mark.parametrize("number", [1, 2, MAX_BREAKS])
@cheaply
def test_a_resume_without_a_proposal_forbids_no_break(number):
    table = Table(3).start()
    table.send(2, 0, table.seats[2].signer.aside(RESUME, number))
    say(table.settle(), PAUSE, 0, 1, 2)
    assert all(seat.last(events.Paused).paused for seat in table.seats)


@pytest.mark.parametrize("number", [MAX_BREAKS, MAX_BREAKS + 1, 2 * MAX_BREAKS])
@cheaply
def test_who_has_left_can_neither_forbid_nor_end_a_break(number):
    table = Table(4, mesh=True).start()
    *stayers, dora = table.seats
    dora.peer.leave()
    for _before_and_during_the_break in range(2):
        table.settle()
        for word in PAUSE, RESUME:
            table.send(3, 0, dora.signer.aside(word, number))
        say(table.settle(), PAUSE, 0, 1, 2)
        assert all(seat.all(events.Paused) == [events.Paused(True)] for seat in stayers)


@cheaply
def test_nobody_forbids_all_breaks_on_the_way_out():
    table = Table(4, mesh=True).start()
    *stayers, dora = table.seats
    for word in PAUSE, RESUME:
        table.send(3, 0, dora.signer.aside(word, MAX_BREAKS))
    table.settle().seats[3].peer.leave()
    say(table.settle(), PAUSE, 0, 1, 2)
    assert all(seat.last(events.Paused).paused for seat in stayers)


@cheaply
@pytest.mark.parametrize("clara_is_away", [False, True])
def test_a_break_goes_on_when_one_of_four_leaves_in_it(clara_is_away):
    table = Table(4, settings=CLOCKED, mesh=True).start()
    *stayers, dora = table.seats
    say(table, PAUSE, 0, 1, 2, 3)
    table.deciding.peer.move(passing(None))
    stayers[2].frozen = clara_is_away
    dora.peer.leave()
    table.settle().wait(60).restart(1).wait(60)
    assert not stayers[0].all(events.Moved)
    assert all(seat.last(events.Paused).paused for seat in stayers)
    assert stayers[0].state.match.left == (3,)


@cheaply
def test_a_break_stays_ended_when_whoever_ended_it_has_left():
    table = Table(4, settings=CLOCKED).start()
    say(table, PAUSE, 0, 1, 2, 3)
    table.unlink(0, 2)
    say(table, RESUME, 3)
    table.seats[3].peer.leave()
    table.settle().link(0, 2)
    assert not table.settle().seats[2].last(events.Paused).paused


@cheaply
def test_a_wish_to_finish_lapses_with_the_deal():
    table = Table(3, settings=Settings(cycles=4)).start()
    anna = table.seats[0]
    say(table, FINISH, 0, 1)
    table.play(passing, until=lambda: anna.all(events.Scored)).settle()
    for seat in table.seats:
        assert seat.last(events.Proposals).finish == ()
        assert seat.last(events.Notice).code is Alert.FINISH_LAPSED
    say(table, FINISH, 2)
    assert not anna.all(events.LastCycle)
    say(table, FINISH, 0, 1)
    assert anna.last(events.LastCycle).last_deal == 3


def test_citing_the_wishes_of_the_last_deal_is_cheating():
    table = Table(3, settings=Settings(cycles=4), mesh=True).start()
    saved_up = Cite(tuple(seat.signer.aside(FINISH, 1) for seat in table.seats))
    assert Due(table).is_accepted(saved_up)
    table.play(passing, until=lambda: table.seats[0].all(events.Scored)).settle()
    assert Due(table).fault(saved_up) == Remark(EntryFault.FINISH_NOT_AGREED).text


@cheaply
def test_a_wish_for_a_break_is_withdrawn_after_a_restart_too():
    table = Table(3).start()
    say(table, PAUSE, 1)
    table.seats[0].frozen = table.seats[2].frozen = True  # so nobody reminds him of it
    table.restart(1).wait(int(PROPOSAL_TIME) + 2)
    assert table.seats[1].session._asides.break_number == 2


@cheaply
def test_bots_end_a_break_whose_only_person_has_gone():
    table = Table(3, settings=CLOCKED, bot=True, people=(2,)).start()
    say(table, PAUSE, 2)
    assert table.wait(60).seats[0].last(events.Paused).paused
    table.now += 600  # the bots' computer has slept
    assert table.wait(5).seats[0].last(events.Paused).paused
    table.unlink(0, 2)
    assert not table.wait(30).seats[0].last(events.Paused).paused


@cheaply
def test_the_others_are_told_of_a_hint_once():
    table = Table(3).start()
    say(table, HINT, 1, 1)
    told = [[notice.text for notice in seat.all(events.Notice)] for seat in table.seats]
    assert told == [["Bruno takes a hint."], [], ["Bruno takes a hint."]]


def test_nothing_is_cited_from_a_resting_dealer_in_the_last_cycle_or_while_dealing():
    def fault(state, asides):
        with pytest.raises(InvalidEntry) as caught:
            state.check_cited(asides)
        return caught.value.remark.code.word

    def finish(table):
        return [seat.signer.aside(FINISH, 1) for seat in table.seats]

    four = in_play(size=4)
    state = four.seats[0].state
    [resting] = (seat for seat in four.seats if seat.number not in state.dealing.seats)
    assert fault(state, [resting.signer.aside("RE", 1)]) == "aside_misplaced"
    assert fault(state, finish(four)) == "finish_not_agreed"

    three = in_play(settings=Settings(cycles=3))
    state = three.seats[0].state
    state.check_cited(finish(three))
    for early in (replace(state, dealing=None), state._with_new_attempt()):
        assert fault(early, finish(three)) == "aside_misplaced"

"""Clocks, the grace and absences, at a table whose seconds pass on command."""

from contextlib import contextmanager

import pytest

from harness.table import Table, scripted
from skatnet.ledger.audit import audit
from skatnet.ledger.ledger import Cause, Reason
from skatnet.rules import parse_move
from skatnet.table import events
from skatnet.table.seat.seated import SeatedSession
from skatnet.wire.statements import PAUSE, RESUME, Clock, Settings
from tests.simulator.doubles import cheap_cryptography

GRACE, UNHEARD = 20, 15
FREE, SLACK, ALLOWED = 10, 10, 2
NEXT_BEACON = 2
BRUNO = 1
"""Middlehand, so the first to bid."""


@pytest.fixture(autouse=True)
def _cheap():
    with cheap_cryptography():
        yield


def dealt(clock=None, size=3, **occupant):
    settings = Settings(clock=clock, grace_ms=GRACE * 1000)
    table = Table(size, settings=settings, mesh=True, **occupant).start()
    assert table.deciding.number == BRUNO
    return table


def decide(table, seconds, move):
    table.wait(seconds).deciding.peer.move(parse_move(move))
    return table.settle()


def clocks(table):
    (shown,) = {seat.last(events.Situation).clocks.left_ms for seat in table.seats}
    return [ms / 1000 for ms in shown]


def drops(table, seat=0):
    return [(left.player, left.cause) for left in table.seats[seat].all(events.Left)]


def test_a_move_earns_the_increment_and_only_the_first_has_free_seconds():
    table = decide(dealt(Clock(60_000, 3000)), 14, "18")
    assert clocks(table) == [60, 60 - 4 + 3, 60]
    assert clocks(decide(table, 9, "y")) == [63, 59, 60]
    assert clocks(decide(table, 5, "20")) == [63, 59 - 5 + 3, 60]


def test_the_free_seconds_return_with_each_deal():
    table = dealt(Clock(60_000, 0))
    for _ in range(6):
        decide(table, 11, "p")
    assert clocks(table) == [58, 58, 58]


def test_a_concession_earns_no_increment():
    table = dealt(Clock(60_000, 3000))
    table.play(scripted("18 p p GH"), until=lambda: table.seats[0].state.dealing.deal.contract)
    before = clocks(table.settle())
    table.deciding.peer.move(parse_move("RE"))
    assert table.settle().seats[0].state.dealing.deal.conceded
    assert clocks(table) == before


def test_a_flag_falls_after_the_clock_and_the_free_seconds():
    table = dealt(Clock(30_000, 0)).wait(40)
    assert drops(table) == []
    assert drops(table.wait(1)) == [("Bruno", Cause.FLAG_FELL)]
    assert table.seats[2].last(events.MatchEnded).outcome.reason is Reason.FORFEIT


@pytest.fixture
def _false_clock(monkeypatch):
    """A changed client, whose flag never falls and whose entries state no time."""
    monkeypatch.setattr("skatnet.table.seat.timers.Timers.own_flag_fell", False)
    monkeypatch.setattr("skatnet.table.seat.seated.milliseconds", lambda seconds: 0)


def ten_seconds(**options):
    """On the clock, beside the usual grace of five minutes."""
    return Table(settings=Settings(clock=Clock(10_000, 0)), mesh=True, **options).start()


@pytest.mark.usefixtures("_false_clock")
@pytest.mark.parametrize("people", [False, True])
def test_who_is_heard_and_ignores_his_flag_has_ten_seconds_of_slack(people):
    table = ten_seconds(asks_before_dropping=people).wait(10 + FREE + SLACK + ALLOWED)
    assert drops(table) == []
    assert drops(table.wait(NEXT_BEACON)) == [("Bruno", Cause.LATE)]


@pytest.mark.usefixtures("_false_clock")
def test_the_slack_is_for_the_whole_match():
    table = decide(ten_seconds(), 10 + FREE + ALLOWED + 6, "18")
    assert drops(decide(table, 0, "y").wait(SLACK - 6 + ALLOWED)) == []
    assert drops(table.wait(NEXT_BEACON)) == [("Bruno", Cause.LATE)]


@pytest.mark.usefixtures("_false_clock")
@pytest.mark.parametrize("gap", [4, 6])
def test_thinning_out_ones_beacons_gains_no_time_unseen(gap):
    table = ten_seconds()
    table.seats[BRUNO].session._keep_in_touch = lambda: None
    for counter in range(100, 100 + 60 // gap):
        table.send(BRUNO, 0, table.seats[BRUNO].signer.beacon(1, counter))
        table.settle().wait(gap)
    was_shown_away = any(each.away for each in table.seats[0].all(events.Absences))
    assert was_shown_away or drops(table) == [("Bruno", Cause.LATE)]


@contextmanager
def outage(table, seconds, seat=BRUNO):
    others = [other for other in range(3) if other != seat]
    for other in others:
        table.unlink(seat, other)
    yield
    table.wait(seconds)
    for other in others:
        table.link(*sorted((seat, other)))
    table.settle()


@pytest.mark.parametrize("seconds", [1, 3, 5, 8, 14, 40])
def test_outages_cost_an_honest_player_no_match(seconds):
    """Before each of his bids the line fails, and he uses all of his clock."""
    table = decide(ten_seconds(), FREE, "18")
    for bid in "20", "22", "23", "24", "27":
        with outage(table, seconds):
            decide(table, 0, "y")
        decide(table, 2, bid)
    assert (drops(table), clocks(table)) == ([], [10, 0, 10])


@pytest.mark.parametrize("seconds", [3, 14, 200])
def test_a_move_that_was_made_in_time_counts_when_the_line_is_back(seconds):
    table = ten_seconds().wait(FREE + 9)
    with outage(table, seconds):
        decide(table, 0, "18")
    assert (drops(table), clocks(table)) == ([], [10, 1, 10])


def test_a_voters_own_outage_is_not_charged_to_the_seat_that_was_due():
    table = decide(decide(ten_seconds(), 0, "18"), 0, "y")
    for bid in "20", "22", "23", "24":
        with outage(table, 14, seat=0):
            decide(table, 0, bid)
        decide(table, 0, "y")
    assert drops(table.wait(10)) == []
    assert not table.seats[0].log.current.said


def test_slow_dealing_uses_up_no_slack():
    table = Table(settings=Settings(clock=Clock(10_000, 0)), mesh=True).begin()
    bruno, steps = table.seats[BRUNO], 0
    bruno.session._next_action = lambda round: None
    while not table.settle().seats[0].state.deciding:
        table.wait(20)
        bruno.session._next_action = lambda round, height=bruno.log.height: (
            SeatedSession._next_action(bruno.session, round) if round.height == height else None
        )
        steps += 1
    del bruno.session._next_action
    decide(table.settle(), FREE + 10, "18")
    assert (steps, drops(table), clocks(table)) == (4, [], [10, 0, 10])


def test_a_break_uses_up_no_slack():
    table = ten_seconds().wait(FREE + 5)
    for seat in table.seats:
        seat.peer.say(PAUSE)
    table.settle().wait(60).host.say(RESUME)
    assert drops(decide(table.settle(), 4, "18")) == []


def test_people_are_asked_about_a_player_who_is_heard_but_never_moves():
    table = dealt(asks_before_dropping=True).wait(GRACE - 1)
    anna, bruno, clara = table.seats
    assert not anna.all(events.WaitQuestion)
    table.wait(1 + ALLOWED + 5 * GRACE)
    for seat in anna, clara:
        assert seat.all(events.WaitQuestion) == [events.WaitQuestion("Bruno", is_heard=True)]
    anna.peer.answer_wait(False)
    assert drops(table.wait(GRACE)) == [] and not bruno.all(events.WaitQuestion)
    clara.peer.answer_wait(False)
    assert drops(table.settle()) == [("Bruno", Cause.LATE)]


def test_a_slow_player_gets_another_grace_and_a_move_withdraws_the_question():
    table = dealt(asks_before_dropping=True).wait(GRACE + ALLOWED)
    anna = table.seats[0]
    anna.peer.answer_wait(True)
    table.wait(GRACE - 1)
    assert [each.player for each in anna.all(events.WaitQuestion)] == ["Bruno", None]
    assert table.wait(1 + ALLOWED).seats[0].last(events.WaitQuestion).player == "Bruno"
    assert decide(table, 0, "18").seats[0].last(events.WaitQuestion).player is None


def test_without_a_clock_a_program_helps_to_drop_nobody_whom_it_hears():
    table = dealt(people=(2,), asks_before_dropping=True).wait(GRACE + ALLOWED)
    table.seats[0].peer.answer_wait(False)
    table.seats[2].peer.answer_wait(False)
    assert drops(table.wait(5 * GRACE)) == []
    assert [each.signer for each in table.seats[0].log.current.said] == [0]


@pytest.mark.parametrize("is_heard", [True, False])
def test_the_question_names_the_charge(is_heard):
    table = dealt(asks_before_dropping=True)
    for move in "30", "p", "p":
        decide(table, 0, move)
    table.seats[BRUNO].frozen = not is_heard
    question = table.wait(UNHEARD + GRACE).seats[0].last(events.WaitQuestion)
    assert question == events.WaitQuestion("Bruno", is_heard, lead=-120)  # 60 to each of two


def test_without_a_clock_a_connected_player_thinks_as_long_as_he_likes():
    table = dealt(gives_up=True).wait(10 * GRACE)
    assert table.deciding.number == BRUNO
    assert not any(seat.all(events.Absences) for seat in table.seats)


def test_an_absence_is_counted_down_and_ends_in_a_drop():
    table = dealt(size=4)
    table.seats[BRUNO].frozen = True
    assert not table.wait(6).seats[0].all(events.Absences)
    shown = table.wait(4).seats[0].last(events.Absences)
    assert shown == events.Absences((events.Absence("Bruno", UNHEARD + GRACE - 10),), stuck=False)
    assert drops(table.wait(UNHEARD + GRACE - 12)) == []
    assert drops(table.wait(2)) == [("Bruno", Cause.LATE)]
    assert table.seats[0].last(events.Left).redeal
    assert table.seats[0].last(events.Absences).away == ()


def test_a_return_within_the_grace_renews_it():
    table = dealt()
    for _ in range(3):
        table.seats[BRUNO].frozen = True
        table.wait(UNHEARD + GRACE - 5).seats[BRUNO].frozen = False
        assert table.wait(2).seats[0].last(events.Absences).away == ()
    assert drops(table) == []


def test_an_absent_player_who_is_not_due_has_no_countdown():
    table = dealt()
    table.seats[2].frozen = True
    shown = table.wait(5 * GRACE).seats[0].last(events.Absences)
    assert shown == events.Absences((events.Absence("Clara", None),), stuck=False)
    assert drops(table) == []


def asked():
    table = dealt(asks_before_dropping=True)
    table.seats[BRUNO].frozen = True
    table.wait(UNHEARD + 3 * GRACE)
    assert drops(table) == []
    assert table.seats[0].all(events.WaitQuestion) == [events.WaitQuestion("Bruno")]
    return table


def test_a_friend_is_dropped_only_once_everyone_has_stopped_waiting():
    table = asked()
    table.seats[0].peer.answer_wait(False)
    assert drops(table.wait(5)) == []
    table.seats[2].peer.answer_wait(False)
    assert drops(table.settle()) == [("Bruno", Cause.LATE)]


def test_who_keeps_waiting_is_asked_again_after_another_grace():
    table = asked()
    table.seats[0].peer.answer_wait(True)
    assert table.wait(GRACE - 1).seats[0].last(events.WaitQuestion).player is None
    assert table.wait(1).seats[0].last(events.WaitQuestion).player == "Bruno"


def test_a_return_withdraws_the_question_and_one_late_does_no_harm():
    table = asked()
    table.seats[0].peer.answer_wait(False)
    table.settle().seats[BRUNO].frozen = False
    assert table.wait(2).seats[2].last(events.WaitQuestion).player is None
    assert decide(table, 0, "18").seats[0].last(events.Moved).player == "Bruno"


def test_an_answer_without_a_question_counts_for_nothing():
    table = dealt(asks_before_dropping=True)
    table.seats[BRUNO].frozen = True
    for seat in (0, 2):
        table.seats[seat].peer.answer_wait(False)
    assert drops(table.wait(UNHEARD + 2 * GRACE)) == []


def test_with_a_clock_nobody_is_asked():
    table = dealt(Clock(600_000, 0), asks_before_dropping=True)
    table.seats[BRUNO].frozen = True
    assert drops(table.wait(UNHEARD + GRACE)) == [("Bruno", Cause.LATE)]
    assert not table.seats[0].all(events.WaitQuestion)


@pytest.mark.parametrize("auto", [True, False])
def test_with_two_missing_auto_gives_up_after_twice_the_grace_and_a_person_waits(auto):
    table = dealt(gives_up=auto)
    anna = table.seats[0]
    table.seats[1].frozen = table.seats[2].frozen = True
    table.wait(UNHEARD + 2 * GRACE - 2)
    assert anna.last(events.Absences).stuck
    assert not anna.all(events.MatchEnded)
    table.wait(2)
    outcomes = [(end.outcome.reason, end.outcome.winners) for end in anna.all(events.MatchEnded)]
    assert outcomes == [(Reason.UNFINISHED, ())] * auto
    assert not anna.log.current.said


def test_a_sleep_costs_one_second():
    table = dealt(Clock(60_000, 0))
    table.wait(10).now += 3600
    assert clocks(decide(table, 1, "18")) == [60, 59, 60]


@pytest.mark.parametrize("leaver_stays", [True, False])
def test_at_three_a_leaver_whom_nobody_calls_still_forfeits(leaver_stays):
    table = dealt()
    _anna, bruno, clara = table.seats
    bruno.frozen = True
    clara.peer.leave()
    table.settle()
    clara.frozen = not leaver_stays
    assert not table.wait(UNHEARD - 1).seats[0].all(events.MatchEnded)
    ended = table.wait(7).seats[0].last(events.MatchEnded)
    assert (ended.outcome.reason, ended.outcome.match.left) == (Reason.FORFEIT, (2,))
    assert drops(table) == [("Clara", Cause.LEFT)]
    assert audit(ended.transcript).outcome == ended.outcome


def test_at_four_a_seat_that_never_calls_a_leaver_is_dropped():
    table = dealt(size=4)
    anna, bruno, clara, dora = table.seats
    bruno.session._sign = lambda: False
    dora.peer.leave()
    assert drops(table.settle().wait(UNHEARD + GRACE - 1)) == []
    table.wait(2 * UNHEARD)
    assert drops(table) == drops(table, 2) == [("Bruno", Cause.LATE), ("Dora", Cause.LEFT)]
    assert anna.last(events.MatchEnded).outcome == clara.last(events.MatchEnded).outcome


def test_a_restart_refunds_no_thinking_time():
    table = dealt(Clock(60_000, 0)).wait(40).restart(BRUNO)
    assert table.seats[BRUNO].last(events.Turn).seconds_left == 30
    assert clocks(decide(table, 5, "18")) == [60, 25, 60]


@pytest.mark.usefixtures("_false_clock")
def test_a_restart_refunds_no_slack_that_is_kept_for_another():
    """Bruno overruns two heights and states no time. Clara restarts in each of them.

    Each restart may lose the time since his last beacon.
    """
    table = dealt(Clock(30_000, 0))
    decide(table.wait(20).restart(2), 10 + FREE + ALLOWED, "18")  # only the slack is left
    decide(table, 0, "y").wait(6).restart(2).wait(SLACK - 6 + ALLOWED)
    assert drops(table) == []
    assert drops(table.wait(3 * NEXT_BEACON)) == [("Bruno", Cause.LATE)]


@pytest.mark.usefixtures("_false_clock")
def test_a_restart_refunds_no_grace_that_is_kept_for_another():
    table = dealt(Clock(1000, 0))
    with outage(table, 1 + FREE + ALLOWED + 12):
        decide(table, 0, "18")
    decide(table, 0, "y").wait(1).restart(2).seats[BRUNO].frozen = True
    assert drops(table.wait(GRACE - 12 + ALLOWED - 1)) == []
    assert drops(table.wait(1)) == [("Bruno", Cause.LATE)]


def test_a_seat_that_was_dropped_for_silence_has_a_moment_to_show_another_branch():
    table = dealt()
    table.seats[BRUNO].frozen = True
    assert drops(table.wait(UNHEARD + GRACE - 2)) == []
    assert drops(table.wait(1)) == [("Bruno", Cause.LATE)]
    assert not table.wait(4).seats[0].all(events.MatchEnded)
    assert table.wait(1).seats[0].last(events.MatchEnded).outcome.reason is Reason.FORFEIT

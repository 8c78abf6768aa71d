"""Clocks, the grace and absences, at a table whose seconds pass on command."""

import pytest

from harness.table import Table, scripted
from skatnet.rules import parse_move
from skatnet.table import events
from skatnet.table.audit import audit
from skatnet.table.ledger.ledger import Cause, Reason
from skatnet.wire.statements import Clock, Settings
from tests.simulator.doubles import cheap_cryptography

GRACE, UNHEARD = 20, 15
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


def test_who_ignores_his_flag_is_late_after_the_grace(monkeypatch):
    monkeypatch.setattr("skatnet.table.seat.timers.Timers.own_flag_fell", False)
    table = dealt(Clock(30_000, 0), asks_before_dropping=True).wait(30 + 10 + GRACE + 2)
    assert drops(table) == []
    assert drops(table.wait(1)) == [("Bruno", Cause.LATE)]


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
def test_in_protocol_1_a_seat_that_never_calls_a_leaver_is_named_and_given_up_on(leaver_stays):
    table = dealt(Clock(5000, 0), gives_up=True, older=(1,))
    anna, bruno, clara = table.seats
    bruno.session._sign = lambda: False
    clara.peer.leave()
    table.settle()
    clara.frozen = not leaver_stays
    shown = table.wait(UNHEARD + 1).seats[0].last(events.Absences)
    assert shown.stuck and events.Absence("Bruno", None) in shown.away
    assert not table.wait(2 * GRACE - 3).seats[0].all(events.MatchEnded)
    table.wait(3)
    assert anna.last(events.MatchEnded).outcome.reason is Reason.UNFINISHED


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


def test_a_restart_refunds_no_thinking_time(older):
    table = dealt(Clock(60_000, 0), older=older).wait(40).restart(BRUNO)
    assert table.seats[BRUNO].last(events.Turn).seconds_left == 30
    assert clocks(decide(table, 5, "18")) == [60, 25, 60]


def test_a_restart_refunds_no_budget_that_is_kept_for_another(monkeypatch):
    """Bruno overruns two heights and states no time. Clara restarts in each of them."""
    monkeypatch.setattr("skatnet.table.seat.timers.Timers.own_flag_fell", False)
    monkeypatch.setattr("skatnet.table.seat.session.milliseconds", lambda seconds: 0)
    table = dealt(Clock(30_000, 0))
    decide(table.wait(20).restart(2), 22, "18")  # 10 s are free, 2 s allowed: 20 s are left
    decide(table, 0, "y").wait(10).restart(2).wait(12)
    assert drops(table) == []
    assert drops(table.wait(1)) == [("Bruno", Cause.LATE)]


def test_a_seat_that_was_dropped_for_silence_has_a_moment_to_show_another_branch():
    table = dealt()
    table.seats[BRUNO].frozen = True
    assert drops(table.wait(UNHEARD + GRACE - 2)) == []
    assert drops(table.wait(1)) == [("Bruno", Cause.LATE)]
    assert not table.wait(4).seats[0].all(events.MatchEnded)
    assert table.wait(1).seats[0].last(events.MatchEnded).outcome.reason is Reason.FORFEIT

"""What must hold for every combination of facts in the host's decision table."""

from functools import cache
from itertools import product

from skatnet.table.lobby.admission import Caller, Verdict, verdict_on
from skatnet.wire.messages import Refusal

CALLERS = [Caller(*facts) for facts in product((False, True), repeat=len(Caller._fields))]


@cache
def verdicts():
    return list(map(verdict_on, CALLERS))


def given(verdict):
    callers = [c for c, found in zip(CALLERS, verdicts(), strict=True) if found is verdict]
    assert callers
    return callers


def test_a_seat_goes_only_to_a_welcome_caller_with_a_place():
    for caller in given(Verdict.SEAT):
        assert caller.asks_for_seat and not (caller.is_us or caller.was_removed)
        if caller.match_is_on:
            assert caller.is_listed and caller.has_match and not caller.is_watcher
        else:
            assert caller.is_listed or not caller.is_full


def test_a_match_is_set_aside_only_for_those_who_could_not_go_on_with_it():
    for caller in given(Verdict.SET_ASIDE):
        assert caller.match_is_on and not (caller.is_us or caller.was_removed)
        if caller.is_listed:
            assert caller.is_seated and caller.ends_it
            assert not (caller.has_match or caller.can_be_invited)
        else:
            assert caller.was_expected


def test_only_a_seated_player_is_invited_back():
    for caller in given(Verdict.INVITE):
        assert caller.match_is_on and caller.is_seated and caller.can_be_invited


def test_only_a_welcome_caller_who_asks_for_it_watches():
    for caller in given(Verdict.WATCH):
        assert caller.would_watch and not (caller.is_us or caller.was_removed)
        assert caller.match_is_on or (caller.is_full and not caller.is_listed)
        assert not caller.is_seated if caller.is_listed else not caller.is_crowded


def test_only_a_listed_watcher_who_holds_the_match_watches_on():
    for caller in given(Verdict.WATCH_ON):
        assert caller.is_watcher and caller.has_match and not (caller.is_us or caller.was_removed)


def test_the_limit_on_latecomers_turns_watchers_away_and_nobody_else():
    for caller, verdict in zip(CALLERS, verdicts(), strict=True):
        if not caller.is_over_limit:
            watches = verdict in (Verdict.WATCH, Verdict.WATCH_ON)
            over_limit = verdict_on(caller._replace(is_over_limit=True))
            refusal = Refusal.MATCH_UNDER_WAY if caller.match_is_on else Refusal.TABLE_FULL
            assert over_limit is (refusal if watches else verdict)

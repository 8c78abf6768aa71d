from functools import partial

import pytest

from tests.simulator import variants
from tests.simulator.__main__ import main
from tests.simulator.asserting import assert_is_caught, assert_runs_show, name_of
from tests.simulator.plan import SCENARIOS, plan_for
from tests.simulator.world import World, simulate


def seeds_of(scenario, count=1500):
    return list(range(SCENARIOS.index(scenario), count, len(SCENARIOS)))


def played(seed, scenario):
    """A seed stands for another scenario whenever one is added."""
    return World(plan_for(seed, scenario), trace=None).perform(real_cryptography=False)


# So that a fault which no longer strikes cannot pass for one that is survived.
TELLING_ENDINGS = {
    "leavers": {"forfeit", "complete after a drop"},
    "one_vanishes": {"forfeit", "stall: cut off"},
    "two_vanish": {"stall: two seats silent"},
    "silent": {"forfeit", "complete after a drop"},
    "lying_about_time": {"forfeit"},
    "signing_twice": {"forfeit"},
    "two_faced": {"fork"},
    "withholding": {"forfeit", "stall: thinking without a clock"},
    "forging": {"forfeit"},
    "backdating": {"forfeit", "complete after a drop"},
    "backdating_from_outside": {"complete after a drop"},
    "never_calling": {"forfeit", "complete after a drop"},
    "outlasting_restarts": {"forfeit"},
    "stalling": {"forfeit", "stall: thinking without a clock"},
    "stalling_in_a_game": {"forfeit, booked", "stall: limit (c), no drop and no booking"},
    "leaving_a_game": {"forfeit, booked", "complete after a drop, booked"},
    "keeping_seeds": {"forfeit, booked"},
    "faking_consent": {"forfeit"},
}
# Few seeds show all of these, and a search from 0 would take seconds.
SEARCH_FROM = {"stalling_in_a_game": 1125}


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_run_keeps_the_promises(scenario):
    endings = TELLING_ENDINGS.get(scenario, {"complete"})
    first = SEARCH_FROM.get(scenario, 0)
    seeds = (seed for seed in seeds_of(scenario) if not 108 <= seed < first)
    assert_runs_show(endings, lambda seed: {simulate(seed).ending}, seeds, below=108)


REQUEST_SIGNS = {
    "crashes": {"taken back", "redealt", "a bot agrees", "crossed by a bot", "REQUEST_LAPSED"},
    "outages": {"taken back", "redealt", "REQUEST_REFUSED", "REQUEST_WITHDRAWN"},
    "faking_consent": {"saved up", "redated", "one short", "one forged"},
    "pestering": {"taken back", "REQUEST_REPEATED"},
}


@pytest.mark.slow
@pytest.mark.parametrize("scenario", REQUEST_SIGNS)
def test_nothing_goes_back_without_consent(scenario):
    seeds = (seed for seed in seeds_of(scenario, 9000) if plan_for(seed).asks)
    signs = REQUEST_SIGNS[scenario]
    assert_runs_show(signs, lambda seed: simulate(seed).consents.seen, seeds, below=0)


@pytest.mark.slow
@pytest.mark.parametrize("scenario", ["crashes", "two_faced", "forging"])
def test_a_run_with_the_real_cryptography(scenario):
    seed = next(seed for seed in seeds_of(scenario) if plan_for(seed).size == 3)
    world = simulate(seed, real_cryptography=True)
    assert all(machine.session.ended for machine in world.stayers)


def test_files_agree_if_the_due_seat_was_cut_off_when_another_left():
    assert played(1103, "backdating").ending == "closed at two heights"


def test_a_vote_that_was_withheld_goes_out_once_it_has_decided_a_height():
    assert played(38, "lying_about_time").ending == "complete after a drop"


def test_ends_that_come_ahead_of_the_log_do_not_put_a_match_away():
    assert played(612783, "backdating").ending == "forfeit"


def test_a_seed_replays_byte_for_byte():
    one, other = (simulate(seeds_of("crashes")[0]).witness.match_traffic for _ in range(2))
    assert len(one) > 100
    assert one == other


def test_the_command_sums_up_a_range_and_traces_a_seed(capsys):
    assert main(["--seeds", "1:2"]) == 0
    assert "Done: 7 runs, 0 failed" in capsys.readouterr().out
    assert main(["--seeds", "1"]) == 0
    assert "crashes; unsynced:" in capsys.readouterr().out


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "scenario", "violation", "first"),
    [
        (variants.resting_dealer_has_no_vote, "split", "dropped", 84),
        (variants.leave_has_no_height, "leavers", "disagreement", 3),
        (variants.leave_counts_as_late, "leavers", "dropped", 147),
        (variants.doubtful_time_gets_no_ack, "outages", "dropped", 0),
        (variants.timers_always_run, "blackout", "dropped", 3),
        (variants.timers_jump_after_a_sleep, "all_asleep", "dropped", 31),
        (variants.beacon_counter_restarts, "pondering", "dropped", 59),
        (variants.send_before_fsync, "crashes", "signed twice", 251),
        (variants.budget_follows_stated_time, "lying_about_time", "time", 0),
        (variants.fork_goes_back_to_its_height, "two_faced", "wiped", 526),
        (variants.second_decision_is_ignored, "two_faced", "disagreement", 8),
        (variants.culprits_stand_counts, "backdating", "needless fork", 0),
        (variants.one_leave_is_an_ack, "never_calling", "disagreement", 236),
        (variants.leave_needs_its_call, "never_calling", "stall", 74),
        (variants.leaver_must_be_heard, "never_calling", "stall", 55),
        (variants.ends_are_not_awaited, "outages", "unconfirmed", 64),
        (variants.timing_is_not_journalled, "outlasting_restarts", "time", 76),
        (variants.timing_is_not_journalled, "dithering", "own clock", 0),
        (variants.a_heard_seat_has_the_grace, "stalling", "time", 157),
        (variants.nobody_is_asked_about_a_heard_seat, "stalling", "stall", 76),
        (variants.programs_drop_a_heard_seat, "stalling", "dropped", 2),
        (variants.leaving_is_free, "leaving_a_game", "booking", 2),
        (variants.seeds_go_out_on_a_leave, "leaving_a_game", "early seed", 106),
        (variants.the_earliest_join_dates_the_match, "misdating", "date", 55),
        (variants.two_of_three_are_enough, "faking_consent", "consent", 10),
        (variants.consent_lasts, "faking_consent", "consent", 6),
        (variants.the_writer_vouches_for_consent, "faking_consent", "consent", 0),
        (variants.those_who_rest_are_never_asked, "pestering", "consent", 4),
        (variants.only_the_last_move_goes_back, "pestering", "taken back", 5),
        (variants.a_new_deal_passes_the_deal_on, "pestering", "taken back", 0),
        (variants.a_cite_gives_the_free_seconds_again, "lying_about_time", "time", 1002396),
        (variants.every_request_is_shown, "pestering", "pestered", 0),
    ],
    ids=name_of,
)
def test_a_simpler_rule_is_caught(variant, scenario, violation, first):
    """`first` only shortens the search."""
    seeds = range(first, first + 80)
    assert_is_caught(variant, partial(played, scenario=scenario), seeds, violation)

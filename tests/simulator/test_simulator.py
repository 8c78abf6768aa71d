import pytest

from tests.simulator import variants
from tests.simulator.__main__ import main
from tests.simulator.asserting import assert_is_caught, assert_runs_show, name_of
from tests.simulator.plan import SCENARIOS, plan_for
from tests.simulator.world import simulate


def seeds_of(scenario, count=1000):
    return list(range(SCENARIOS.index(scenario), count, len(SCENARIOS)))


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
    "backdating": {"fork", "forfeit"},
    "backdating_from_outside": {"fork", "complete after a drop"},
    "never_calling": {"forfeit", "stall: two seats silent"},
    "outlasting_restarts": {"forfeit"},
}
RARE_SEEDS = {"leavers": [2295]}  # one player of four leaves


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_run_keeps_the_promises(scenario):
    endings = TELLING_ENDINGS.get(scenario, {"complete"})
    seeds = RARE_SEEDS.get(scenario, []) + seeds_of(scenario)
    assert_runs_show(endings, lambda seed: {simulate(seed).ending}, seeds, below=154)


@pytest.mark.parametrize("scenario", ["crashes", "two_faced", "forging"])
def test_a_run_with_the_real_cryptography(scenario):
    seed = next(seed for seed in seeds_of(scenario) if plan_for(seed).size == 3)
    world = simulate(seed, real_cryptography=True)
    assert all(machine.session.ended for machine in world.stayers)


def test_a_seed_replays_byte_for_byte():
    one, other = (simulate(seeds_of("crashes")[0]).witness.match_traffic for _ in range(2))
    assert len(one) > 100
    assert one == other


def test_the_command_sums_up_a_range_and_traces_a_seed(capsys):
    assert main(["--seeds", "1:2"]) == 0
    assert "Done: 5 runs, 0 failed" in capsys.readouterr().out
    assert main(["--seeds", "1"]) == 0
    assert "crashes; unsynced:" in capsys.readouterr().out


# Few seeds show these, and a search from 0 would take seconds.
SEARCH_FROM = {
    variants.leave_has_no_height: 403,
    variants.timers_jump_after_a_sleep: 158,
    variants.one_leave_is_an_ack: 372,
    variants.ends_are_not_awaited: 726,
}


@pytest.mark.parametrize(
    ("variant", "scenario", "version", "violation"),
    [
        (variants.resting_dealer_has_no_vote, "split", 2, "dropped"),
        (variants.leave_has_no_height, "leavers", 1, "stall"),
        (variants.leave_counts_as_late, "leavers", 2, "dropped"),
        (variants.doubtful_time_gets_no_ack, "outages", 2, "dropped"),
        (variants.timers_always_run, "blackout", 2, "dropped"),
        (variants.timers_jump_after_a_sleep, "all_asleep", 2, "dropped"),
        (variants.beacon_counter_restarts, "pondering", 2, "dropped"),
        (variants.send_before_fsync, "crashes", 2, "signed twice"),
        (variants.budget_follows_stated_time, "lying_about_time", 2, "time"),
        (variants.fork_goes_back_to_its_height, "backdating_from_outside", 1, "wiped"),
        (variants.second_decision_is_ignored, "two_faced", 2, "disagreement"),
        (variants.culprits_stand_counts, "backdating", 2, "needless fork"),
        (variants.one_leave_is_an_ack, "never_calling", 2, "disagreement"),
        (variants.leave_needs_its_call, "never_calling", 2, "stall"),
        (variants.leaver_must_be_heard, "never_calling", 2, "stall"),
        (variants.ends_are_not_awaited, "outages", 2, "unconfirmed"),
        (variants.timing_is_not_journalled, "outlasting_restarts", 2, "time"),
        (variants.timing_is_not_journalled, "dithering", 2, "own clock"),
    ],
    ids=name_of,
)
def test_a_simpler_rule_is_caught(variant, scenario, version, violation):
    later = (seed for seed in seeds_of(scenario, 3000) if seed >= SEARCH_FROM.get(variant, 0))
    seeds = (seed for seed in later if plan_for(seed).version == version)
    assert_is_caught(variant, simulate, seeds, violation)

import pytest

from tests.simulator.asserting import assert_is_caught, assert_runs_show, name_of
from tests.simulator.forgery import gains, inventions, variants
from tests.simulator.forgery.plan import SCENARIOS
from tests.simulator.forgery.world import simulate
from tests.simulator.variants import consent_lasts

DEEDS = {
    *("cut", "swapped votes", "padding", "flood", "late fork", "own fork", "stands"),
    *("leave", "backdated leave", "leave as a vote", "others' leaves", "late", "ack", "call"),
    *("false seeds", "true seeds", "others' seeds", "own End", "others' Ends"),
    *("taken back", "redealt", "saved-up consent"),
    *inventions.KINDS,
}


@pytest.mark.slow
def test_no_forger_gains_and_all_machines_agree():
    seeds = (*range(26), *range(105, 300))  # the rarest deeds are at 105
    assert_runs_show(DEEDS, lambda seed: simulate(seed).seen, seeds, below=26)


@pytest.mark.slow
def test_a_late_fork_with_the_real_cryptography():
    assert simulate(SCENARIOS.index("late_fork"), real_cryptography=True).ending == gains.NO_GAIN


@pytest.mark.parametrize(
    ("ending", "seed"),
    [
        (gains.TRUE_END, 720),
        (gains.TRUE_SEED, 226),
        (gains.PLAYED_ON, 84),
        (gains.LIMIT_A, 167),
    ],
)
def test_each_known_gain_is_recognised(ending, seed):
    assert simulate(seed).ending == ending


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(
            131, id="only one machine can prove a double signature, and the sheet goes on"
        ),
        pytest.param(160, id="a resting dealer forks to strike a booking"),
        pytest.param(433, id="only a seal shows the fork"),
        pytest.param(100094, id="a crash comes right after our End, and the cheat hands it back"),
        pytest.param(210365, id="a fork brings in the seed of a player who had vanished"),
        pytest.param(210404, id="one player holds a file from before the last join"),
        pytest.param(301815, id="a file from before the last join would cancel the match"),
        pytest.param(501417, id="a leaver has gone before the fork comes to light"),
    ],
)
def test_a_rare_forgery(seed):
    assert simulate(seed).ending == gains.NO_GAIN


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "scenario", "violation", "first"),
    [
        (variants.a_fork_outranks_everything, "late_fork", "wiped", 0),
        (variants.the_better_file_overwrites, "one_vanishes", "overwritten", 0),
        (variants.the_longest_file_counts_alone, "leavers", "disagreement", 14),
        (variants.a_full_quota_shuts_out_everything, "flood", "disagreement", 0),
        (variants.a_false_seed_is_as_good, "keeping_seeds", "seeds", 226),
        (variants.a_fork_strikes_the_bookings, "resting_dealer", "gain", 95),
        (variants.any_ending_is_rated, "two_vanish", "confirmed", 214),
        (variants.a_roster_is_proof_enough, "one_late", "invented", 26),
        (consent_lasts, "leavers", "consent", 105),
    ],
    ids=name_of,
)
def test_a_simpler_rule_is_caught(variant, scenario, violation, first):
    """`first` only shortens the search."""
    seeds = range(SCENARIOS.index(scenario), 1000, len(SCENARIOS))
    assert_is_caught(variant, simulate, (seed for seed in seeds if seed >= first), violation)

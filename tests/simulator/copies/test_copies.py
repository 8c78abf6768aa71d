import pytest

from tests.simulator.asserting import assert_is_caught, assert_runs_show, name_of
from tests.simulator.copies import variants
from tests.simulator.copies.checks import COMPLETE, NEEDS_A_VOTER, STAYS_OVER
from tests.simulator.copies.plan import SCENARIOS
from tests.simulator.copies.world import simulate

# So that a copy which no longer matters cannot pass for one that is survived.
TELLING_SIGNS = {
    "older_journal": {COMPLETE, "OLD_JOURNAL", "BROUGHT_UP_TO_DATE"},
    "older_folder": {COMPLETE, "OLD_JOURNAL"},
    "conflicted_copy": {COMPLETE, "COPY_SET_ASIDE"},
    "second_process": {COMPLETE, "TAKEN_OVER"},
    "all_restored": {COMPLETE, "OLD_JOURNAL"},
    "after_the_end": {STAYS_OVER, "ALREADY_OVER", "MATCH_OVER"},
}


def seeds_of(scenario):
    return range(SCENARIOS.index(scenario), 300, len(SCENARIOS))


@pytest.mark.slow
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_no_old_copy_makes_a_cheat(scenario):
    def signs_of(seed):
        world = simulate(seed)
        return {world.ending, *world.witness.seen}

    assert_runs_show(TELLING_SIGNS[scenario], signs_of, seeds_of(scenario), below=18)


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(717, id="the first process returns while the second is hushed"),
        pytest.param(2555, id="the end is proved after a leave in the replay"),
        pytest.param(3479, id="the host passes on the rest of the Ends"),
        pytest.param(3923, id="the end is proved after the replay has begun"),
        pytest.param(740163, id="each of two hosts gets one guest back at the same moment"),
        pytest.param(840099, id="each beacon of the second process follows one of the first"),
        pytest.param(840127, id="a late player is shown what was signed twice in her absence"),
        pytest.param(940221, id="both processes come back after the seat is given up"),
        pytest.param(2000050, id="the host comes with the log once two have stopped listening"),
        pytest.param(710251, id="the log reaches an old copy through a host who is one too"),
        pytest.param(100040, id="a copy from the lobby lies beside the journal of its match"),
    ],
)
def test_a_rare_copy(seed):
    simulate(seed)


def test_the_table_says_which_voter_it_needs_once_two_have_said_late():
    assert simulate(540432).ending == NEEDS_A_VOTER


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "seed", "violation"),
    [
        (variants.signing_before_listening, 7, "signed twice"),
        (variants.a_second_process_goes_unnoticed, 21, "twins"),
        (variants.the_latest_date_picks_the_journal, 2, "signed twice"),
        (variants.nobody_tells_of_the_end, 77, "changed"),
        (variants.stored_matches_are_not_looked_at, 5, "signed twice"),
    ],
    ids=name_of,
)
def test_a_simpler_rule_is_caught(variant, seed, violation):
    """Later seeds of the same scenario are tried if this one no longer shows it."""
    assert_is_caught(variant, simulate, range(seed, 300, len(SCENARIOS)), violation)

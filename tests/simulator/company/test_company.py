import pytest

from tests.simulator.asserting import assert_is_caught, assert_runs_show, name_of
from tests.simulator.company import variants
from tests.simulator.company.plan import BREAKS, SCENARIOS
from tests.simulator.company.world import simulate

SIGNS = {
    **dict.fromkeys(BREAKS, "Paused"),
    "watcher": "watched",
    "last_cycle": "LastCycle",
    "house_rules": "pushed",
}
# Few seeds show this, and a search from 0 would take seconds.
SEARCH_FROM = {variants.a_wish_to_finish_lasts_the_cycle: 138}


def seeds_of(scenario):
    return range(SCENARIOS.index(scenario), 300, len(SCENARIOS))


@pytest.mark.slow
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_run_keeps_the_promises(scenario):
    signs = {SIGNS[scenario], "Announced", *["kontra"] * (scenario == "house_rules")}
    signs |= {"stood"} if scenario == "watcher" else set()
    assert_runs_show(
        signs, lambda seed: set(simulate(seed).ending.split()), seeds_of(scenario), below=14
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "scenario", "violation"),
    [
        (variants.the_end_of_a_break_is_said_only_once, "breaks", "dropped"),
        (variants.timers_run_in_a_break, "breaks", "break"),
        (variants.one_wish_is_enough, "breaks", "time"),
        (variants.a_leaver_may_resume, "leavers_resume", "break"),
        (variants.a_resume_needs_no_pause, "unproposed_resume", "break"),
        (variants.nobody_signs_a_leavers_resume_again, "resuming_and_leaving", "dropped"),
        (variants.a_wish_to_finish_lasts_the_cycle, "last_cycle", "last cycle"),
        (variants.anyone_concedes_at_any_time, "house_rules", "kontra"),
    ],
    ids=name_of,
)
def test_a_simpler_rule_is_caught(variant, scenario, violation):
    seeds = (seed for seed in seeds_of(scenario) if seed >= SEARCH_FROM.get(variant, 0))
    assert_is_caught(variant, simulate, seeds, violation)

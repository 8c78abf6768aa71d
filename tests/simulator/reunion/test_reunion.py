import pytest

from tests.simulator.__main__ import main
from tests.simulator.asserting import assert_is_caught, assert_runs_show, name_of
from tests.simulator.reunion import variants
from tests.simulator.reunion.checks import FINISHED
from tests.simulator.reunion.plan import SCENARIOS, plan_for
from tests.simulator.reunion.world import simulate

# So that a flag which no longer matters cannot pass for one that is survived.
TELLING_SIGNS = {
    "willing": {FINISHED, "asked", "another host"},
    "any_flags": {"a new match", "forfeit", "SEAT_NOT_RESUMED"},
    "at_start": {FINISHED, "joined by a kept offer"},
    "older_match": {FINISHED, "asked"},
    "again_and_again": {FINISHED, "set aside"},
}


def seeds_of(scenario, count=400):
    return [seed for seed in range(count) if plan_for(seed).scenario == scenario]


@pytest.mark.slow
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_reunion_keeps_the_promises(scenario):
    def signs_of(seed):
        world = simulate(seed)
        return {world.ending, *world.witness.seen}

    assert_runs_show(TELLING_SIGNS[scenario], signs_of, seeds_of(scenario), below=20)


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(107, id="a missed START and another host"),
        pytest.param(183, id="two guests in a match that the host has left"),
        pytest.param(213, id="a guest sits down during the question"),
        pytest.param(326, id="a crash after an ack, and the writer stays away"),
    ],
)
def test_a_rare_reunion(seed):
    simulate(seed)


@pytest.mark.parametrize("seed", [128, 158, 268])
def test_resume_takes_the_newest_match_after_a_change_of_host(seed):
    assert simulate(seed).ending == FINISHED


def test_the_command_replays_a_reunion(capsys):
    traces = []
    for _ in range(2):
        assert main(["--kind", "reunion", "--seeds", "9"]) == 0
        traces.append(capsys.readouterr().out)
    assert traces[0] == traces[1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "scenario", "violation", "first"),
    [
        (variants.new_nonce_replaces_the_journal, "any_flags", "lost", 0),
        (variants.nobody_is_invited_back, "willing", "dropped", 70),
    ],
    ids=name_of,
)
def test_a_simpler_rule_is_caught(variant, scenario, violation, first):
    """`first` only shortens the search."""
    seeds = (seed for seed in seeds_of(scenario) if seed >= first)
    assert_is_caught(variant, simulate, seeds, violation)

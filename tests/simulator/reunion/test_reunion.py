import pytest

from tests.simulator.__main__ import main
from tests.simulator.catching import assert_is_caught, name_of
from tests.simulator.reunion import variants
from tests.simulator.reunion.plan import SCENARIOS, plan_for
from tests.simulator.reunion.world import simulate

FINISHED = "finished, as all wanted"
# So that a flag which no longer matters cannot pass for one that is survived.
TELLING_SIGNS = {
    "willing": {FINISHED, "asked", "another host"},
    "any_flags": {"a new match", "forfeit", "SEAT_NOT_RESUMED"},
    "at_start": {FINISHED, "joined by a kept offer"},
    "older_match": {FINISHED, "asked"},
    "again_and_again": {FINISHED, "set aside"},
}


def seeds_of(scenario, count):
    return [seed for seed in range(count) if plan_for(seed).scenario == scenario]


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_reunion_keeps_the_promises(scenario):
    signs = set()
    for seed in seeds_of(scenario, 35):
        print("python -m tests.simulator --kind reunion --seeds", seed)
        world = simulate(seed)
        signs |= {world.ending, *world.witness.seen}
    assert signs >= TELLING_SIGNS[scenario]


def test_the_command_replays_a_reunion(capsys):
    traces = []
    for _ in range(2):
        assert main(["--kind", "reunion", "--seeds", "9"]) == 0
        traces.append(capsys.readouterr().out)
    assert traces[0] == traces[1]


@pytest.mark.parametrize(
    ("variant", "scenario", "violation"),
    [
        (variants.new_nonce_replaces_the_journal, "any_flags", "lost"),
        (variants.nobody_is_invited_back, "willing", "dropped"),
    ],
    ids=name_of,
)
def test_a_simpler_rule_is_caught(variant, scenario, violation):
    assert_is_caught(variant, simulate, seeds_of(scenario, 200), violation)

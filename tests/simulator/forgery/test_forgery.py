import pytest

from tests.simulator.catching import assert_is_caught, name_of
from tests.simulator.forgery import variants
from tests.simulator.forgery.checks import HARMLESS, NONE, OPEN_FAULT
from tests.simulator.forgery.plan import plan_for
from tests.simulator.forgery.world import simulate

SEEDS = range(42)


def test_no_forgery_is_confirmed_or_wins_with_a_shorter_log():
    signs = set()
    for seed in SEEDS:
        print("python -m tests.simulator --kind forgery --seeds", seed)
        world = simulate(seed)
        signs |= {world.ending, *world.seen}
    deeds = {"backdated leave", "late", "ack", "call", "fork", "others' leaves", "others' stands"}
    assert signs >= {NONE, HARMLESS, *deeds}


@pytest.mark.xfail(reason="the last step of an unconfirmed result can be redone", strict=True)
@pytest.mark.parametrize("seed", [15, 39, 57])
def test_no_forgery_outranks_an_unconfirmed_result(seed):
    assert simulate(seed).ending != OPEN_FAULT


@pytest.mark.parametrize(
    ("variant", "version", "violation"),
    [
        (variants.precedence_of_release_1, 1, "outranked"),
        (variants.precedence_of_release_1, 2, "outranked"),
        (variants.one_end_is_enough, 2, "confirmed"),
    ],
    ids=name_of,
)
def test_a_simpler_rule_is_caught(variant, version, violation):
    seeds = (seed for seed in range(100) if plan_for(seed).version == version)
    assert_is_caught(variant, simulate, seeds, violation)

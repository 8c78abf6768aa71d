import pytest

from tests.simulator.asserting import assert_is_caught, assert_runs_show, name_of
from tests.simulator.forgery import variants
from tests.simulator.forgery.checks import HARMLESS, NONE, OPEN_FAULT
from tests.simulator.forgery.plan import plan_for
from tests.simulator.forgery.world import simulate


def test_no_forgery_is_confirmed_or_wins_with_a_shorter_log():
    def signs_of(seed):
        world = simulate(seed)
        return {world.ending, *world.seen}

    deeds = {"backdated leave", "late", "ack", "call", "fork", "others' leaves", "others' stands"}
    assert_runs_show({NONE, HARMLESS, *deeds}, signs_of, range(200), below=35)


@pytest.mark.parametrize("seed", [57, 113, 197, 218])
def test_a_leaver_cannot_undo_the_forfeit_with_an_ack(seed):
    assert simulate(seed).ending != OPEN_FAULT


@pytest.mark.xfail(reason="the last step of an unconfirmed result can be redone", strict=True)
def test_no_forgery_outranks_an_unconfirmed_result():
    assert simulate(39).ending != OPEN_FAULT


@pytest.mark.parametrize(
    ("variant", "version", "violation", "first"),
    [
        (variants.precedence_of_release_1, 1, "outranked", 57),
        (variants.precedence_of_release_1, 2, "outranked", 8),
        (variants.one_end_is_enough, 2, "confirmed", 0),
    ],
    ids=name_of,
)
def test_a_simpler_rule_is_caught(variant, version, violation, first):
    """`first` only shortens the search."""
    seeds = (seed for seed in range(first, 300) if plan_for(seed).version == version)
    assert_is_caught(variant, simulate, seeds, violation)

"""What the tests of every kind of run have in common."""

import pytest

from .violation import Violation


def assert_runs_show(signs, signs_of, seeds, below):
    """Run all seeds `below` a number, and later ones until every sign has been seen."""
    missing = set(signs)
    for seed in seeds:
        if seed >= below and not missing:
            break
        print("seed", seed)
        missing -= signs_of(seed)
    assert not missing


def assert_is_caught(variant, simulate, seeds, violation):
    """By a seed that the real rules pass."""
    with pytest.MonkeyPatch.context() as patch:
        variant(patch)
        seed = next((seed for seed in seeds if _violation_of(simulate, seed) == violation), None)
    assert seed is not None, "no seed shows it"
    print("caught by seed", seed)
    simulate(seed)


def _violation_of(simulate, seed):
    try:
        simulate(seed)
    except Violation as caught:
        return caught.kind
    return None


def name_of(value):
    return getattr(value, "__name__", value)

import pytest

from skatnet.table.seat.asides import Asides
from skatnet.table.seat.timers import Timers
from tests.simulator.asserting import assert_is_caught, assert_runs_show, name_of
from tests.simulator.company.plan import SCENARIOS
from tests.simulator.company.world import simulate

SIGNS = {
    "breaks": "Paused",
    "watcher": "watched",
    "last_cycle": "LastCycle",
    "house_rules": "pushed",
}


def seeds_of(scenario):
    return range(SCENARIOS.index(scenario), 150, len(SCENARIOS))


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_run_keeps_the_promises(scenario):
    signs = {SIGNS[scenario], "Announced", *["kontra"] * (scenario == "house_rules")}
    assert_runs_show(
        signs, lambda seed: set(simulate(seed).ending.split()), seeds_of(scenario), below=20
    )


def the_end_of_a_break_is_said_only_once(patch):
    patch.setattr(Asides, "current", property(lambda self: list(self._held.values())))


def timers_run_in_a_break(patch):
    tick = Timers.tick
    patch.setattr(
        Timers, "tick", lambda self, now, **facts: tick(self, now, **facts | {"paused": False})
    )


def one_wish_is_enough(patch):
    patch.setattr(Asides, "all_wish", lambda self, word, state: bool(self.wishing(word, state)))


@pytest.mark.parametrize(
    ("variant", "violation"),
    [
        (the_end_of_a_break_is_said_only_once, "dropped"),
        (timers_run_in_a_break, "dropped"),
        (one_wish_is_enough, "time"),
    ],
    ids=name_of,
)
def test_a_simpler_rule_is_caught(variant, violation):
    assert_is_caught(variant, simulate, seeds_of("breaks"), violation)

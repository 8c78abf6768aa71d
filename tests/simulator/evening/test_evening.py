import pytest

from tests.simulator.__main__ import main
from tests.simulator.checks import Violation
from tests.simulator.evening import variants
from tests.simulator.evening.plan import SCENARIOS, plan_for
from tests.simulator.evening.world import simulate

SEEDS = range(162)
OPEN_FAULTS = {
    "a host that restarts in a match forgets whom it has removed": (43, 153),
}
FAILING = {seed: fault for fault, seeds in OPEN_FAULTS.items() for seed in seeds}


def seeds_of(scenario):
    return [seed for seed in SEEDS if plan_for(seed).scenario == scenario and seed not in FAILING]


# So that a fault which no longer strikes cannot pass for one that is survived.
TELLING_SIGNS = {
    "lobby": {"TABLE_FULL", "REMOVED", "quit", "settings changed", "host restarted"},
    "start_outages": {"root sent again", "host lost the root", "host restarted"},
    "start_races": {"MATCH_UNDER_WAY", "REMOVED", "settings changed", "root sent again"},
    "start_deserted": {"SEAT_NOT_RESUMED", "abandoned, complete", "cancelled, complete"},
    "straggler": {"ended during the next match", "forgotten", "complete, complete"},
    "newcomer": {"newcomer plays", "MATCH_UNDER_WAY", "complete, complete"},
    "comeback": {"dropped player plays again", "forfeit, complete", "complete, complete"},
    "interval": {"REMOVED", "quit", "settings changed", "host restarted", "guest lost the root"},
    "old_root": {"old root refused", "complete, complete"},
}


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_evening_keeps_the_promises(scenario):
    signs = set()
    for seed in seeds_of(scenario):
        print("python -m tests.simulator --evening --seeds", seed)
        world = simulate(seed)
        signs |= {world.ending, *world.witness.seen}
    assert signs >= TELLING_SIGNS[scenario]


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(seed, marks=pytest.mark.xfail(reason=fault, raises=Violation, strict=True))
        for seed, fault in FAILING.items()
    ],
)
def test_an_evening_that_meets_an_open_fault(seed):
    simulate(seed)


def test_an_evening_with_the_real_cryptography():
    seed = next(seed for seed in seeds_of("start_outages") if plan_for(seed).size == 3)
    assert simulate(seed, real_cryptography=True).ending == "complete"


def test_the_command_replays_an_evening(capsys):
    traces = []
    for _ in range(2):
        assert main(["--evening", "--seeds", "4"]) == 0
        traces.append(capsys.readouterr().out)
    assert traces[0].count("START") >= 2
    assert traces[0] == traces[1]


@pytest.mark.parametrize(
    ("variant", "scenario", "violation"),
    [
        (variants.no_row_for_a_full_table, "lobby", "overfull"),
        (variants.no_row_for_a_removed_guest, "lobby", "removed"),
        (variants.no_row_for_two_without_the_match, "start_deserted", "stall"),
        (variants.nonce_is_no_ticket, "start_outages", "turned away"),
        (variants.guest_takes_any_nonce, "old_root", "nonce"),
        (variants.root_is_sent_before_fsync, "start_outages", "nonce"),
        (variants.previous_match_is_not_kept, "straggler", "forgotten"),
    ],
    ids=lambda value: getattr(value, "__name__", value),
)
def test_a_simpler_rule_is_caught(variant, scenario, violation, monkeypatch):
    """By the same seeds that the real rules pass."""
    variant(monkeypatch)
    for seed in seeds_of(scenario):
        try:
            simulate(seed)
        except Violation as caught:
            if caught.kind == violation:
                return
    pytest.fail("no seed shows it")

import pytest

from skatnet.table.ledger.ledger import Ledger
from tests.simulator import variants
from tests.simulator.__main__ import main
from tests.simulator.checks import Violation
from tests.simulator.plan import SCENARIOS, plan_for
from tests.simulator.world import simulate

SEEDS = range(300)


def seeds_of(scenario):
    return [seed for seed in SEEDS if plan_for(seed).scenario == scenario]


# So that a fault which no longer strikes cannot pass for one that is survived.
TELLING_ENDINGS = {
    "leavers": {"forfeit", "complete after a drop"},
    "one_vanishes": {"forfeit", "stall: cut off"},
    "two_vanish": {"stall: two seats silent"},
    "silent": {"forfeit", "complete after a drop"},
    "lying_about_time": {"forfeit"},
    "signing_twice": {"forfeit"},
    "two_faced": {"fork"},
    "withholding": {"forfeit", "stall: thinking without a clock"},
    "forging": {"forfeit"},
    "backdating": {"fork"},
}


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_run_keeps_the_promises(scenario):
    endings = set()
    for seed in seeds_of(scenario):
        print("python -m tests.simulator --seeds", seed)
        endings.add(simulate(seed).ending)
    assert endings >= TELLING_ENDINGS.get(scenario, {"complete"})


@pytest.mark.parametrize("scenario", ["crashes", "two_faced", "forging"])
def test_a_run_with_the_real_cryptography(scenario):
    seed = next(seed for seed in seeds_of(scenario) if plan_for(seed).size == 3)
    world = simulate(seed, real_cryptography=True)
    assert all(machine.session.ended for machine in world.stayers)


def test_a_seed_replays_byte_for_byte():
    one, other = (simulate(seeds_of("crashes")[0]).witness.match_traffic for _ in range(2))
    assert len(one) > 100
    assert one == other


def test_the_command_sums_up_a_range_and_traces_a_seed(capsys):
    assert main(["--seeds", "0:2"]) == 0
    assert "Done: 2 runs, 0 failed" in capsys.readouterr().out
    assert main(["--seeds", "1"]) == 0
    assert "crashes; unsynced:" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("variant", "scenario", "violation"),
    [
        (variants.resting_dealer_has_no_vote, "split", "dropped"),
        (variants.leave_has_no_height, "leavers", "stall"),
        (variants.leave_counts_as_late, "leavers", "dropped"),
        (variants.doubtful_time_gets_no_ack, "outages", "dropped"),
        (variants.timers_always_run, "blackout", "dropped"),
        (variants.timers_jump_after_a_sleep, "all_asleep", "dropped"),
        (variants.beacon_counter_restarts, "pondering", "dropped"),
        (variants.send_before_fsync, "crashes", "signed twice"),
        (variants.budget_follows_stated_time, "lying_about_time", "time"),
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


def test_it_notices_a_fork_that_wipes_scored_deals(monkeypatch):
    monkeypatch.setattr(Ledger, "_sheet_that_stands", lambda self, fork: self._matches[fork.height])
    with pytest.raises(Violation, match="wiped"):
        simulate(701)

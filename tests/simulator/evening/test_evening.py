import pytest

from tests.simulator.__main__ import main
from tests.simulator.asserting import assert_is_caught, assert_runs_show, name_of
from tests.simulator.evening import variants
from tests.simulator.evening.plan import SCENARIOS, plan_for
from tests.simulator.evening.world import simulate


def seeds_of(scenario, count=400):
    return [seed for seed in range(count) if plan_for(seed).scenario == scenario]


# So that a fault which no longer strikes cannot pass for one that is survived.
TELLING_SIGNS = {
    "lobby": {"TABLE_FULL", "REMOVED", "quit", "settings changed", "host restarted"},
    "start_outages": {
        "root sent again",
        "host lost the root",
        "guest lost the root",
        "host restarted",
    },
    "start_races": {"MATCH_UNDER_WAY", "REMOVED", "settings changed", "root sent again"},
    "start_deserted": {"SEAT_NOT_RESUMED", "abandoned, complete", "cancelled, complete"},
    "straggler": {"ended during the next match", "forgotten", "complete, complete"},
    "newcomer": {"newcomer plays", "MATCH_UNDER_WAY", "complete, complete"},
    "comeback": {"dropped player plays again", "forfeit, complete", "complete, complete"},
    "interval": {"REMOVED", "quit", "settings changed", "host restarted"},
    "old_root": {"old root refused", "complete, complete"},
}


@pytest.mark.slow
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_evening_keeps_the_promises(scenario):
    def signs_of(seed):
        world = simulate(seed)
        return {world.ending, *world.witness.seen}

    assert_runs_show(TELLING_SIGNS[scenario], signs_of, seeds_of(scenario), below=63)


@pytest.mark.parametrize("seed", [4219, 5272])
def test_a_host_that_restarts_in_a_match_remembers_whom_it_removed(seed):
    assert simulate(seed).witness.seen >= {"REMOVED", "host restarted"}


@pytest.mark.slow
def test_an_evening_with_the_real_cryptography():
    seed = next(seed for seed in seeds_of("start_outages") if plan_for(seed).size == 3)
    assert simulate(seed, real_cryptography=True).ending == "complete"


def test_the_command_replays_an_evening(capsys):
    traces = []
    for _ in range(2):
        assert main(["--kind", "evening", "--seeds", "4"]) == 0
        traces.append(capsys.readouterr().out)
    assert traces[0].count("START") >= 2
    assert traces[0] == traces[1]


# Few seeds show these, and a search from 0 would take seconds.
SEARCH_FROM = {
    variants.no_row_for_a_removed_guest: 45,
    variants.nonce_is_no_ticket: 37,
    variants.removal_is_not_journalled: 4219,
    variants.previous_match_is_not_kept: 85,
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "scenario", "violation"),
    [
        (variants.no_row_for_a_full_table, "lobby", "overfull"),
        (variants.no_row_for_a_removed_guest, "lobby", "removed"),
        (variants.no_row_for_two_without_the_match, "start_deserted", "stall"),
        (variants.nonce_is_no_ticket, "start_outages", "turned away"),
        (variants.guest_takes_any_nonce, "old_root", "nonce"),
        (variants.root_is_sent_before_fsync, "start_outages", "nonce"),
        (variants.removal_is_not_journalled, "interval", "removed"),
        (variants.previous_match_is_not_kept, "straggler", "forgotten"),
    ],
    ids=name_of,
)
def test_a_simpler_rule_is_caught(variant, scenario, violation):
    first = SEARCH_FROM.get(variant, 0)
    seeds = (seed for seed in seeds_of(scenario, first + 400) if seed >= first)
    assert_is_caught(variant, simulate, seeds, violation)


def test_a_guest_who_chats_just_after_the_hosts_restart_is_not_blamed():
    simulate(380234)

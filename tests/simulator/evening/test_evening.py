from functools import partial

import pytest

from tests.simulator.__main__ import main
from tests.simulator.asserting import assert_is_caught, assert_runs_show, name_of
from tests.simulator.evening import variants
from tests.simulator.evening.lies import LIES, ON_TRUST, REFUSED
from tests.simulator.evening.plan import ONE_MATCH, TWO_MATCHES, plan_for
from tests.simulator.evening.world import simulate


def seeds_of(scenario, count=500):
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
    "following": {
        *("one goes home", "one comes", "one is back", "a new key", "a bot sits down"),
        *("watches with no free seat", "watcher plays", "five follow", "after a drop"),
        *("Bock is owed", "Ramsch is owed", "Spitze", "a Bierlachs is lost", "no deal was left"),
    },
    "misstating": {REFUSED, ON_TRUST, *LIES},
}


@pytest.mark.slow
@pytest.mark.parametrize("scenario", [*ONE_MATCH, *TWO_MATCHES])
def test_every_evening_keeps_the_promises(scenario):
    def signs_of(seed):
        world = simulate(seed)
        return {world.ending, *world.witness.seen}

    assert_runs_show(TELLING_SIGNS[scenario], signs_of, seeds_of(scenario), below=66)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scenario", "seeds"),
    [("following", (0, 2, 3, 5, 15, *range(16, 80))), ("misstating", range(80))],
    ids=["following", "misstating"],
)
def test_an_evening_has_one_sheet(scenario, seeds):
    """The first seeds are those that show the most."""

    def signs_of(seed):
        world = simulate(seed, scenario=scenario)
        return {world.ending, *world.witness.seen}

    assert_runs_show(TELLING_SIGNS[scenario], signs_of, seeds, below=0)


@pytest.mark.slow
@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(1789, id="a watcher with a new key knows their total by name"),
        pytest.param(14, id="the takeover that was true last time is stated again"),
    ],
)
def test_a_rare_lie(seed):
    simulate(seed, scenario="misstating")


@pytest.mark.parametrize("seed", [4219, 5272])
def test_a_host_that_restarts_in_a_match_remembers_whom_it_removed(seed):
    assert simulate(seed, scenario="interval").witness.seen >= {"REMOVED", "host restarted"}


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
    variants.root_is_sent_before_fsync: 10,
    variants.those_who_are_away_lose_their_column: 2,
    variants.owed_rounds_lapse: 2,
    variants.a_wish_to_stop_lasts_the_match: 2,
    variants.only_this_run_is_remembered: 9,
    variants.any_other_match_may_have_been_missed: 6,
    variants.an_unseen_match_is_not_mentioned: 8,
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
        (variants.those_who_are_away_lose_their_column, "following", "totals"),
        (variants.a_column_goes_by_key_alone, "following", "totals"),
        (variants.a_match_that_follows_has_its_full_length, "following", "deals left"),
        (variants.the_first_seat_deals_next, "following", "dealer"),
        (variants.owed_rounds_lapse, "following", "owed"),
        (variants.the_season_adds_up_final_totals, "following", "counted"),
        (variants.a_wish_to_stop_lasts_the_match, "following", "stop"),
        (variants.only_this_run_is_remembered, "following", "objected"),
        (variants.guests_take_the_hosts_word, "misstating", "misstated"),
        (variants.any_other_match_may_have_been_missed, "misstating", "misstated"),
        (variants.an_unseen_match_is_not_mentioned, "misstating", "unwarned"),
    ],
    ids=name_of,
)
def test_a_simpler_rule_is_caught(variant, scenario, violation):
    first = SEARCH_FROM.get(variant, 0)
    seeds = range(first, first + 60)
    assert_is_caught(variant, partial(simulate, scenario=scenario), seeds, violation)


def test_a_guest_who_chats_just_after_the_hosts_restart_is_not_blamed():
    simulate(380234, scenario="start_races")

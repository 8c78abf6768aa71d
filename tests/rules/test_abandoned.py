"""What it costs to leave a deal after the bidding. The values are worked out by hand."""

from copy import copy
from dataclasses import replace
from itertools import combinations

import pytest

from harness.deals import dealt
from harness.table import at_random
from skatnet.rules import PUB, Match, OpenDeal, Phase, Position, RuleSet, Scoring, parse_card
from skatnet.rules.abandoned import charge_for, costs_a_leaver

CARDS = """CJ SJ HJ CA CT SA ST HA H7 D7
           DJ CK C9 C7 SK S9 HT H9 DA D9
           CQ C8 SQ S8 S7 HK HQ H8 DT DK   DQ D8"""
GRAND = "p p 18 s DQ.D8 G"
"""Forehand's, with 3."""
TAKES_18 = "CA CK CQ"
TAKES_36 = f"{TAKES_18} SA SK SQ"
TAKES_61 = f"{TAKES_36} HA HT HK"
GIVES_21 = "D7 DA DT"
GIVES_35 = f"{GIVES_21} HT HK H7"
THREE = Match.new(3, 1)


def after(script, rules=RuleSet.TOURNAMENT):
    """A move out of turn has its position in front, as in 1:X."""
    table = OpenDeal([parse_card(name) for name in CARDS.split()], rules)
    for word in script.split():
        who, _colon, move = word.rpartition(":")
        table.push(move, int(who) if who else None)
    return table


def opened(table, positions):
    """What their seeds show: ten cards each, and the skat to a declarer who has picked it up."""
    deal = table.deal
    known = {Position(each): set(table.cards[10 * each : 10 * each + 10]) for each in positions}
    if deal.declarer in known and deal.contract and not deal.contract.hand:
        known[deal.declarer] |= set(table.cards[30:])
    return known


def charge(table, leaver, seeds=None, match=THREE):
    """By default both stayers have sent their seeds."""
    seeds = {0, 1, 2} - {leaver} if seeds is None else seeds
    return charge_for(match, table.deal, match.players[leaver], opened(table, seeds))


@pytest.mark.parametrize(
    ("script", "rules", "costs"),
    [
        ("", PUB, False),
        ("18 y p", PUB, False),
        ("p p", PUB, False),
        ("p p p", RuleSet.TOURNAMENT, False),
        ("p p p", PUB, True),
        ("p p 18", RuleSet.TOURNAMENT, True),
    ],
)
def test_leaving_is_free_until_the_bidding_is_over(script, rules, costs):
    assert costs_a_leaver(after(script, rules).deal) == costs


@pytest.mark.parametrize(
    ("script", "value"),
    [
        (GRAND, -2 * 6 * 24),  # with 3, game, Schneider, Schwarz
        (f"{GRAND} CA CK", -2 * 6 * 24),  # an unfinished trick is open
        (f"{GRAND} {TAKES_18}", -2 * 5 * 24),
        (f"{GRAND} {TAKES_36}", -2 * 4 * 24),
        (f"{GRAND} {TAKES_61}", 4 * 24),
        (f"p p 18 s CT.ST G {TAKES_36} HA H9 HK", -2 * 4 * 24),  # 51, without the 20 in the skat
        (f"p p 18 GHS {TAKES_61}", -2 * 7 * 24),  # Hand, Schneider, announced
        (f"120 y p p s DQ.D8 G {TAKES_61}", -2 * 120),  # overbid
        ("p p 18 s CJ.SJ N", -2 * 23),
        ("p p 18 NOH", -2 * 59),
    ],
)
def test_a_declarer_who_leaves_keeps_only_the_finished_tricks(script, value):
    found = charge(after(script), 0)
    assert (found.points, found.leads) == ((value, 0, 0), (2 * value, -value, -value))


@pytest.mark.parametrize(
    ("script", "value"),
    [
        (GRAND, 6 * 24),
        (f"{GRAND} D7 DA", 6 * 24),
        (f"{GRAND} {GIVES_21}", 5 * 24),
        (f"{GRAND} {GIVES_35}", 4 * 24),
        ("p p 18 s CJ.SJ N", 23),
        ("p p 18 NH D7 DA DT", 35),
    ],
)
def test_a_defender_who_leaves_gives_up_the_rest_and_pays_for_both(script, value):
    assert charge(after(script), 1).leads == (2 * value, -2 * value, 0)
    assert charge(after(script), 2).leads == (2 * value, 0, -2 * value)


@pytest.mark.parametrize("leaver", [1, 2])
def test_a_game_that_the_defenders_have_won_stays_won_for_both(leaver):
    value = 2 * 7 * 24
    assert charge(after(f"p p 18 GHS {GIVES_35}"), leaver).leads == (-2 * value, value, value)


@pytest.mark.parametrize("sequel", ["", "s", "s DQ.D8"])
@pytest.mark.parametrize("bid", [18, 23, 59, 264])
def test_an_undeclared_game_has_the_least_value_that_covers_the_bid(bid, sequel):
    table = after(f"{bid} y p p {sequel}")
    assert charge(table, 0).leads == (-4 * bid, 2 * bid, 2 * bid)
    assert charge(table, 2).leads == (2 * bid, 0, -2 * bid)


@pytest.mark.parametrize(
    ("script", "in_bock", "value"),
    [
        ("p p 18 NH 1:X", False, 70),
        ("p p 18 NH 1:X 0:XX", False, 140),
        ("p p 18 NH", True, 70),
        ("p p 18 NH 2:X 0:XX", True, 280),
        ("p p 18", True, 36),
    ],
)
def test_kontra_re_and_bock_count(script, in_bock, value):
    table = after(script, PUB | RuleSet.IN_BOCK if in_bock else PUB)
    assert charge(table, 0).points == (-2 * value, 0, 0)
    assert charge(table, 1).points == (value, 0, 0)


@pytest.mark.parametrize(
    ("seats", "scoring", "leaver", "leads"),
    [
        (3, Scoring.SEEGER_FABIAN, 0, (-320, 160, 160)),  # -70 - 50 against 40
        (3, Scoring.SEEGER_FABIAN, 1, (170, -170, 0)),  # 35 + 50
        (4, Scoring.CLASSIC, 0, (-210, 70, 70, 70)),
        (4, Scoring.CLASSIC, 2, (105, 0, -70, -35)),  # the resting dealer pays as ever
        (4, Scoring.SEEGER_FABIAN, 0, (-450, 150, 150, 150)),  # -70 - 50 against 30
        (4, Scoring.SEEGER_FABIAN, 1, (255, -170, 0, -85)),
    ],
)
def test_the_charge_has_the_matchs_scoring_and_seats(seats, scoring, leaver, leads):
    assert charge(after("p p 18 NH"), leaver, match=Match.new(seats, 1, scoring)).leads == leads


def test_an_undeclared_game_has_the_bonuses_of_seeger_fabian():
    match = Match.new(3, 1, Scoring.SEEGER_FABIAN)
    assert charge(after("p p 18"), 0, match=match).leads == (-252, 126, 126)  # -36 - 50 against 40
    assert charge(after("p p 18"), 1, match=match).leads == (136, -136, 0)


def test_a_charge_goes_by_seat_and_passes_over_whoever_left_before():
    match = Match.new(4, 1).after_deal(None).after_leaving(0)
    found = charge(after("p p 18 NH"), 2, match=match)
    assert (found.number, found.declarer, found.leaver) == (2, 1, 3)
    assert found.leads == (0, 70, 0, -70)


@pytest.mark.parametrize(
    ("script", "leaver", "value"),
    [
        (f"{GRAND} 0:RE", 0, -2 * 4 * 24),  # as conceded, so without Schneider
        (f"{GRAND} CJ DJ C8 SJ 0:RE", 0, -2 * 5 * 24),  # after two cards, Schneider counts
        ("p p 18 GH CA C7 C8 SA S9 S7 HA HT H8 0:RE", 1, 5 * 24),  # 43, and at best 21 in the skat
        ("p p 18 GH CA C7 CQ SA S9 SQ HA H9 H8 0:RE", 1, -2 * 5 * 24),  # 39, and the same
        ("p p 18 GH 0:RE", 1, -2 * 5 * 24),
        (f"{GRAND} 1:RE 2:RE", 0, 6 * 24),
        (f"{GRAND} {GIVES_21} 1:RE 2:RE", 2, 5 * 24),
        (f"{GRAND} 1:RE", 0, -2 * 6 * 24),  # one defender decides nothing
        (f"120 y p p s DQ.D8 G {GIVES_35} 1:RE 2:RE", 0, -2 * 120),  # it hides no overbid
    ],
)
def test_a_concession_stands_whoever_leaves_before_the_cards_are_opened(script, leaver, value):
    assert charge(after(script), leaver).points == (value, 0, 0)


@pytest.mark.parametrize(
    ("script", "leaver", "seeds", "matadors"),
    [
        (GRAND, 0, (), 1),
        (GRAND, 0, (1,), 1),
        (GRAND, 0, (1, 2), 3),
        (GRAND, 1, (2,), 1),
        (GRAND, 1, (0,), 3),
        (f"{GRAND} CJ DJ C8", 0, (), 1),
        (f"{GRAND} CJ DJ C8", 0, (2,), 1),
        (f"{GRAND} CJ DJ C8", 0, (1,), 3),  # rearhand has shown that he has no jack
        (f"{GRAND} CJ DJ C8 SJ C7 S7", 0, (), 3),  # and now middlehand too
        (f"{GRAND} CJ DJ C8 SJ", 1, (), 2),
        ("p p 18 GO", 0, (), 3),
        ("18 p p s DQ.D8 G", 1, (2,), 1),
        ("18 p p s DQ.D8 G", 1, (0,), 3),
        ("18 p p s DQ.D8 G", 0, (1, 2), 3),
        ("18 p p GH", 0, (1, 2), 1),  # the top jacks could lie in the skat
    ],
)
def test_the_matadors_are_the_fewest_that_cards_and_seeds_allow(script, leaver, seeds, matadors):
    assert abs(charge(after(script), leaver, seeds).result.matadors) == matadors


@pytest.mark.parametrize("seeds", [(), (1,), (2,), (1, 2)])
def test_holding_a_seed_back_makes_no_won_game_overbid(seeds):
    assert charge(after(f"96 y p p s DQ.D8 G {TAKES_61}"), 0, seeds).points == (96, 0, 0)


@pytest.mark.parametrize("seeds", [(), (0,), (2,), (0, 2)])
def test_holding_his_seed_back_saves_no_overbid_declarer(seeds):
    assert charge(after(f"120 y p p s DQ.D8 G {GIVES_35}"), 1, seeds).points == (-240, 0, 0)


def test_an_estimate_calls_no_game_overbid_that_may_be_won():
    deal = after(f"96 y p p s DQ.D8 G {GIVES_35}").deal
    assert charge_for(THREE, deal, 1, None).points == (96, 0, 0)


EACH_HAS_A_TRICK = "D7 DA DT D9 DK CA C8 CT CK"
"""With 14, 21 and 15 points."""


@pytest.mark.parametrize(
    ("script", "leaver", "points"),
    [
        ("", 1, (0, -240, 0)),  # doubled for the Jungfrau
        (EACH_HAS_A_TRICK, 0, (-84, 0, 0)),
        (EACH_HAS_A_TRICK, 1, (0, -91, 0)),
        (TAKES_18, 1, (0, -204, 0)),
        (TAKES_61, 0, (-240, 0, 0)),  # nobody makes a Durchmarsch by leaving
        (TAKES_61, 1, (120, 0, 0)),  # nor spoils one
        (f"{TAKES_61} H7 H9 H8 D9 DK D7", 1, (-61, 0, 0)),  # 61 have lost already
        (f"{TAKES_61} H7 H9 H8", 1, (-61, 0, 0)),  # nor keeps rearhand a Jungfrau
    ],
)
def test_in_a_ramsch_the_rest_goes_against_the_leaver(script, leaver, points):
    found = charge(after(f"p p p {script}", RuleSet.RAMSCH), leaver)
    assert found.points == points
    assert found.leads == tuple(3 * each - sum(points) for each in points)


def test_a_ramsch_keeps_the_doublings_so_far():
    rules = RuleSet.RAMSCH | RuleSet.SCHIEBERAMSCH | RuleSet.IN_BOCK
    assert charge(after("p p p p", rules), 1).points == (0, -120 * 2 * 2 * 2, 0)


def random_course(seed):
    """A match, a deal at each moment at which leaving it costs something, and that deal's end."""
    match = Match.new(3 + seed % 2, 1, Scoring(seed // 2 % 2))
    rules = (RuleSet.TOURNAMENT, PUB, PUB | RuleSet.SKAT_TO_LOSER | RuleSet.IN_BOCK)[seed % 3]
    table, choose, moments = OpenDeal(dealt(seed).cards, rules), at_random(seed, 0.02), []
    while table.deal.phase is not Phase.OVER:
        table.push(choose(table.view(table.deal.to_move)))
        is_scored = table.deal.phase is Phase.OVER and not table.deal.needs_declarer_cards
        if costs_a_leaver(table.deal) and not is_scored:
            moments.append(copy(table))
    return match, moments, table


@pytest.mark.parametrize("first_seed", range(0, 120, 30))
def test_leaving_never_beats_playing_on(first_seed):
    """Once the game and its doublings are settled, and as far as the seeds show the matadors."""
    compared = 0
    for seed in range(first_seed, first_seed + 30):
        match, moments, end = random_course(seed)
        played_on = match.leads_in(match.after_deal(end.result()).rows[0])
        stakes = end.deal.contract, end.deal.kontra
        for table in (each for each in moments if (each.deal.contract, each.deal.kontra) == stakes):
            for leaver in range(3):
                found = charge(table, leaver, match=match)
                hides_skat = leaver in end.deal.defenders and end.deal.contract.hand
                if not hides_skat or found.result.matadors == end.result().matadors:
                    assert found.leads[leaver] <= played_on[leaver], (seed, leaver, str(table.deal))
                    compared += 1
    assert compared > 1000


@pytest.mark.parametrize("first_seed", range(0, 120, 30))
def test_leads_add_up_to_nothing_and_whoever_is_owed_gains_nothing_by_secrecy(first_seed):
    owed = 0
    for seed in range(first_seed, first_seed + 30):
        match, moments, _end = random_course(seed)
        for table in moments[seed % 5 :: 5]:
            for stayers in combinations(range(3), 2):
                leaver = 3 - sum(stayers)
                leads = {
                    seeds: charge(table, leaver, seeds, match).leads
                    for seeds in ((), stayers[:1], stayers[1:], stayers)
                }
                assert {sum(each) for each in leads.values()} == {0}
                for own, other in stayers, stayers[::-1]:
                    if leads[stayers][own] > 0:
                        assert leads[(other,)][own] <= leads[stayers][own], (seed, leaver)
                        owed += 1
    assert owed > 100


@pytest.mark.parametrize(
    ("script", "leaver", "seeds", "won"),
    [
        ("p p 18 s DQ.D8 HP", 1, (0, 2), True),
        ("p p 18 s DQ.D8 HP", 1, (2,), False),
        ("p p 18 s DQ.D8 HP 1:RE 2:RE", 0, (1, 2), False),
        ("p p 18 s DQ.D8 HP 0:SC 1:RE 2:RE", 0, (1, 2), True),
    ],
)
def test_a_spitze_counts_only_if_the_declarer_hides_nothing(script, leaver, seeds, won):
    assert charge(after(script, RuleSet.SPITZE), leaver, seeds).result.won is won


@pytest.mark.parametrize("leaver", [0, 1, 2])
def test_no_leaving_makes_a_false_spitze_true(leaver):
    table = after("p p 18 s DQ.D8 G 1:RE 2:RE", RuleSet.SPITZE)
    false = replace(table.deal, contract=replace(table.deal.contract, spitze=True))
    result = charge_for(THREE, false, leaver, opened(table, {0, 1, 2} - {leaver})).result
    assert (result.won, result.value) == (False, -2 * 24 * 7)  # with 3, Schwarz and Spitze

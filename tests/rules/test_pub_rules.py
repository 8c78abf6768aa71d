"""Spitze, Ramsch rounds, the causes of Bock, the cap, Bierlachs, and a table of five."""

import io
from random import Random

import pytest

from harness.deals import cards, record_of
from harness.table import at_random
from skatnet.iss import read_records
from skatnet.rules import (
    PUB,
    IllegalMove,
    Match,
    OpenDeal,
    RuleSet,
    Scoring,
    parse_card,
    parse_move,
)
from skatnet.rules.claim import wins_every_trick
from skatnet.rules.contract import Game
from skatnet.rules.ramsch import score_ramsch
from skatnet.rules.rounds import bock_causes
from skatnet.rules.rule_set import BOCK_CAUSES, house_rule
from tests.rules.test_house_rules import game

CARDS = """
    CJ SJ HJ DJ CA CT C7 SA ST HA
    CK CQ SK SQ S9 HT HK DA DT DK
    C9 C8 S8 S7 HQ H9 H8 H7 DQ D9
    D8 D7
"""
BID = "p p 18"
"""Forehand, who can take every trick, and in clubs is with 6."""
ROUNDS = RuleSet.BOCK | RuleSet.RAMSCH_ROUND
ROUND = ROUNDS | RuleSet.IN_RAMSCH_ROUND


def after(script, rules=RuleSet.SPITZE):
    """A move out of turn has its position in front. A `*` is the first card that is allowed."""
    table = OpenDeal([parse_card(name) for name in CARDS.split()], rules)
    for word in script.split():
        who, _colon, move = word.rpartition(":")
        table.push(table.legal_moves()[0] if move == "*" else move, int(who) if who else None)
    return table


def leading(text):
    return " ".join(f"{card} * *" for card in text.split())


def ramsch(rules=PUB, taken=(58, 40, 22), tricks=(4, 3, 3), unseen=0):
    return score_ramsch(taken, tricks, 0, rules, unseen)


NINE_TRICKS = leading("CJ SJ HJ DJ CA CT SA ST HA")


@pytest.mark.parametrize(
    ("play", "value", "has_failed"),
    [
        (f"CH {NINE_TRICKS} C7 * *", 120, False),
        (f"CHP {NINE_TRICKS} C7 * *", 132, False),
        (f"CHP {leading('CJ SJ HJ DJ CA CT SA ST C7 HA')}", -264, True),
        ("CHP 0:CL", 132, False),
        ("CHP 1:RE 2:RE", 132, False),
        (f"CHP {NINE_TRICKS} C7 1:RE 2:RE", 132, False),
        (f"CHP {leading('CJ SJ C7')} 1:RE 2:RE", -264, True),
        (f"CHP {leading('CJ SJ C7')} 0:CL", -264, True),
    ],
)
def test_a_spitze_adds_a_level_and_loses_the_game_if_it_fails(play, value, has_failed):
    result = after(f"{BID} {play}").result()
    assert (result.value, result.spitze_failed) == (value, has_failed)


def test_a_declarer_who_gives_up_pays_for_the_spitze_too():
    plain, announced = (after(f"{BID} {each} 0:RE").result().value for each in ("CH", "CHP"))
    assert (plain, announced) == (-192, -216)


def test_a_trump_that_is_kept_for_the_last_trick_draws_none():
    hand, out = cards("CJ DJ SA"), cards("HJ")
    played = {*Game.GRAND.order} - hand - out
    assert wins_every_trick(Game.GRAND, hand, played, parse_card("DJ"))
    hand = cards("CJ SA ST")
    played = {*Game.GRAND.order} - hand - out
    assert wins_every_trick(Game.GRAND, hand, played)
    assert not wins_every_trick(Game.GRAND, hand, played, parse_card("CJ"))


@pytest.mark.parametrize(
    ("script", "rules", "rule"),
    [
        (f"{BID} CHP", PUB, "NO_SPITZE"),
        *((move, ROUND, "GRAND_HAND_OR_PASS") for move in ("18", "s", "CH", "G", "p p NH")),
        ("p p p GH", ROUND, "TAKE_OR_PUSH"),
    ],
)
def test_refused_with_the_rule_that_it_breaks(script, rules, rule):
    after(script.rpartition(" ")[0], rules)
    with pytest.raises(IllegalMove) as caught:
        after(script, rules)
    assert caught.value.rule.name == rule


def test_a_spitze_is_offered_only_with_the_lowest_trump():
    offered = {str(move) for move in after(f"{BID} s D8.HA").legal_moves()}
    assert {move for move in offered if "P" in move} == {"CP", "DP", "GP"}


@pytest.mark.parametrize(("before", "contract"), [("", "SHP"), ("s C7.D7", "CP")])
def test_a_spitze_that_is_not_held_is_refused_where_the_hand_is_known_and_else_lost(
    before, contract
):
    view = after(f"{BID} {before}").view(0)
    with pytest.raises(IllegalMove) as caught:
        view.deal.after(view.position, parse_move(contract), view.hand)
    assert caught.value.rule.name == "NOT_HELD"
    result = after(f"{BID} {before} {contract} 1:RE 2:RE").result()
    assert result.spitze_failed and not result.won


def test_in_a_ramsch_round_each_may_play_a_grand_hand_before_the_skat_is_pushed():
    assert [after("p " * count, ROUND).deal.to_move for count in range(4)] == [0, 1, 2, 0]
    deal = after("p GH", ROUND).deal
    assert (deal.declarer, deal.bid, deal.to_move) == (1, 0, 0)
    assert after("p p p", ROUND).deal.variant.name == "Schieberamsch"


def test_a_ramsch_round_follows_the_bock_round_and_a_grand_hand_uses_no_deal_up():
    match = Match.new(3, 3, rules=ROUNDS).after_deal(game("S", 60))
    assert match.owed.deals == "BBBRRR"
    match = match.after_deal(None).after_deal(None).after_deal(None)
    assert match.deal_rules == ROUND

    again = match.after_deal(game("GH", 50, bid=0))
    assert (again.dealer, again.owed.deals, again.deal_count) == (match.dealer, "RRR", 10)
    again = again.after_deal(game("GH", 70, bid=0))
    assert (again.dealer, again.owed.deals) == (match.dealer, "RRRBBBRRR")
    pushed = again.after_deal(ramsch(again.deal_rules))
    assert (pushed.dealer, pushed.owed.deals) == (match.dealer + 1, "RRBBBRRR")
    assert not pushed.rows[-1].bock and min(pushed.rows[-1].points) == -58


@pytest.mark.parametrize(
    ("result", "totals", "causes"),
    [
        (game("S", 60), (), "sixty"),
        (game("GH", 70), (), "grand_hand 72 96"),
        (game("G", 70), (), "72"),
        (game("G", 50), (), ""),
        (game("S", 50, 1), (), "kontra"),
        (game("S", 70, 2, bock=True), (), "re"),
        (game("S", 70), (222,), "schnapszahl"),
        (game("S", 70), (-1555,), "schnapszahl"),
        (game("S", 70), (33, 0, 221, 150), ""),
        (game("S", 70), (-300,), "hundred"),
        (ramsch(), (-111,), "schnapszahl"),
        (ramsch(taken=(120, 0, 0), tricks=(10, 0, 0)), (), "72 96"),
        (None, (222,), ""),
    ],
)
def test_each_cause_of_bock_counts_only_where_it_is_chosen(result, totals, causes):
    met = RuleSet.of(house_rule(f"bock_after_{word}") for word in causes.split())
    assert bock_causes(result, RuleSet.BOCK | BOCK_CAUSES, totals) == met
    for cause in BOCK_CAUSES:
        assert bock_causes(result, RuleSet.BOCK | cause, totals) == met & cause


def test_a_total_causes_bock_when_it_is_reached_and_not_while_it_stands():
    match = Match.new(3, 4, rules=RuleSet.BOCK | RuleSet.BOCK_AFTER_SCHNAPSZAHL)
    match = match.after_deal(ramsch(taken=(111, 5, 4))).after_deal(game("S", 70, bock=True))
    assert (match.totals, match.owed.deals) == ((-111, 66, 0), "BB")


@pytest.mark.parametrize(
    ("taken", "tricks", "unseen", "value"),
    [
        ((58, 40, 22), (4, 3, 3), 1, -232),
        ((70, 50, 0), (6, 4, 0), 0, -250),
        ((116, 4, 0), (9, 1, 0), 3, -250),
        ((120, 0, 0), (10, 0, 0), 1, 250),
    ],
)
def test_the_cap_on_a_ramsch_comes_after_every_doubling(taken, tricks, unseen, value):
    rules = PUB | RuleSet.IN_BOCK | RuleSet.RAMSCH_CAP.at(250)
    assert ramsch(rules, taken, tricks, unseen).changes == (value, 0, 0)


@pytest.mark.parametrize(("limit", "is_over"), [(99, True), (100, False)])
def test_a_bierlachs_writes_only_minus_points_and_ends_at_its_limit(limit, is_over):
    match = Match.new(4, 12, rules=RuleSet.BIERLACHS.at(limit)).after_deal(game("S", 70))
    assert (match.totals, match.over) == ((0, -33, -33, -33), False)
    match = match.after_deal(game("S", 50))
    assert (match.totals, match.over) == ((0, -99, -33, -33), is_over)
    assert match.past_the_limit == [1] * is_over and match.places == (1, 4, 2, 2)


def test_at_a_table_of_five_each_plays_three_deals_and_a_loss_gives_the_others_24():
    match = Match.new(5, 1, Scoring.SEEGER_FABIAN, PUB).after_deal(game("S", 60))
    assert (match.totals, match.owed.deals) == ((-116, 24, 24, 24, 24), "BBBBB")
    while not match.over:
        match = match.after_deal(None)
    for position in range(3):
        assert sorted(row.players[position] for row in match.rows) == [0, 1, 2, 3, 4]


def test_a_record_names_the_rules_that_have_mattered_and_reads_back():
    named = set()
    for seed in range(60):
        rules = PUB | RuleSet.SPITZE | RuleSet.RAMSCH_CAP.at(100)
        rules |= ROUND if seed % 2 else RuleSet.TOURNAMENT
        table, choose = OpenDeal.shuffled(Random(seed), rules), at_random(seed, asides=0)
        while table.deal.to_move is not None:
            table.push(choose(table.view(table.deal.to_move)))
        record, deal = record_of(table), table.deal
        (replay,) = read_records(io.BytesIO(record.encode()))
        assert replay.result == table.result(), record
        words = record.partition("HR[")[2].partition("]")[0].split()
        assert ("spitze" in words) == deal.contract.spitze
        assert ("ramsch-cap=100" in words) == deal.is_ramsch
        assert ("ramsch-round" in words) == bool(seed % 2)
        named.add((deal.contract.spitze, deal.is_ramsch, seed % 2))
    assert len(named) == 6


@pytest.mark.parametrize(
    "word",
    ["bierlachs", "bierlachs=0", "bierlachs=0301", "ramsch_cap=10000", "spitze=1", "in_bock"],
)
def test_a_rule_has_only_one_spelling(word):
    assert house_rule(word) is None

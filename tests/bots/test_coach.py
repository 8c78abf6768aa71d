import random

import pytest

from harness.deals import bot_deal
from skatnet import bots
from skatnet.bots.advice import advise, answer
from skatnet.bots.coach import review
from skatnet.bots.goals import Goal
from skatnet.bots.reviews import Doubted
from skatnet.present.wording.teaching import coach_lines
from skatnet.rules import (
    DECK,
    Bury,
    Card,
    Game,
    OpenDeal,
    Position,
    RuleSet,
    parse_card,
    parse_move,
)

# Forehand's Null is safe as long as he keeps ducking in clubs.
NULL = """
    C7 C9 CJ S7 S8 S9 H7 H8 D7 D8  C8 CA SA SK SQ HA HK HQ DA DK
    CT CK SJ ST HJ HT H9 DQ DJ DT  CQ D9
"""
SURE_GRAND = """
    CJ SJ HJ DJ CA CT CK SA ST HA  CQ C9 SK SQ HT HK H9 DA DT D9
    C8 C7 S9 S8 S7 HQ H8 H7 DK DQ  D8 D7
"""


def played(cards, moves, rules=RuleSet.TOURNAMENT):
    game, made = OpenDeal(list(map(parse_card, cards.split())), rules), []
    for move in map(parse_move, moves.split()):
        made.append((game.deal.to_move, move))
        game.push(move)
    return game, made


def test_it_names_the_card_that_lost_a_safe_null_and_what_would_have_held():
    game, moves = played(NULL, "p p 18 NH S7 SA ST C8 CT CJ")
    found = review(game.cards, moves)
    assert found.winnable and not game.result().won
    (turning,) = found.turnings
    assert (turning.trick, turning.player, turning.card) == (2, Position.FOREHAND, Card.CJ)
    assert Card.C9 in turning.better
    lines = coach_lines(["Anna", "Bruno", "Clara"], found)
    assert "Anna could win" in lines[0] and lines[1].startswith("Trick 2: Anna's jack of clubs")


def test_the_turnings_lead_from_the_first_verdict_to_the_result():
    turned = 0
    for seed in range(12):
        game, moves = OpenDeal(random.Random(seed).sample(DECK, 32)), []
        while (position := game.deal.to_move) is not None:
            moves.append((position, bots.choose(game.view(position))))
            game.push(moves[-1][1])
        found = review(game.cards, moves, nodes=45_000, hurried=True)
        if game.result() is None:
            assert not (found.is_ramsch or found.turnings)
            continue
        winning = game.result().won
        for turning in reversed(found.turnings):
            assert (turning.player is found.declarer) != winning
            assert turning.better and turning.card not in turning.better
            winning, turned = not winning, turned + 1
        assert found.winnable in (winning, None)
        assert (found.winnable is None) == (found.from_trick > 1)
    assert turned


def test_the_goal_follows_announcements_and_the_bid():
    def goal(moves):
        game, _made = played(NULL.replace("CQ D9", "D9 CQ"), moves)
        return Goal.of(game.deal, game.hands[0] | game.skat)

    assert goal("p p 18 CH") == Goal(61)
    assert goal("p p 18 CHS") == goal("48 y p p CH") == Goal(90)
    assert goal("p p 18 CHZ") == goal("60 y p p CH") == Goal(30, by_tricks=True)
    assert goal("72 y p p CH").amount > 120


def test_unknown_cards_get_no_review():
    game, moves = played(NULL, "p p 18 NH S7")
    assert review([*game.cards[:10], *[None] * 22], moves) is None


def doubts(cards, moves):
    game, made = played(cards, moves)
    found = review(game.cards, made, nodes=100)
    assert len(coach_lines(["Anna", "Bruno", "Clara"], found)) > len(found.doubts)
    return {(each.choice, each.player): each for each in found.doubts}


def test_it_doubts_the_bid_the_game_and_the_burial_but_not_sound_ones():
    cards = (
        "CJ HJ SA ST SK S9 S7 HA DT C8  SJ SQ CA CT C7 HK H7 DA D9 D8 "
        "DJ CK CQ C9 HQ H9 H8 DK DQ D7  S8 HT"
    )
    assert (Doubted.BID, 1) in doubts(cards, "72 p p GH")  # on one jack
    assert (Doubted.PASS, 0) in doubts(cards, "18 p p CH")
    assert doubts(cards, "p p 18 s C8.DT D")[Doubted.GAME, 0].contract.game is not Game.DIAMONDS
    assert (Doubted.BURIAL, 0) in doubts(cards, "p p 18 s CJ.HJ G")
    assert not [each for each in doubts(cards, "p p 18 s C8.DT G") if each[1] == 0]


def test_it_calls_an_overbid_by_its_name():
    game, moves = played(NULL, "p p 18 s CQ.D9 G")
    assert "overbid" not in " ".join(coach_lines("ABC", review(game.cards, moves, nodes=100)))
    game, moves = played(SURE_GRAND, "264 p p GH")
    lines = coach_lines("ABC", review(game.cards, moves, nodes=100))
    assert [line for line in lines if line.startswith("B overbid at 264: ")]


@pytest.mark.parametrize(
    ("moves", "rules", "choice"),
    [
        ("p p p", RuleSet.TOURNAMENT, Doubted.PASS),
        ("p p p s CK.HA p p", RuleSet.RAMSCH | RuleSet.SCHIEBERAMSCH, Doubted.PASS),
        ("p p 18 s D8.D7 G", RuleSet.TOURNAMENT, Doubted.GAME),
    ],
)
def test_it_misses_no_sure_grand_ouvert(moves, rules, choice):
    game, made = played(SURE_GRAND, moves, rules)
    found = review(game.cards, made, nodes=100, rules=rules)
    (doubt,) = (each for each in found.doubts if each.player is Position.FOREHAND)
    assert (doubt.choice, str(doubt.contract), doubt.chance) == (choice, "GO", 1)
    assert any("Grand Ouvert" in line for line in coach_lines("ABC", found))


def test_it_blames_a_card_with_the_figures_that_why_not_gives():
    game, moves = played(NULL, "p p 18 NH S7 SA ST C8 CT CJ")
    found = review(game.cards, moves)
    why = found.turnings[0].mistake
    game.pop()
    asked = answer(game.view(0), asked=Card.CJ).reason
    assert (why.chance, why.chance_instead) == (asked.chance, asked.chance_instead) == (1, 0)
    assert "the jack would take this trick" in coach_lines("ABC", found)[1]


@pytest.mark.slow
def test_who_follows_the_hints_is_never_blamed():
    turnings = []
    for seed in range(4):
        game, moves = OpenDeal.shuffled(random.Random(seed)), []
        while (position := game.deal.to_move) is not None:
            moves.append((position, advise(game.view(position), hurried=True).move))
            game.push(moves[-1][1])
        found = review(game.cards, moves, nodes=150_000, hurried=True)
        turnings += getattr(found, "turnings", ())
    assert turnings and not any(turning.mistake for turning in turnings)


def test_out_of_nodes_it_says_where_it_stopped():
    table = bot_deal(1)
    moves = [(who, Bury(table.skat) if move == Bury() else move) for who, move in table.deal.moves]
    found = review(table.cards, moves, nodes=1000)
    assert found.winnable is None and 1 < found.from_trick < 10
    assert f"before trick {found.from_trick}" in coach_lines("ABC", found)[0]

import random

from skatnet import bots
from skatnet.bots.coach import Goal, review
from skatnet.rules import DECK, Card, OpenDeal, Position, parse_card, parse_move
from skatnet.ui.wording.sentences import coach_lines

# Forehand's Null is safe as long as he keeps ducking in clubs.
NULL = """
    C7 C9 CJ S7 S8 S9 H7 H8 D7 D8  C8 CA SA SK SQ HA HK HQ DA DK
    CT CK SJ ST HJ HT H9 DQ DJ DT  CQ D9
"""


def played(cards, moves):
    game, made = OpenDeal(list(map(parse_card, cards.split()))), []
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
        found = review(game.cards, moves, nodes=15_000)
        if game.result() is None:
            assert found is None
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

import pytest

from skatnet.bots.strategies import STRATEGIES
from skatnet.present.wording.rules_help import rules_now
from skatnet.rules import (
    DECK,
    GRAND_HAND_OR_RAMSCH,
    ORDINARY,
    RAMSCH,
    SCHIEBERAMSCH,
    VARIANTS,
    OpenDeal,
    Position,
    RuleSet,
)

FOREHAND, MIDDLEHAND, REARHAND = Position
PUSHING = RuleSet.RAMSCH | RuleSet.SCHIEBERAMSCH
HOW_TO_GET = {
    ORDINARY: ("p p 18 NH", PUSHING),
    RAMSCH: ("p p p", RuleSet.RAMSCH),
    SCHIEBERAMSCH: ("p p p", PUSHING),
    GRAND_HAND_OR_RAMSCH: ("", RuleSet.IN_RAMSCH_ROUND),
}


def after(moves, rules):
    game = OpenDeal(DECK, rules)
    for move in moves.split():
        game.push(move)
    return game


@pytest.mark.parametrize("variant", VARIANTS, ids=repr)
def test_each_variant_can_be_reached_explained_and_played_by_bots(variant):
    game = after(*HOW_TO_GET[variant])
    view = game.view(FOREHAND)
    assert game.deal.variant is variant
    assert game.deal.is_ramsch == (variant in (RAMSCH, SCHIEBERAMSCH))
    assert rules_now(view)
    assert STRATEGIES[variant].by_thumb(view) in view.legal_moves()


@pytest.mark.parametrize(("moves", "rules"), [("p p", PUSHING), ("p p p", RuleSet.TOURNAMENT)])
def test_a_deal_is_ordinary_unless_all_pass_at_a_table_with_ramsch(moves, rules):
    assert after(moves, rules).deal.variant is ORDINARY


def test_the_defenders_of_a_null_play_together_and_do_not_duck():
    deal = after(*HOW_TO_GET[ORDINARY]).deal
    assert deal.variant.side_of(deal, FOREHAND) == (FOREHAND,)
    assert deal.variant.side_of(deal, REARHAND) == (MIDDLEHAND, REARHAND)
    assert [deal.variant.avoids_tricks(deal, each) for each in Position] == [True, False, False]


def test_in_a_ramsch_each_plays_alone_and_ducks():
    deal = after(*HOW_TO_GET[RAMSCH]).deal
    for each in Position:
        assert deal.variant.side_of(deal, each) == (each,)
        assert deal.variant.avoids_tricks(deal, each)

"""What bots make of Ramsch, Kontra, claims and open hands."""

from random import Random

import pytest

from skatnet import bots
from skatnet.bots.coach import review
from skatnet.rules import (
    DECK,
    PUB,
    Claim,
    Concede,
    Kontra,
    OpenDeal,
    Re,
    RuleSet,
    as_move,
    parse_card,
)


def with_hands(*hands, script, rules=PUB):
    given = [[parse_card(name) for name in hand.split()] for hand in hands]
    rest = [card for card in DECK if not any(card in hand for hand in given)]
    Random(0).shuffle(rest)
    table = OpenDeal([*(card for hand in given for card in hand), *rest], rules)
    for move in script.split():
        table.push(move)
    return table


def ramsch(seed, players, rules=PUB):
    table, moves = OpenDeal.shuffled(Random(seed), rules), []
    while (position := table.deal.to_move) is not None:
        moves.append((position, players[position](table.view(position)) if moves[2:] else "p"))
        table.push(moves[-1][1])
    return table, moves


@pytest.mark.slow
def test_each_level_loses_less_in_a_ramsch_than_the_one_below():
    chance, rules = Random(0), PUB | RuleSet.SCHIEBERAMSCH

    def at_random(view):
        return chance.choice(view.legal_moves())

    for better, worse, deals in (
        (bots.choose, at_random, 60),
        (bots.player("strong"), bots.choose, 18),
    ):
        lead = 0
        for seed in range(deals):
            players = [better if seat == seed % 3 else worse for seat in range(3)]
            changes = ramsch(seed // 3, players, rules)[0].result().changes
            lead += 3 * changes[seed % 3] - sum(changes)
        assert lead > 0


def test_the_coach_names_a_costly_card_of_a_ramschs_loser():
    chance, slips = Random(1), 0
    for seed in range(6):
        table, moves = ramsch(seed, [lambda view: chance.choice(view.legal_moves())] * 3)
        made = [(who, as_move(move)) for who, move in moves]
        for slip in review(table.cards, made, rules=PUB, hurried=True).turnings:
            assert slip.mistake.chance > slip.mistake.chance_instead
            assert slip.player in table.result().losers and slip.card not in slip.better
            assert slip.card in table.deal.tricks[slip.trick - 1].cards
            slips += 1
    assert slips > 2


WEAK, STRONG = "HJ H9 H8 H7 S7 S8 D7 D8 C7 C8", "CJ SJ HA HT HK CA CT SA DA D9"


def test_kontra_and_re_go_by_the_cards():
    table = with_hands(WEAK, STRONG, script="p p 18 HH")
    assert [bots.aside(table.view(seat)) for seat in range(3)] == [None, Kontra(), None]
    table.push("X", 1)
    assert bots.aside(table.view(0)) is None
    table = with_hands(STRONG, WEAK, script="p p 18 HH")
    table.push("X", 1)
    assert bots.aside(table.view(0)) == Re()


@pytest.mark.parametrize(
    ("hand", "game", "is_sure"),
    [
        ("CJ SJ HJ DJ CA CT CK SA ST HA", "GH", True),
        ("CJ SJ HJ DJ CA CT CK SA ST H7", "GH", False),
        (WEAK, "HH", False),
    ],
)
def test_it_claims_and_gives_up_only_what_is_sure(hand, game, is_sure):
    table = with_hands(hand, script=f"p p 18 {game}", rules=RuleSet.TOURNAMENT)
    assert (bots.aside(table.view(0)) == Claim()) == is_sure
    assert bots.aside(table.view(1)) is None
    table.push("SC")
    for _card in range(2):
        assert (bots.aside(table.view(2)) == Concede()) == is_sure
        table.push(bots.choose(table.view(table.deal.to_move)))

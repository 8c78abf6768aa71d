import pytest

from harness.deals import NAMES, cards
from skatnet.language import terms as words
from skatnet.language.i18n import Reader
from skatnet.language.results import outcome, sum_of
from skatnet.rules import Card, Contract, Ending, IllegalMove, Position, Rule, Suit, parse_move
from skatnet.rules.scoring import score


def result(contract, points, tricks, bid=18, ending=Ending.PLAYED_OUT):
    game = Contract.parse(contract)
    return score(Position.MIDDLEHAND, game, bid, cards("CJ SJ"), points, tricks, ending)


def test_french_and_german_suits():
    assert words.card_name(Card.SQ) == "queen of spades"
    with Reader(german_suits=True).reading():
        assert words.card_name(Card.SQ) == "Ober of leaves"
        assert words.contract_name(Contract.parse("DH")) == "bells Hand"


@pytest.mark.parametrize(
    ("move", "name"),
    [
        ("20", "20"),
        ("y", "hold"),
        ("??.??", "bury two cards"),
        ("D9.SA", "bury ace of spades and nine of diamonds"),
        ("GHS", "Grand Hand, Schneider announced"),
        ("CO", "clubs Ouvert"),
        ("NOH", "Null Ouvert Hand"),
        ("SC", "show the cards"),
    ],
)
def test_move_names(move, name):
    assert words.move_name(parse_move(move)) == name


@pytest.mark.parametrize("rule", Rule)
def test_every_rule_speaks_to_the_reader_or_names_the_player(rule):
    error = IllegalMove(rule, value=20, card=Card.SA, suit=Suit.SPADES)
    personal = "{player}" in rule.value
    assert ("Bruno" in words.refusal(error, "Bruno")) == personal
    assert ("you" in words.refusal(error, None)) == personal


@pytest.mark.parametrize(
    ("scored", "said"),
    [
        (result("SH", 75, 6), "with 2, game 3, Hand 4, times spades 11 = 44"),
        (result("S", 60, 5), "with 2, game 3, times spades 11 = 33; lost, doubled = -66"),
        (
            result("S", 70, 5, bid=36),
            "with 2, game 3, times spades 11 = 33; overbid at 36, so 4 times 11 = 44;"
            " lost, doubled = -88",
        ),
        (result("NO", 0, 0), "Null Ouvert = 46"),
        (result("N", 0, 1), "Null = 23; lost, doubled = -46"),
    ],
)
def test_the_sum(scored, said):
    assert sum_of(scored, NAMES) == said


@pytest.mark.parametrize(
    ("scored", "said"),
    [
        (result("SH", 75, 6), "Bruno wins spades Hand with 75 card points: +44"),
        (result("S", 60, 5), "Bruno loses spades with 60 card points: -66"),
        (result("S", 70, 5, bid=36), "overbid at 36: -88"),
        (result("N", 0, 0), "without taking a trick: +23"),
        (result("N", 0, 1), "by taking a trick: -46"),
        (result("SHS", 89, 8), "get out of Schneider: -132"),
        (result("SHZ", 120, 9), "the defenders are not Schwarz: -176"),
        (result("N", 0, 0, ending=Ending.DECLARER_CONCEDED), "concedes and loses Null: -46"),
        (result("N", 0, 0, ending=Ending.DEFENDERS_CONCEDED), "the defenders concede: +23"),
    ],
)
def test_the_outcome(scored, said):
    assert outcome(scored, NAMES).endswith(said)

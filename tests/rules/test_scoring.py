import pytest

from harness.deals import cards
from skatnet.rules import DECK, Contract, Game, Position, Rank, RuleSet, card_points, matadors
from skatnet.rules.scoring import score

ALL_CLUBS = "CJ SJ HJ DJ CA CT CK CQ C9 C8 C7"


def test_card_points():
    points = {card.rank: card.points for card in DECK if card.points}
    assert points == {Rank.ACE: 11, Rank.TEN: 10, Rank.KING: 4, Rank.QUEEN: 3, Rank.JACK: 2}
    assert (len(DECK), card_points(DECK)) == (32, 120)


def test_base_values():
    assert [Game(letter).base(RuleSet.TOURNAMENT) for letter in "DHSCG"] == [9, 10, 11, 12, 24]


@pytest.mark.parametrize(
    ("game", "held", "run"),
    [
        ("C", ALL_CLUBS, 11),
        ("G", ALL_CLUBS, 4),
        ("S", ALL_CLUBS, 4),
        ("H", "CJ HJ DJ", 1),
        ("H", "HT", -5),
        ("H", "SA", -11),
        ("G", "SA", -4),
        ("N", ALL_CLUBS, 0),
    ],
)
def test_matadors_run_down_the_trumps(game, held, run):
    assert matadors(Game(game), cards(held)) == run


@pytest.mark.parametrize(
    ("contract", "held", "bid", "points", "tricks", "value"),
    [
        ("S", "CJ SJ", 18, 61, 5, 33),
        ("S", "CJ SJ", 18, 89, 7, 33),
        ("S", "CJ SJ", 18, 90, 7, 44),
        ("S", "CJ SJ", 18, 60, 5, -66),
        ("S", "CJ SJ", 18, 31, 3, -66),
        ("S", "CJ SJ", 18, 30, 3, -88),
        ("S", "CJ", 18, 0, 0, -88),
        ("C", "CJ", 18, 120, 9, 36),
        ("C", ALL_CLUBS, 18, 120, 10, 168),
        ("CH", "CJ SJ", 18, 50, 4, -96),
        ("S", "CJ", 27, 83, 7, -66),
        ("H", "CJ", 24, 75, 6, -60),
        ("H", "CJ", 24, 90, 8, 30),
        ("DH", "CJ DJ", 40, 70, 6, -90),
        ("GHS", "CJ SJ HJ", 18, 89, 8, -336),
        ("GHS", "CJ SJ HJ", 18, 90, 8, 168),
        ("CHS", "CJ", 18, 20, 2, -120),
        ("CHS", "CJ", 18, 0, 0, -144),
        ("CHZ", "CJ", 18, 120, 9, -168),
        ("CO", "HJ", 18, 120, 9, -216),
        ("GO", ALL_CLUBS, 18, 120, 10, 264),
        ("GO", ALL_CLUBS, 18, 110, 9, -528),
        ("N", "", 23, 0, 0, 23),
        ("NH", "", 18, 0, 0, 35),
        ("NO", "", 18, 0, 0, 46),
        ("NOH", "", 18, 0, 0, 59),
        ("N", "", 18, 0, 1, -46),
        ("NOH", "", 18, 0, 1, -118),
    ],
)
def test_the_value_of_a_game(contract, held, bid, points, tricks, value):
    result = score(Position.FOREHAND, Contract.parse(contract), bid, cards(held), points, tricks)
    assert (result.value, result.won) == (value, value > 0)


@pytest.mark.parametrize(("short", "full"), [("CS", "CHS"), ("CZ", "CZSH"), ("GO", "GHSZO")])
def test_announcements_imply_the_lower_ones(short, full):
    assert Contract.parse(short) == Contract.parse(full)

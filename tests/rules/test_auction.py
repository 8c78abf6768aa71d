import pytest

from skatnet.rules import BID_VALUES, Auction, IllegalMove, Position, Rule, parse_move


def after(moves):
    auction = Auction()
    for move in moves.split():
        auction = auction.after(parse_move(move))
    return auction


def test_the_bid_values_are_those_that_some_game_can_have():
    assert len(BID_VALUES) == 63
    assert BID_VALUES[:14] == (18, 20, 22, 23, 24, 27, 30, 33, 35, 36, 40, 44, 45, 46)
    assert BID_VALUES[-4:] == (204, 216, 240, 264)


@pytest.mark.parametrize(
    ("moves", "seat"),
    [("", 1), ("18", 0), ("18 y", 1), ("18 p", 2), ("18 p 20", 1), ("p 18", 0), ("p p", 0)],
)
def test_whose_turn_it_is(moves, seat):
    assert after(moves).to_move is Position(seat)


@pytest.mark.parametrize(
    ("moves", "winner", "bid"),
    [
        ("18 p p", 1, 18),
        ("18 y p p", 0, 18),
        ("18 y 48 p 50 y p", 1, 50),
        ("18 p 20 p", 2, 20),
        ("p 18 y p", 0, 18),
        ("p 264 p", 2, 264),
        ("p p 18", 0, 18),
        ("p p p", None, 0),
    ],
)
def test_who_wins_the_auction(moves, winner, bid):
    auction = after(moves)
    assert (auction.to_move, auction.winner, auction.bid) == (None, winner, bid)


@pytest.mark.parametrize(
    ("moves", "legal"),
    [("18", "y p"), ("p p", "p 18"), ("216 y", "p 240 264"), ("264 p", "p")],
)
def test_the_moves_on_offer(moves, legal):
    assert [str(move) for move in after(moves).legal_moves()] == legal.split()


@pytest.mark.parametrize(
    ("moves", "rule"),
    [
        ("17", Rule.NO_SUCH_BID),
        ("19", Rule.NO_SUCH_BID),
        ("y", Rule.BID_OR_PASS),
        ("18 20", Rule.HOLD_OR_PASS),
        ("20 y 20", Rule.BID_TOO_LOW),
        ("24 p 22", Rule.BID_TOO_LOW),
        ("p p 20", Rule.LONE_FOREHAND),
    ],
)
def test_an_illegal_bid_names_its_rule(moves, rule):
    with pytest.raises(IllegalMove) as refused:
        after(moves)
    assert refused.value.rule is rule

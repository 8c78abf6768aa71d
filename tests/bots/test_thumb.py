import pytest

from harness.deals import bot_deal, cards, random_steps
from skatnet.bots import choose
from skatnet.rules import BID_VALUES, Bid, Deal, Position, SeatView, parse_move


def answer(moves, hand):
    deal = Deal()
    for move in moves.split():
        deal = deal.after(deal.to_move, parse_move(move))
    return str(choose(SeatView(deal, deal.to_move, cards(hand))))


@pytest.mark.parametrize("seed", range(40))
def test_the_move_is_legal_wherever_random_play_leads(seed):
    for table in random_steps(seed):
        if table.deal.to_move is not None:
            view = table.view(table.deal.to_move)
            assert choose(view) in view.legal_moves()


def test_self_play_passes_few_deals_and_wins_most_games():
    tables = [bot_deal(seed) for seed in range(200)]
    results = [result for table in tables if (result := table.result())]
    assert len(results) >= 170
    assert sum(result.won for result in results) >= 0.75 * len(results)
    assert sum(result.overbid for result in results) <= 0.02 * len(results)
    for table in tables:
        bids = [move.value for _, move in table.deal.moves if isinstance(move, Bid)]
        assert tuple(bids) == BID_VALUES[: len(bids)]


@pytest.mark.parametrize(
    ("moves", "hand", "move"),
    [
        ("", "CJ SJ CA CT CK C9 SA ST H7 D7", "18"),
        ("", "CK CQ C8 SK S9 HQ H9 DK DQ D8", "p"),
        ("23", "C7 C8 C9 S7 S9 H7 H8 HT D7 D8", "y"),
        ("264", "CJ SJ CA CT CK C9 SA ST H7 D7", "p"),
        ("p p 18 CH", "CJ HJ CA CT C9 C8 SA ST H7 D7", "CJ"),
        ("p p 18 GH S7 SA", "ST S8 H7", "ST"),
        ("p p 18 GH SA SK", "ST S8 H7", "S8"),
        ("18 p p NH ST", "SA S9 S7", "S9"),
    ],
)
def test_rules_of_thumb(moves, hand, move):
    assert answer(moves, hand) == move


def test_it_refuses_to_move_out_of_turn():
    with pytest.raises(ValueError):
        choose(SeatView(Deal(), Position.REARHAND))

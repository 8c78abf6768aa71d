import pytest

from harness.deals import cards, random_steps
from skatnet.rules import (
    DECK,
    Game,
    IllegalMove,
    OpenDeal,
    Phase,
    Play,
    Position,
    Rule,
    card_points,
    format_cards,
    parse_card,
    parse_move,
)

CARDS = (
    "CJ SJ CA CT SA ST HA HT DA D7 "
    "HJ CK CQ C9 SK SQ HK HQ DK DQ "
    "DJ C8 C7 S9 S8 H9 H8 H7 D9 D8 "
    "DT S7"
)
AT_18 = "p p 18 "
FIVE_TRICKS = "CJ HJ DJ CA CK C7 CT CQ C8 SA SK S8 HA HK H7 "


def after(moves):
    """Moves by the player in turn, or as `seat:move`."""
    table = OpenDeal([parse_card(name) for name in CARDS.split()])
    for word in moves.split():
        seat, _, move = word.rpartition(":")
        table.push(parse_move(move), int(seat) if seat else None)
    return table


def legal(moves):
    return {str(move) for move in after(moves).legal_moves()}


def test_how_cards_rank():
    assert format_cards(Game.HEARTS.trumps) == "CJ.SJ.HJ.DJ.HA.HT.HK.HQ.H9.H8.H7"
    assert format_cards(Game.GRAND.order[:11]) == "CJ.SJ.HJ.DJ.CA.CT.CK.CQ.C9.C8.C7"
    assert format_cards(Game.NULL.order[:8]) == "CA.CK.CQ.CJ.CT.C9.C8.C7"


@pytest.mark.parametrize(
    ("game", "trick", "best"),
    [
        ("H", "SA H7 ST", 1),
        ("H", "HA DJ HT", 1),
        ("H", "S7 CA DA", 0),
        ("G", "SK ST HA", 1),
        ("G", "DJ HJ SJ", 2),
        ("N", "HT HJ CJ", 1),
    ],
)
def test_who_takes_a_trick(game, trick, best):
    assert Game(game).best([parse_card(name) for name in trick.split()]) == best


@pytest.mark.parametrize(
    ("game", "lead", "hand", "playable"),
    [
        ("GH", "DJ", "CJ DA", "CJ"),
        ("NH", "HT", "HJ SA", "HJ"),
        ("GH", "HT", "HJ SA", "HJ SA"),
        ("SH", "DJ", "S7 DA HJ", "S7 HJ"),
        ("SH", "DA", "DJ D7", "D7"),
    ],
)
def test_following_suit(game, lead, hand, playable):
    deal = after(AT_18 + game).deal.after(Position.FOREHAND, parse_move(lead))
    assert set(deal.playable(cards(hand))) == cards(playable)


def test_forehand_leads_and_then_each_winner():
    assert after("18 p p GH").deal.to_move is Position.FOREHAND
    assert after("18 p p GH D7 DK D8").deal.to_move is Position.MIDDLEHAND


def test_what_the_declarer_may_choose():
    hand_games = {game + flags for game in "GCSHD" for flags in ("H", "HS", "HZ", "O")}
    assert legal(AT_18) == {"s", "NH", "NOH"} | hand_games
    assert len(legal(AT_18 + "s")) == 66
    assert legal(AT_18 + "s CJ.S7") == {"G", "C", "S", "H", "D", "N", "NO"}


def test_only_null_must_cover_the_bid():
    assert legal("24 y p p s D7.S7") == {"G", "C", "S", "H", "D", "NO"}
    assert legal("264 y p p s D7.S7") == {"G", "C", "S", "H", "D"}
    assert legal("36 y p p") & {"NH", "NOH"} == {"NOH"}


@pytest.mark.parametrize(
    ("moves", "move", "seat", "rule"),
    [
        ("p p p", "s", 0, Rule.DEAL_OVER),
        ("", "18", 2, Rule.OUT_OF_TURN),
        ("", "RE", 1, Rule.ONLY_IN_PLAY),
        (AT_18, "G", 0, Rule.PICK_UP_OR_HAND),
        (AT_18 + "s", "G", 0, Rule.BURY_FIRST),
        (AT_18 + "s", "S7.S7", 0, Rule.BURY_TWO),
        (AT_18 + "s", "S7.HJ", 0, Rule.NOT_HELD),
        (AT_18 + "s S7.D7", "CJ", 0, Rule.DECLARE),
        (AT_18 + "s S7.D7", "GO", 0, Rule.HAND_AFTER_PICK_UP),
        (AT_18 + "s S7.D7", "GS", 0, Rule.HAND_AFTER_PICK_UP),
        (AT_18 + "s S7.D7 G", "D7", 0, Rule.NOT_HELD),
        ("24 y p p s S7.D7", "N", 0, Rule.NULL_BELOW_BID),
        (AT_18 + "GH", "p", 0, Rule.PLAY_A_CARD),
        (AT_18 + "GH SA", "HK", 1, Rule.FOLLOW),
        (AT_18 + "GH SA SK S8", "SA", 0, Rule.ALREADY_PLAYED),
        (AT_18 + "GH", "SC", 1, Rule.ONLY_DECLARER_SHOWS),
        (AT_18 + "GH SC", "SC", 0, Rule.ALREADY_SHOWN),
        (AT_18 + "GH 1:RE", "RE", 1, Rule.ALREADY_CONCEDED),
    ],
)
def test_an_illegal_move_names_its_rule_and_changes_nothing(moves, move, seat, rule):
    table = after(moves)
    with pytest.raises(IllegalMove) as refused:
        table.push(parse_move(move), seat)
    assert refused.value.rule is rule
    assert vars(table) == vars(after(moves))


def test_a_passed_deal_has_no_result():
    assert after("p p p").result() is None


def test_a_seat_sees_open_cards_but_no_skat():
    assert after(AT_18 + "GH").view(Position.FOREHAND).picked_up == frozenset()
    view = after(AT_18 + "s CJ.SJ NO").view(Position.REARHAND)
    assert view.deal.open_hand == cards("CA CT SA ST HA HT DA D7 DT S7")
    assert view.buried == view.picked_up == frozenset()
    assert "CJ" not in repr(view)


def test_only_a_lost_null_ends_early():
    assert after(AT_18 + "NH SA SK S8").result().value == -70
    assert after(AT_18 + "GHZ D7 DK D8").deal.phase is Phase.PLAYING


def test_a_deal_stopped_at_a_failed_announcement_is_lost():
    table = after(AT_18 + "GHZ D7 DK D8")
    table.deal = table.deal.stopped_at_failed_announcement()
    assert table.result().value == -2 * 8 * 24


def test_showing_and_one_concession_use_up_no_turn():
    deal = after(AT_18 + "GH SA 0:SC 2:RE").deal
    assert (deal.phase, deal.to_move) == (Phase.PLAYING, Position.MIDDLEHAND)
    assert len(deal.open_hand) == 9


@pytest.mark.parametrize(
    ("moves", "value", "points", "tricks"),
    [
        ("GH " + FIVE_TRICKS + "ST 0:RE", 96, 74, 5),
        ("GH 0:RE", -192, 10, 0),
        ("GH CJ HJ DJ 0:RE", -192, 16, 1),
        ("GH CJ HJ DJ SA 0:RE", -240, 16, 1),
        ("GHS 0:RE", -288, 10, 0),
        ("NH 0:RE", -70, 10, 0),
        ("GH SA 1:RE 2:RE", 144, 120, 10),
        ("GH D7 DK D8 1:RE SK 2:RE", 120, 116, 9),
        ("NH D7 1:RE 2:RE", 35, 10, 0),
    ],
)
def test_conceding(moves, value, points, tricks):
    result = after(AT_18 + moves).result()
    assert (result.value, result.points, result.tricks) == (value, points, tricks)


@pytest.mark.parametrize("seed", range(60))
def test_random_deals_keep_the_rules(seed):
    for table in random_steps(seed):
        deal = table.deal
        assert all(parse_move(str(move)) == move for move in table.legal_moves())
        if deal.phase is not Phase.PLAYING:
            continue
        everywhere = [*deal.played, *table.skat, *(c for hand in table.hands for c in hand)]
        assert sorted(everywhere) == list(DECK)
        for move in set(map(Play, DECK)).difference(table.legal_moves()):
            with pytest.raises(IllegalMove):
                deal.after(deal.to_move, move, table.hands[deal.to_move])
    result = table.result()
    if result is not None:
        assert result.value >= result.bid if result.won else result.value <= -2 * result.bid
    if len(deal.tricks) == 10:
        assert sum(map(deal.points_won_by, Position)) + card_points(table.skat) == 120

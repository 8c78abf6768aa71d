"""The reasons for a bid, a burial and a game, checked against the cards and the panel."""

from collections import Counter
from itertools import combinations
from random import Random
from statistics import mean

import pytest

from skatnet import bots
from skatnet.bots.advice import advise
from skatnet.bots.reasons import Merit, Why, reason_for
from skatnet.present.wording.teaching import tell_reason
from skatnet.rules import (
    DECK,
    PUB,
    Bid,
    Bury,
    Declare,
    OpenDeal,
    Pass,
    Phase,
    RuleSet,
    card_points,
    parse_card,
    parse_move,
    promised_value,
)


def check_before_play(table, move, reason):
    view = table.view(table.deal.to_move)
    if isinstance(move, Bury) and view.deal.is_ramsch:
        assert reason.count == card_points(move.cards)
    elif isinstance(move, Bury):
        assert bots.player("strong")(view.after_burial(move)) == Declare(reason.contract)
        assert reason.buried_instead <= view.hand - move.cards
        if reason.merit in (Merit.CLEARS_A_SUIT, Merit.CLEARS_TWO_SUITS):
            kept = set(map(reason.contract.game.suit_of, view.hand - move.cards))
            assert reason.cards and kept.isdisjoint(card.suit for card in reason.cards)
    elif reason.why is Why.TOO_CHEAP:
        assert move == Pass() and reason.count == promised_value(
            reason.contract, view.hand, view.deal.rules
        )
    elif reason.why is Why.COVERS_THE_BID:
        assert reason.value >= (move.value if isinstance(move, Bid) else view.deal.bid)
    elif isinstance(move, Declare):
        assert reason.contract == move.contract and 0 <= reason.count <= 100
    if reason.why in CHANCES:
        bid = move.value if isinstance(move, Bid) else max(view.deal.bid, 18)
        assert reason.count <= most_chance(view, reason, bid) + 5
        assert reason.count >= 50 or view.deal.phase is not Phase.BIDDING or move == Pass()


WARNINGS = (Why.TOO_RISKY, Why.CLOSE_BID, Why.CLOSE_PASS)
GAMES = (
    Why.OTHER_TOO_CHEAP,
    Why.SAFER_GAME,
    Why.DEARER_GAME,
    Why.CLOSE_GAME,
    Why.SURE_GAME,
    Why.HAND_PAYS,
    Why.HAND_INSURES,
    Why.HAND_COVERS,
)
BURIALS = (Why.SAFER_BURIAL, Why.CLOSE_BURIAL)
CHANCES = (*WARNINGS, *GAMES, Why.WORTH_A_BID, Why.THIN_BID, Why.COVERS_THE_BID, Why.SKAT_HELPS)


def most_chance(view, reason, bid):
    """The share of skats with which a game can cover the bid, even if the defenders are Schwarz."""
    skats = [view.buried] if view.buried else list(combinations({*DECK} - view.hand, 2))

    def covers(contract, skat):
        extra = 0 if contract.null_value else 2 * contract.game.base(view.deal.rules)
        return promised_value(contract, view.hand.union(skat), view.deal.rules) + extra >= bid

    return 100 * mean(covers(reason.contract, skat) for skat in skats)


def reason_after(hand, moves, move):
    held = [parse_card(name) for name in hand.split()]
    table = OpenDeal([*held, *(card for card in DECK if card not in held)])
    for each in moves.split():
        table.push(each)
    reason = reason_for(table.view(0), parse_move(move))
    check_before_play(table, parse_move(move), reason)
    return reason


def test_a_chance_counts_an_overbid_game_as_lost():
    hand = "CJ HJ SA ST SK S9 S7 HA DT C8"
    assert reason_after(hand, "18 y p p", "s").count > 80
    assert reason_after(hand, "120 y p p", "s").count < 10
    reason = reason_after("CT CQ C9 C8 C7 S9 S8 S7 HT D9", "27 y p p", "s")
    assert str(reason.contract) == "NO"


@pytest.mark.parametrize(
    ("twelve", "burial", "said"),
    [
        (
            "CJ HJ DJ CT CK CQ HA HQ H8 DT DQ D9",
            "DT.DQ",
            "the ten of diamonds has no ace beside it",
        ),
        ("CJ SJ HJ CA CT C9 C8 SA S9 S8 HQ H7", "HQ.H7", "it leaves you no hearts"),
        ("C7 C8 C9 S7 S9 SJ H7 H8 HA D7 D9 DA", "HA.DA", "it gets rid of a high card"),
    ],
)
def test_a_burial_is_told_what_it_achieves(twelve, burial, said):
    cards = list(map(parse_card, twelve.split()))
    table = OpenDeal([*cards[:10], *(card for card in DECK if card not in cards), *cards[10:]])
    for move in ("p", "p", "18", "s"):
        table.push(move)
    assert said in tell_reason(reason_for(table.view(0), parse_move(burial)))


def test_every_reason_fits_the_cards_and_quotes_the_chance_that_the_panel_shows():
    seen = Counter()
    for seed in range(12):
        table = OpenDeal.shuffled(Random(seed), PUB | RuleSet.SCHIEBERAMSCH)
        for move in {0: "p p p", 2: "18 p p s"}.get(seed % 8, "").split():
            table.push(move)
        while table.deal.phase is not Phase.PLAYING:
            view = table.view(table.deal.to_move)
            move, reason = advise(view)
            check_before_play(table, move, reason)
            if reason.why in (*CHANCES, *BURIALS) and not reason.contract.hand:
                assert reason.count == round(100 * bots.chances(view)[reason.contract.game])
            assert tell_reason(reason).count(". ") == 0 and tell_reason(reason).endswith(".")
            seen[reason.why] += 1
            table.push(move)
    assert len(seen) > 9, seen


def view_after(pack, moves):
    table = OpenDeal(list(map(parse_card, pack.split())))
    for move in moves.split():
        table.push(move)
    return table.view(table.deal.to_move)


def test_a_hint_passes_where_the_bot_dares_a_game_that_is_usually_lost():
    view = view_after(
        "S8 ST H7 D9 HQ H8 S7 DJ DT CA SJ D7 SQ DQ CT SA D8 C7 HK CK HA CQ HJ HT DA C8 CJ S9 DK SK "
        "C9 H9",
        "p 18",
    )
    move, reason = advise(view)
    assert bots.player("strong")(view) != move == Pass()
    assert reason.why is Why.TOO_RISKY and reason.count < 50


def test_hand_is_explained_where_it_is_safer_than_picking_up():
    view = view_after(
        "HQ SJ HT SQ HK S8 CQ C9 H7 HA ST D7 HJ S9 CA DK DA DT D8 SK CJ D9 SA C7 H8 CT CK H9 C8 DQ "
        "S7 DJ",
        "18 y 20 y 22 p 23 y p",
    )
    assert "a jack in the skat could leave you overbid" in tell_reason(advise(view).reason)


def test_a_value_that_rests_on_missing_jacks_is_not_given_as_the_reason_for_a_bid():
    view = view_after(
        "D7 CK D8 HJ CA DQ C9 CQ S8 DK DA ST HA SQ HK H9 S9 S7 HQ D9 HT C7 CT DJ H7 DT SJ C8 H8 SK "
        "CJ SA",
        "",
    )
    move, reason = advise(view)
    assert move == Bid(18) and reason.value == 66 and "66" not in tell_reason(reason)

"""The bots, the hints and the coach, where the lowest trump has to take the last trick."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from skatnet import bots
from skatnet.bots import playouts
from skatnet.bots.advice import advise
from skatnet.bots.coach import review
from skatnet.bots.goals import LOSS_COST, WIN_BONUS
from skatnet.bots.inference import likely_worlds, opinion_of
from skatnet.bots.reasons import Why, reason_for
from skatnet.bots.reviews import Doubted
from skatnet.present.wording.teaching import coach_lines, tell_reason
from skatnet.rules import (
    DECK,
    PUB,
    Card,
    Concede,
    Contract,
    Declare,
    Kontra,
    OpenDeal,
    Play,
    Re,
    RuleSet,
    parse_card,
    parse_move,
)

STRONG, CLUB = bots.player("strong"), bots.player("club")
EVERY_BOT = [bots.choose, bots.player("easy"), CLUB, STRONG, bots.player("strong", hurried=True)]

SIX_CLUBS = """
    CJ SJ HJ CA CT C7 SA HA D7 D8  DJ CK CQ C9 S7 S8 H7 H8 DA D9
    C8 SK SQ S9 HK HQ H9 DT DK DQ  ST HT
"""
THREE_ROUNDS = "p p 18 CHP  CJ C9 C8  SJ CQ S9  HJ CK H9"
"""After these, the jack of diamonds is the one trump that is still out."""


def played(cards, script, rules=PUB | RuleSet.SPITZE):
    given = [parse_card(name) for name in cards.split()]
    rest = [card for card in DECK if card not in given]
    Random(0).shuffle(rest)
    table, moves = OpenDeal([*given, *rest], rules), []
    for move in map(parse_move, script.split()):
        moves.append((table.deal.to_move, move))
        table.push(move)
    return table, moves


def view_after(cards, script):
    table = played(cards, script)[0]
    return table.view(table.deal.to_move)


def declared(bot, hand, bid="p p 18"):
    return bot(view_after(f"{hand} {others_than(hand)} S7 D9", f"{bid} s S7.D9")).contract


def others_than(hand):
    rest = [card.name for card in DECK if card.name not in {*hand.split(), "S7", "D9"}]
    return " ".join(rest[::2] + rest[1::2])


def test_it_is_announced_with_trumps_to_spare_and_never_by_the_easy_bot():
    for bot in (STRONG, CLUB, bots.choose):
        assert declared(bot, "CJ SJ HJ DJ CA CT SA ST HA H7") == Contract.parse("GP")
        assert not declared(bot, "CJ HJ CA CT C7 SA SK S8 HA H7").spitze
    assert not declared(bots.player("easy"), "CJ SJ HJ DJ CA CT SA ST HA H7").spitze


@pytest.mark.slow
def test_the_strong_bot_announces_it_to_cover_its_bid():
    hand = "CJ CK CQ C9 C8 C7 SA HA H7 D7"
    assert declared(STRONG, hand) == Contract.parse("C")
    assert declared(STRONG, hand, "36 y p p") == Contract.parse("CP")


def test_a_sure_game_is_played_ouvert_with_it_and_made():
    table = played("CJ SJ HJ DJ CA CT CK SA ST HA", "p p 18")[0]
    move = STRONG(table.view(0))
    assert (str(move), reason_for(table.view(0), move).why) == ("GOP", Why.SURE_GAME)
    while (position := table.deal.to_move) is not None:
        table.push((CLUB if position else STRONG)(table.view(position)))
    assert table.result().won


@pytest.mark.parametrize("bot", EVERY_BOT)
def test_the_declarer_keeps_it_for_the_last_trick(bot):
    script = f"{THREE_ROUNDS}  CT DJ DQ  DA DK D7  D9 DT D8  SK SA S7  CA S8 SQ"
    assert bot(view := view_after(SIX_CLUBS, script)) == Play(Card.HA)
    assert "the Spitze has to be kept" in tell_reason(advise(view).reason)


@pytest.mark.parametrize("bot", EVERY_BOT)
def test_the_declarer_draws_the_last_trump(bot):
    assert bot(view_after(SIX_CLUBS, THREE_ROUNDS)).card in (Card.CA, Card.CT)


RUFFED = (
    "p p 18 CHP  CJ C9 C8  SJ CQ S9  HJ CK H9  SA S7 SQ  HA H7 HQ  D7 DA DQ  H8 HK CA  D8 D9 DK"
)


@pytest.mark.parametrize("bot", EVERY_BOT)
def test_a_defender_keeps_a_trump_for_the_last_trick(bot):
    view = view_after(SIX_CLUBS, f"{RUFFED}  DT CT")
    assert view.hand == {Card.DJ, Card.S8} and bot(view) == Play(Card.S8)
    assert "the Spitze fails" in tell_reason(advise(view).reason)


def test_a_defender_knows_who_holds_it_and_survives_a_bluff():
    view = view_after(SIX_CLUBS, "p p 18 CHP CJ")
    assert all(Card.C7 in w.hands[0] for w in likely_worlds(view, opinion_of(view).places, 40))
    table = played(SIX_CLUBS, "p p 18 HHP")[0]
    assert bots.aside(table.view(1)) == Kontra()
    while (position := table.deal.to_move) is not None:
        table.push(CLUB(table.view(position)))
    assert table.result().spitze_failed


def test_kontra_and_re_count_the_trumps():
    cards = "CJ DJ CA CT SA ST HA HT DA DT  SJ HJ C7 C8 S7 S8 H7 H8 D7 D8"
    for game, kontra, re in (("GH", None, Re()), ("GHP", Kontra(), None)):
        table = played(cards, f"p p 18 {game}")[0]
        assert bots.aside(table.view(1)) == kontra
        table.push("X", 1)
        assert bots.aside(table.view(0)) == re


def test_nobody_gives_up_while_it_can_still_fail():
    """A diamond makes the declarer trump, which leaves one trump too few for drawing."""
    cards = "CT CK CQ C9 C8 D7 D8 D9 S7 H7  CJ SJ HJ DJ CA C7 SA ST HA HT"
    for game, answer in (("CH", Concede()), ("CHP", None)):
        table = played(cards, f"18 p p {game}", RuleSet.SPITZE)[0]
        table.push("SC", 1)
        assert bots.aside(table.view(0)) == answer
    table = played("CJ SJ DJ CA CT CK SA ST HA HT", "p p 18 GHP SC", RuleSet.SPITZE)[0]
    assert bots.aside(table.view(1)) == Concede()


def lines_about(cards, script):
    table, moves = played(cards, script)
    found = review(table.cards, moves, nodes=3000, rules=table.deal.rules)
    return found, coach_lines("ABC", found)


def test_the_coach_blames_the_card_that_gave_it_up_and_none_that_kept_it():
    script = f"{THREE_ROUNDS}  CT DJ DQ  DA DK D7  D9 DT D8  SK SA S7  CA S8 SQ"
    found, lines = lines_about(SIX_CLUBS, f"{script}  C7 H7 HQ  HA H8 HK")
    last = found.turnings[-1]
    assert (last.trick, last.card, last.better) == (9, Card.C7, (Card.HA,))
    assert [line for line in lines if "gave the game away" in line and "could be seen" in line]
    found, _lines = lines_about(SIX_CLUBS, f"{script}  HA H7 HQ  C7 H8 HK")
    assert all(each.trick < 9 for each in found.turnings)


@pytest.mark.slow
def test_the_coach_doubts_a_rash_one():
    found, lines = lines_about("CJ SJ CA C7 SA ST HA HT DA DT", "p p 18 CHP")
    assert Doubted.SPITZE in {each.choice for each in found.doubts}
    assert [line for line in lines if line.startswith("A should not have announced the Spitze")]


@pytest.mark.slow
def test_a_playout_of_the_true_deal_scores_as_the_engine_does():
    failed = []
    for seed in range(120):
        table = OpenDeal.shuffled(Random(seed), RuleSet.SPITZE)
        while table.deal.to_move is not None and table.deal.contract is None:
            view = table.view(table.deal.to_move)
            move = CLUB(view)
            if isinstance(move, Declare) and {*move.contract.game.trumps[-1:]} & view.hand:
                move = Declare(replace(move.contract, spitze=True))
            table.push(move)
        if table.deal.contract is None or not table.deal.contract.spitze:
            continue
        view = table.view(me := table.deal.declarer)
        unseen = [*table.hands[me.next()], *table.hands[me.next(2)]]
        first = playouts._first_hands(view, unseen, np.array([[0] * 10 + [1] * 10]))
        [[score]] = playouts.played_out(view, [], *first).scores
        while (position := table.deal.to_move) is not None:
            table.push(CLUB(table.view(position)))
        result = table.result()
        assert score == result.value + (WIN_BONUS if result.won else -LOSS_COST)
        failed.append(result.spitze_failed)
    assert 5 < sum(failed) < len(failed) - 5

"""The Grand Hand of a Ramsch round, the cap on a Ramsch, and all house rules at once."""

from dataclasses import replace
from random import Random

import pytest

from skatnet import bots
from skatnet.bots import ramsch
from skatnet.bots.advice import advise
from skatnet.bots.auction import said_by_each
from skatnet.bots.coach import review
from skatnet.bots.reasons import Why, reason_for
from skatnet.present.wording.teaching import coach_lines, tell_reason
from skatnet.rules import (
    DECK,
    PUB,
    Declare,
    Game,
    Kontra,
    OpenDeal,
    Pass,
    PickUp,
    Play,
    Position,
    RuleSet,
    parse_card,
    parse_move,
)

ROUND = PUB | RuleSet.IN_RAMSCH_ROUND
EVERY_BOT = [bots.choose, *map(bots.player, bots.LEVELS), bots.player("strong", hurried=True)]
GRAND, LOW = "CJ SJ HJ CA CT SA ST HA H7 D7", "C7 C8 C9 S7 S8 S9 H8 H9 D8 D9"


def played(hands, script, rules=ROUND):
    given = [parse_card(name) for name in hands.split()]
    table, moves = OpenDeal([*given, *(card for card in DECK if card not in given)], rules), []
    for move in map(parse_move, script.split()):
        moves.append((table.deal.to_move, move))
        table.push(move)
    return table, moves


@pytest.mark.parametrize("bot", EVERY_BOT)
def test_a_strong_hand_plays_the_grand_and_a_low_one_passes(bot):
    table = played(f"{LOW} {GRAND}", "")[0]
    assert bot(table.view(0)) == Pass()
    table.push("p")
    assert str(bot(table.view(1))) == "GH"


def test_a_grand_that_loses_on_average_can_still_be_better_than_its_ramsch():
    view = played("CJ SJ CA CT SA SK HK HQ DK DQ", "")[0].view(0)
    move = bots.player("strong")(view)
    reason = reason_for(view, move)
    assert (str(move), reason.why) == ("GH", Why.BETTER_THAN_RAMSCH) and reason.count < 66
    assert ramsch.expected_lead(view) < -50


def test_hints_and_chances_speak_of_the_grand_hand_alone():
    table = played(f"{LOW} {GRAND}", "")[0]
    assert "Grand Hand" in tell_reason(reason_for(table.view(0), Pass()))
    low, high = (bots.chances(table.view(seat)) for seat in range(2))
    assert [*low] == [*high] == [Game.GRAND] and low[Game.GRAND] < 0.1 < 0.9 < high[Game.GRAND]


def test_its_declarer_counts_as_a_bidder_and_can_be_doubled():
    table = played(f"{LOW} {GRAND}", "GH")[0]
    assert said_by_each(table.deal, Position.MIDDLEHAND) == (0, 0, 18)
    assert [bots.aside(table.view(seat)) for seat in (0, 1)] == [None, Kontra()]


@pytest.mark.parametrize(
    ("script", "line"),
    [
        ("GH", "A should have passed: Grand Hand had a chance of only"),
        ("p p p p p p", "B should have played Grand Hand in place of the Ramsch"),
        ("p GH", "By what the declarer could see, the declaration was sound."),
    ],
)
def test_the_coach_judges_that_choice_and_no_bidding(script, line):
    table, moves = played(f"{LOW} {GRAND}", script)
    lines = coach_lines("ABC", review(table.cards, moves, nodes=100, rules=ROUND))
    assert [each for each in lines if each.startswith(line)]
    assert not [each for each in lines if "bid" in each or "better game" in each]


def test_it_pushes_unseen_only_while_the_cap_leaves_something_to_double():
    strong, hands = bots.player("strong"), f"{GRAND} {LOW}"
    for cap, move in ((9999, Pass()), (40, PickUp())):
        view = played(hands, "p p p p", ROUND | RuleSet.RAMSCH_CAP.at(cap))[0].view(1)
        assert strong(view) == move
    assert tell_reason(reason_for(view, Pass())).endswith("up to 40.")


def test_a_playout_counts_the_unseen_pushes_up_to_the_cap():
    table = played(f"{GRAND} {LOW}", "p p p p p p", ROUND | RuleSet.RAMSCH_CAP.at(250))[0]
    card = bots.choose(table.view(0)).card
    hands = [ramsch._mask(hand) for hand in table.hands]
    expected = ramsch.Playout.of(table.deal).result(hands, ramsch._mask([card])).changes[0]
    while (position := table.deal.to_move) is not None:
        table.push(bots.choose(table.view(position)))
    assert expected == table.result().changes[0] == -250


@pytest.mark.parametrize(
    ("seeds", "players"),
    [(range(6), EVERY_BOT[:3]), pytest.param(range(6, 26), EVERY_BOT, marks=pytest.mark.slow)],
)
def test_under_all_rules_every_bot_moves_legally_and_can_explain_it(seeds, players):
    """Whoever holds the card announces the Spitze, however unwise that is."""
    rules = PUB | RuleSet.SCHIEBERAMSCH | RuleSet.SPITZE | RuleSet.RAMSCH_CAP.at(250)
    for seed in seeds:
        chance, moves = Random(seed), []
        table = OpenDeal.shuffled(chance, rules.switched(RuleSet.IN_RAMSCH_ROUND, seed % 2 == 1))
        while (position := table.deal.to_move) is not None:
            view, legal = table.view(position), table.legal_moves()
            move = chance.choice(players)(view)
            assert move in legal
            if isinstance(move, Play):
                if chance.random() < 0.05:
                    assert tell_reason(advise(view, hurried=True).reason)
                spitze = table.deal.contract.spitze_card
                assert move.card is not spitze or len(legal) == 1
            elif seed % 4 == 1 and chance.random() < 0.5 and parse_move("GH") in legal:
                move = parse_move("GH")
            if isinstance(move, Declare) and {*move.contract.game.trumps[-1:]} & view.hand:
                move = Declare(replace(move.contract, spitze=True))
            moves.append((position, move))
            table.push(move)
            assert all(bots.aside(v) in (None, *v.asides()) for v in map(table.view, Position))
        if players is EVERY_BOT:
            assert coach_lines(
                "ABC", review(table.cards, moves, 3000, table.deal.rules, hurried=True)
            )

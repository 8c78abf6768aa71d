"""What keeps a slip of the finger from costing a game."""

import random
import re

import pytest

from harness.table import Table, at_random, passing, scripted
from skatnet import bots
from skatnet.app.news import Hint
from skatnet.bots.reasons import MoveReason, Why
from skatnet.present.table.decision import HOLD_LOCK
from skatnet.protocol import with_house_rules
from skatnet.rules import PUB, Bid, Bury, Card, Declare, Hold, Phase, Play, RuleSet
from skatnet.rules.rule_set import BOCK_CAUSES
from skatnet.table import events
from skatnet.table.lobby.guest import Guest
from skatnet.ui.full.screens.hand import SLOT_KEYS
from skatnet.wire.statements import Settings
from tests.ui.sitters import Sitter


def after(moves, seed=1):
    """Whoever is to move after these moves."""
    table = Table(seed=seed).start()
    for word in moves.split():
        seat = table.deciding
        seat.peer.move(scripted(word)(None))
        table.settle()
    sitter = Sitter(table, table.deciding.number)
    sitter.look()
    return sitter


def slots_of(sitter):
    return [held and Card[held.face.code] for held in sitter.page.hand]


def key_of(sitter, card):
    return SLOT_KEYS[slots_of(sitter).index(card)]


def test_cards_keep_their_keys_through_a_deal():
    sitter = after("18 p p GH")
    keys = {card: key_of(sitter, card) for card in sitter.model.turn.view.hand}
    row = next(line for line in sitter.text.splitlines() if re.match(" +1 +2 +3", line))
    for _trick in range(9):
        sitter.await_turn().press("esc")
        now = sitter.model.turn.view
        assert "".join(c if c in map(keys.get, now.hand) else " " for c in row).rstrip() in (
            sitter.text.splitlines()
        )
        move = bots.choose(now)
        sent = len(sitter.controls.moves)
        assert len(sitter.press(keys[move.card]).controls.moves) == sent
        assert sitter.press(keys[move.card]).controls.moves[sent : sent + 1] == [move]
    sitter.await_turn()  # the last trick needs no key
    assert {move.card for move in sitter.controls.moves} == keys.keys()


def test_an_illegal_card_is_dimmed_and_says_why():
    table = after("18 p p GH").table

    def barred():
        view = table.deciding.turn.view
        return view.hand.difference(view.deal.playable(view.hand))

    while not barred():
        table.deciding.peer.move(bots.choose(table.deciding.turn.view))
        table.settle()
    sitter = Sitter(table, table.deciding.number)
    assert sitter.text.count("╭┄┄┄╮") == len(barred())
    key = key_of(sitter, min(barred()))
    assert "You must follow" in sitter.press(f"{key} {key}").text
    assert not sitter.controls.moves


def test_hold_is_locked_after_a_bid_that_skips_values():
    sitter = after("36").press("y enter enter")
    assert not sitter.controls.moves and "skipped values" in sitter.text
    sitter.now += HOLD_LOCK
    assert sitter.press("y").controls.moves == [Hold()]
    assert after("18 y 20").press("y").controls.moves == [Hold()]


def test_a_burial_can_be_undone_until_the_game_is_declared():
    sitter = after("18 p p s")
    slots = slots_of(sitter)
    assert "Your game" in sitter.press("1 2 enter").text
    assert "Bury two cards" in sitter.press("u u").text
    assert not sitter.controls.moves
    sitter.press("b enter 1 enter").look()
    burial, declaration = sitter.controls.moves
    assert burial == Bury(frozenset((slots[0], slots[11]))) and isinstance(declaration, Declare)
    assert sitter.model.view.deal.phase is Phase.PLAYING


def test_an_overbid_game_is_declared_only_after_a_warning():
    sitter = after("264 p p").press("d 1 enter")
    assert "does not cover the bid" in sitter.text and "too low" in sitter.press("n").text
    assert not sitter.press("enter enter enter").controls.moves
    assert isinstance(sitter.press("y").controls.moves[0], Declare)


@pytest.mark.parametrize("key", ["enter", "space", "esc"])
def test_a_result_stays_until_dismissed_and_a_doubled_key_decides_nothing(key):
    sitter = after("p p p")
    sitter.now += 3600
    assert "passed in" in sitter.text and "go on" in sitter.press("p b 1").text
    sitter.press(f"{key} {key}")
    assert not sitter.controls.moves
    assert "go on" not in sitter.press("enter").text


@pytest.mark.parametrize(
    ("seats", "seed", "rules"),
    [
        (3, 1, RuleSet.TOURNAMENT),
        (3, 2, PUB | RuleSet.SCHIEBERAMSCH | RuleSet.SPITZE),
        (4, 3, RuleSet.TOURNAMENT),
        pytest.param(5, 4, PUB | BOCK_CAUSES | RuleSet.RAMSCH_ROUND, marks=pytest.mark.slow),
    ],
)
def test_mashing_keys_never_fails_and_never_sends_an_illegal_move(seats, seed, rules):
    chance, others = random.Random(seed), at_random(seed)
    table = Table(seats, seed, with_house_rules(Settings(), rules))
    sitter = Sitter(table, seed % seats)

    def mash():
        canvas = sitter.draw()
        actions = [*canvas.keys.values(), *(action for _area, action in canvas.clicks)]
        actions += [canvas.keys[key] for key in ("enter", "esc") if key in canvas.keys] * 5
        if canvas.typed is not None:
            canvas.typed(chance.choice("x李\x1b"))
        chance.choice(actions)()
        sitter.now += chance.random()

    for _event in sitter.news():
        mash()
    table.start()
    for _step in range(20_000):
        for _event in sitter.news():
            mash()
        if sitter.model.ended:
            break
        if (seat := table.deciding) is sitter.seat:
            mash()
        else:
            seat.peer.move(others(seat.session._author.view(seat.state.dealing)))
    for _step in range(50):
        mash()
    assert sitter.seat.all(events.MatchEnded)
    assert any(isinstance(move, Play) for move in sitter.controls.moves)
    assert not sitter.refusals


def test_a_wrong_bid_is_shown_as_typed_and_not_sent():
    sitter = after("30 y").press("3 7 enter")
    assert "37_" in sitter.text and not sitter.controls.moves
    assert sitter.press("3 6 enter").controls.moves == [Bid(36)]


def test_a_hint_goes_with_its_turn():
    sitter = after("18")
    sitter.take(Hint(Hold(), sitter.model.turn.serial, MoveReason(Why.CLOSE_BID)))
    assert "Hint: hold" in sitter.text
    assert "Hint" not in sitter.press("y").text


def test_the_cards_to_be_buried_are_in_sight_while_the_game_is_chosen():
    assert "buried:" in after("18 p p s").press("1 2 enter").text


def test_a_resumed_match_opens_on_the_deal_and_not_on_the_last_result():
    table = after("p p p").table
    seat = table.seats[1]
    seat.peer, seat.events = Guest(seat.peer.me, table.now, seat.saved), []
    text = Sitter(table, 1).text
    assert "Deal 2/3" in text and "go on" not in text


def test_the_final_table_says_who_comes_and_the_next_match_may_be_larger():
    table = Table(4)
    table.unlink(0, 3)
    table.settle().start().play(passing)
    sitter = Sitter(table).press("enter")
    assert "Final table" in sitter.text
    table.link(0, 3)
    assert "At the table: Anna, Bruno, Clara, Dora" in sitter.text
    table.start()
    for _event in sitter.news():
        sitter.draw()
    assert "Deal 1/4" in sitter.text

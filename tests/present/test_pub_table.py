"""Taking back, stopping, one sheet for the evening and the pub's rules, as a player meets them."""

import re
from copy import deepcopy
from functools import cache
from itertools import pairwise

import pytest

from harness.cheats import after_moves
from harness.table import Table, in_play, passing
from skatnet.app import commands
from skatnet.app.commands import Propose, Start
from skatnet.app.news import SheetSoFar
from skatnet.present.page import Tone
from skatnet.present.table.welcome import START_LOCK
from skatnet.protocol import with_house_rules
from skatnet.records.archive import Archive
from skatnet.rules import PUB, Game, Kontra, Pass, Re, RuleSet
from skatnet.table import events
from skatnet.ui.full.toolkit.canvas import Area, Canvas
from skatnet.ui.full.toolkit.chart import draw_chart
from skatnet.wire.statements import Settings
from tests.table.test_following import CONCEDED_GRAND, follow, stopped, summary, until_scored
from tests.table.test_take_backs import after_two_cards, moved, saying
from tests.ui.sitters import Seated, Sitter, Typist


def words(sitter):
    return " ".join(sitter.text.replace("│", " ").replace("║", " ").split())


def at_the_final_table(person):
    while person.page.allows("go_on"):
        person.choose("go_on")
    person.now += START_LOCK
    return person


def cells(rows):
    return [[cell.text for cell in row] for row in rows]


def test_one_key_or_word_asks_to_take_back_but_only_a_move_of_ones_own():
    table = after_moves("18")
    assert "u undo" in (bruno := Sitter(table, 1)).text
    assert bruno.press("u").controls.others == [Propose("undo")]
    assert Typist(table, 1).type("undo", "take back").controls.others == [Propose("undo")] * 2

    assert "u undo" not in (clara := Sitter(table, 2)).text
    assert not clara.press("u").controls.others and "no move of one's own" in clara.text
    assert not Seated(table, 1, auto=True).page.allows("take_back")


def test_nothing_is_offered_for_taking_back_across_a_pick_up():
    bruno = Typist(after_moves("18 p p s"), 1).type("undo")
    assert "before the skat was picked up" in bruno.text and not bruno.controls.others


def test_a_request_is_a_question_for_the_others_until_it_is_settled():
    table = after_two_cards()
    anna, bruno, clara = Sitter(table), Sitter(table, 1), Typist(table, 2)
    hand = [held.face for held in Sitter(in_play(settings=table.host.wishes[1]), 1).page.hand]
    card = next(face for face in hand if face not in [h.face for h in bruno.page.hand if h])
    saying(table, "undo", 1)
    assert anna.page.question.text == f"Bruno asks to take back: {card.name}. Do you agree?"
    assert bruno.page.question is None and "Waiting for Anna and Clara" in words(bruno)

    assert not anna.press("enter 1 1").controls.others
    assert anna.press("u n").controls.others == [Propose("undo1"), Propose("keep1")]
    assert clara.type("yes", "undo").controls.others == [Propose("undo1")] * 2
    saying(table, "undo", 0, 2)
    assert anna.page.question is None and f"Taken back: {card.name} (Bruno)." in clara.text
    assert bruno.page.turn and [held.face for held in bruno.page.hand] == hand


def test_a_new_deal_is_proposed_from_the_menu_and_brings_other_cards():
    table = after_moves("18")
    anna, bruno = Sitter(table), Typist(table, 1)
    before = anna.page.hand
    assert anna.press("z 4 z 3").controls.others == [Propose("redeal"), Propose("stop")]
    saying(table, "redeal", 0)
    assert "Anna asks to deal again. Do you agree? (yes/no)" in bruno.text
    saying(table, "redeal", 1, 2)
    assert "the cards are dealt again" in bruno.text
    assert anna.page.heading == ("Deal 1/3",) and anna.page.hand != before


def test_start_goes_on_with_a_sheet_that_has_deals_left_and_a_new_one_is_a_key_away():
    anna = at_the_final_table(Sitter(stopped()))
    assert "Enter go on with this sheet" in anna.text and "7 deals" in anna.text
    assert anna.press("enter n").controls.others == [Start(True), Start(False)]
    typist = Typist(stopped())
    assert "Type start to go on with this sheet" in typist.text
    assert typist.type("start", "new").controls.others == [Start(True), Start(False)]
    assert at_the_final_table(Seated(stopped(), 1)).page.offer("other_start") is None


def test_start_begins_a_new_sheet_after_a_whole_match_and_nothing_is_followed_before_one():
    anna = at_the_final_table(Sitter(after_moves().play(passing)))
    assert "Enter START again" in anna.text and "n go on with this sheet" in anna.text
    assert anna.press("enter n").controls.others == [Start(False), Start(True)]

    first = Seated(Table(3)).choose("start follow")
    assert first.page.offer("other_start") is None and not first.controls.others
    assert first.told[-1].tone is Tone.REFUSAL


@cache
def second_match():
    """Bruno has lost a deal and gone home. Emil has come, and Dora has lost the second deal."""
    table = stopped()
    first = summary(table.seats[0])
    table.unlink(0, 1)
    table.latecomer()
    return until_scored(follow(table), CONCEDED_GRAND), first


def test_matches_that_follow_each_other_have_one_sheet_and_one_count_of_deals():
    table, first = second_match()
    anna = Seated(table, pages_stay=False)
    assert anna.page.heading[0] == "Deal 3/8"
    sheet = anna.take(SheetSoFar((first,))).choose("sheet").page.panel.grid
    bruno, dora = str(first.result.players[1].total), str(anna.model.match.totals[2])
    assert sheet.heading[6:] == ("Anna", "Bruno", "Clara", "Dora", "Emil")
    assert [(row[0], row[2], *row[6:]) for row in cells(sheet.rows)] == [
        ("1", "K", "·", bruno, "·", "·", "·"),
        ("2", "B", "·", "·", "·", dora, "·"),
    ]
    totals, games = (row[6:] for row in cells(sheet.footer))
    assert totals == ["0", bruno, "0", dora, "0"] and games[1] == games[3] == "0 : 1"


def test_a_newcomer_sees_what_was_carried_over_and_that_it_is_unchecked():
    table, first = second_match()
    emil = Seated(table, 4, pages_stay=False).choose("sheet").take(SheetSoFar(()))
    carried, played = cells(emil.page.panel.grid.rows)
    assert (carried[1], played[0]) == ("Carried over", "2")
    assert carried[7] == str(first.result.players[1].total)
    assert "cannot check those totals" in emil.told[-1].text


def test_the_host_adds_a_seat_for_one_who_waits_with_one_key():
    table = Table(4)
    table.latecomer()
    anna = Sitter(table)
    assert "Emil is waiting for a seat. Press e" in words(anna)
    assert anna.press("e").controls.others == [commands.Configure((("seats", "5"),))]


def test_a_table_of_five_says_who_deals_and_who_only_rests():
    text = Sitter(Table(5).start(), 2).text
    assert "Clara (rests)" in text and "Emil (deals)" in text
    assert "you rest in this deal" in text


def test_a_ramsch_round_asks_for_a_grand_hand_and_takes_no_other_game():
    rules = RuleSet.BOCK | RuleSet.KONTRA | RuleSet.RAMSCH_ROUND
    table = Table(3, 1, with_house_rules(Settings(cycles=2), rules)).start()
    until_scored(table, "18 p p GH X p * RE" + " p" * 9, deals=4)
    other, number = deepcopy(table), table.deciding.number
    sitter = at_the_final_table(Sitter(table, number))
    assert sitter.page.heading == ("Deal 5/6", "Ramsch round")
    assert sitter.press("p").controls.moves == [Pass()]
    typist = Typist(other, number).type("clubs hand", "skat", "18", "grand")
    assert list(map(str, typist.controls.moves)) == ["GH"]
    assert "Ramsch round: 3 more deals." in typist.text


def test_a_spitze_is_announced_by_a_word_and_given_away_only_after_a_warning():
    table = moved(Table(3, 1, with_house_rules(Settings(), RuleSet.SPITZE)).start(), "p p 18")
    anna, hand = Typist(table), table.seats[0].session.view.hand
    held, lacked = (
        next(game for game in Game if game.trumps and (game.trumps[-1] in hand) is is_held)
        for is_held in (True, False)
    )
    assert "add: spitze" in anna.text
    assert not anna.type(f"{lacked.name} hand spitze").controls.moves
    anna.type(f"{held.name} hand spitze", str(held.trumps[-1]))
    assert "That is your Spitze" in anna.lines[-1]
    assert list(map(str, anna.type("no").controls.moves)) == [f"{held.value}HP"]


def test_enter_that_is_held_down_after_the_burial_declares_no_game():
    bruno = Sitter(after_moves("18 p p s"), 1).press("1 2 enter enter enter enter enter")
    assert not bruno.controls.moves and bruno.page.question is None
    assert "Bruno declares Grand" in bruno.press("1 enter").text


def test_the_skat_is_sorted_into_the_hand():
    table = after_moves("18 p p")
    bruno = Sitter(table, 1)
    assert len(bruno.page.hand) == 10
    hand = [held.offer.removeprefix("mark:") for held in bruno.press("a").page.hand]
    view = table.seats[1].session.view
    assert hand == list(map(str, Game.GRAND.sort(view.hand)))
    assert {*hand[-2:]} != {*map(str, view.picked_up)}


@pytest.mark.parametrize(("size", "ends_it"), [(3, True), (4, False)])
def test_the_question_before_leaving_names_the_cost_and_offers_to_stop_together(size, ends_it):
    anna = Sitter(after_moves("", size)).press("q")
    assert ("ends the match for all three" in words(anna)) == ends_it
    assert anna.press("a").controls.others == [Propose("stop")]
    assert "stop after this deal, nobody forfeits" in Typist(anna.table).type("leave").lines[-1]


def test_the_lobby_has_one_switch_for_the_pub_in_sight_and_the_usual_series():
    anna = Sitter(Table(4))
    assert all(each in anna.text for each in ("House rules: none", "Bock: off", "ranked"))
    assert anna.press("down down right").controls.others == [commands.Configure((("pub", "on"),))]
    for cycles, length in (4, "a series of 24 deals"), (6, "a series of 32 deals"):
        anna.table.host.configure(4, with_house_rules(Settings(cycles=cycles), PUB))
        step = int(anna.page.settings[1].next.split()[1])
        anna.table.host.configure(4, with_house_rules(Settings(cycles=step), PUB))
        assert length in anna.text and "House rules: the pub's" in anna.text
    assert "unranked" in anna.text


def test_kontra_and_re_stand_beside_the_roles():
    table = in_play(settings=with_house_rules(Settings(), PUB))
    for seat, move in (0, Kontra()), (1, Re()):
        table.seats[seat].peer.move(move)
        table.settle()
    text = Sitter(table, 2).text
    assert "declarer RE!" in text and "defender KONTRA!" in text


@pytest.mark.parametrize(("script", "cents"), [(CONCEDED_GRAND, r"-\d\.\d\d"), ("p p p", r"0\.00")])
def test_the_evening_shows_money_and_nothing_has_no_sign(tmp_path, script, cents):
    table = until_scored(after_moves(), script).play(passing)
    seat = table.seats[1]
    seat.events = [
        Archive(tmp_path).keep(seat.peer.me.identity, each)
        if isinstance(each, events.MatchEnded)
        else each
        for each in seat.events
    ]
    text = at_the_final_table(Sitter(table, 1)).text
    assert "at 1 ct a point" in text and re.search(rf"Bruno +-?\d+ +{cents} ", text), text
    assert "Tonight, at 1 ct a point" in (lines := Typist(table, 1).text)
    assert not re.search(r"\+0\b(?![.,]\d?[1-9])", text + lines)


def test_the_chart_is_an_unbroken_line():
    canvas = Canvas(40, 8, unicode=True)
    draw_chart(canvas, Area(0, 0, 40, 8), [(0, 120, -240, -240)])
    rows = [row.ljust(40)[6:] for row in canvas.text().split("\n")]
    columns = [{y for y, row in enumerate(rows) if row[x] != " "} for x in range(34)]
    assert all(left & right for left, right in pairwise(columns))
    assert set().union(*columns) == set(range(8))

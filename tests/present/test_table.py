"""The table's presenter, with no interface."""

import json
from dataclasses import FrozenInstanceError, replace

import pytest

from harness.table import Table, at_random, in_play, passing, scripted
from skatnet.app import commands
from skatnet.app.internet import Internet
from skatnet.app.news import Closed, Found, Knocks, Looking, Practice, Practised
from skatnet.present.page import Stage, Tone
from skatnet.present.table.welcome import KNOCK_LOCK, START_LOCK
from skatnet.protocol import with_house_rules
from skatnet.rules import PUB, Concede, RuleSet
from skatnet.table import events
from skatnet.wire.statements import Clock, Settings
from tests.ui.sitters import Seated


def last_refusal(seated):
    return [line.text for line in seated.told if line.tone is Tone.REFUSAL][-1]


def test_what_has_been_told_is_what_is_shown_after_every_single_event():
    """The screens once got the declaration before the position that it leads to."""
    table = Table(3).start().play(scripted("18 p p GH", then=at_random(1, asides=0)))
    anna, checked = Seated(table, pages_stay=False), set()
    for _event in anna.news():
        told = " ".join(line.text for line in anna.told).rpartition("shuffled with proof")[2]
        if "Totals" in told or "Your cards" not in told:
            continue
        anna.presenter.choose("game")
        page = anna.presenter.page()
        has_game = "declares" in told or "Ramsch" in told
        assert ("No game has been declared" not in page.panel.lines[0]) == has_game
        assert sum(map(bool, page.hand)) <= 12 - told.count("Anna plays the")
        checked.add(has_game)
    assert checked == {False, True}


def test_every_page_of_a_match_is_frozen_and_goes_through_json():
    rules = with_house_rules(Settings(clock=Clock(300_000, 0)), PUB | RuleSet.SCHIEBERAMSCH)
    table = Table(4, 1, rules).start().play(scripted("p p p s", then=at_random(1)))
    anna, stages = Seated(table), set()
    for event in anna.news():
        anna.now += 2
        page = anna.presenter.page()
        assert json.loads(page.as_json())["stage"] == page.stage.value
        hash(page)  # so nothing inside it is a list or a dict
        stages.add(page.stage)
        if isinstance(event, events.DealOpened):
            anna.presenter.choose("go_on")
    assert stages == {Stage.LOBBY, Stage.DEALING, Stage.TABLE, Stage.RESULT, Stage.FINAL}
    with pytest.raises(FrozenInstanceError):
        page.stage = Stage.LOBBY


def test_any_offer_with_any_value_is_taken_or_refused_and_never_raises():
    table = Table(3, 2, with_house_rules(Settings(), PUB)).start()
    anna = Seated(table).await_turn()
    for offer in [*(each.id for each in anna.page.offers), "", "nonsense", "move:XY"]:
        for value in ("", "0", "李\x1b" * 500, "move:p"):
            anna.choose(f"{offer} {value}", "no")
    assert not anna.refusals and "cannot be done" in last_refusal(anna)


def test_two_presenters_in_one_thread_each_keep_their_language():
    table = Table(3).start()
    anna, bruno = Seated(table, 0), Seated(table, 1).choose("language", "suits")
    assert anna.page.heading == ("Deal 1/3",) and bruno.page.heading == ("Spiel 1/3",)
    assert bruno.remembered == {"lang": "de", "suits": "german"} and not anna.remembered
    assert {held.face.is_german for held in anna.page.hand} == {False}


def test_no_move_is_offered_behind_a_result_nor_to_a_seat_that_a_bot_plays():
    table = Table(3).start()
    assert Seated(table, 1).page.allows("move:18")
    assert not Seated(table, 1, auto=True).page.allows("move:18")
    table.play(passing, until=lambda: table.seats[0].state.match.rows)
    due = Seated(table.settle(), table.deciding.number)
    assert due.page.turn and not due.choose("move:18").controls.moves
    assert due.choose("go_on", "move:18").controls.moves


def test_a_question_that_has_outlasted_its_deal_does_nothing_in_the_next():
    table = in_play()
    anna = Seated(table, pages_stay=False).choose("concede")
    table.seats[1].peer.move(Concede())
    assert anna.page.question.id == "aside" and anna.page.heading[0] == "Deal 2/3"
    assert not anna.choose("yes").controls.moves and "too late" in last_refusal(anna)


def test_the_key_that_dismisses_the_last_result_does_not_start_the_next_match():
    anna = Seated(Table(3).start().play(passing)).choose("go_on", "start")
    assert not anna.controls.others and anna.presenter.next_change() == pytest.approx(START_LOCK)
    anna.now += START_LOCK
    assert anna.choose("start").controls.others == [commands.Start()]


def test_a_key_meant_for_a_caller_who_has_gone_does_not_let_in_the_next():
    anna = Seated(Table(3))
    anna.choose("admit").take(Knocks(("Dirk", "Eva"))).choose("admit")
    assert "several are knocking" in last_refusal(anna)
    assert not anna.take(Knocks(("Eva",))).choose("admit").controls.others
    anna.now += KNOCK_LOCK
    assert anna.choose("admit eva").controls.others == [commands.Admit("Eva")]


def test_a_table_keeps_its_number_while_the_list_changes():
    def looking(*keys):
        tables = (Found(f"Host {key}", bytes([key]) * 32, None, False, False) for key in keys)
        return Looking(tuple(tables), Internet())

    presenter = (guest := Seated(Table(3))).presenter
    presenter.take(looking(1, 2))
    presenter.take(second := looking(2, 3))
    assert [table.id for table in presenter.page().tables] == ["2", "3"]
    assert "no longer open" in presenter.choose("join", "1")[0].text
    presenter.choose("join", "2")
    assert guest.controls.others == [commands.NameTable(second.tables[0].target)]
    for key in range(4, 200):
        presenter.take(looking(2, key))
        assert {len(table.id) for table in presenter.page().tables} == {1}


def test_the_real_table_keeps_its_lines_until_the_practice_is_over():
    table = Table(3).start()
    anna = Seated(table, pages_stay=False)
    assert anna.page.stage is Stage.TABLE
    anna.take(Practised(Practice())).take(events.Said("Bruno", "Hurry up"))
    assert anna.page.heading == ("Practice",) and "Hurry" not in anna.told[-1].text
    assert "real match waits" in anna.take(Knocks(("Dirk",))).page.badge.text
    anna.take(events.Said("Bruno", "Hurry up"))
    assert anna.choose("exit quit").controls.others == [commands.AtPractice(commands.Quit())]
    anna.take(Practised(Closed()))
    assert anna.told[-1].text == "Bruno says: Hurry up" and anna.page.stage is Stage.TABLE


@pytest.mark.parametrize("failed", [False, True])
def test_the_final_table_outlasts_a_host_who_closes_the_table(failed):
    bruno = Seated(Table(3).start().play(passing), 1).choose("go_on")
    bruno.take(replace(Closed(by_host=True), failed=failed))
    assert bruno.page.stage is (Stage.CLOSED if failed else Stage.FINAL)
    assert bruno.choose("exit").page.stage is Stage.CLOSED
    assert "share the win" in bruno.presenter.parting()[0]


def test_the_clock_is_read_out_twice_before_the_flag_falls():
    bruno = Seated(Table(3, settings=Settings(clock=Clock(60_000, 0))).start(), 1)
    assert bruno.page.turn
    warnings = []
    for _second in range(69):
        bruno.now += 1
        warnings += [line.text.split()[1] for line in bruno.presenter.tick()]
    assert warnings == ["30", "10"]

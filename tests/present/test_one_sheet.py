"""What players read about a sheet that runs through several matches."""

import re
from copy import deepcopy
from dataclasses import replace
from datetime import date
from fractions import Fraction
from functools import cache

import pytest

from harness.cheats import after_moves
from harness.table import Table, passing
from skatnet.app import commands
from skatnet.app.news import WatchQuestion
from skatnet.app.settings import with_changes
from skatnet.language.i18n import Reader, set_reader
from skatnet.present.page import Curve, Grid, Line
from skatnet.present.wording.evening import tell_stake
from skatnet.present.wording.records import history_row
from skatnet.protocol import with_house_rules
from skatnet.records.archive import Archive
from skatnet.records.evening import evening_over
from skatnet.records.results import Wager
from skatnet.rules import RuleSet
from skatnet.table import events
from skatnet.wire.statements import Settings
from tests.present.test_pub_table import at_the_final_table, cells, words
from tests.table.test_following import CONCEDED_GRAND, follow, stopped, summary, until_scored
from tests.table.test_take_backs import moved, saying
from tests.ui.sitters import Seated, Sitter, Typist

MANY_RULES = {"pub": "on", "bock_after": "all", "ramsch_round": "on", "ramsch_cap": "250"}
MANY_RULES |= {"spitze": "on"}


def one_deal(table, script=CONCEDED_GRAND):
    seated = [seat.number for seat in table.seats if seat.peer.has_seat]
    return until_scored(saying(table, "stop", *seated), script)


@cache
def three_matches():
    """Each has one deal. Emil comes for the second, which Bruno sits out."""
    table = stopped()
    table.unlink(0, 1)
    table.latecomer()
    matches = [summary(table.seats[0]), summary(one_deal(follow(table)).seats[0])]
    second = deepcopy(table)
    table.host.configure(*with_changes(5, table.host.wishes[1], MANY_RULES))
    table.link(0, 1)
    return second, table, [*matches, summary(one_deal(follow(table.settle())).seats[0])]


@cache
def _ramsch_round():
    rules = RuleSet.BOCK | RuleSet.KONTRA | RuleSet.RAMSCH_ROUND
    table = Table(3, 1, with_house_rules(Settings(cycles=2), rules)).start()
    return until_scored(table, "18 p p GH X p * RE" + " p" * 9, deals=4)


def totals(evening):
    return {each.name: each.totals[-1] for each in evening.progress}


def stake_told(evening):
    ended = stopped().seats[0].last(events.MatchEnded)
    return tell_stake(replace(ended, evening=evening.progress, unpaid=evening.unpaid))


def with_bot(match, name, wager=None):
    players = tuple(
        replace(each, person=replace(each.person, bot=each.name == name))
        for each in match.result.players
    )
    return replace(match, result=replace(match.result, players=players, wager=wager))


@pytest.mark.parametrize("held", [(0, 1, 2), (1, 2), (2,), (0, 2)])
def test_the_evening_has_the_sheets_totals_whichever_matches_were_missed(held):
    matches = three_matches()[2]
    evening = evening_over([matches[each] for each in held])
    assert totals(evening) == {each.name: each.total for each in matches[2].takeover.columns}
    assert evening.unpaid == events.Unpaid(unseen=3 - len(held))
    assert ("that you missed" in stake_told(evening)) == (len(held) < 3)


def test_a_match_that_was_watched_belongs_to_the_evening_and_to_the_sheet(tmp_path):
    table = Table(3, 1, Settings(cycles=2)).start()
    dora, archive = table.latecomer(), Archive(tmp_path)
    first = summary(one_deal(table).wait(3).seats[0])
    archive.note_watched(dora.last(events.MatchEnded))
    table.host.configure(4, Settings())
    second = summary(one_deal(follow(table.settle())).seats[0])
    assert [each.id for each in archive.sheet_before(second.taken_over)] == [first.id]
    ended = archive.keep(dora.peer.me.identity, dora.last(events.MatchEnded))
    assert (ended.evening, ended.unpaid) == evening_over([first, second])


def test_the_money_says_that_it_leaves_out_the_deals_with_a_bot():
    first, second, _third = three_matches()[2]
    evening = evening_over([with_bot(first, "Dora"), second])
    assert stake_told(evening) == "at 1 ct a point, without 1 deal with a bot"
    assert {each.name: each.cents for each in evening.progress}["Bruno"] is None


def test_in_a_circle_the_people_settle_a_match_with_a_bot_as_in_its_cash_box():
    wager = Wager("ab", Fraction(1), 0, date(2023, 11, 14))
    first = three_matches()[2][0]
    lost = first.result.players[1].total
    evening = evening_over([with_bot(first, "Dora", wager)])
    cents = {each.name: each.cents for each in evening.progress}
    assert cents == {"Anna": -lost, "Bruno": 2 * lost, "Clara": -lost, "Dora": None}
    assert stake_told(evening).endswith("without the bots' points")


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_guest_sees_the_evening_of_all_five_on_a_small_screen(language):
    set_reader(Reader(language=language))
    _second, table, matches = three_matches()
    evening = evening_over(matches)
    table = deepcopy(table)
    table.seats[2].events = [
        replace(each, evening=evening.progress) if isinstance(each, events.MatchEnded) else each
        for each in table.seats[2].events
    ]
    text = at_the_final_table(Sitter(table, 2)).text
    for name, total in totals(evening).items():
        assert re.search(rf"{name} +{total} +[-+]?\d+[.,]\d\d", text), text


def test_names_that_do_not_fit_into_the_evening_are_counted():
    clara = at_the_final_table(Sitter(deepcopy(three_matches()[1]), 2))
    chart = tuple(Curve(f"Name{n:02}", (0, n), "+1.00") for n in range(12))
    podium = Grid(rows=tuple((Line("Someone"), Line("0"), Line("")) for _each in chart))
    page = replace(clara.page, chart=chart, podium=podium, stake="at 1 ct a point")
    clara.presenter.page = lambda: page
    shown = sum(each.name in clara.text for each in chart)
    assert 0 < shown < 12 and f" +{12 - shown} " in clara.text


def test_a_table_that_has_stopped_has_a_leader_and_lists_those_who_have_gone():
    second, _table, matches = three_matches()
    bruno = str(matches[0].result.players[1].total)
    page = at_the_final_table(Seated(second)).page
    assert page.lines[0].text == (
        "Stopped early by agreement. Anna, Clara and Emil lead on the sheet."
    )
    assert cells(page.podium.rows)[-1] == ["   Bruno (not playing)", bruno, ""]
    assert f"Bruno {bruno} (not playing)" in Typist(second).text


def test_a_long_ending_is_not_cut_off():
    clara = at_the_final_table(Sitter(deepcopy(three_matches()[0]), 2))
    ending = "Einvernehmlich vorzeitig beendet. Bruno, Emil, Dora und Robo führen auf der Liste."
    page = replace(clara.page, lines=(Line(ending),))
    clara.presenter.page = lambda: page
    assert ending in words(clara) and "Final table" in clara.text


def test_the_length_that_is_set_is_only_for_a_new_sheet():
    table = stopped()
    anna, bruno = (at_the_final_table(Sitter(table, number)) for number in (0, 1))
    assert "new sheet: 2 cycles, 8 deals" in words(bruno)
    for sitter in anna.press("o"), bruno.press("o"):
        assert "new sheet: 2 cycles, 8 deals" in sitter.text
        assert "Tonight's sheet, after 1 deal: Anna 0, Bruno -" in sitter.text
        assert "Still to play on this sheet: 7 deals, 4× Bock, 4× Ramsch." in sitter.text
    assert "new sheet" not in Sitter(Table(3), 1).text


def test_everyone_is_told_of_rounds_that_lapse_before_start_and_after_it():
    table, lapse = stopped(), "what is owed lapses: 4× Ramsch."
    assert "lapses" not in Typist(follow(deepcopy(table))).text
    table.host.configure(4, with_house_rules(Settings(), RuleSet.BOCK))
    for number in 0, 1:
        sitter = at_the_final_table(Sitter(table, number))
        assert lapse in words(sitter) and lapse in words(sitter.press("o"))
    assert Typist(follow(table), 2).text.count(lapse) == 2


def test_plain_lines_name_a_bock_deal_and_those_who_rest():
    emil = Typist(three_matches()[0], 4).text
    assert "Anna rests.\nBock: this deal counts double." in emil
    assert "Clara and Emil rest." in Typist(Table(5).start()).text
    assert "part of a Ramsch round" in Typist(_ramsch_round()).text


def test_a_german_guest_can_read_every_cause_of_bock_beside_the_sheet():
    set_reader(Reader(language="de"))
    clara = at_the_final_table(Sitter(three_matches()[1], 2)).press("o")
    assert all(each.phrase in words(clara) for each in clara.page.settings), clara.text


def test_a_proposal_asks_only_those_who_have_not_made_it():
    table = saying(Table(3).start(), "stop", 2)
    assert "Press z to answer" in words(Sitter(table))
    clara = words(Sitter(table, 2))
    assert "Waiting for Anna and Bruno" in clara and "Press z" not in clara


def test_what_was_turned_down_is_no_longer_offered():
    table = saying(saying(after_moves("18"), "undo", 1), "refuse", 0)
    bruno = Sitter(table, 1)
    assert "u undo" not in bruno.text and not bruno.press("u").controls.others
    assert (
        bruno.page.matters[-1].text == "That has been turned down, and cannot be asked for again."
    )
    assert not Seated(moved(table, "y"), 1).page.allows("take_back")
    assert Seated(moved(table, "20"), 1).page.allows("take_back")

    saying(saying(table, "redeal", 1), "refuse", 0)
    assert not Sitter(table, 1).press("z 4").controls.others


def test_a_fifth_is_asked_whether_to_wait_and_the_host_can_make_room_at_once():
    table = Table(4)
    emil = Seated(table, table.latecomer(watch=False).number).take(WatchQuestion(is_full=True))
    assert "Every seat at this table is taken" in emil.presenter.page().question.text
    assert emil.take(events.HostLink(up=True)).presenter.page().question is None

    assert "To add one, type seat." in Typist(table).text
    anna = Sitter(table).press("e")
    assert anna.controls.others == [commands.Configure((("seats", "5"),))]
    table.unlink(0, 3)
    assert anna.page.offer("room") is None


def test_a_ramsch_round_offers_a_grand_hand_and_nothing_with_the_skat():
    table = deepcopy(_ramsch_round())
    sitter = at_the_final_table(Sitter(table, table.deciding.number))
    worth = sitter.page.board.worth
    assert worth.heading[1:3] == ("", "Hand") and cells(worth.rows)[0][1] == ""
    assert "[ d Grand Hand ]" in sitter.text
    assert not sitter.press("enter d").controls.moves
    assert list(map(str, sitter.press("enter").controls.moves)) == ["GH"]


def test_the_skat_of_a_schieberamsch_is_pushed():
    table = until_scored(deepcopy(_ramsch_round()), "p p p s")
    anna = Seated(table)
    list(anna.news())
    anna.now += 10
    assert anna.page.board.buried.label == "pushed:"


def test_the_history_says_what_a_result_has_carried_over():
    first, _second, third = three_matches()[2]
    assert history_row(third).result.endswith("(with 2 deals carried over)")
    assert "carried" not in history_row(first).result


def test_a_forfeit_leaves_the_deals_that_were_planned():
    table = until_scored(Table(3, 1, Settings(cycles=2)).start(), "p p p")
    table.seats[2].peer.leave()
    assert "Still to play on this sheet: 5 deals." in Typist(table.settle().wait(6)).text
    assert "Still to play" not in Typist(after_moves().play(passing)).text

"""A circle's questions at a table, on both screens, and its pages in the menu."""

from dataclasses import replace
from datetime import date
from fractions import Fraction

import pytest

from harness.table import Table, passing
from skatnet.app import commands
from skatnet.app.bookkeeper import Bookkeeper
from skatnet.app.news import CircleNews, TableOpen
from skatnet.app.papers import Papers
from skatnet.app.requests import HostRequest
from skatnet.present.page import BACK
from skatnet.present.table.circle import ANSWER_LOCK
from skatnet.records.circle.matters import Matter
from skatnet.records.paper import PaperList, Totals
from skatnet.records.results import Person
from skatnet.rules import Scoring
from skatnet.wire.notes import Payment, Somebody
from tests.present.test_menu import Player, documents  # noqa: F401 (a fixture)
from tests.ui.sitters import Sitter, Typist


def payment(number, cents):
    body = Payment(20_000, Somebody("Bruno", None), Somebody("Anna", None), cents)
    people = Person.called("Bruno"), Person.called("Anna")
    matter = Matter((bytes([number]) * 32,), bytes(32), "Stammtisch", "Bruno", body, people)
    return replace(matter, reader=people[1].id, may_answer=True)


DUE = CircleNews((payment(1, 420), payment(2, 9900), payment(3, 1)))


def answers(*given):
    return [commands.AnswerMatter(DUE.due[number].id, agrees) for number, agrees in given]


def test_a_key_that_is_pressed_twice_does_not_agree_to_the_next_question():
    anna = Sitter(Table(3))
    assert "Bruno has paid you 4.20" in " ".join(anna.take(DUE).text.replace("│", "").split())
    assert anna.press("enter y y").controls.others == answers((0, True))
    anna.now += ANSWER_LOCK
    anna.press("esc").now += ANSWER_LOCK
    assert anna.press("n").controls.others == answers((0, True), (2, False))
    anna.now += ANSWER_LOCK
    assert anna.press("a y").controls.others[-1:] == answers((1, True))


def test_plain_mode_asks_one_after_the_other_and_still_takes_other_words():
    anna = Typist(Table(3))
    assert "At the table" in anna.text
    anna.take(DUE).type("chat hello", "ja", "later", "no")
    assert anna.text.count("Is that right? (yes/no/later)") == 4
    assert anna.controls.others == [commands.SendChat("hello"), *answers((0, True), (2, False))]


def test_nothing_is_asked_during_a_match_or_behind_its_last_result():
    table = Table(3).start()
    anna = Sitter(table).take(DUE)
    assert anna.page.question is None
    table.play(passing)
    assert anna.page.question is None
    assert anna.choose("go_on").page.question.id == "circle"


@pytest.mark.parametrize("kind", [Sitter, Typist])
def test_the_final_table_offers_a_common_list_and_asks_for_its_name_and_stake(kind):
    anna = kind(Table(3).start().play(passing)).take(TableOpen(1, (), False)).choose("go_on")
    assert "You can keep one list" in anna.take(CircleNews(suggests_founding=True)).text
    if kind is Typist:
        assert anna.type("circle").text.endswith("What is your circle called?")
        anna.type("Die  Asse", "4")
    else:
        assert "What is your circle called?" not in anna.press("c esc").text
        anna.press("c").look().typed("Die  Asse")
        anna.press("enter 4")
    assert anna.controls.others == [commands.UseCircle("Die Asse", Fraction(1, 2))]


def test_a_host_who_forgot_the_circle_is_asked_once():
    news = CircleNews(circles=("Stammtisch",), likely="Stammtisch")
    anna = Typist(Table(3))
    assert "At the table" in anna.text
    assert "play for the list of Stammtisch?" in anna.take(news).text
    assert anna.type("yes").controls.others == [commands.UseCircle("Stammtisch")]
    assert anna.take(news).page.question is None


def labelled(player, text):
    return next(each.id for each in player.page.offers if text in each.label)


def test_a_treasurer_founds_a_circle_settles_it_and_strikes_an_evening_in_the_menu(tmp_path):
    anna = Player(tmp_path).type("Anna").pick("circle", "found")
    anna.type("Stammtisch").type("Bruno, Clara").type("0,5")
    assert "Stammtisch is founded" in anna.told and "Bruno (no skatnet yet)" in anna.text
    keeper = Bookkeeper(anna.menu.stored, "Stammtisch")
    people = tuple(map(keeper.person_called, ("Anna", "Bruno", "Clara")))
    totals = Totals(100), Totals(-60), Totals(20)
    Papers(keeper).enter(PaperList(date(2026, 12, 18), people, totals=totals), Scoring.CLASSIC)

    assert anna.pick("cash").page.offers[0].label == "Bruno pays Anna 1.20"
    assert "Nobody owes anything" not in anna.pick("pay 1", "no").text
    assert "Nobody owes anything" in anna.pick("pay 1", "yes").text
    anna.pick(BACK, "strike")
    anna.pick(labelled(anna, "real cards"), "strike 0", "yes")
    assert anna.page.offers[0].label == "Restore the whole entry"
    assert anna.pick(BACK, BACK, "cash").page.offers[0].label == "Anna pays Bruno 1.20"

    anna.pick(BACK, "members", "terms", "cap").type("10").pick("bock", "propose")
    assert "at most 10.00 an evening" in anna.text and "Bock" in anna.text
    anna.pick("admit", "new").type("Dirk").pick("yes")
    assert "Dirk (no skatnet yet)" in anna.text
    anna.pick("same")
    anna.pick(labelled(anna, "Clara")).pick(labelled(anna, "Dirk"), "yes")
    assert "Dirk" not in anna.text

    start = Player(tmp_path).pick("host")
    request = start.pick(start.page.digits[1]).sit()
    assert isinstance(request, HostRequest) and request.circle == "Stammtisch"

"""Keeping the list of an evening with real cards, by the keys that its pages name."""

import json
import shutil
import time
from dataclasses import replace
from datetime import date
from functools import partial
from random import Random

import pytest

from skatnet.app.bookkeeper import Bookkeeper
from skatnet.app.circles import found_alone
from skatnet.app.papers import Papers
from skatnet.base.days import day_at
from skatnet.language.i18n import Reader
from skatnet.present.menu.members import members_page
from skatnet.present.menu.menu import Menu
from skatnet.present.menu.sheet import sheet_page
from skatnet.present.page import BACK, Stage, Tone
from skatnet.records.paper import PaperList, Totals
from skatnet.records.results import Person, SheetLine, key_in
from skatnet.rules import Scoring
from skatnet.store.preferences import preferences
from skatnet.wire.notes import Stakes


class Scorer:
    def __init__(self, folder, circle=None, language="en"):
        self.menu = Menu(folder, Reader(language), sheet_page(circle), lambda items, _total: items)

    @property
    def page(self):
        page = self.menu.page()
        assert json.loads(page.as_json())["stage"] == page.stage
        assert len(set(page.keys.values())) == len(page.keys), page.keys
        assert "Something went wrong" not in " ".join(line.text for line in page.matters)
        return page

    def choose(self, *offers):
        for offer in offers:
            assert not self._refusal(offer), self.said
        return self

    def press(self, keys):
        """A space separates deals, and a full stop is Enter."""
        for key in keys.replace(" ", ""):
            page = self.page
            self.choose(page.usual if key == "." else {v: k for k, v in page.keys.items()}[key])
        return self

    def type(self, *texts):
        for text in texts:
            assert not self._refusal(self.page.entry.offer, text), self.said
        return self

    def refused(self, text):
        return self._refusal(self.page.entry.offer if self.page.entry else text, text)

    def _refusal(self, offer, value=""):
        self.menu.choose(offer, value)
        self.menu.work(pytest.fail)
        return " ".join(line.text for line in self.page.matters if line.tone is Tone.REFUSAL)

    def begin(self, names, *rules):
        self.choose("new").type(names).choose("done")
        return self.choose("more", "rules", *rules, BACK, BACK)

    def correct(self, number):
        return self.choose("correct").type(str(number))

    @property
    def said(self):
        return " ".join(line.text for line in (*self.page.matters, *self.page.lines))

    @property
    def values(self):
        return [int(row[2].text or 0) for row in self.page.sheet.rows]

    @property
    def totals(self):
        return [int(cell.text) for cell in self.page.sheet.footer[0][3:]]

    @property
    def money(self):
        return [cell.text for cell in self.page.sheet.footer[1][3:]]

    @property
    def book(self):
        return Bookkeeper(self.menu.stored, None)


@pytest.fixture
def scorer(tmp_path):
    return Scorer(tmp_path)


@pytest.mark.parametrize(
    ("keys", "value"),
    [
        ("242.", 36),
        ("15o22", -144),
        ("321hs.", 40),
        ("36ho.", 59),
        ("154o.", 264),
        ("11ehbbaa.", 117),
        ("141zz2", -48),
        ("262", -46),
        ("242r.", 144),
        ("242rr2", -144),
        ("242p.", 48),
        ("242ph2", -120),
        ("0", 0),
    ],
)
def test_a_deal_takes_under_ten_keys(scorer, keys, value):
    assert len(keys) < 10
    assert scorer.begin("Anna, Bruno, Clara", "kontra", "spitze").press(keys).values == [value]


def test_an_evening_is_entered_with_its_lines_for_today(scorer):
    scorer.begin("anna, Bruno; Clara, ANNA", "schieberamsch")
    scorer.press("2413").type("36").press("17").type("– 48")
    scorer.press("r3").type("67").press("jp.").press("rt12").type("50").press(". rd2. r0")
    assert scorer.values == [-72, -48, -268, -50, 120, 0]
    assert scorer.totals == [-98, -2, -268]
    scorer.choose("finish", "yes")
    assert "is entered" in scorer.said and "Clara -268" in scorer.said
    (entered,) = Papers(scorer.book).listed()
    assert entered.counts and entered.paper.day == day_at(time.time())
    assert [each.name for each in entered.paper.players] == ["anna", "Bruno", "Clara"]
    first, _value, ramsch = entered.paper.lines[:3]
    assert (first.contract, first.matadors, first.overbid_at) == ("C", 1, 36)
    assert (ramsch.jungfrau, ramsch.unseen_pushes) == (True, 1)
    assert [row.id for row in scorer.page.rows] == ["new", "earlier"]


def test_later_bock_rounds_follow_a_correction(scorer):
    scorer.begin("Anna, Bruno, Clara", "bock").press("1414")
    assert "Bock: 3 more deals count double" in scorer.said
    assert scorer.press("211. 211. 211. 211.").values == [-48, 36, 36, 36, 18]
    assert scorer.correct(1).press("2 2").values == [-48, 18, 18, 18, 18]
    assert scorer.correct(3).press("3 151h.").values == [-48, 18, 72, 36, 36, 36]
    assert "Deal 7: Anna deals" in scorer.said
    assert scorer.correct(3).choose("remove").values == [-48, 18, 18, 18, 18]
    assert scorer.correct(4).choose("bock").values == [-48, 18, 18, 18, 36]
    assert scorer.correct(5).press("1 36.").values == [-48, 18, 18, 18, 46]
    assert scorer.choose("undo", "undo").values == [-48, 18, 18, 18, 18]


def test_a_ramsch_round_offers_a_ramsch_or_a_grand_hand_after_which_the_dealer_stays(scorer):
    scorer.begin("Anna, Bruno, Clara", "ramsch_round").choose("more", "rules", "ramsch_cap")
    assert "from 1 to 9999" in scorer.refused("lots")
    scorer.type("250").choose(BACK, BACK).press("1414")
    assert "60 to 60" in scorer.said and "Then a Ramsch round" in scorer.said
    assert "Bruno deals. Ramsch round: 3 more deals" in scorer.press("0 0 0").said
    assert not scorer.page.offer("passed")
    assert not {"hand", "overbid"} & {each.id for each in scorer.press("31").page.offers}
    assert "Bruno deals. Ramsch round: 3 more deals" in scorer.press("2").said
    assert "capped at -250" in scorer.press(".1").type("70").press("jp.").said
    assert "Clara deals. Ramsch round: 2 more deals" in scorer.said
    assert scorer.press("2742.").values == [-48, 0, 0, 0, -144, -250, 36]
    assert [row[0].text for row in scorer.page.sheet.rows][3:5] == ["B 4", "R 5"]
    assert "Anna deals. Ramsch round: 1 more deal" in scorer.said
    assert "Anna deals" in scorer.correct(5).choose("remove").said


def test_each_cause_for_bock_is_chosen_and_the_next_evening_has_them(scorer):
    scorer.begin("Anna, Bruno, Clara", "bock_after", "cause 100", "cause 72", "cause 72", BACK)
    assert "needs a cause" in scorer.choose("more", "rules", "bock_after").refused("cause 100")
    assert not scorer.choose(BACK, BACK, BACK).press("151h").page.offer("split")
    assert "Bock" not in scorer.press(".").said
    assert "Bock round: a total like 300" in scorer.press("17").type("28").said
    scorer.choose("finish", "yes", "new").press("1230")
    assert "House rules: Bock after a total like 300" in scorer.said
    scorer.choose("more", "rules", "bock", "bock", BACK, BACK).press("0").choose("finish", "yes")
    scorer.choose("new").press("1230").choose("more", "rules", "bock_after", "cause re", "cause re")
    scorer.choose(BACK, BACK, BACK).press("111.").choose("finish", "yes")
    assert "is entered" in scorer.said


def test_a_bierlachs_has_minus_points_and_a_loser_but_the_same_money(scorer, tmp_path):
    preferences(tmp_path).update({"stake": "1"})
    money = scorer.begin("Anna, Bruno, Clara").press("242. 1522").money
    scorer.choose("more", "rules", "bierlachs").type("201").choose(BACK, BACK)
    assert (scorer.totals, scorer.money) == ([-180, 0, -36], money)
    assert "lost the Bierlachs" not in scorer.said
    assert "Anna has reached 201, and lost the Bierlachs" in scorer.press("36.").said
    assert "Anna -203" in scorer.choose("finish", "yes").said
    (match,) = scorer.book.book.matches
    assert [each.total for each in match.players] == [-144, 36, 23]
    assert scorer.choose("earlier").press("1").totals == [-203, -23, -36]


def test_five_at_a_table_and_people_who_come_and_go(scorer):
    scorer.begin("Anna, Bruno, Clara, Doris").choose("more", "scoring").press("2412")
    assert scorer.totals == [30, -98, 30, 30]
    scorer.choose("more", "seating").type("Emil")
    assert "At most five" in scorer.refused("Fritz")
    scorer.choose("done")
    assert "Bruno deals and rests, and Emil rests too" in scorer.said
    assert "Emil rests" in scorer.refused("player 4")
    assert scorer.press("1412").totals == [-68, -74, 54, 54, 24]
    scorer.choose("more", "seating").press("3").choose("done")
    assert "Doris deals and rests." in scorer.said
    scorer.press("4412").correct(2).choose("seated")
    assert scorer.totals == [-38, -38, 30, 90, -68]
    scorer.choose("finish", "yes")
    (entered,) = Papers(scorer.book).listed()
    assert entered.scoring is Scoring.SEEGER_FABIAN
    assert [line.seated for line in entered.paper.lines] == [(0, 1, 2, 3), *[(0, 1, 3, 4)] * 2]


def test_only_the_totals_on_another_day(scorer):
    scorer.begin("Anna, Bruno, Clara").choose("more", "day")
    assert "one day" in scorer.refused("December 2025")
    scorer.type("18.12.2025").choose("more", "totals").type("312 8 2")
    assert "whole number" in scorer.refused("3,5")
    scorer.type("-40", "").choose("finish", "yes")
    (entered,) = Papers(scorer.book).listed()
    assert entered.paper.day == date(2025, 12, 18)
    assert entered.paper.totals == (Totals(312, 8, 2), Totals(-40), Totals(0))


def test_a_slip_names_its_cause_and_keeps_the_question(scorer):
    scorer.choose("new").type("Anna, Bruno")
    assert "three to five" in scorer._refusal("done")
    scorer.type("Clara").choose("done")
    assert "no deal" in scorer.refused("finish")
    scorer.choose("more", "rules", "ramsch", BACK, BACK).press("r1")
    assert "from 41 to 120" in scorer.refused("30")
    scorer.choose(BACK, BACK).press("1423")
    assert "from 40 to 264" in scorer.refused("36")
    assert "cannot be bid" in scorer.refused("41")
    scorer.type("40").choose("more", "name", "player 0")
    assert "already" in scorer.refused("bruno")
    assert scorer.type("Anne").page.sheet.heading[3] == "Anne"


def test_a_finished_evening_is_corrected_and_a_second_one_of_that_day_stands_beside_it(scorer):
    scorer.begin("Anna, Bruno, Clara", "bock").press("1414 211.").choose("finish", "yes")
    scorer.choose("earlier").press("1").correct(1).press("2 .")
    assert scorer.values == [24, 18]
    scorer.choose("finish", "yes", "new").press("3210 0").choose("finish")
    assert "both will count" in scorer.page.question.text
    scorer.choose("yes")
    papers = [each.paper for each in Papers(scorer.book).listed()]
    assert [(paper.part, paper.lines[0].points) for paper in papers] == [
        (1, (24, 0, 0)),
        (2, (0, 0, 0)),
    ]


def test_a_clubs_old_list_is_corrected_in_one_row(scorer):
    people = tuple(Person.called(f"Player {number}") for number in range(12))
    points = [tuple(40 * (seat == scorer) for seat in range(12)) for scorer in (3, 11)]
    lines = tuple(SheetLine((), each, (), each.index(40), "G", True, 1) for each in points)
    Papers(scorer.book).enter(PaperList(date(2002, 10, 24), people, lines), Scoring.CLASSIC)
    scorer.choose("earlier").press("1").correct(2).choose("again", "player 10").press("51.")
    assert "Player 10 48" in scorer.page.sheet.notes[0]
    scorer.choose("finish", "yes")
    (entered,) = Papers(scorer.book).listed()
    assert [max(line.points) for line in entered.paper.lines] == [40, 48]
    assert replace(entered.paper, lines=()) == PaperList(date(2002, 10, 24), people)


def test_a_crash_while_finishing_does_not_count_the_evening_twice(scorer, tmp_path):
    scorer.begin("Anna, Bruno, Clara").press("242.")
    shutil.copytree(tmp_path / "drafts", tmp_path / "before")
    scorer.choose("finish", "yes")
    shutil.copytree(tmp_path / "before", tmp_path / "drafts", dirs_exist_ok=True)
    again = Scorer(tmp_path).press("1").choose("finish", "yes")
    assert len(Papers(again.book).listed()) == 1


def test_the_own_list_keeps_the_last_evenings_rules_and_has_the_seasons_stake(scorer, tmp_path):
    preferences(tmp_path).update({"stake": "0.5"})
    scorer.begin("Anna, Bruno, Clara", "bock").choose("more", "scoring").press("0")
    scorer.choose("finish", "yes", "new").press("1230 151h. 211.")
    assert (scorer.totals, scorer.money) == ([122, 86, 0], ["+0.79", "+0.25", "-1.04"])


def with_circle(folder):
    preferences(folder).update({"name": "Anna", "table kontra": "on"})
    found_alone(folder, "Stammtisch", ["Bruno", "Clara"], Stakes(1, 1, cap=100))


def test_a_circle_gives_its_members_rules_stake_and_cap_and_its_draft_is_found_without_it(tmp_path):
    with_circle(tmp_path)
    scorer = Scorer(tmp_path, "stammtisch").choose("new").press("1230 242k2")
    assert scorer.money == ["+0.50", "-1.00", "+0.50"]
    assert "circle's terms" in scorer.choose("more").refused("scoring")
    again = Scorer(tmp_path).press("1").choose("finish", "yes")
    (entered,) = Papers(Bookkeeper(again.menu.stored, "Stammtisch")).listed()
    assert entered.counts and key_in(entered.paper.players[0].id)
    assert not Papers(again.book).listed()


def test_a_circle_remembers_the_rules_and_seats_of_its_terms_page(tmp_path):
    with_circle(tmp_path)
    anna = Scorer(tmp_path)
    anna.menu.open(partial(members_page, "Stammtisch"))
    anna.choose("terms")
    anna.choose("seats", "spitze", "ramsch_round", "bock_after", "cause 96", BACK, "bierlachs")
    anna.type("301").choose("ramsch_cap").type("250").choose("propose")
    rules = "a win of 96 or more, Ramsch round, Ramsch at most 250, Spitze, Bierlachs to 301"
    assert "Table: 5 seats, a series of 60 deals" in anna.said and rules in anna.said
    assert rules in Scorer(tmp_path, "Stammtisch").choose("new").press("1230").said


def test_an_evening_begun_in_the_wrong_list_is_moved(scorer, tmp_path):
    with_circle(tmp_path)
    scorer.begin("anna, Bruno, Emil").press("242.").choose("more", "circle", "circle Stammtisch")
    assert scorer.money == ["-0.36", "+0.72", "-0.36"]
    scorer.choose("finish", "yes")
    (entered,) = Papers(Bookkeeper(scorer.menu.stored, "Stammtisch")).listed()
    assert [bool(key_in(each.id)) for each in entered.paper.players] == [True, False, False]


def test_a_correction_that_another_has_overtaken_says_so_and_counts_once(scorer, tmp_path):
    scorer.begin("Anna, Bruno, Clara").press("242.").choose("finish", "yes", "earlier").press("1")
    Scorer(tmp_path).choose("earlier").press("1 0").choose("finish", "yes")
    assert "has been changed" in scorer.press("111.").choose("finish").page.question.text
    (entered,) = Papers(scorer.choose("yes").book).listed()
    assert [sum(line.points) for line in entered.paper.lines] == [36, 18]


def test_throwing_a_list_away_asks_first(scorer):
    scorer.begin("Anna, Bruno, Clara").press("242.").choose("more", "discard", "no", BACK, BACK)
    scorer.press("1").choose("more", "discard", "yes")
    assert [row.id for row in scorer.page.rows] == ["new"]


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "de"])
def test_whatever_is_pressed_a_second_window_finds_the_same_list(tmp_path, language):
    chance, scorer = Random(language), Scorer(tmp_path, language=language)
    scorer.begin("Anna, Bruno, Clara, Doris", "kontra", "schieberamsch", "ramsch_round", "spitze")
    scorer.press("251h. 0 0 0")
    for _step in range(500):
        page = scorer.page
        offers = [each.id for each in (page.question.answers if page.question else page.offers)]
        offer = chance.choice([each for each in offers if each != "yes"])
        if not (offer == BACK and page.offer("finish")):
            scorer._refusal(
                offer, chance.choice(["1", "2", "48", "-72", "264", "Emil", "", "\x1b"])
            )
    while not scorer.page.offer("finish") or scorer.page.question:
        scorer.choose(BACK)
    other = Scorer(tmp_path, language=language).press("1")
    assert other.page.stage is Stage.LIST and other.page.sheet == scorer.page.sheet

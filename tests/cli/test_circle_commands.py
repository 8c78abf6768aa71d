"""`circle`, `people` and `strike`, between members who only swap files."""

from dataclasses import replace
from datetime import date
from itertools import count
from pathlib import Path

import openpyxl
import pytest

from skatnet.app.bookkeeper import Bookkeeper
from skatnet.app.keys import take_name
from skatnet.app.papers import Papers
from skatnet.app.sheet_keeping import blank_sheet
from skatnet.cli.progress import with_progress
from skatnet.present.wording.circle import ask_matter
from skatnet.records.paper import PaperList, Totals
from skatnet.records.stored import StoredMatches
from skatnet.rules import Contract, Scoring
from skatnet.rules.stated import StatedGame, StatedRamsch
from skatnet.store.preferences import acquaintances

SEASON = Path(__file__).resolve().parents[1] / "fixtures" / "cases" / "season"
LIST = "Date,Anna,Bruno,Clara\n2025-11-07,48,,\n,,-72,\n2026-01-09,,,24\n"


def column(done, field):
    assert done.status == 0, done.err
    return {each["name"]: each[field] for each in done.objects}


def test_two_keys_become_one_bruno_and_a_struck_match_can_be_restored(skatnet):
    skatnet("import", SEASON)
    listed = skatnet("season", "--json").objects
    old, new = (each["key"] for each in listed if each["name"] == "Bruno")
    assert "Several people are called Bruno" in skatnet("people", "same", "Bruno", "Anna").err
    assert skatnet("people", "same", old[:6], new[:8].upper()).out == "Done. It counts.\n"
    season = skatnet("season", "--json", "--stake", 1)
    assert len(season.objects) == 4 and column(season, "points")["Bruno"] == -72
    assert "Bruno pays Bruno" not in skatnet("season", "--stake", 1).out
    assert [each["name"] for each in skatnet("ranking", "--json").objects].count("Bruno") == 1
    assert "one person already" in skatnet("people", "same", new[:6], old[:6]).err

    assert skatnet("strike", "last").status == 0
    assert "Clara" not in column(skatnet("season", "--json"), "points")
    assert skatnet("strike").out.endswith("struck: the whole entry\n")
    assert "struck already" in skatnet("strike", "22d29e00").err
    assert skatnet("strike", "22d29e00", "--undo").status == 0
    assert skatnet("season", "--json", "--stake", 1).objects == season.objects

    assert skatnet("strike", "f4cb", "--deal", 1).status == 0
    struck = skatnet("season", "--json", "--stake", 1)
    assert sum(column(struck, "deals").values()) == sum(column(season, "deals").values()) - 3
    assert sum(column(struck, "balance").values()) == 0
    assert "no such deal" in skatnet("strike", "f4cb", "--deal", 9).err
    assert "Nothing in this list" in skatnet("strike", "abcdef").err


@pytest.fixture
def post(skatnet, tmp_path):
    """Anna has founded a circle on an old list, and Bruno and Clara have each been let in."""
    numbers = count()

    def send(sender, *receivers):
        path = tmp_path / f"{next(numbers)}.circle"
        assert skatnet("circle", "save", path, home=sender).status == 0
        for each in receivers:
            assert (done := skatnet("import", path, home=each)).status == 0, done.err

    def key_of(name):
        take_name(tmp_path / name, name)
        return skatnet("identity", "--json", home=name).objects[0]["key"]

    key_of("Anna")
    skatnet("circle", "new", "Stammtisch", "Bruno", "Clara", "--stake", 1, home="Anna")
    (tmp_path / "old.csv").write_text(LIST)
    skatnet("import", tmp_path / "old.csv", "--circle", "Stammtisch", "--yes", home="Anna")
    for name, others in (("Bruno", ()), ("Clara", ("Bruno",))):
        acquaintances(tmp_path / "Anna").update({(key := key_of(name)): f"{name} at home"})
        skatnet("people", "same", name, key, "--circle", "Stammtisch", home="Anna")
        for each in (*others, name):
            send("Anna", each)
            assert skatnet("circle", "yes", home=each).status == 0
            send(each, "Anna")
    send("Anna", "Bruno", "Clara")
    send.folder = tmp_path
    return send


def cash(skatnet, home, *flags):
    return column(skatnet("circle", "cash", "--json", *flags, home=home), "open")


def test_a_season_is_closed_and_paid_by_members_who_swap_files(skatnet, post, tmp_path):
    owed = {"Anna": 144, "Bruno": -216, "Clara": 72}
    assert cash(skatnet, "Anna") == cash(skatnet, "Bruno") == cash(skatnet, "Clara") == owed
    assert cash(skatnet, "Clara", "--until", 2025) == {"Anna": 168, "Bruno": -192, "Clara": 24}
    statement = skatnet("circle", "cash", "--since", 2026, home="Clara").out
    assert "Anna: +1.44\n  carried over +1.68, played -0.24\n" in statement

    assert (
        "No answer yet from: Anna." in skatnet("circle", "paid", "Bruno", "Anna", home="Bruno").out
    )
    assert cash(skatnet, "Bruno") == owed
    waiting = skatnet("season", "--circle", "Stammtisch", home="Bruno").out
    assert "Bruno pays Anna 1.44" in waiting and "Waiting, and not in the list yet" in waiting
    post("Bruno", "Anna", "Clara")
    assert "Nothing of that kind" in skatnet("circle", "yes", home="Clara").err
    assert skatnet("circle", "yes", home="Anna").out == "Done. It counts.\n"
    post("Anna", "Clara")
    assert cash(skatnet, "Clara") == {"Anna": 0, "Bruno": -72, "Clara": 72}

    path = tmp_path / "list.xlsx"
    skatnet("season", "--circle", "Stammtisch", "-o", path, home="Clara")
    standings, deals = ([*sheet.values] for sheet in openpyxl.load_workbook(path))
    assert standings[0][0].startswith("Stammtisch, 2025-11-07")
    assert {row[0]: row[-3] for row in standings[3:6]} == {n: c / 100 for n, c in owed.items()}
    assert [row[-1] for row in standings[2:6]] == ["Open", 0, 0.72, -0.72]
    assert standings[-1][0] == "Bruno pays Clara 0.72" and "real cards" in deals[1]
    stats = skatnet("stats", "Bruno", "--circle", "Stammtisch", "--json", home="Anna").objects
    assert stats[0]["unnamed"] == {"won": 0, "lost": 1, "points": -72}


def test_new_terms_need_most_members_and_leave_earlier_evenings_alone(skatnet, post):
    before = cash(skatnet, "Anna")
    skatnet("circle", "terms", "--stake", 2, "--cap", "1,50", "pub=on", home="Clara")
    post("Clara", "Anna", "Bruno")
    assert skatnet("circle", "no", home="Anna").out == "Your no is noted.\n"
    post("Anna", "Bruno")
    assert "Against it: Anna." in skatnet("circle", home="Bruno").out
    assert skatnet("circle", "--json", home="Bruno").objects[0]["stake"] == 1
    skatnet("circle", "yes", home="Bruno")
    (circle,) = skatnet("circle", "--json", home="Bruno").objects
    assert (circle["stake"], circle["cap"], circle["settings"]["bock"]) == (2, 150, True)
    assert cash(skatnet, "Bruno") == before
    doubled = skatnet("season", "--circle", "Stammtisch", "--stake", 2, "--json", home="Bruno")
    assert column(doubled, "balance") == {name: 2 * cents for name, cents in before.items()}


@pytest.mark.slow
def test_the_pubs_rules_become_terms_and_an_evening_under_them_counts(skatnet, post, tmp_path):
    rules = "spitze=on", "ramsch_cap=250", "ramsch_round=on", "bock_after=all", "bierlachs=501"
    skatnet("circle", "terms", "cycles=2", "seats=5", *rules, home="Clara")
    post("Clara", "Anna")
    asked = " ".join(skatnet("circle", home="Anna").out.split())
    assert "Stammtisch: 5 seats; 2 cycles, 10 deals; Bock; Bock after 60 to 60," in asked
    assert "Ramsch round; Ramsch at most 250; Spitze; Bierlachs to 501. The rest stays." in asked
    skatnet("circle", "yes", home="Anna")
    (circle,) = skatnet("circle", "--json", home="Anna").objects
    assert (circle["seats"], circle["settings"]["bierlachs"]) == (5, 501)

    anna = Bookkeeper(StoredMatches(post.folder / "Anna", print, with_progress), "Stammtisch")
    sheet = blank_sheet(anna, tuple(anna.people))
    for stated in (
        StatedRamsch(70, True, 1),
        StatedRamsch(70, unseen_pushes=1),
        StatedRamsch(unseen_pushes=2, durchmarsch=True),
        StatedGame(Contract.parse("GOP"), 4),
    ):
        sheet = sheet.with_deal(
            len(sheet.deals), replace(sheet.next_deal, scorers=(0,), stated=stated)
        )
    Papers(anna).enter(sheet.paper, sheet.scoring)
    post("Anna", "Bruno")
    assert skatnet("circle", "yes", home="Bruno").out == "Done. It counts.\n"
    skatnet("season", "--circle", "Stammtisch", "-o", tmp_path / "list.xlsx", home="Bruno")
    heading, *rows = openpyxl.load_workbook(tmp_path / "list.xlsx").worksheets[1].values
    deals = [dict(zip(heading, row, strict=True)) for row in rows if row[0].date() == sheet.day]
    assert [(d["Base value"], d["Spitze"], d["Won"] or d["Lost"]) for d in deals] == [
        (None, None, -250),
        (70, None, -140),
        (120, None, 250),
        (24, "x", 576),
    ]
    assert deals[0]["Note"].endswith("capped at 250")


def test_a_removed_member_can_change_nothing(skatnet, post):
    skatnet("circle", "remove", "Clara", home="Anna")
    post("Anna", "Bruno")
    skatnet("circle", "yes", home="Bruno")
    post("Bruno", "Clara")
    assert "You are not a member." in skatnet("circle", home="Clara").out
    refused = skatnet("circle", "paid", "Bruno", "Clara", "--circle", "Stammtisch", home="Clara")
    assert "not a member of Stammtisch" in refused.err


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (("season", "--circle", "Skatclub"), "no circle called Skatclub. Yours are: Stammtisch"),
        (("circle", "new", "stammtisch"), "circle called stammtisch already"),
        (("circle", "new", "x" * 41), "1 to 40 characters"),
        (("circle", "admit", "Bruno"), "member already"),
        (("circle", "remove", "Dirk"), "Nobody called Dirk"),
        (("circle", "paid", "Bruno", "bruno", "1"), "Nobody pays themselves"),
        (("circle", "terms", "--stake", "0"), "terms already"),
        (("circle", "terms", "bock=vielleicht"), "is not a setting"),
        (("circle", "terms", "seats=3"), "four seats or five"),
    ],
)
def test_a_slip_is_named(skatnet, arguments, told):
    skatnet("circle", "new", "Stammtisch", "Bruno")
    done = skatnet(*arguments)
    assert done.status == 1 and told in done.err


def test_a_list_that_was_paid_long_ago_can_still_be_marked_as_settled(skatnet, tmp_path):
    skatnet("circle", "new", "Stammtisch", "--stake", 1)
    (tmp_path / "old.csv").write_text(LIST)
    for flags, owed in (((), -216), (("--settled",), 0), ((), 0)):
        skatnet("import", tmp_path / "old.csv", "--circle", "Stammtisch", "--yes", *flags)
        season = skatnet("season", "--circle", "Stammtisch", "--json")
        assert (column(season, "points")["Bruno"], column(season, "open")["Bruno"]) == (-72, owed)


def waiting_for(skatnet, home):
    return skatnet("circle", "--json", home=home).objects[0]["waiting"]


def test_a_payment_that_both_have_entered_is_asked_about_as_a_second_one(skatnet, post):
    for home in ("Anna", "Bruno"):
        skatnet("circle", "paid", "Bruno", "Anna", home=home)
    post("Bruno", "Anna")
    keeper = Bookkeeper(StoredMatches(post.folder / "Anna", print, with_progress), "Stammtisch")
    (matter,) = keeper.matters
    assert ask_matter(matter).endswith("already. Is this a second one, which counts as well?")
    assert cash(skatnet, "Anna")["Anna"] == 0


def test_two_members_who_enter_one_payment_to_a_guest_end_up_signing_the_same(skatnet, post):
    def due(home):
        stored = StoredMatches(post.folder / home, print, with_progress)
        return [each for each in Bookkeeper(stored, "Stammtisch").matters if each.is_due]

    skatnet("circle", "admit", "Emil", home="Anna")
    post("Anna", "Bruno")
    skatnet("circle", "yes", home="Bruno")
    post("Bruno", "Anna")
    for home in ("Anna", "Bruno"):
        skatnet("circle", "paid", "Clara", "Emil", "2", home=home)
    post("Anna", "Bruno")
    post("Bruno", "Anna")
    ((home, matter),) = [(home, each) for home in ("Anna", "Bruno") for each in due(home)]
    assert not matter.has_twin
    skatnet("circle", "yes", matter.id, home=home)
    post(home, "Clara")
    assert cash(skatnet, "Clara")["Emil"] == -200 and due("Clara")[0].has_twin


def test_marking_a_payment_that_is_waiting_agrees_to_it(skatnet, post):
    skatnet("circle", "paid", "Bruno", "Anna", home="Bruno")
    post("Bruno", "Anna")
    assert skatnet("circle", "paid", "Bruno", "Anna", home="Anna").out == "Done. It counts.\n"
    assert not waiting_for(skatnet, "Anna")


def test_nobody_is_asked_about_a_sheet_that_its_writer_has_corrected(skatnet, post):
    keeper = Bookkeeper(StoredMatches(post.folder / "Anna", print, with_progress), "Stammtisch")
    players, replaces = tuple(map(keeper.person_called, ("Anna", "Bruno", "Clara"))), None
    for points in (-48, 48):
        paper = PaperList(date(2026, 2, 6), players, totals=(Totals(0), Totals(points), Totals(0)))
        replaces = Papers(keeper).enter(paper, Scoring.CLASSIC, replaces).id
    post("Anna", "Clara")
    (waiting,) = waiting_for(skatnet, "Clara")
    assert "Bruno 48" in waiting["text"] and waiting["missing"] == ["Bruno", "Clara"]


def test_someone_who_is_only_invited_is_shown_no_money(skatnet, post):
    take_name(post.folder / "Dora", "Dora")
    key = skatnet("identity", "--json", home="Dora").objects[0]["key"]
    acquaintances(post.folder / "Anna").update({key: "Dora"})
    skatnet("circle", "admit", "Dora", home="Anna")
    post("Anna", "Bruno")
    skatnet("circle", "yes", home="Bruno")
    post("Bruno", "Dora")
    assert "once you have agreed" in skatnet("season", "--circle", "Stammtisch", home="Dora").err
    skatnet("circle", "yes", home="Dora")
    assert cash(skatnet, "Dora") == cash(skatnet, "Anna")

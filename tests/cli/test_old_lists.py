"""A hand-kept list on its way into the season: by the command, at a terminal and in the menu."""

from fractions import Fraction
from functools import partial
from pathlib import Path

import openpyxl
import pytest

from harness.terminal import ENTER, Terminals
from skatnet.app.circles import found, open_circles
from skatnet.language.i18n import Reader
from skatnet.present.menu.menu import Menu, list_page
from skatnet.present.menu.old_list import import_list
from skatnet.present.page import BACK, Stage
from skatnet.present.presenter import Offers
from skatnet.records.circle.signing import stakes_of
from skatnet.store.identities import Identities
from skatnet.wire.codec import encode
from skatnet.wire.notes import Somebody, Terms
from skatnet.wire.statements import Settings

FIXTURES = Path(__file__).parents[1] / "fixtures"
DEALS, COLUMNS = FIXTURES / "lists" / "list-deals.csv", FIXTURES / "lists" / "list-columns.csv"
UNCLEAR = "Anna;Bruno;Clara\n48;;\n;-72;\n;;23\n72;;\n"


@pytest.fixture
def saved(tmp_path):
    def save(text, name="list.csv"):
        (path := tmp_path / name).write_text(text, encoding="utf-8")
        return path

    return save


def found_circle(folder):
    """Anna is its only member, and plays for a cent a point."""
    stored, lock = Identities(folder).claim("Anna")
    lock.release()
    identity = stored.identity
    terms = Terms(stakes_of(Fraction(1), 0), encode(Settings()))
    found(open_circles(folder), identity, "Krone", terms, [Somebody("Anna", identity.key)])


def season(skatnet, field, *flags, **options):
    return {
        each["name"]: each[field] for each in skatnet("season", "--json", *flags, **options).objects
    }


def test_the_samples_reach_the_season_and_count_once(skatnet):
    for outcome in ("The list is imported.", "All of it is there already"):
        done = skatnet("import", DEALS)
        assert (done.status, done.err) == (0, "")
        assert "1 evening, 4 deals, 2026-12-18." in done.out and outcome in done.out
        assert season(skatnet, "points") == {"Anna": 128, "Bruno": -80, "Jürgen": -64}
    assert set(season(skatnet, "key").values()) == {None}
    (told,) = skatnet("import", COLUMNS, "--json", home="other").objects
    expected = {"Anna": 68, "Bruno": -72, "Clara": 23, "Dirk": -96}
    assert season(skatnet, "points", home="other") == expected
    assert {each["name"]: each["points"] for each in told["players"]} == expected
    assert (told["forms"], told["columns"], told["stored"]) == (["columns"], "values", True)
    assert [each["row"] for each in told["doubtful"]] == [6]


def test_a_longer_version_adds_only_what_is_new(skatnet, saved):
    skatnet("import", COLUMNS)
    longer = COLUMNS.read_text().strip() + "\n,,,18,\n2026-11-20,,27,,\n,,,22,\n,,,,24\n"
    (told,) = skatnet("import", saved(longer.upper()), "--json", "--columns", "values").objects
    assert [each["state"] for each in told["evenings"]] == ["same", "changed", "new"]
    assert all(each["known"] for each in told["players"])
    assert season(skatnet, "points") == {"Anna": 68, "Bruno": -45, "Clara": 63, "Dirk": -72}


def test_nothing_of_a_damaged_or_unclear_list_is_stored(skatnet, saved):
    damaged = saved(COLUMNS.read_text().replace("-96", "-9G"), "damaged.csv")
    done = skatnet("import", damaged, unclear := saved(UNCLEAR), "--date", "4.12.2026", "--json")
    assert done.status == 1
    assert "Row 6: “-9G” is not a whole number." in done.err
    assert "--columns values or --columns totals" in done.objects[1]["error"]
    assert season(skatnet, "points") == {}
    assert skatnet("import", unclear, "--date", "4.12.2026", "--columns", "totals").status == 0
    assert season(skatnet, "points")["Anna"] == 72


def test_a_list_goes_with_transcripts_and_knows_their_players(skatnet, saved):
    path = saved("Datum;Name;Punkte\n4.12.26;ANNA;48\n;Bruno;20\n;Zoe;18", "Liste.CSV")
    done = skatnet("import", path, FIXTURES / "transcript-3.skat")
    assert done.status == 0
    keys = season(skatnet, "key")
    assert keys["Anna"] and keys["Zoe"] is None and "ANNA" not in keys


@pytest.mark.parametrize(("flags", "balance"), [((), 400), (("--settled",), 0)])
def test_a_settled_list_counts_in_the_points_alone(skatnet, tmp_path, flags, balance):
    found_circle(tmp_path / "home")
    assert skatnet("import", DEALS, "--circle", "krone", *flags).status == 0
    assert season(skatnet, "points", "--circle", "Krone")["Anna"] == 128
    assert season(skatnet, "balance", "--circle", "Krone")["Anna"] == balance
    assert "no circle called Adler" in skatnet("import", DEALS, "--circle", "Adler").err


def test_names_stay_text_in_the_workbook_which_reads_back(skatnet, saved, tmp_path):
    names = ["=1+1", "{=A1}", "@SUM(A1)"]
    text = DEALS.read_text(encoding="utf-8").replace("anna", "Anna")
    for old, new in zip(("Anna", "Bruno", "Jürgen"), names, strict=True):
        text = text.replace(old, new)
    skatnet("import", saved(text))
    for lang in ("en", "de"):
        path = tmp_path / f"{lang}.xlsx"
        assert skatnet("season", "-o", path, lang=lang).status == 0
        cells = [cell for sheet in openpyxl.load_workbook(path) for row in sheet for cell in row]
        assert {cell.value for cell in cells} >= set(names)
        assert "f" not in {cell.data_type for cell in cells}
        assert skatnet("import", path, home=lang).status == 0
        assert season(skatnet, "points", home=lang) == dict(
            zip(names, (128, -80, -64), strict=True)
        )


def test_a_terminal_is_asked_before_anything_is_stored(skatnet, saved, tmp_path):
    found_circle(tmp_path / "terminal")
    with Terminals(tmp_path) as terminals:
        refusing = terminals.open("import", DEALS)
        refusing.expect(r"Anna .* 128 +a new name[^?]*your own list\?")
        assert refusing.press("no" + ENTER).status() == 0
        terminal = terminals.open("import", saved(UNCLEAR), "--circle", "Krone")
        for question, answer in (
            ("On which day", "soon"),
            ("is not a date", "4.12.2026"),
            ("2 +running totals", "2"),
            ("list of Krone", ""),
            ("Type yes or no", "y"),
            ("paid already", "n"),
        ):
            terminal.expect(question)
            terminal.press(answer + ENTER)
        assert terminal.status() == 0
    assert season(skatnet, "balance", "--circle", "Krone", home="terminal")["Anna"] == 193
    assert season(skatnet, "deals", "--since", "18.12.2026", home="terminal") == {}


def test_the_menu_asks_the_same_questions(skatnet, saved, tmp_path):
    def first_page(menu):
        return list_page("", Offers().add("import", "", partial(import_list, menu, "Krone")))

    def choose(offer, value=""):
        menu.choose(offer, str(value))
        while menu.page().stage is Stage.CLOSED:
            menu.work(None)
        page = menu.page()
        texts = [line.text for line in (*page.matters, *page.lines)]
        return "\n".join([*texts, page.question.text if page.question else ""])

    found_circle(tmp_path / "home")
    menu = Menu(tmp_path / "home", Reader(), first_page, lambda verdicts, _total: verdicts)
    choose("import")
    assert "Row 2: “4B” is not" in choose("answer", saved("Datum;Name;Punkte\n4.12.26;Anna;4B"))
    choose(BACK)
    choose("import")
    assert "On which day" in choose("answer", saved(UNCLEAR))
    assert "needs one day" in choose("answer", "2026")
    question = choose("answer", "4.12.2026")
    assert "running totals" in question and "--" not in question
    assert "Anna 120, Bruno -72, Clara 23" in choose("reading 1")
    assert "Add this to the list of Krone?" in choose(BACK)
    assert season(skatnet, "points", "--circle", "Krone") == {}
    assert "paid already" in choose("yes")
    assert "The list is imported." in choose("yes")
    assert "import" in [offer.id for offer in menu.page().offers]
    assert season(skatnet, "balance", "--circle", "Krone") == {"Anna": 0, "Bruno": 0, "Clara": 0}

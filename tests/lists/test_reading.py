"""Hand-kept lists as people save them, from the file to its evenings."""

import random
import re
import zipfile
from collections import Counter
from datetime import date, datetime
from pathlib import Path

import pytest
import xlsxwriter
from openpyxl import Workbook

from harness.deals import random_deal
from skatnet.app.dates import DateOrder
from skatnet.app.old_lists import files
from skatnet.app.old_lists.evenings import ListFile
from skatnet.app.old_lists.findings import ColumnKind, ListAnswers, Unclear
from skatnet.base.errors import Failure
from skatnet.records.circle.sheets import is_sound, sheet_of
from skatnet.records.paper import MAX_LINES, Totals
from skatnet.records.results import Person
from skatnet.rules import Scoring
from skatnet.wire.notes import Stakes

SAMPLES = Path(__file__).parents[1] / "fixtures" / "lists"
DEALS = (SAMPLES / "list-deals.csv").read_text(encoding="utf-8")
COLUMNS = (SAMPLES / "list-columns.csv").read_text(encoding="utf-8")
OF_DEALS = {"Anna": 128, "Bruno": -80, "Jürgen": -64}
OF_COLUMNS = {"Anna": 68, "Bruno": -72, "Clara": 23, "Dirk": -96}
TODAY, DAY = date(2026, 12, 31), date(2026, 12, 18)
HEADING = "Spiel;Spitzen;Stufe;Spieler;G/V;Augen;Bock;Kontra;Re;Wert;Gereizt"


@pytest.fixture
def read(tmp_path):
    def understood(content, **answers):
        if not isinstance(path := content, Path):
            data = content.encode() if isinstance(content, str) else content
            (path := tmp_path / "list.csv").write_bytes(data)
        return ListFile(path).understood(ListAnswers(**answers), Person.called, TODAY)

    return understood


@pytest.fixture
def workbook(tmp_path):
    def saved(**sheets):
        book = Workbook()
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        book.save(path := tmp_path / "list.xlsx")
        return path

    return saved


def points(found):
    totals = Counter()
    for paper in found.papers:
        for seat, person in enumerate(paper.players):
            totals[person.name] += sum(line.points[seat] for line in paper.lines)
            totals[person.name] += paper.totals[seat].points if paper.totals else 0
    return dict(totals)


def seated(found):
    return [" ".join(person.name for person in paper.players) for paper in found.papers]


def days(found):
    return [str(paper.day) for paper in found.papers]


def doubts(found):
    return "\n".join(map(str, found.doubts))


def test_the_samples(read):
    deals, columns = read(DEALS), read(COLUMNS)
    assert (points(deals), days(deals), deals.doubts) == (OF_DEALS, ["2026-12-18"], ())
    lines = deals.papers[0].lines
    assert [line.contract or line.variant_name for line in lines] == ["C", "H", "Ramsch", "NO"]
    assert [(line.matadors, line.bock, line.kontra) for line in lines[1::2]] == [
        (-1, True, 0),
        (0, False, 1),
    ]
    assert (points(columns), days(columns)) == (OF_COLUMNS, ["2026-11-06", "2026-11-13"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252", "mac-roman", "cp850"])
@pytest.mark.parametrize(("separator", "line_end"), [(";", "\r\n"), ("\t", "\r"), (", ", "\n")])
def test_encodings_separators_and_line_ends(read, encoding, separator, line_end):
    text = "Skat, freitags, in der Krone\n" + DEALS.replace(";", separator)
    assert points(read(text.replace("\n", line_end).encode(encoding))) == OF_DEALS


@pytest.mark.parametrize(
    ("clean", "untidy"),
    [
        *(("-72", each) for each in ("−72", "– 72", "(72)", "72-", '"-72,00"', "-7.2E+01")),
        ("48,,,", "+48,-,–,"),
        ("Date,", "sep=,\nSaison,2026\n\n DATUM ,"),
        ("Date,", ","),
        ("2026-11-13,", "Summe,48,-72,23,\nDate,Anna,Bruno,Clara,Dirk\n13.11.26,"),
        ("2026-11-13,", "Freitag 13. November 2026\n,"),
        (",20,,,", ",20,,,\nGesamt,68,-72,23,-96\nPlatz,1,3,2,4\nAlles bezahlt"),
        (",20,,,", ",20,,,\n,68,-72,23,-96"),
        (",,,,\n", ",eingepasst,,,\n"),
    ],
)
def test_an_untidy_list_reads_like_a_clean_one(read, clean, untidy):
    found = read(COLUMNS.replace(clean, untidy))
    assert (points(found), days(found)) == (OF_COLUMNS, ["2026-11-06", "2026-11-13"])


@pytest.mark.parametrize(
    ("written", "day"),
    [
        *(("14/7/2018", "2018-07-14"), ("7/14/18", "2018-07-14"), ("24.10.02", "2002-10-24")),
        *(("23.3.26", "2026-03-23"), ("3.4.98", "1998-04-03"), ("Fr. 18.12.2026", "2026-12-18")),
        *(("Dec 18, 2026", "2026-12-18"), ("18-Dez-26", "2026-12-18"), ("46374", "2026-12-18")),
        *(("2026-12-19 00:20", "2026-12-18"), ("18.12.2026 bei Anna", "2026-12-18")),
    ],
)
def test_dates(read, written, day):
    assert days(read(f"Datum;Anna;Bruno;Clara\n{written};48;;")) == [day]


def test_one_plain_date_tells_the_order_of_all(read):
    text = "Date,Name,Points\n6/11/2026,Anna,48\n{},Anna,24"
    assert days(read(text.format("13/11/2026"))) == ["2026-11-06", "2026-11-13"]
    assert days(read(text.format("6/13/2026"))) == ["2026-06-11", "2026-06-13"]
    with pytest.raises(Unclear, match=r"Row 2: .* 2026-11-06 or 2026-06-11.* --date") as unclear:
        read(text := text.format("7/11/2026"))
    assert unclear.value.choices["2026-06-11"].order is DateOrder.MONTH_FIRST
    assert days(read(text, day=date(2026, 6, 11))) == ["2026-06-11", "2026-07-11"]


def test_a_missing_day_or_year_is_asked_for(read):
    undated, yearless = "Name;Punkte\nAnna;48", "Tag;Name;Punkte\n19.12.;Anna;48\n9.1.;Anna;24"
    for text in (undated, yearless):
        with pytest.raises(Unclear, match=r"Row 2: .* has no (date|year).* --date"):
            read(text)
    assert (
        days(read(undated, day=DAY)) == days(read(f"Skat am 18.12.2026\n{undated}")) == [str(DAY)]
    )
    assert days(read(f"Stand 30.12.2026\n{undated}", day=DAY)) == [str(DAY)]
    assert days(read(yearless, day=date(2025, 12, 19))) == ["2025-12-19", "2026-01-09"]


@pytest.mark.parametrize(
    ("row", "value", "doubt"),
    [
        ("Grand;4;Hand Schneider;Anna;G;95", 168, ""),
        ("Pik;ohne 2;Schneider Schwarz;Anna;V;0", -110, ""),
        ("Karo;1;Schneider angesagt;Anna;V;85", -90, ""),
        ("Grand ouvert;4;;Anna;gewonnen;120", 264, ""),
        ("Null Hand;;Offen;Anna;V;;x;x;x", -944, ""),
        ("Herz;1;Einfach;Anna;V;75;;;;;33", -80, ""),
        ("Kreuz;2;Hand Spitze;Anna;G;70", 60, ""),
        ("Herz mit Spitze;1;;Anna;V;75", -60, ""),
        ("Null;;Spitze;Anna;G", 23, "A Null has no Spitze"),
        ("Grand;-4;Spitze;Anna;G;;;;;144", 144, "without any trump"),
        ("Ramsch;;;Anna;V;180;X", -180, ""),
        ("Durchmarsch;;;Anna", 120, ""),
        (";;;Anna;V;;;;;48", -48, ""),
        ("Kreuz;2;Einfach;Anna;V;69", -72, "lost with 69 card points"),
        ("Kreuz;2;Einfach;Anna;G;60", 36, "won with 60 card points"),
        ("Kreuz;2;Einfach;Anna;G;95", 36, "does not fit 95"),
        ("Kreuz;2;Einfach;Anna;G;70;;;;40", 40, "counts 40, where the rules give 36"),
        ("Kreuz;2;Einfach;Anna;G;70;;;;;48", 36, "overbid at 48"),
        ("Kreuz;2;Einfach;Anna;;70", 36, "the card points decide"),
        ("Kreuz;2;Einfach;Anna;G;70;;;X", 144, "Re without a Kontra"),
        ("Revolution;;;Anna;G;;;;;92", 92, "“Revolution” is no game"),
    ],
)
def test_what_a_row_counts(read, row, value, doubt):
    found = read(f"{HEADING}\n{row}\nNull;;;Bruno;G\nNull;;;Clara;G", day=DAY)
    assert points(found)["Anna"] == value
    assert re.fullmatch(f"Row 2: .*{doubt}.*" if doubt else "", doubts(found))


@pytest.mark.parametrize(
    ("text", "contracts", "total"),
    [
        ("Spieler;Spiel;Spitzen;Spitze;G/V\nAnna;Kreuz;2;x;G\nAnna;Pik;1;;G", ["CP", "S"], 70),
        ("Spieler;Spiel;Mit;Spitze;G/V\nAnna;Kreuz;2;1;G\nAnna;Pik;1;0;G", ["CP", "S"], 70),
        ("Spieler;Spiel;Spitze;G/V\nAnna;Kreuz;ohne 2;G\nAnna;Pik;1;G", ["C", "S"], 58),
    ],
)
def test_a_column_called_spitze_is_the_announcement_or_the_matadors(read, text, contracts, total):
    found = read(text, day=DAY)
    assert [line.contract for line in found.papers[0].lines] == contracts
    assert points(found) == {"Anna": total}


def test_games_that_were_played_read_back_with_their_values(read):
    rows, values = [], []
    for seed in range(150):
        if (result := random_deal(seed).result()) and result.declarer is not None:
            contract, outcome = result.contract, "won" if result.won else "lost"
            levels = [level.name.replace("_", " ") for level in result.levels]
            levels += ["Hand"] * contract.hand + ["Ouvert"] * contract.ouvert
            cells = contract.game.name, result.matadors, " ".join(levels), outcome, result.bid
            rows.append(",".join(map(str, [f"P{seed % 3}", *cells, result.points])))
            values.append(result.value)
    found = read("\n".join(["Declarer,Game,Matadors,Level,Result,Bid,Card points", *rows]), day=DAY)
    assert len(values) > 100
    assert [sum(line.points) for line in found.papers[0].lines] == values


def test_points_and_values_are_told_by_their_numbers(read):
    text = "Spieler;Spiel;Spitzen;G/V;{}\nAnna;Kreuz;2;G;{}\nBruno;Herz;1;V;{}\nClara;Null;;G;{}"
    for cells in (
        ("Punkte", 70, 55, ""),
        ("Punkte", 36, -40, 23),
        ("Wert", 36, 40, 23),
        ("Spielwert", 36, 20, 23),
    ):
        assert points(read(text.format(*cells), day=DAY)) == {"Anna": 36, "Bruno": -40, "Clara": 23}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (DEALS.replace("Kreuz", "Kruez"), "Row 4: “Kruez” is no game"),
        (DEALS.replace("Kreuz;2", "Grand;5"), "Row 4: This game cannot have 5 matadors"),
        (DEALS.replace(";-1;", ";;"), "Row 5: It has no matadors"),
        (DEALS.replace("Bruno", ""), "Row 5: It names no player"),
        (DEALS.replace(";V;", ";?;"), "Row 5: “.” is neither won nor lost.\nRow 6: "),
        (DEALS.replace("Bruno", '"Bruno'), "Row 5: A quotation mark is not closed"),
        (DEALS.replace("Alleinspieler", "Dran"), "Row 3: No column is headed “Player”"),
        (
            COLUMNS.replace("48", "4,8").replace(",", ";").replace("4;8", "4,8"),
            "Row 2: “4,8” is not a whole",
        ),
        (COLUMNS.replace("-72", "#REF!"), "Row 3: “#REF!” is not a whole number"),
        (COLUMNS.replace("-72", "-7z"), "Row 3: “-7z” is not a whole number"),
        (COLUMNS.replace("48", "1e9"), "Row 2: “1e9” is too large"),
        (COLUMNS.replace("2026-11-13", "31.11.2026"), "Row 6: “31.11.2026” is not a date"),
        (COLUMNS.replace("Dirk", "anna"), "Row 1: Two columns are headed “anna”"),
        ("Date,Name,Points\n13/1/26,A,1\n1/13/26,A,1", "Row 3: .* in another order than “13/1/26”"),
        (
            "Date,Name,Points\n" + "".join(f"1.1.26,P{n},1\n" for n in range(17)),
            "more than 16 players",
        ),
        ("Date,Anna,Bruno,Clara\n", "No list was found"),
        ("\n", "The file is empty"),
        (b"PK\x03\x04 cut off", "The workbook is damaged"),
    ],
    ids=lambda text: repr(text[-30:]),
)
def test_a_damaged_list_names_the_row_and_the_cause(read, text, message):
    with pytest.raises(Failure, match=message):
        read(text)


def test_values_or_running_totals(read):
    heading = "Datum;Anna;Bruno;Clara\n4.12.26;48;;\n;;-72;\n;;;23\n"
    assert points(read(heading + ";;-50;\n;71;;\n;;;-25")) == {
        "Anna": 71,
        "Bruno": -50,
        "Clara": -25,
    }
    assert points(read(heading + ";20;;"))["Anna"] == 68
    with pytest.raises(Unclear, match=r"Row 5: .* --columns values or --columns totals"):
        read(either := heading + ";72;;")
    assert [points(read(either, columns=kind))["Anna"] for kind in ColumnKind] == [120, 72]
    assert read(either + "\nSumme;120;-72;23").columns is ColumnKind.VALUES


def test_running_totals_go_on_or_begin_again(read):
    first = "Datum;Anna;Bruno;Clara\n4.12.26;48;0;0\n;48;-72;0\n;48;-72;23\n"
    going_on = read(first + "11.12.26;68;-72;23\n;68;-54;23\n;68;-54;50")
    anew = read(first + "11.12.26;20;0;0\n;20;18;0\n;20;18;27")
    assert going_on.papers == anew.papers
    assert (points(anew), anew.doubts) == ({"Anna": 68, "Bruno": -54, "Clara": 50}, ())
    carried = read(first.replace("4.12.26;48;0;0", "Übertrag;24;0;0\n4.12.26;48;0;0"))
    assert (points(carried)["Anna"], carried.doubts[0].place.row) == (24, 2)


def test_what_is_passed_over_is_named(read):
    text = (
        "Datum;Anna;Bruno;Clara;Wetter\n4.12.26;48;;;Regen\n;;19;;;23\nab hier Bock\nSumme;48;20;0"
    )
    found = read(text, columns=ColumnKind.VALUES)
    for expected in (
        "1: The column “Wetter”",
        "3: “23”",
        "3: No deal scores 19",
        "4: “ab hier",
        "5: This sum",
    ):
        assert f"Row {expected}" in doubts(found)
    found = read(DEALS.replace(";Bock;", ";Doppelt;"))
    assert doubts(found) == "Row 3: These columns are not read: “Doppelt”."


def test_only_those_who_were_there_are_seated(read):
    rows = "4.12.26;48;;;\n;;20;;\n;;;;23\n11.12.26;0;;;\n;;18;;\n;;;27;\n;;;;24"
    found = read(f"Datum;Anna;Bruno;Clara;Dirk\n{rows}", columns=ColumnKind.VALUES)
    assert seated(found) == ["Anna Bruno Dirk", "Anna Bruno Clara Dirk"]
    assert "Row 6: Fewer than three" in doubts(read(COLUMNS))
    deals = "Datum;Serie;Spieler;Wert;Anwesend\n4.12.26;1;A;18;B, C, D\n;2;B;20\n;;C;22\n;;E;24"
    assert seated(found := read(deals)) == ["A B C D", "B C E"]
    assert [paper.part for paper in found.papers] == [1, 2]


def test_totals_for_each_evening(read):
    rows = "4.12.26;Anna;1.204;9;1\n;Bruno;-80;2;3\n;Clara;;;\n;Dirk;0;0;0\n;Summe;1124;11;4"
    (paper,) = read(f"Date;Player;Points;Games won;Games lost\n{rows}").papers
    assert [person.name for person in paper.players] == ["Anna", "Bruno", "Dirk"]
    assert paper.totals == (Totals(1204, 9, 1), Totals(-80, 2, 3), Totals(0))
    (paper,) = read("Datum;Anna;Bruno;Clara;Dirk\n4.12.26;301;-80;;17").papers
    assert (paper.lines, paper.totals) == ((), (Totals(301), Totals(-80), Totals(17)))


def test_names_in_several_spellings(read):
    names = ["hans peter", "Hans  Peter", "HANSPETER", "Ju\u0308rgen", *["Jürgen"] * 2, "Juergen"]
    found = read("Spieler;Wert\n" + "".join(f"{name};18\n" for name in names), day=DAY)
    assert points(found) == {"Hans Peter": 54, "Jürgen": 54, "Juergen": 18}
    assert doubts(found) == "Row 8: “Juergen” may be a slip for “Jürgen”. They count as two people."


def test_initials_are_names_and_a_counter_is_not(read):
    assert points(read("Lauf;G;V;E\n1;48;;\n2;;-72;\n3;;;23", day=DAY)) == {
        "G": 48,
        "V": -72,
        "E": 23,
    }


def test_no_slip_ends_in_a_crash(read):
    chance, outcomes = random.Random(0), Counter()
    texts = DEALS, COLUMNS.replace(",", ";"), "Tag;Name;Punkte;G;V\n4.12.26;A;48;1;0\n;B;-40;0;1"
    slips = re.split("[;\n]", ";".join([*texts, HEADING]))
    slips += ["0", "1e99", "-999999", "Summe", "29.2.", "1/2/3", "9999-12-31", "\u200d"]
    slips += ["Serie", "Mit", "Anwesend", "Geschoben"]
    for _ in range(300):
        cells = re.split("([;\n])", chance.choice(texts))
        for _ in range(chance.randint(1, 4)):
            cells[chance.randrange(len(cells))] = chance.choice(slips)
        try:
            papers = read("".join(cells), day=chance.choice([None, DAY])).papers
        except Failure:
            papers = ()
        assert all(is_sound(sheet_of(each, Scoring.CLASSIC, Stakes())) for each in papers)
        outcomes[bool(papers)] += 1
    assert min(outcomes[True], outcomes[False]) > 50


def test_a_long_evening_goes_on_in_another_part(read):
    found = read("Spieler;Wert\n" + "A;18\nB;20\nC;22\n" * 200, day=DAY)
    assert [(paper.part, len(paper.lines)) for paper in found.papers] == [(1, MAX_LINES), (2, 88)]


def test_a_workbook_of_several_sheets_counts_each_evening_once(read, workbook):
    def deals(day):
        rows = [[day, "Anna", 48.0], [None, "Bruno", -72], [None, "Clara", "23"]]
        return [["Skat"], [], ["Datum", "Spieler", "Wert"], *rows]

    summed = [[date(2025, 3, 7), "Anna", 48], [date(2024, 5, 3), "Anna", 100]]
    found = read(
        workbook(
            Tabelle=[["Name", "Punkte"], ["Anna", 196]],
            Abende=[["Datum", "Name", "Punkte"], *summed],
            Alt=deals(date(2025, 3, 7)),
            Kopie=deals(date(2025, 3, 7)),
            Regeln=[["Bock nach 60 Augen"]],
            **{"Neu": deals(datetime(2026, 3, 6, 20, 15)), "13.3.2026": deals(None)},
        )
    )
    assert days(found) == ["2024-05-03", "2025-03-07", "2026-03-06", "2026-03-13"]
    assert points(found) == {"Anna": 244, "Bruno": -216, "Clara": 69}
    assert {"Tabelle", "Abende", "Kopie", "Regeln"} <= {each.place.sheet for each in found.doubts}


def test_a_formula_counts_by_its_saved_result(read, workbook, tmp_path):
    rows = [["Datum", "Anna", "Bruno", "Clara"], ["4.12.26", 18], [None, "=2*24"]]
    with pytest.raises(Failure, match=r"Row 3: The formula “=2.24” was saved without its result"):
        read(workbook(Liste=rows))
    with xlsxwriter.Workbook(path := tmp_path / "saved.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        sheet.write_formula(2, 1, "=2*24", None, 48)
        sheet.write_blank(2, 2, None, book.add_format({"bold": True}))
    assert points(read(path, columns=ColumnKind.VALUES))["Anna"] == 66


def test_what_is_beyond_a_limit_is_refused(read, workbook, tmp_path, monkeypatch):
    with xlsxwriter.Workbook(corner := tmp_path / "corner.xlsx") as book:
        book.add_worksheet().write("XFD9", 1)
    with pytest.raises(Failure, match="Row 9: It has more than 256 columns"):
        read(corner)
    path = workbook(Liste=[line.split(";") for line in DEALS.splitlines()])
    monkeypatch.setattr(files, "MAX_ROWS", 4)
    for content in (DEALS, path):
        with pytest.raises(Failure, match="more than 4 rows"):
            read(content)
    monkeypatch.setattr(files, "MAX_UNPACKED", 2_000_000)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(2_000_000))
    with pytest.raises(Failure, match="unpacks to more than 2 MB"):
        read(path)
    monkeypatch.setattr(files, "MAX_BYTES", 1_000_000)
    with pytest.raises(Failure, match="larger than 1 MB"):
        read(DEALS * 4000)

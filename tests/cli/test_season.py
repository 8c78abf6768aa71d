"""`season`, `stats`, their dates and the workbook."""

import random
import tracemalloc
from dataclasses import replace
from datetime import UTC, date, datetime
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest

from harness.deals import random_deal
from harness.matches import as_played, early_forfeit, played
from harness.table import NAMES, Table, passing
from skatnet.app.dates import read_span
from skatnet.base.errors import Failure
from skatnet.cli import values
from skatnet.language.i18n import _, set_language
from skatnet.present.wording.records import history_row
from skatnet.present.wording.season import period
from skatnet.present.workbook import workbook
from skatnet.records.results import MatchResult, Person, SheetLine, Standing
from skatnet.records.season import Season
from skatnet.records.summary import Summary
from skatnet.rules import Match, Position, Ramsch

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"
TODAY = date(2026, 3, 10)


@pytest.fixture
def add(skatnet, tmp_path):
    return lambda match: skatnet("import", match.save(tmp_path / "given.skat"))


def match_of(names, *deals):
    """Each deal is the declarer's seat and score."""
    seats = range(len(names))
    points = [[value * (s == seat) for s in seats] for seat, value in deals]
    lines = tuple(
        SheetLine((0, 1, 2), row, [0] * len(names), seat, "G", value > 0)
        for row, (seat, value) in zip(points, deals, strict=True)
    )
    leads = [sum(len(names) * row[seat] - sum(row) for row in points) for seat in seats]
    players = tuple(
        Standing(Person(name.encode().hex(), name), name, 0, 1, deals=3, settles=True, lead=lead)
        for name, lead in zip(names, leads, strict=True)
    )
    return MatchResult("", 1_700_000_000, players, lines)


def test_the_list_adds_up_as_the_sheet_does(skatnet, add):
    add(match := played("concessions"))
    add(early_forfeit(later=1, bot=True))
    rows, totals = match.ended.outcome.match.rows, match.ended.outcome.match.totals
    assert [row.result.won for row in rows] == [True, False, False]
    listed = {each["name"]: each for each in skatnet("season", "--json", "--stake", 2).objects}
    for seat, (name, bonus) in enumerate((("Anna", 130), ("Bruno", -10), ("Clara", -10))):
        points = totals[seat]
        assert listed[name] == {
            "name": name,
            "key": match.identities[seat].key.hex(),
            "matches": 1,
            "deals": 3,
            "won": int(seat == 0),
            "lost": int(seat != 0),
            "points": points,
            "seeger_fabian": points + bonus,
            "balance": 2 * (3 * points - sum(totals)),
        }
    assert [each["matches"] for each in skatnet("season", "--json", "--bots").objects] == [2] * 3
    assert max(map(len, skatnet("season", "--stake", "0,5", lang="de").out.splitlines())) < 36

    (bruno,) = skatnet("stats", "bruno", "--json").objects
    assert bruno["games"]["null"] == {"won": 0, "lost": 1, "points": -46}
    assert (bruno["defence"], bruno["hand"]["lost"]) == ({"won": 1, "lost": 1}, 0)
    assert bruno["form"] == [{"month": "2023-11", "deals": 3, "points": -46}]


def test_filters_and_their_slips(skatnet, add):
    add(played("concessions"))
    assert skatnet("season", "--json", "--since", "Nov 2023", "--until", "2023").objects
    assert "No match fits" in skatnet("season", "--since", "2024").out
    assert not skatnet("season", "--json", "--players", "Anna, Bruno").objects
    assert len(skatnet("season", "--json", "--players", "anna,bruno;CLARA").objects) == 3
    for command in (("season", "--players", "Ana"), ("stats", "Ana")):
        assert "The players are: Anna, Bruno, Clara" in skatnet(*command).err


@pytest.mark.parametrize("stake", [Fraction(1), Fraction(1, 4), Fraction(1, 10)])
def test_the_payments_settle_every_balance(stake):
    season = Season([match_of("ABC", (0, 33), (1, -46)), match_of("ABCD", (2, 27), (3, 59))])
    payments = season.payments(stake)
    assert len(payments) < 4 and sum(account.lead for account in season.accounts) == 0
    for account in season.accounts:
        got = sum(cents * ((to is account) - (by is account)) for by, to, cents in payments)
        assert abs(got - account.lead * stake) < 1


def test_two_rounds_with_nobody_in_common_settle_apart():
    season = Season([match_of("ABC", (0, -96)), match_of("DEF", (0, 48), (1, 9))])
    paid = {(by.name, to.name, cents) for by, to, cents in season.payments(Fraction(1))}
    assert paid == {("A", "B", 96), ("A", "C", 96), ("F", "D", 57), ("E", "D", 30)}


@pytest.mark.parametrize("seed", range(30))
def test_only_those_who_have_played_each_other_pay_each_other(seed):
    chance = random.Random(seed)
    tables = [chance.sample("ABCDEFGHIJ", 3) for _match in range(chance.randint(2, 7))]
    season = Season([match_of(t, (chance.randrange(3), chance.randint(-99, 99))) for t in tables])
    payments = season.payments(stake := chance.choice([Fraction(1), Fraction(1, 4)]))
    assert len(payments) < len(season.accounts)
    for by, to, cents in payments:
        assert cents > 0 and any({by.name, to.name} <= set(table) for table in tables)
    for account in season.accounts:
        got = sum(cents * ((to is account) - (by is account)) for by, to, cents in payments)
        assert abs(got - account.lead * stake) < 1


def test_a_player_is_selected_by_key_and_listed_under_their_own_name(skatnet, add):
    add(played("concessions"))
    table = Table(3).wait(60)
    guest = table.host._guests[table.seats[1].key]
    guest.player = replace(guest.player, name="Bruno2")
    table.host._publish_lobby()
    add(as_played(table.settle().start().play(passing)))
    assert skatnet("history", "--json").objects[1]["players"] == ["Anna", "Bruno2", "Clara"]
    listed = skatnet("season", "--json", "--players", "Anna,Bruno,Clara").objects
    assert {each["name"]: each["matches"] for each in listed} == dict.fromkeys(NAMES[:3], 2)


def test_in_seeger_fabian_equal_totals_go_to_more_games_won_then_to_fewer_lost():
    match = replace(match_of("ABC"), scoring=1)
    games = (1, 0), (4, 2), (3, 2)
    players = zip(match.players, games, strict=True)
    players = tuple(replace(p, declared=declared, games_won=won) for p, (declared, won) in players)
    season = Season([replace(match, players=players)])
    assert [each.name for each in season.accounts] == ["C", "B", "A"]


def test_an_abandoned_deal_is_a_line_of_its_own_in_the_money_alone(skatnet, tmp_path):
    """Anna has lost 192. Then Bruno leaves a Grand Hand without 3, which is lost Schwarz."""
    skatnet("import", FIXTURES / "transcript-3.skat")
    listed = {e["name"]: e for e in skatnet("season", "--json", "--stake", 1).objects}
    assert {name: (e["points"], e["balance"]) for name, e in listed.items()} == {
        "Anna": (-192, -384 + 336),
        "Bruno": (0, 192 - 672),
        "Clara": (0, 192 + 336),
    }
    line = "Bruno left deal 2, which counts -6.72 for them."
    assert line in skatnet("season", "--stake", 1, "-o", tmp_path / "a.xlsx").out
    rows = openpyxl.load_workbook(tmp_path / "a.xlsx").worksheets[0].values
    assert any(line in str(row[0]) for row in rows)
    (booked,) = skatnet("history", "--json").objects[0]["abandoned"]
    leads = {"Anna": 336, "Bruno": -672, "Clara": 336}
    assert booked == {"number": 2, "player": "Bruno", "leads": leads}


@pytest.mark.parametrize(("hour", "day"), [(5, 17), (6, 18), (23, 18)])
def test_today_ends_at_six_in_the_morning(monkeypatch, hour, day):
    monkeypatch.setattr("time.time", datetime(2026, 12, 18, hour, 30).timestamp)
    assert values.span("today") == (date(2026, 12, day),) * 2


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        *(
            (text, "2025-12-24", "2025-12-24")
            for text in (
                *("2025-12-24", "24.12.2025", "24.12.25", "24.12.", "24/12/2025", "12/24/2025"),
                *("24. Dezember 2025", "Dec 24th, 2025", " 24 december ", "24-Dec-25"),
                *("Mi, 24.12.2025", "Mittwoch, den 24. 12. 2025", "Wed Dec 24 2025", "Mi. 24.12."),
                *("24th of December", "24 Dec '25", "2025-12-24 00:00:00", "12/24/25 11:30 PM"),
            )
        ),
        *((text, "2024-02-01", "2024-02-29") for text in ("2024-02", "2/2024", "Februar 2024")),
        *((text, "2025-12-01", "2025-12-31") for text in ("Dec '25", "Dez ’25", "12.2025")),
        ("März", "2026-03-01", "2026-03-31"),
        ("2025", "2025-01-01", "2025-12-31"),
        *((text, "2026-03-09", "2026-03-09") for text in ("gestern", "Monday", "letzten Montag")),
        ("vorgestern", "2026-03-08", "2026-03-08"),
        ("Dienstag", "2026-03-10", "2026-03-10"),
        ("last  Tuesday", "2026-03-03", "2026-03-03"),
        ("diese Woche", "2026-03-09", "2026-03-15"),
        ("last week", "2026-03-02", "2026-03-08"),
        ("letzter Monat", "2026-02-01", "2026-02-28"),
        ("this month", "2026-03-01", "2026-03-31"),
        ("voriges Jahr", "2025-01-01", "2025-12-31"),
        *((text, "2025-10-24", "2025-10-24") for text in ("Oct 24", "10/24")),
    ],
)
def test_dates_as_people_type_them(text, first, last):
    assert read_span(text, TODAY) == (date.fromisoformat(first), date.fromisoformat(last))


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Okt 24", "2024-10-01"),
        ("Okt24", "2024-10-01"),
        ("10/24", "2024-10-01"),
        ("24. Okt", "2025-10-24"),
        ("Okt 30", "2025-10-30"),
    ],
)
def test_in_german_a_number_after_the_month_is_its_year(monkeypatch, text, first):
    set_language("de")
    assert read_span(text, TODAY)[0] == date.fromisoformat(first)


@pytest.mark.parametrize(
    "text", ["", "31.2.2025", "0.0.", "ju", "soon", "1.1.2025 25:00", "9" * 99, "12"]
)
def test_what_is_no_clear_date(text):
    with pytest.raises(Failure, match="2026-12-24"):
        read_span(text, TODAY)


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("1/2/2025", "2025-01-02 or 2025-02-01"),
        ("25-12-18", "2018-12-25 or 2025-12-18"),
        ("Dec-24", "2024-12 or 2025-12-24"),
        ("Sa, 18.12.2026", "2026-12-18 or 2026-12-19"),
    ],
)
def test_what_could_be_two_dates_is_refused_with_both(text, readings):
    with pytest.raises(Failure, match=readings):
        read_span(text, TODAY)


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("started", [datetime(2025, 2, 3, 23, 30), datetime(2025, 2, 4, 0, 20)])
def test_every_printed_date_is_read_back_as_its_evening(monkeypatch, language, started):
    set_language(language)
    match, evening = replace(match_of("ABC"), started=int(started.timestamp())), date(2025, 2, 3)
    in_utc, ended = started.astimezone(UTC), early_forfeit().ended
    stored = Summary.of(ended.transcript, ended.outcome)
    for printed in (
        history_row(replace(stored, result=match)).started,
        started.strftime(_("%Y-%m-%d %H:%M")),
        period(Season([match])),
        f"{in_utc:%Y-%m-%dT%H:%M:%SZ}",
        f"{in_utc:%Y-%m-%d/%H:%M:%S}/UTC",
    ):
        assert read_span(printed, TODAY) == (evening, evening), printed
    season = Season([match, replace(match, started=match.started + 24 * 3600)])
    assert read_span(period(season), TODAY) == (evening, date(2025, 2, 4))


def test_a_workbook_is_not_held_in_memory_cell_by_cell():
    names = [f"P{number}" for number in range(60)]
    tables = [match_of(names[n : n + 3], *[(0, 18)] * 12) for n in range(0, 60, 3)]
    workbook(Season(tables[:1]), None)  # so that loading its library is not counted
    tracemalloc.start()
    try:
        workbook(Season(tables), None)
        assert tracemalloc.get_traced_memory()[1] < 1_200_000
    finally:
        tracemalloc.stop()


def test_the_workbook_has_the_clubs_columns_in_the_users_language(skatnet, add, tmp_path):
    add(match := played("concessions"))
    path = tmp_path / "liste.xlsx"
    assert skatnet("season", "-o", path, lang="de").status == 0
    standings, sheet = openpyxl.load_workbook(path)
    heading, *deals = sheet.values
    null = dict(zip(heading, deals[1], strict=True))
    assert (null["Spiel"], null["Gewonnen"], null["Verloren"]) == ("Null", None, -46)
    totals = dict(zip(match.ended.names, match.ended.outcome.match.totals, strict=True))
    assert dict(zip(heading[-3:], deals[-1][-3:], strict=True)) == totals
    assert len(standings._charts) == 1
    before = path.read_bytes()
    assert skatnet("season", "-o", path).status == 1 and path.read_bytes() == before


def test_each_score_can_be_worked_out_from_its_line_of_the_workbook(tmp_path):
    results = [random_deal(seed).result() for seed in range(150)]
    results += [
        Ramsch((70, 50, 0), (6, 4, 0), (Position.FOREHAND,), unseen_pushes=2),
        Ramsch((120, 0, 0), (10, 0, 0), ()),
    ]
    rows = [Match.new(3, 1).after_deal(result).rows[0] for result in results if result]
    match = replace(match_of("ABC"), lines=tuple(map(SheetLine.of, rows)))
    (path := tmp_path / "list.xlsx").write_bytes(workbook(Season([match]), None))
    heading, *deals = openpyxl.load_workbook(path).worksheets[1].values
    notes = set()
    for deal in deals:
        cells = dict(zip(heading, deal, strict=True))
        value, note = cells["Base value"], cells["Note"] or ""
        if run := cells["With"] or cells["Without"]:
            value *= run + 1 + deal.count("x")
        if note.startswith("overbid at"):
            value = -(-int(note.split()[-1]) // cells["Base value"]) * cells["Base value"]
        elif note:
            value <<= len(note.split(", "))
        expected = cells["Won"] or -cells["Lost"] // (1 if cells["Game"] == "Ramsch" else 2)
        assert value == expected, cells
        notes |= {note[:7], *["announced"] * bool(cells["Schwarz announced"])}
    assert notes == {"", "overbid", "Jungfra", "announced"}


def test_names_stay_text_in_a_workbook(tmp_path):
    names = ["=1+1", "{=A1}", "007", "http://a.example", "<r>Max&Moritz</r>"]
    (path := tmp_path / "list.xlsx").write_bytes(
        workbook(Season([match_of(names, *enumerate((18, 20, 22, 24, 27)))]), Fraction(1))
    )
    cells = [cell for sheet in openpyxl.load_workbook(path) for row in sheet for cell in row]
    assert {cell.value for cell in cells} > set(names)
    assert not any(cell.data_type == "f" or cell.hyperlink for cell in cells)

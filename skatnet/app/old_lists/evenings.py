"""A file's tables put together: who was there on each evening, and what they have scored."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from ...base.errors import Failure
from ...language.i18n import _
from ...records.paper import MAX_LINES, MAX_PLAYERS, MAX_POINTS, PaperList, Totals
from ...records.results import Person, SheetLine
from ...rules import Position
from .calendar import date_rows
from .columns import read_columns
from .deals import read_deals
from .entries import ListedDeal, ListedSeries, SeriesBook
from .files import Worksheet, worksheets_in
from .findings import ColumnKind, ListAnswers, ListFindings, RowDoubt, RowPlace
from .names import ListNames
from .tables import ListForm, ListTable, tables_on
from .totals import read_totals

_SMALLEST_TABLE, _LARGEST_TABLE = len(Position), 5
_MOST_PARTS = 500


@dataclass(frozen=True, slots=True)
class OldList:
    forms: tuple[ListForm, ...]
    columns: ColumnKind | None
    papers: tuple[PaperList, ...]
    """By day and part."""
    doubts: tuple[RowDoubt, ...]
    sums: int
    """How many rows were passed over as sums."""


class ListFile:
    """It is read once, and understood anew after each answer."""

    def __init__(self, path: Path) -> None:
        """Raises `Failure`."""
        self._sheets = [sheet for sheet in worksheets_in(path) if sheet.rows]

    def understood(
        self, answers: ListAnswers, person_called: Callable[[str], Person], today: date
    ) -> OldList:
        """Raises `Unclear` for a question, and any other `Failure` for a damaged list."""
        findings, book, names = ListFindings(), SeriesBook(), ListNames()
        tables = _tables_in(self._sheets, answers, findings)
        date_rows(tables, answers, today, findings)
        for table in tables:
            if table.form is ListForm.DEALS:
                read_deals(table, book, names, findings)
            elif table.form is ListForm.TOTALS:
                read_totals(table, book, names, findings)
        with_columns = [table for table in tables if table.form is ListForm.COLUMNS]
        kind = read_columns(with_columns, answers, book, names, findings) if with_columns else None
        people = {look: person_called(name) for look, name in names.settled(findings).items()}
        findings.stop_at_faults()
        counted = _counted(book.all(), findings)
        papers = list(_papers(counted, people, findings))
        findings.stop_at_faults()
        if not papers:
            raise Failure(_("The list has a heading, but no scores."))
        forms = tuple(form for form in ListForm if any(s.table.form is form for s in counted))
        order = {sheet.name: number for number, sheet in enumerate(self._sheets)}
        doubts = sorted(findings.doubts, key=lambda each: (order.get(each.place.sheet), each.place))
        kind = kind if ListForm.COLUMNS in forms else None
        sums = sum(row.is_sum for table in tables for row in table.rows)
        return OldList(forms, kind, tuple(papers), tuple(doubts), sums)


def _tables_in(
    sheets: Sequence[Worksheet], answers: ListAnswers, findings: ListFindings
) -> list[ListTable]:
    tables: list[ListTable] = []
    for sheet in sheets:
        label = sheet.name if len(sheets) > 1 else ""
        found = [] if sheet.is_hidden else list(tables_on(sheet, label, findings))
        if not found:
            cause = _("This sheet is hidden or has no list, and is not counted.")
            findings.doubt(RowPlace(label, sheet.rows[0][0]), cause)
        tables += found
    if not sheets:
        raise Failure(_("The file is empty."))
    if not tables:
        raise Failure(
            _(
                "No list was found. It needs rows under a heading such as “Date, Player, Game, "
                "Value”, or “Date, Anna, Bruno, Clara”, or “Date, Player, Points”."
            )
        )
    dated = [table for table in tables if any(row.dated for row in table.rows)]
    if not dated:
        return tables
    forms = {table.form for table in dated} - {ListForm.TOTALS}
    standings = [table for table in tables if table not in dated and table.form not in forms]
    for table in standings:
        findings.doubt(
            table.place, _("This table has no dates, unlike the others. It is not counted.")
        )
    return [table for table in tables if table not in standings]


def _counted(listed: Sequence[ListedSeries], findings: ListFindings) -> list[ListedSeries]:
    """A workbook may have an evening twice: in a copy, or summed up in another form."""
    by_day = defaultdict[date, list[ListedSeries]](list)
    repeating: dict[ListTable, RowPlace] = {}
    for series in sorted(listed, key=lambda each: list(ListForm).index(each.table.form)):
        if any(_repeats(series, other) for other in by_day[series.day][:_MOST_PARTS]):
            repeating.setdefault(series.table, series.place)
        elif series.present:
            by_day[series.day].append(series)
        else:
            findings.doubt(series.place, _("Nobody has scored on this day, so it is left out."))
    for place in repeating.values():
        cause = _("Evenings that another table has too, such as this one, are counted only there.")
        findings.doubt(place, cause)
    return [series for day in sorted(by_day) for series in by_day[day]]


def _repeats(series: ListedSeries, other: ListedSeries) -> bool:
    if series.table is other.table:
        return False
    if series.table.form is other.table.form:
        return (series.deals, series.totals) == (other.deals, other.totals)
    return not series.present.keys().isdisjoint(other.present)


def _papers(
    counted: Sequence[ListedSeries], people: dict[str, Person], findings: ListFindings
) -> Iterator[PaperList]:
    of_day = defaultdict[date, dict[str, None]](dict)
    for series in counted:
        of_day[series.day] |= series.present
    everyone = list({look: None for present in of_day.values() for look in present})
    parts = Counter[date]()
    for series in counted:
        seats = _seats(
            series, [list(of_day[series.day]), series.named or everyone], people, findings
        )
        players = tuple(people[look] for look in seats)
        totals = tuple(series.totals.get(look, Totals(0)) for look in seats if series.totals)
        lines = [_line(deal, seats) for deal in series.deals]
        if cause := _beyond_a_sheet(players, lines, totals):
            findings.fault(series.place, cause)
        elif parts[series.day] >= _MOST_PARTS:
            findings.fault(
                series.place, _("This day has more than {most} series.").format(most=_MOST_PARTS)
            )
        for first in range(0, max(1, len(lines)), MAX_LINES):
            parts[series.day] += 1
            page = tuple(lines[first : first + MAX_LINES])
            yield PaperList(series.day, players, page, totals, parts[series.day])


def _seats(
    series: ListedSeries,
    rounds: Sequence[Sequence[str]],
    people: dict[str, Person],
    findings: ListFindings,
) -> Sequence[str]:
    """Those who have scored. If they are too few for a table, the first of `rounds` that is one."""
    if len(series.present) >= _SMALLEST_TABLE:
        return list(series.present)
    fitting = (each for each in rounds if _SMALLEST_TABLE <= len(each) <= _LARGEST_TABLE)
    seats = next(fitting, list(series.present))
    if len(seats) != _SMALLEST_TABLE:
        cause = _("Fewer than three have scored on this evening. It is settled among {names}.")
        findings.doubt(
            series.place, cause.format(names=", ".join(people[look].name for look in seats))
        )
    return seats


def _line(deal: ListedDeal, seats: Sequence[str]) -> SheetLine:
    """A list does not say who sat out, so all have played."""
    return deal.line._replace(
        players=tuple(range(len(seats))),
        points=tuple([deal.points.get(look, 0) for look in seats]),
        declarer=None if deal.declarer is None else seats.index(deal.declarer),
    )


def _beyond_a_sheet(
    players: Sequence[Person], lines: Sequence[SheetLine], totals: Sequence[Totals]
) -> str:
    if len(players) > MAX_PLAYERS:
        cause = _("This evening has more than {most} players. Add a column “Table” to divide them.")
        return cause.format(most=MAX_PLAYERS)
    if len({player.id for player in players}) < len(players):
        return _("Two names on this evening belong to one person.")
    points = [*(each.points for each in totals), *(each for line in lines for each in line.points)]
    if max(map(abs, points)) > MAX_POINTS:
        return _("This evening has a score of more than {most} points.").format(most=MAX_POINTS)
    return ""

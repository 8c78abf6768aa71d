"""The tables on a worksheet: their headings, and the rows that are titles or sums."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from ...base.safe_text import looks_like
from ...language.i18n import _
from ..dates import written_days
from .files import Cells, Worksheet
from .findings import ListFindings, RowPlace, quoted
from .words import (
    Column,
    column_called,
    game_words,
    has_won,
    is_passed,
    is_sum_label,
    mark_in,
    may_mean_a_number,
    number_in,
    rank_of,
)

_OF_A_VALUE = {Column.BASE, Column.MATADORS, Column.WITH, Column.VALUE}
_OF_A_DEAL = _OF_A_VALUE | {Column.GAME, Column.RESULT}
_LABELLED = (Column.DATE, Column.NUMBER, Column.SERIES, Column.PLAYER, Column.GAME)


class ListForm(StrEnum):
    """The most detailed first."""

    DEALS = "deals"
    COLUMNS = "columns"
    TOTALS = "totals"


class WrittenDate(NamedTuple):
    place: RowPlace
    text: str
    is_title: bool = False


@dataclass(slots=True)
class ListRow:
    place: RowPlace
    cells: Cells
    dated: WrittenDate | None
    """In this row, or the last one above it."""
    is_sum: bool = False
    follows_break: bool = False
    """A heading or a sum stands right above it."""
    day: date = date.min
    series: tuple[str, ...] = ()

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(slots=True, eq=False)
class ListTable:
    place: RowPlace
    heading: Cells
    form: ListForm
    columns: dict[Column, int]
    others: list[int]
    """The columns whose heading is not a known one, and may be a name."""
    rows: list[ListRow] = field(default_factory=list)

    def cell(self, row: ListRow, column: Column) -> str:
        return row[self.columns.get(column)]

    def filled(self, column: int | None) -> list[str]:
        return [text for row in self.rows if not row.is_sum and (text := row[column])]

    def holds_numbers(self, column: int | None) -> bool:
        """Mostly, since a slip should be reported and not hide the column."""
        texts = [text for text in self.filled(column) if not is_passed(text)]
        return 2 * sum(number_in(text) is not None for text in texts) >= len(texts) > 0


def tables_on(sheet: Worksheet, label: str, findings: ListFindings) -> Iterator[ListTable]:
    """`label` is what messages call the sheet."""
    table: ListTable | None = None
    dated = WrittenDate(RowPlace(label, 1), sheet.name, True) if is_date(sheet.name) else None
    follows_break = follows_sum = False
    for number, cells in sheet.rows:
        place = RowPlace(label, number)
        if new := _table_under(place, cells, table):
            if table is None or not table.rows:
                table = new
            elif list(map(looks_like, cells)) != list(map(looks_like, table.heading)):
                yield _settled(table, findings)
                table = new
            follows_break, follows_sum = True, False
            continue
        row = ListRow(place, cells, dated, follows_break=follows_break)
        if table is None or _is_caption(table, row):
            if is_date(text := " ".join(filter(None, cells))):
                dated = WrittenDate(place, text, is_title=table is None)
            elif table is not None or sum(number_in(cell) is not None for cell in cells) > 1:
                findings.doubt(place, _("{text} is not counted.").format(text=quoted(text)))
            continue
        if not table.rows:
            _find_unheaded_dates(table, row)
        written = table.cell(row, Column.DATE)
        row.is_sum = _is_sum(table, row)
        if follows_sum and not row.is_sum and written and not any(map(str.isdigit, written)):
            findings.doubt(place, _("{text} is not counted.").format(text=quoted(written)))
            continue  # places, money or averages under the sums
        if written and not row.is_sum and (dated is None or dated[1:] != (written, False)):
            row.dated = dated = WrittenDate(place, written)
        table.rows.append(row)
        follows_break = follows_sum = row.is_sum
    if table is not None and table.rows:
        yield _settled(table, findings)


@lru_cache(maxsize=1024)
def is_date(text: str) -> bool:
    return any(map(str.isdigit, text)) and bool(written_days(text, *[date(2000, 7, 1)] * 2))


def _table_under(place: RowPlace, cells: Cells, above: ListTable | None) -> ListTable | None:
    """If these cells are a heading."""
    if any(cell and number_in(cell) is not None for cell in cells):
        return None
    columns: dict[Column, int] = {}
    others = []
    for index, cell in sorted(enumerate(cells), key=lambda each: rank_of(each[1])):
        if column := column_called(cell):
            columns.setdefault(column, index)
        elif cell:
            others.append(index)
    if Column.PLAYER not in columns:  # then "G" is somebody's initial
        initials = [each for each, index in columns.items() if re.fullmatch(r"\w\.?", cells[index])]
        others += map(columns.pop, initials)
    if any(is_date(cells[index]) for index in others):
        return None
    names = {looks_like(cells[index]) for index in others if not is_passed(cells[index])}
    has_names = len(names) >= 3 - (Column.DATE in columns)
    if Column.SUM in columns and Column.PLAYER in columns and not columns.keys() & _OF_A_DEAL:
        columns.setdefault(Column.POINTS, columns[Column.SUM])
    # Under a heading with words in its rows, three unknown words are no sign of a new one.
    may_be_names = above is None or above.form is ListForm.COLUMNS or Column.DATE in columns
    has_value = columns.keys() & {*_OF_A_VALUE, Column.POINTS, Column.WON}
    if Column.PLAYER in columns and columns.keys() & _OF_A_DEAL and (has_value or not has_names):
        form = ListForm.DEALS
    elif Column.PLAYER in columns and Column.POINTS in columns:
        form = ListForm.TOTALS
    elif has_names and may_be_names:
        form = ListForm.COLUMNS
    elif len(columns.keys() & _OF_A_DEAL) > 1:  # so that the missing player can be reported
        form = ListForm.DEALS
    else:
        return None
    return ListTable(place, cells, form, columns, sorted(others))


def _is_sum(table: ListTable, row: ListRow) -> bool:
    labels = (next(filter(None, row.cells)), *(table.cell(row, each) for each in _LABELLED))
    return any(map(is_sum_label, labels)) and not game_words(table.cell(row, Column.GAME)).kinds


def _is_caption(table: ListTable, row: ListRow) -> bool:
    """A lone remark or date. A slip in a value or a date must not pass for one."""
    filled = [index for index, cell in enumerate(row.cells) if cell]
    if len(filled) == 2 and column_called(row[filled[0]]) is Column.DATE:
        return is_date(row[filled[1]])
    if len(filled) > 1 or number_in(text := row[filled[0]]) is not None or is_passed(text):
        return False
    if filled[0] == table.columns.get(Column.DATE):
        is_figures = any(map(str.isdigit, text)) and not any(map(str.isalpha, text))
        return not (is_figures or is_date(text))
    return is_date(text) or not (filled[0] in table.others and may_mean_a_number(text))


def _find_unheaded_dates(table: ListTable, first: ListRow) -> None:
    for index, cell in enumerate(first.cells):
        if index not in table.columns.values() and number_in(cell) is None and is_date(cell):
            table.columns.setdefault(Column.DATE, index)
    table.others = [index for index in table.others if index != table.columns.get(Column.DATE)]


def _settled(table: ListTable, findings: ListFindings) -> ListTable:
    """What only its rows can show."""
    result = table.columns.get(Column.RESULT)
    if table.holds_numbers(result) and None in map(has_won, table.filled(result)):
        table.columns.setdefault(Column.POINTS, table.columns.pop(Column.RESULT))
        if table.form is ListForm.DEALS and not table.columns.keys() & _OF_A_DEAL:
            table.form = ListForm.TOTALS
    has_matadors = table.columns.keys() & {Column.MATADORS, Column.WITH, Column.WITHOUT}
    if not has_matadors and None in map(mark_in, table.filled(table.columns.get(Column.SPITZE))):
        # In German the matadors are "Spitzen", and some lists have that in the singular.
        table.columns[Column.MATADORS] = table.columns.pop(Column.SPITZE)
    read = {*table.columns.values(), *(table.others if table.form is ListForm.COLUMNS else ())}
    unread = [
        quoted(heading)
        for index, heading in enumerate(table.heading)
        if index not in read
        and heading
        and column_called(heading) is not Column.OTHER
        and table.filled(index)
    ]
    if unread:
        cause = _("These columns are not read: {headings}.")
        findings.doubt(table.place, cause.format(headings=", ".join(unread)))
    return table

"""The form with a row for each player and evening: points, games won and games lost."""

from operator import add

from ...language.i18n import _
from ...records.paper import MAX_LINES, Totals
from .entries import SeriesBook
from .findings import BadRow, ListFindings, quoted
from .names import ListNames
from .tables import ListRow, ListTable
from .words import Column, whole_number

_FIGURES = (Column.POINTS, Column.WON, Column.LOST)


def read_totals(
    table: ListTable, book: SeriesBook, names: ListNames, findings: ListFindings
) -> None:
    for row in table.rows:
        try:
            if row.is_sum or (totals := _totals_in(table, row)) is None:
                continue
            look = names.look_of(name := table.cell(row, Column.PLAYER), row.place)
        except BadRow as cause:
            findings.fault(row.place, cause)
            continue
        series = book.of(table, row)
        if earlier := series.totals.get(look):
            twice = _("{name} has another row on that day. Both are counted.")
            findings.doubt(row.place, twice.format(name=quoted(name)))
            totals = Totals(*map(add, earlier, totals))
        series.totals[look], series.present[look] = totals, None


def _totals_in(table: ListTable, row: ListRow) -> Totals | None:
    """A name without figures is that of somebody who was absent. Raises `BadRow`."""
    points, won, lost = (whole_number(table.cell(row, column)) for column in _FIGURES)
    if points is None and (won or lost):
        raise BadRow(_("It has games, but no points."))
    for games in (won, lost):
        if games and not 0 < games <= MAX_LINES:
            raise BadRow(_("{count} is no number of games.").format(count=games))
    return None if points is None else Totals(points, won or 0, lost or 0)

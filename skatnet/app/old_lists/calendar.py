"""The day and the series of each row. A list writes all its dates in one order."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from ...base.errors import Failure
from ...language.i18n import _
from ...records.paper import FIRST_DAY, LAST_DAY
from ..dates import DateOrder, Days, written_days
from .findings import ListAnswers, ListFindings, RowDoubt, Unclear, quoted
from .tables import ListTable, WrittenDate
from .words import Column, number_in, plain

_SERIAL_ZERO = date(1899, 12, 30)
_SERIALS = range((FIRST_DAY - _SERIAL_ZERO).days, (LAST_DAY - _SERIAL_ZERO).days)


def date_rows(
    tables: Sequence[ListTable], answers: ListAnswers, today: date, findings: ListFindings
) -> None:
    """Raises `Failure`."""
    rows = [row for table in tables for row in table.rows if not row.is_sum]
    dates = list(dict.fromkeys(row.dated for row in rows if row.dated))
    if answers.day and len(dates) == 1 and dates[0].is_title:
        dates = []  # a title may well name the day on which the list was printed
    days = _days_of(dates, answers, today, findings)
    for row in rows:
        if (day := days.get(row.dated) if row.dated else None) or (day := answers.day):
            row.day = day
        else:
            raise _needs_day(RowDoubt(row.place, _("It has no date.")))
    for table in tables:
        _number_series(table)


def list_day(span: Days) -> date:
    """What was typed as the day of a list. Raises `Failure`."""
    if span[0] != span[1]:
        raise Failure(_("A list needs one day, such as 24.12.2026 or 2026-12-24."))
    if not FIRST_DAY <= span[0] <= LAST_DAY:
        cause = _("The year must be from {first} to {last}.")
        raise Failure(cause.format(first=FIRST_DAY.year, last=LAST_DAY.year))
    return span[0]


def _needs_day(doubt: RowDoubt) -> Unclear:
    return Unclear(doubt, _("On which day was it played?"), {}, _("Give the day with --date."))


def _days_of(
    dates: Sequence[WrittenDate], answers: ListAnswers, today: date, findings: ListFindings
) -> dict[WrittenDate, date]:
    orders = [answers.order] if answers.order else list(DateOrder)
    readings: dict[WrittenDate, dict[DateOrder, date]] = {}
    near, decided_by = answers.day, ""
    for each in dates:
        days = _read(each.text, near or today, today)
        if near is None and days != _read(each.text, FIRST_DAY + timedelta(999), today):
            raise _needs_day(
                RowDoubt(each.place, _("{text} has no year.").format(text=quoted(each.text)))
            )
        if not (fitting := [order for order in orders if order in days]):
            cause = _("{text} is not a date. Write it like 24.12.2026 or 2026-12-24.")
            if days:
                cause = _("{text} has its day and month in another order than {other}.")
            findings.fault(
                each.place, cause.format(text=quoted(each.text), other=quoted(decided_by))
            )
            continue
        if fitting != orders or not decided_by:
            orders, decided_by = fitting, each.text
        readings[each], near = days, days[orders[0]]
    findings.stop_at_faults()
    order = _chosen(orders, readings, answers)
    for each, days in readings.items():
        if days[order] > today:
            findings.doubt(each.place, _("{text} is in the future.").format(text=quoted(each.text)))
        elif each.is_title:
            cause = _("The day is taken from the title {text}.")
            findings.doubt(each.place, cause.format(text=quoted(each.text)))
    return {each: days[order] for each, days in readings.items()}


def _read(text: str, near: date, today: date) -> dict[DateOrder, date]:
    if (serial := number_in(text)) is not None and int(serial) in _SERIALS:
        return dict.fromkeys(DateOrder, _SERIAL_ZERO + timedelta(int(serial)))
    days = written_days(text, near, today)
    return {order: day for order, day in days.items() if FIRST_DAY <= day <= LAST_DAY}


def _chosen(
    orders: Sequence[DateOrder],
    readings: dict[WrittenDate, dict[DateOrder, date]],
    answers: ListAnswers,
) -> DateOrder:
    for each, days in readings.items():
        meanings = {days[order]: order for order in orders}
        if len(meanings) == 1:
            continue
        if answers.day in meanings:
            return _chosen([o for o in orders if days[o] == answers.day], readings, answers)
        first, *others = map(str, meanings)
        cause = _("{text} could be {first} or {second}.")
        cause = cause.format(text=quoted(each.text), first=first, second=", ".join(others))
        choices = {str(day): replace(answers, order=order) for day, order in meanings.items()}
        flag = _("Give the right one with --date, and the other dates are read in the same way.")
        raise Unclear(RowDoubt(each.place, cause), _("Which is it?"), choices, flag)
    return orders[0]


def _number_series(table: ListTable) -> None:
    """Like the date, the series and the table may stand only in their first row."""
    columns = [
        table.columns[each] for each in (Column.SERIES, Column.TABLE) if each in table.columns
    ]
    day, series = date.min, [""] * len(columns)
    for row in table.rows if columns else ():
        if not row.is_sum:
            above = series if row.day == day else [""] * len(columns)
            series = [
                plain(row[column]) or last for column, last in zip(columns, above, strict=True)
            ]
            day, row.series = row.day, tuple(series)

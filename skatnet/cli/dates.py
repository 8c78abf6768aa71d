"""Dates as people type them. Each stands for a span: a day, a week, a month or a year."""

import re
from calendar import monthrange
from datetime import date, timedelta

from ..base.errors import Failure
from ..base.safe_text import safe
from ..language.i18n import _, language

_MONTHS = [
    each.split()
    for each in (
        *("january januar jänner", "february februar", "march märz maerz mrz", "april", "may mai"),
        *("june juni", "july juli", "august", "september", "october oktober", "november"),
        "december dezember",
    )
]
_WEEKDAYS = (
    *("monday|montag", "tuesday|dienstag", "wednesday|mittwoch", "thursday|donnerstag"),
    *("friday|freitag", "saturday|samstag|sonnabend", "sunday|sonntag"),
)
_DAYS_AGO = {"today": 0, "heute": 0, "yesterday": 1, "gestern": 1, "vorgestern": 2}
_RELATIVE = re.compile(r"(?:(last|letzte[nmrs]?|vorige[nmrs]?) |(this|diese[nmrs]?) )?(\w+)")


def read_span(text: str, today: date) -> tuple[date, date]:
    """Its first and last day. Without a year it is the latest that has begun. Raises `Failure`."""
    typed = " ".join(text[:100].casefold().split())
    if span := _counted_from(today, typed):
        return span
    try:
        year, month, day = _parts(typed, today)
        if year is None:
            assert month is not None
            year = today.year - ((month, day or 1) > (today.month, today.day))
        last_month = month or 12
        last = date(year, last_month, day or monthrange(year, last_month)[1])
        if 0 in (month, day):
            raise ValueError(typed)
        return date(year, month or 1, day or 1), last
    except (ValueError, OverflowError):
        message = _("“{text}” is not a date. Try 2026-12-24, 24.12.2026, December 2026 or 2026.")
        raise Failure(message.format(text=safe(text, 40))) from None


def _counted_from(today: date, typed: str) -> tuple[date, date] | None:
    """Such as "yesterday", "Friday" or "last month"."""
    if typed in _DAYS_AGO:
        return (today - timedelta(_DAYS_AGO[typed]),) * 2
    if not (found := _RELATIVE.fullmatch(typed)):
        return None
    back, word = int(bool(found[1])), found[3]
    for weekday, names in enumerate(_WEEKDAYS):
        if word in names.split("|"):
            return (today - timedelta((today.weekday() - weekday - back) % 7 + back),) * 2
    if word in ("week", "woche"):
        monday = today - timedelta(today.weekday() + 7 * back)
        return monday, monday + timedelta(6)
    if word in ("month", "monat"):
        day = today.replace(day=1) - timedelta(back)
        return day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])
    if word in ("year", "jahr"):
        return date(today.year - back, 1, 1), date(today.year - back, 12, 31)
    return None


def _parts(typed: str, today: date) -> tuple[int | None, int | None, int | None]:
    """Year, month and day. Raises `ValueError`."""
    numbers = re.findall(r"[0-9]+", typed)
    words = re.findall(r"[^\W\d]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b|\bof\b", "", typed))
    years = [each for each in numbers if len(each) == 4]
    rest = [int(each) for each in numbers if len(each) != 4]
    is_year_first = bool(years) and numbers[0] == years[0]
    # In German no day follows its month, so "Okt 25" and "10/25" end in a year, if that can be.
    may_be_year = language() == "de" and bool(rest) and 20 <= rest[-1] <= today.year - 2000
    is_month_and_year = may_be_year and re.fullmatch(r"([^\W\d]+\W*|\d+/)\d\d", typed)
    if not years and (len(rest) == 3 - len(words) or is_month_and_year):
        years = [str(2000 + rest.pop())]
    year = _at_most_one([int(each) for each in years])
    if words:
        (word,) = words
        (month,) = (
            n for n, names in enumerate(_MONTHS, 1) if any(m.startswith(word) for m in names)
        )
        return year, month, _at_most_one(rest)
    if year is not None and len(rest) < 2:
        return year, next(iter(rest), None), None
    first, second = rest
    if is_year_first or ("/" in typed and second > 12):
        return year, first, second
    if "/" in typed and first <= 12 and first != second:
        message = _("“{text}” could be either of two days. Write it as 2026-12-24 or 24.12.2026.")
        raise Failure(message.format(text=safe(typed, 40)))
    return year, second, first


def _at_most_one(numbers: list[int]) -> int | None:
    if len(numbers) > 1:
        raise ValueError(numbers)
    return numbers[0] if numbers else None

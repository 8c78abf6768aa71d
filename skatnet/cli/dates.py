"""Dates as people type them. Each stands for a span: a day, a month or a year."""

import re
from calendar import monthrange
from datetime import date, timedelta

from ..base.errors import Failure
from ..base.safe_text import safe
from ..language.i18n import _

_MONTHS = [
    each.split()
    for each in (
        *("january januar jänner", "february februar", "march märz maerz mrz", "april", "may mai"),
        *("june juni", "july juli", "august", "september", "october oktober", "november"),
        "december dezember",
    )
]
_DAYS_AGO = {"today": 0, "heute": 0, "yesterday": 1, "gestern": 1}


def read_span(text: str, today: date) -> tuple[date, date]:
    """Its first and last day. Without a year it is the latest that has begun. Raises `Failure`."""
    typed = text[:100].strip().casefold()
    if typed in _DAYS_AGO:
        return (today - timedelta(_DAYS_AGO[typed]),) * 2
    try:
        year, month, day = _parts(typed)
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


def _parts(typed: str) -> tuple[int | None, int | None, int | None]:
    """Year, month and day. Raises `ValueError`."""
    numbers = re.findall(r"[0-9]+", typed)
    words = re.findall(r"[^\W\d]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b|\bof\b", "", typed))
    years = [each for each in numbers if len(each) == 4]
    rest = [int(each) for each in numbers if len(each) != 4]
    is_year_first = bool(years) and numbers[0] == years[0]
    if not years and len(rest) == 3 - len(words):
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

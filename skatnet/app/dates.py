"""Dates as people type them. Each stands for a span: a day, a week, a month or a year.

Libraries such as dateparser guess where a date is ambiguous, and a season's money must not rest
on a guess.
"""

import re
import time
from calendar import monthrange
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from enum import Enum
from functools import cache

from ..base.days import day_at
from ..base.errors import Failure
from ..base.safe_text import safe
from ..language.i18n import _, language

Days = tuple[date, date]
"""The first and the last."""

_MONTHS = [
    each.split()
    for each in (
        *("january januar jänner", "february februar", "march märz maerz mrz", "april", "may mai"),
        *("june juni", "july juli", "august", "september", "october oktober", "november"),
        "december dezember",
    )
]
_WEEKDAYS = [
    each.split()
    for each in (
        *("monday montag", "tuesday dienstag", "wednesday mittwoch", "thursday donnerstag"),
        *("friday freitag", "saturday samstag", "sunday sonntag"),
    )
]
_DAYS_AGO = {"today": 0, "heute": 0, "yesterday": 1, "gestern": 1, "vorgestern": 2}
_RELATIVE = re.compile(r"(?:(last|letzte[nmrs]?|vorige[nmrs]?) |(this|diese[nmrs]?) )?(\w+)")
_TIME = re.compile(r"(?:,? (?:um |at )?|t|/)(\d\d?):(\d\d)(?::\d\d)?[ /]?(uhr|[ap]m|z|utc)?$")
_FIELDS = {
    "Y": r"(?P<year>\d{4})",
    "y": r"['’‘]?(?P<year>\d\d)(?!\d)",
    "M": r"(?P<month>\d\d?)",
    "N": r"(?P<month>[^\W\d]+)",
    "D": r"(?P<day>\d\d?)(?!\d)(?:st|nd|rd|th)?",
    "_": r"[ .,/-]*(?:of )?",
    ".": r"\. ?",
}
_FORMS = (
    *("Y-M-D", "Y/M/D", "Y.M.D", "Y-M", "Y/M", "Y", "D.M.Y", "D.M.y", "D.M", "M.Y", "M/Y", "M-Y"),
    *("D/M/Y", "M/D/Y", "D/M/y", "M/D/y", "D/M", "M/D", "D-M-Y", "M-D-Y", "D-M-y", "y-M-D"),
    *("D_N_Y", "D_N_y", "D_N", "N_D_Y", "N_D_y", "N_D", "N_Y", "N_['’‘]y", "N-y", "Y_N", "N"),
)
"""Patterns in the letters of `_FIELDS`; N is a month's name. A text that fits two is refused."""
_GERMAN_FORMS = ("N_y", "M/y")
"""In German no day follows its month, so "Okt 25" ends in a year, if that can be."""


class DateOrder(Enum):
    """How a list writes all its dates. Each value is the forms that depend on it."""

    DAY_FIRST = ("D/M/Y", "D/M/y", "D/M", "D-M-Y", "D-M-y")
    MONTH_FIRST = ("M/D/Y", "M/D/y", "M/D", "M-D-Y", "M-D-y")
    YEAR_FIRST = ("y-M-D",)


_PLAIN_FORMS = (
    "Y-M-D",
    "Y/M/D",
    "Y.M.D",
    "D.M.Y",
    "D.M.y",
    "D.M",
    "D_N_Y",
    "D_N_y",
    "D_N",
    "N_D_Y",
)
_DATE_AMONG_WORDS = re.compile(
    r"(?<![\d./-])(?:\d{1,4}(?:[/-]|\. ?)\d\d?(?:[/-]|\. ?)\d{1,4}|\d\d?\.\d\d?\.(?!\d)"
    r"|\d\d?\.? [^\W\d]{3,9}\.? \d{4}|[^\W\d]{3,9}\.? \d\d?, \d{4})(?!\d)"
)


def span_of(text: str) -> Days:
    """As of today. Raises `Failure`."""
    return read_span(text, day_at(time.time()))


def read_span(text: str, today: date) -> Days:
    """Its first and last day. Without a year it is the latest that has begun. Raises `Failure`."""
    typed = " ".join(safe(text, 100).casefold().replace("sonnabend", "samstag").split())
    if len(ends := re.split(" to | bis ", typed)) == 2:  # as a season's heading has it
        return read_span(ends[0], today)[0], read_span(ends[1], today)[1]
    spans = []
    with suppress(ValueError, OverflowError, OSError):  # no such hour, or a year out of reach
        spans = sorted(set(_readings(typed, today)))
    if len(spans) == 1:
        return spans[0]
    if not spans:
        message = _("“{text}” is not a date. Try 2026-12-24, 24.12.2026, December 2026 or 2026.")
        raise Failure(message.format(text=safe(text, 40)))
    first, second = (str(begin) if begin == end else f"{begin:%Y-%m}" for begin, end in spans[:2])
    message = _("“{text}” could be {first} or {second}. Enter the one you mean in that form.")
    raise Failure(message.format(text=safe(text, 40), first=first, second=second))


def written_days(text: str, near: date, today: date) -> dict[DateOrder, date]:
    """The day that a list's cell or title names, in each order in which it can be read.

    A day without a year is the one that is nearest to `near`.
    """
    typed = " ".join(safe(text, 200).casefold().split())
    if clock := _TIME.search(typed):
        typed = typed[: clock.start()]
    if len(found := _DATE_AMONG_WORDS.findall(typed)) == 1:
        typed = found[0]
    days = {}
    for order in DateOrder:
        for fields in _fields_in((*_PLAIN_FORMS, *order.value), typed):
            with suppress(ValueError, OverflowError, OSError):
                day = _written_day(near, today, **fields)
                days[order] = _evening(day, clock) if clock else day
    return days


def _written_day(near: date, today: date, month: str, day: str, year: str = "") -> date:
    if not year:
        return _span(near + timedelta(183), month=month, day=day)[0]
    if len(year) == 2 and 2000 + int(year) > today.year + 1:
        year = f"19{year}"
    return _span(today, year, month, day)[0]


def _readings(typed: str, today: date) -> Iterator[Days]:
    if clock := _TIME.search(typed):
        typed = typed[: clock.start()]
    if span := _counted_from(today, typed):
        yield span
        return
    lead = re.match(r"(\w{2,})[.,]* (?:de[nr] |the )?", typed)
    weekday = _number_of(lead[1], _WEEKDAYS) if lead else None
    typed = typed[lead.end() :] if lead and weekday is not None else typed
    german = _in_forms(_GERMAN_FORMS, typed, today) if language() == "de" else []
    spans = [each for each in german if 2020 <= each[0].year <= today.year]
    spans = spans or _in_forms(_FORMS, typed, today)
    if weekday is not None:
        fitting = [each for each in spans if each[0].weekday() == weekday]
        if spans and not fitting:  # either the day's name is meant, or its number
            nearest = spans[0][0] + timedelta((weekday - spans[0][0].weekday() + 3) % 7 - 3)
            fitting = [spans[0], (nearest, nearest)]
        spans = fitting
    for first, last in spans:
        yield (_evening(first, clock),) * 2 if clock and first == last else (first, last)


def _evening(day: date, clock: re.Match[str]) -> date:
    """A match that `history` lists at 00:20 belongs to the day before."""
    hour, minute, suffix = int(clock[1]), int(clock[2]), clock[3]
    if suffix in ("am", "pm"):
        hour = hour % 12 + (12 if suffix == "pm" else 0)
    if hour == minute == 0:  # how a spreadsheet writes a plain date
        return day
    zone = UTC if suffix in ("z", "utc") else None
    return day_at(datetime(day.year, day.month, day.day, hour, minute, tzinfo=zone).timestamp())


def _number_of(word: str, names: list[list[str]]) -> int | None:
    """From 0, if the word begins the names of just one."""
    found = [n for n, each in enumerate(names) if any(name.startswith(word) for name in each)]
    return found[0] if len(found) == 1 else None


def _in_forms(forms: tuple[str, ...], typed: str, today: date) -> list[Days]:
    spans = []
    for fields in _fields_in(forms, typed):
        with suppress(ValueError):
            spans.append(_span(today, **fields))
    return spans


def _fields_in(forms: tuple[str, ...], typed: str) -> Iterator[dict[str, str]]:
    for form in forms:
        if found := _pattern_of(form).fullmatch(typed.rstrip(".,:")):
            yield found.groupdict()


@cache
def _pattern_of(form: str) -> re.Pattern[str]:
    return re.compile("".join(_FIELDS.get(sign, sign) for sign in form))


def _span(today: date, year: str = "", month: str = "", day: str = "") -> Days:
    """Raises `ValueError` if there is no such date."""
    in_year = int(year) if year else today.year
    if len(year) == 2:
        in_year += 2000
    if not month:
        return date(in_year, 1, 1), date(in_year, 12, 31)
    named = _number_of(month, _MONTHS)
    in_month = int(month) if named is None else named + 1
    if not year and (in_month, int(day or 1)) > (today.month, today.day):
        in_year -= 1
    first = date(in_year, in_month, int(day or 1))
    return first, first if day else first.replace(day=monthrange(in_year, in_month)[1])


def _counted_from(today: date, typed: str) -> Days | None:
    """Such as "yesterday", "Friday" or "last month"."""
    if typed in _DAYS_AGO:
        return (today - timedelta(_DAYS_AGO[typed]),) * 2
    if not (found := _RELATIVE.fullmatch(typed)):
        return None
    back, word = int(bool(found[1])), found[3]
    if word in ("week", "woche"):
        monday = today - timedelta(today.weekday() + 7 * back)
        return monday, monday + timedelta(6)
    if word in ("month", "monat"):
        day = today.replace(day=1) - timedelta(back)
        return _span(today, str(day.year), str(day.month))
    if word in ("year", "jahr"):
        return _span(today, str(today.year - back))
    if len(word) > 1 and (weekday := _number_of(word, _WEEKDAYS)) is not None:
        return (today - timedelta((today.weekday() - weekday - back) % 7 + back),) * 2
    return None

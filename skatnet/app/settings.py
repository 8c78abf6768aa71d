"""A table's settings as people write and read them."""

from __future__ import annotations

import re
from dataclasses import replace

from ..base.errors import Failure
from ..base.safe_text import safe
from ..language.i18n import _, ngettext
from ..rules import Scoring
from ..rules.match import SERIES_CYCLES
from ..wire.statements import MAX_CLOCK_MS, MAX_GRACE_MS, MAX_INCREMENT_MS, Clock, Settings

SCORINGS = {"classic": Scoring.CLASSIC, "seeger-fabian": Scoring.SEEGER_FABIAN}
_NUMBER = r"([0-9]{1,6}(?:[.,][0-9]{0,6})?|[.,][0-9]{1,6})"
_SWITCH = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


def _milliseconds(number: str, unit: int) -> int:
    return round(float(number.replace(",", ".")) * unit)


def parse_clock(text: str) -> Clock | None:
    if text.lower() in ("none", "off"):
        return None
    if match := re.fullmatch(rf"{_NUMBER}(?:\+{_NUMBER})?", text.replace(" ", "")):
        clock = Clock(_milliseconds(match[1], 60_000), _milliseconds(match[2] or "0", 1000))
        if 0 < clock.start_ms <= MAX_CLOCK_MS and clock.increment_ms <= MAX_INCREMENT_MS:
            return clock
    raise Failure(_("a clock is MINUTES+SECONDS, such as 5+3, and lasts at most a day"))


def parse_grace(text: str) -> int:
    if re.fullmatch(_NUMBER, text) and 0 < _milliseconds(text, 1000) <= MAX_GRACE_MS:
        return _milliseconds(text, 1000)
    raise Failure(_("the grace is a number of seconds above 0, and at most a day"))


def changed(seats: int, settings: Settings, key: str, value: str) -> tuple[int, Settings]:
    """Raises `Failure`."""
    value = value.strip().lower()
    if key == "clock":
        return seats, replace(settings, clock=parse_clock(value))
    if key == "grace":
        return seats, replace(settings, grace_ms=parse_grace(value))
    if key == "seats" and value in ("3", "4"):
        return int(value), settings
    if key == "cycles" and value in ("1", "2", "3", "4", "series"):
        return seats, replace(settings, cycles=SERIES_CYCLES if value == "series" else int(value))
    if key == "scoring" and value in SCORINGS:
        return seats, replace(settings, scoring=SCORINGS[value])
    if key == "ranked" and value in _SWITCH:
        return seats, replace(settings, ranked=_SWITCH[value])
    message = _(
        "“{text}” is no setting. There are: seats 3|4, cycles 1|2|3|4|series, clock 5+3|none, "
        "grace SECONDS, scoring classic|seeger-fabian, ranked on|off"
    )
    raise Failure(message.format(text=safe(f"{key} {value}", 40)))


def clock_text(clock: Clock | None) -> str:
    return "none" if clock is None else f"{clock.start_ms / 60_000:g}+{clock.increment_ms / 1000:g}"


def describe_settings(settings: Settings, players: int) -> dict[str, str]:
    """A phrase for each key that `changed` takes, but for the seats."""
    deals = settings.cycles * max(players, 3)
    if settings.cycles == SERIES_CYCLES:
        length = _("a series of {deals} deals")
    else:
        length = ngettext(
            "{cycles} cycle of {deals} deals", "{cycles} cycles, {deals} deals", settings.cycles
        )
    clock = _("no clock") if settings.clock is None else _("clock {clock}")
    classic = settings.scoring == Scoring.CLASSIC
    return {
        "cycles": length.format(cycles=settings.cycles, deals=deals),
        "clock": clock.format(clock=clock_text(settings.clock)),
        "grace": _("grace {seconds} s").format(seconds=f"{settings.grace_ms / 1000:g}"),
        "scoring": _("classic scoring") if classic else _("Seeger-Fabian scoring"),
        "ranked": _("ranked") if settings.ranked else _("unranked"),
    }

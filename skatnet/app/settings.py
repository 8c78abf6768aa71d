"""A table's settings, each declared once. The flags, the lobby, `set` and JSON follow from that.

A new one needs a row in `SETTINGS`, and a `Feature` on the wire.
"""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..base.errors import Code, Failure
from ..base.safe_text import safe
from ..language.i18n import N_, _, decimal, language, ngettext
from ..protocol import house_rules, with_house_rules
from ..rules import PUB, RuleSet, Scoring
from ..rules.match import SERIES_CYCLES
from ..store.preferences import preferences
from ..wire.statements import MAX_CLOCK_MS, MAX_GRACE_MS, MAX_INCREMENT_MS, Clock, Feature, Settings

_SCORINGS = {"classic": Scoring.CLASSIC, "seeger-fabian": Scoring.SEEGER_FABIAN}
_CYCLES = {"1": 1, "2": 2, "3": 3, "4": 4, "series": SERIES_CYCLES}
_SKAT_GOES_TO = {"last-trick": False, "loser": True}
_SWITCH = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}
_GERMAN = dict(
    pair.split("=")
    for pair in """
    plätze=seats runden=cycles uhr=clock wartezeit=grace abrechnung=scoring gewertet=ranked
    tipps=hints kontra_reizer=kontra_bidders kneipe=pub letzter-stich=last-trick verlierer=loser
    serie=series klassisch=classic keine=none an=on aus=off ja=yes nein=no
    """.split()  # noqa: SIM905 (as a dict it would fill a screen)
)
"""Keys and values may be typed in either language."""
_NUMBER = r"([0-9]{1,6}(?:[.,][0-9]{0,6})?|[.,][0-9]{1,6})"


class BadSetting(Code):
    BAD_CLOCK = N_("a clock is MINUTES+SECONDS, such as 5+3, and lasts at most a day")
    BAD_GRACE = N_("the grace is a number of seconds above 0, and at most a day")
    NO_SUCH_SETTING = N_("“{text}” is not a setting. Try one of these: {settings}")


@dataclass(frozen=True, slots=True)
class Setting:
    field: str | Feature | RuleSet
    """In `Settings`, or one of its features. Only the seats stand beside it."""
    parse: Callable[[str], Any]
    """Raises `KeyError`, or a `Failure` that says more."""
    steps: str
    """The values that the lobby's arrow keys walk through."""
    phrase: Callable[[Any, int], str]
    """For a value and the number of players."""
    flags: dict[str, dict[str, Any]]
    """Arguments for argparse. Each flag gives a text for `parse`, and excludes the others."""
    as_json: Callable[[Any], object] = lambda value: value
    needs_guests: bool = False
    """If so, `skatnet play` lacks its flags."""
    explanation: str = ""
    """One line, for the lobby."""

    def value(self, seats: int, settings: Settings) -> Any:
        if isinstance(self.field, RuleSet):
            return self.field in house_rules(settings)
        if isinstance(self.field, Feature):
            return self.field in settings.features
        return getattr(settings, self.field, seats)

    def applied(self, settings: Settings, value: Any) -> Settings:
        if isinstance(self.field, RuleSet):
            return with_house_rules(settings, house_rules(settings).switched(self.field, value))
        if isinstance(self.field, Feature):
            others = settings.features - {self.field}
            return replace(settings, features=others | {self.field} if value else others)
        return replace(settings, **{self.field: value})

    def step(self, value: Any, by: int) -> str:
        steps = self.steps.split("|")
        values = list(map(self.parse, steps))
        return steps[(values.index(value) + by) % len(steps) if value in values else 0]


def _milliseconds(number: str, unit: int) -> int:
    return round(float(number.replace(",", ".")) * unit)


def parse_clock(text: str) -> Clock | None:
    if text.lower() in ("none", "off"):
        return None
    if match := re.fullmatch(rf"{_NUMBER}(?:\+{_NUMBER})?", text.replace(" ", "")):
        clock = Clock(_milliseconds(match[1], 60_000), _milliseconds(match[2] or "0", 1000))
        if 0 < clock.start_ms <= MAX_CLOCK_MS and clock.increment_ms <= MAX_INCREMENT_MS:
            return clock
    raise Failure(BadSetting.BAD_CLOCK)


def _parse_grace(text: str) -> int:
    if re.fullmatch(_NUMBER, text) and 0 < _milliseconds(text, 1000) <= MAX_GRACE_MS:
        return _milliseconds(text, 1000)
    raise Failure(BadSetting.BAD_GRACE)


def clock_text(clock: Clock | None) -> str:
    return "none" if clock is None else f"{clock.start_ms / 60_000:g}+{clock.increment_ms / 1000:g}"


def _length(cycles: int, players: int) -> str:
    text = ngettext("{cycles} cycle of {deals} deals", "{cycles} cycles, {deals} deals", cycles)
    text = _("a series of {deals} deals") if cycles == SERIES_CYCLES else text
    return text.format(cycles=cycles, deals=cycles * max(players, 3))


def _flag(text: str, **more: object) -> dict[str, Any]:
    return {"help": text, **more}


def _house_rule(rule: RuleSet, flag: str, name: str, explanation: str) -> Setting:
    def phrase(is_on: bool, _players: int) -> str:
        return _(name) if is_on else _("{rule}: off").format(rule=_(name))

    flags = {flag: _flag(explanation, const="on")}
    return Setting(rule, _SWITCH.__getitem__, "off|on", phrase, flags, explanation=explanation)


SETTINGS = {
    "seats": Setting(
        "seats",
        {"3": 3, "4": 4}.__getitem__,
        "3|4",
        lambda seats, _players: _("{count} seats").format(count=seats),
        {"--seats": _flag(N_("the most players (default 4)"), type=int, choices=(3, 4))},
        needs_guests=True,
        explanation=N_("The most who may sit here. With four, the dealer rests."),
    ),
    "cycles": Setting(
        "cycles",
        _CYCLES.__getitem__,
        "|".join(_CYCLES),
        _length,
        {
            "--cycles": _flag(
                N_("how often everyone deals (default 1)"), type=int, choices=range(1, 5)
            ),
            "--series": _flag(N_("a club series of 36 or 48 deals; unranked"), const="series"),
        },
        explanation=N_("In a cycle everyone deals once. You can all agree to stop sooner."),
    ),
    "clock": Setting(
        "clock",
        parse_clock,
        "none|3+2|5+3|10+5|15+10",
        lambda clock, _players: (_("clock {clock}") if clock else _("no clock")).format(
            clock=clock_text(clock).replace(".", decimal(0.5)[1])
        ),
        {
            "--clock": _flag(
                N_("each player's minutes, plus seconds added for each move"),
                metavar=N_("MINUTES+SECONDS"),
            )
        },
        lambda clock: clock and clock_text(clock),
        explanation=N_("Minutes for each player, plus seconds for each move. At zero you are out."),
    ),
    "grace": Setting(
        "grace_ms",
        _parse_grace,
        "30|60|120|300|600",
        lambda ms, _players: _("grace {seconds} s").format(seconds=decimal(ms / 1000)),
        {
            "--grace": _flag(
                N_("how long a player may be away (default 300)"), metavar=N_("SECONDS")
            )
        },
        lambda ms: ms / 1000,
        explanation=N_("How long the table waits for someone whose connection is gone."),
        needs_guests=True,
    ),
    "scoring": Setting(
        "scoring",
        _SCORINGS.__getitem__,
        "|".join(_SCORINGS),
        lambda scoring, _players: (_("classic scoring"), _("Seeger-Fabian scoring"))[scoring],
        {
            "--scoring": _flag(
                N_("seeger-fabian adds tournament points; unranked"), choices=_SCORINGS
            )
        },
        list(_SCORINGS).__getitem__,
        explanation=N_("Seeger-Fabian adds tournament points for each game won or lost."),
    ),
    "ranked": Setting(
        "ranked",
        _SWITCH.__getitem__,
        "off|on",
        lambda ranked, _players: _("ranked") if ranked else _("unranked"),
        {
            "--unranked": _flag(N_("do not count the match in the ranking"), const="off"),
            "--ranked": _flag(N_("rank the match, even if your last table did not"), const="on"),
        },
        needs_guests=True,
        explanation=N_("A ranked match changes everyone's rating, and has no hints."),
    ),
    "hints": Setting(
        Feature.NO_HINTS,
        lambda text: not _SWITCH[text],
        "on|off",
        lambda off, _players: _("no hints") if off else _("hints if unranked"),
        {
            "--no-hints": _flag(N_("nobody gets hints, even in an unranked match"), const="off"),
            "--hints": _flag(N_("allow hints, even if your last table did not"), const="on"),
        },
        lambda off: not off,
        needs_guests=True,
        explanation=N_("A hint is the bot's move. The table is told who takes one."),
    ),
    "kontra": _house_rule(
        RuleSet.KONTRA,
        "--kontra",
        N_("Kontra and Re"),
        N_("A defender may double the game, and the declarer may double it again."),
    ),
    "kontra_bidders": _house_rule(
        RuleSet.KONTRA_BIDDERS,
        "--kontra-bidders",
        N_("Kontra only after a bid"),
        N_("Only a defender who has bid or held may say Kontra."),
    ),
    "ramsch": _house_rule(
        RuleSet.RAMSCH,
        "--ramsch",
        N_("Ramsch"),
        N_("If all pass, everyone plays alone, and the most card points lose."),
    ),
    "schieberamsch": _house_rule(
        RuleSet.SCHIEBERAMSCH,
        "--schieberamsch",
        N_("Schieberamsch"),
        N_("Before a Ramsch each takes the skat, or doubles by pushing it on unseen."),
    ),
    "ramsch_skat": Setting(
        RuleSet.SKAT_TO_LOSER,
        _SKAT_GOES_TO.__getitem__,
        "|".join(_SKAT_GOES_TO),
        lambda to_loser, _players: (
            _("Ramsch skat: loser") if to_loser else _("Ramsch skat: last trick")
        ),
        {
            "--ramsch-skat": _flag(
                N_("Who gets the skat's card points in a Ramsch."), choices=_SKAT_GOES_TO
            )
        },
        list(_SKAT_GOES_TO).__getitem__,
        explanation=N_("Who gets the skat's card points in a Ramsch."),
    ),
    "bock": _house_rule(
        RuleSet.BOCK,
        "--bock",
        N_("Bock"),
        N_("A round counts double after 60:60, a won Kontra, any Re or a won Grand Hand."),
    ),
}
_OF_THE_MATCH = {key: each for key, each in SETTINGS.items() if key != "seats"}
HOUSE_SETTINGS = {key: each for key, each in SETTINGS.items() if isinstance(each.field, RuleSet)}


def changed(seats: int, settings: Settings, key: str, text: str) -> tuple[int, Settings]:
    """Raises `Failure`."""
    name, word = (_GERMAN.get(each, each) for each in (key.replace("-", "_"), text.strip().lower()))
    try:
        if name == "pub":  # turned off, it takes every house rule with it
            rules = house_rules(settings) | PUB if _SWITCH[word] else RuleSet.TOURNAMENT
            return seats, with_house_rules(settings, rules)
        setting = SETTINGS[name]
        value = setting.parse(word)
    except KeyError:
        offered = ", ".join(f"{name} {each.steps}" for name, each in SETTINGS.items())
        typed = safe(f"{key} {text}", 40)
        raise Failure(BadSetting.NO_SUCH_SETTING, text=typed, settings=_Typable(offered)) from None
    return (seats, setting.applied(settings, value)) if name in _OF_THE_MATCH else (value, settings)


class _Typable:
    """Keys and values, put into the language of whoever reads them."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __str__(self) -> str:
        names = (
            {english: german for german, english in _GERMAN.items()} if language() == "de" else {}
        )
        return re.sub(r"[a-z_-]+", lambda word: names.get(word[0], word[0]), self._text)


def describe_settings(settings: Settings, players: int) -> dict[str, str]:
    """A feature is worth a word only while it is set."""
    values = {key: each.value(players, settings) for key, each in _OF_THE_MATCH.items()}
    return {
        key: each.phrase(values[key], players)
        for key, each in _OF_THE_MATCH.items()
        if values[key] or not isinstance(each.field, Feature | RuleSet)
    }


def settings_as_json(settings: Settings) -> dict[str, object]:
    return {k: s.as_json(s.value(0, settings)) for k, s in _OF_THE_MATCH.items()}


def remember(
    data_dir: Path, seats: int, settings: Settings, keys: Collection[str], is_alone: bool
) -> None:
    """For the next table that a person opens. A game against bots changes nothing for friends."""
    texts = {key: str(each.as_json(each.value(seats, settings))) for key, each in SETTINGS.items()}
    if settings.cycles == SERIES_CYCLES:
        texts["cycles"] = "series"
    preferences(data_dir).update({_stored_as(key, is_alone): texts[key] for key in keys})


def with_remembered(
    data_dir: Path, seats: int, settings: Settings, keys: Collection[str], is_alone: bool
) -> tuple[int, Settings]:
    stored = preferences(data_dir).read()
    for key in (each for each in SETTINGS if each in keys):
        with suppress(Failure):
            text = stored.get(_stored_as(key, is_alone), "")
            seats, settings = changed(seats, settings, key, text)
    return seats, settings


def _stored_as(key: str, is_alone: bool) -> str:
    return f"{'alone' if is_alone else 'table'} {key}"

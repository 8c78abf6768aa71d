"""A table's settings, each declared once. The flags, the lobby, `set` and JSON follow from that.

A new one needs a row in `SETTINGS`, whose field is a house rule or a `Feature` of the wire.
"""

import re
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..base.errors import Code, Failure
from ..base.safe_text import safe
from ..language.i18n import N_, _, decimal, language, ngettext
from ..ledger.signing import MAX_RANKED_CYCLES
from ..protocol import house_rules, with_house_rules
from ..rules import PUB, RuleSet, Scoring
from ..rules.match import SEATS, SERIES_CYCLES
from ..rules.rounds import USUAL_CAUSES, chosen_causes
from ..rules.rule_set import BOCK_CAUSES, MAX_FIGURE, house_rule
from ..store.preferences import preferences
from ..wire.statements import MAX_CLOCK_MS, MAX_GRACE_MS, MAX_INCREMENT_MS, Clock, Feature, Settings

_SCORINGS = {"classic": Scoring.CLASSIC, "seeger-fabian": Scoring.SEEGER_FABIAN}
_CYCLES = {str(n): n for n in range(1, SERIES_CYCLES + 1)} | {"series": SERIES_CYCLES}
_SKAT_GOES_TO = {"last-trick": RuleSet.TOURNAMENT, "loser": RuleSet.SKAT_TO_LOSER}
_SWITCH = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}
_NOTHING = ("", "0", "none", "off", "no", "false")
_GERMAN = dict(
    pair.split("=")
    for pair in """
    plätze=seats runden=cycles uhr=clock wartezeit=grace abrechnung=scoring gewertet=ranked
    tipps=hints kontra_reizer=kontra_bidders kneipe=pub letzter-stich=last-trick verlierer=loser
    serie=series klassisch=classic keine=none an=on aus=off ja=yes nein=no
    ramschrunde=ramsch_round bock_nach=bock_after ramsch_grenze=ramsch_cap
    """.split()  # noqa: SIM905 (as a dict it would fill a screen)
)
"""Keys and values may be typed in either language."""
CAUSES = {
    "60": (RuleSet.BOCK_AFTER_SIXTY, N_("60 to 60")),
    "grand-hand": (RuleSet.BOCK_AFTER_GRAND_HAND, N_("a won Grand Hand")),
    "kontra": (RuleSet.BOCK_AFTER_KONTRA, N_("a won Kontra")),
    "re": (RuleSet.BOCK_AFTER_RE, N_("any Re")),
    "schnapszahl": (RuleSet.BOCK_AFTER_SCHNAPSZAHL, N_("a total like 222")),
    "100": (RuleSet.BOCK_AFTER_HUNDRED, N_("a total like 300")),
    "72": (RuleSet.BOCK_AFTER_72, N_("a win of 72 or more")),
    "96": (RuleSet.BOCK_AFTER_96, N_("a win of 96 or more")),
}
"""Of a Bock round, by the word that is typed."""
_NUMBER = r"([0-9]{1,6}(?:[.,][0-9]{0,6})?|[.,][0-9]{1,6})"


class BadSetting(Code):
    BAD_CLOCK = N_("a clock is MINUTES+SECONDS, such as 5+3, and lasts at most a day")
    BAD_GRACE = N_("the grace is a number of seconds above 0, and at most a day")
    BAD_POINTS = N_("give a whole number of points from 1 to {most}, or none")
    BAD_CAUSE = N_("“{text}” is no cause for Bock. List some of these, with commas: {causes}")
    NO_SUCH_SETTING = N_("“{text}” is not a setting. Try one of these: {settings}")


@dataclass(frozen=True, slots=True)
class Setting:
    field: str | Feature | RuleSet
    """In `Settings`, or one of its features. Only the seats stand beside it. The value of house
    rules is those of them that are in force."""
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
    """One line, for the lobby and the help."""
    asking: tuple[str, str] | None = None
    """The name of a figure, and the question with which the menu asks for it."""

    def value(self, seats: int, settings: Settings) -> Any:
        if isinstance(self.field, RuleSet):
            rules = house_rules(settings)
            return (rules | chosen_causes(rules)) & self.field
        if isinstance(self.field, Feature):
            return self.field in settings.features
        return getattr(settings, self.field, seats)

    def applied(self, settings: Settings, value: Any) -> Settings:
        if isinstance(self.field, RuleSet):
            rules = house_rules(settings) - self.field
            return with_house_rules(settings, rules.switched(value or self.field, bool(value)))
        if isinstance(self.field, Feature):
            others = settings.features - {self.field}
            return replace(settings, features=others | {self.field} if value else others)
        return replace(settings, **{self.field: value})

    def text(self, seats: int, settings: Settings) -> str:
        """As `parse` reads it."""
        return as_typed(self.as_json(self.value(seats, settings)))

    def step(self, value: Any, by: int) -> str:
        steps = self.steps.split("|")
        values = list(map(self.parse, steps))
        return steps[(values.index(value) + by) % len(steps) if value in values else 0]


def as_typed(value: object) -> str:
    """Of a value in JSON."""
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)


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
    text = _("a series of {deals} deals") if cycles > MAX_RANKED_CYCLES else text
    return text.format(cycles=cycles, deals=cycles * max(players, 3))


def _flag(text: str, **more: object) -> dict[str, Any]:
    return {"help": text, **more}


def _house_rule(rule: RuleSet, flag: str, name: str, explanation: str) -> Setting:
    def parse(text: str) -> RuleSet:
        return rule if _SWITCH[text] else RuleSet.TOURNAMENT

    def phrase(value: RuleSet, _players: int) -> str:
        return _(name) if value else _("{rule}: off").format(rule=_(name))

    flags = {flag: _flag(explanation, const="on")}
    return Setting(rule, parse, "off|on", phrase, flags, bool, explanation=explanation)


def _with_figure(
    rule: RuleSet, flag: str, name: str, steps: str, explanation: str, question: str
) -> Setting:
    def parse(text: str) -> RuleSet:
        found = RuleSet.TOURNAMENT if text in _NOTHING else house_rule(f"{rule}={text}")
        if found is None:
            raise Failure(BadSetting.BAD_POINTS, most=MAX_FIGURE)
        return found

    def figure(value: RuleSet) -> int | None:
        return value.figure(rule) or None

    def phrase(value: RuleSet, _players: int) -> str:
        return f"{_(name)} {figure(value)}" if value else _("{rule}: off").format(rule=_(name))

    flags = {flag: _flag(explanation, metavar=N_("POINTS"))}
    return Setting(
        rule,
        parse,
        f"none|{steps}",
        phrase,
        flags,
        figure,
        explanation=explanation,
        asking=(name, question),
    )


def _parse_causes(text: str) -> RuleSet:
    words = [] if text in _NOTHING else re.split("[ ,;]+", text.lower().strip(" ,;"))
    if words == ["all"]:
        return BOCK_CAUSES
    if unknown := next((word or text for word in words if word not in CAUSES), None):
        raise Failure(BadSetting.BAD_CAUSE, text=safe(unknown, 40), causes=",".join(CAUSES))
    return RuleSet.of(CAUSES[word][0] for word in words)


def cause_words(causes: RuleSet) -> list[str]:
    return [word for word, (cause, _name) in CAUSES.items() if cause in causes]


def cause_names(causes: RuleSet) -> str:
    return ", ".join(_(name) for cause, name in CAUSES.values() if cause in causes)


SETTINGS = {
    "seats": Setting(
        "seats",
        {str(seats): seats for seats in SEATS}.__getitem__,
        "3|4|5",
        lambda seats, _players: _("{count} seats").format(count=seats),
        {"--seats": _flag(N_("the most players (default 4)"), type=int, choices=SEATS)},
        needs_guests=True,
        explanation=N_(
            "The most who may sit here. With four the dealer rests, and with five two do."
        ),
    ),
    "cycles": Setting(
        "cycles",
        _CYCLES.__getitem__,
        "1|2|3|4|6|8|9|series",
        _length,
        {
            "--cycles": _flag(
                N_("how often everyone deals, 1 to 12 (default 1); above 4 it is unranked"),
                type=int,
                choices=range(1, SERIES_CYCLES + 1),
                metavar=N_("N"),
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
        lambda to_loser: list(_SKAT_GOES_TO)[bool(to_loser)],
        explanation=N_("Who gets the skat's card points in a Ramsch."),
    ),
    "bock": _house_rule(
        RuleSet.BOCK,
        "--bock",
        N_("Bock"),
        N_("A round counts double, as a rule after 60:60, a won Kontra, Re or Grand Hand."),
    ),
    "bock_after": Setting(
        BOCK_CAUSES,
        _parse_causes,
        "60,grand-hand,kontra,re|all",
        lambda causes, _players: _("Bock after {causes}").format(causes=cause_names(causes)),
        {
            "--bock-after": _flag(
                N_(
                    "what causes a Bock round: all, or some of "
                    "60,grand-hand,kontra,re,schnapszahl,100,72,96"
                ),
                metavar=N_("LIST"),
            )
        },
        cause_words,
        explanation=N_("Each of these causes a Bock round, but one deal never causes two."),
    ),
    "ramsch_round": _house_rule(
        RuleSet.RAMSCH_ROUND,
        "--ramsch-round",
        N_("Ramsch round"),
        N_("After each Bock round comes one of Schieberamsch, or a Grand Hand instead."),
    ),
    "ramsch_cap": _with_figure(
        RuleSet.RAMSCH_CAP,
        "--ramsch-cap",
        N_("Ramsch at most"),
        "120|200|250|500",
        N_("No Ramsch counts more than this, however often it is doubled."),
        N_("What is the most that a Ramsch counts? For example 250. Leave it empty for no cap."),
    ),
    "spitze": _house_rule(
        RuleSet.SPITZE,
        "--spitze",
        N_("Spitze"),
        N_("For one more level, announce that the lowest trump takes the last trick."),
    ),
    "bierlachs": _with_figure(
        RuleSet.BIERLACHS,
        "--bierlachs",
        N_("Bierlachs to"),
        "301|401|501|1001",
        N_("Only minus points are written. Whoever reaches the limit has lost the match."),
        N_("How many minus points lose? For example 301. Leave it empty for no Bierlachs."),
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
    if name not in _OF_THE_MATCH:
        return value, settings
    if name == "bierlachs" and bool(value) != bool(setting.value(seats, settings)):
        # It is played to its limit, which one cycle would hardly ever reach.
        cycles = {1: SERIES_CYCLES} if value else {SERIES_CYCLES: 1}
        settings = replace(settings, cycles=cycles.get(settings.cycles, settings.cycles))
    return seats, setting.applied(settings, value)


def with_changes(seats: int, settings: Settings, texts: Mapping[str, str]) -> tuple[int, Settings]:
    """What changes several settings comes before what names one of them. Raises `Failure`."""
    for key in sorted(texts, key=lambda key: (key != "pub", key != "bierlachs")):
        seats, settings = changed(seats, settings, key, texts[key])
    return seats, settings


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
    if values["bock_after"] == USUAL_CAUSES:
        values["bock_after"] = None
    return {
        key: each.phrase(values[key], players)
        for key, each in _OF_THE_MATCH.items()
        if values[key] or not isinstance(each.field, Feature | RuleSet)
    }


def explained(rules: RuleSet) -> list[str]:
    """A line for each of these house rules."""
    return [
        f"{each.phrase(value, 0)}: {_(each.explanation)}"
        for each in SETTINGS.values()
        if isinstance(each.field, RuleSet) and (value := rules & each.field)
    ]


def settings_as_json(settings: Settings) -> dict[str, object]:
    return {k: s.as_json(s.value(0, settings)) for k, s in _OF_THE_MATCH.items()}


def remember(
    data_dir: Path, seats: int, settings: Settings, keys: Collection[str], is_alone: bool
) -> None:
    """For the next table that a person opens. A game against bots changes nothing for friends."""
    texts = {key: each.text(seats, settings) for key, each in SETTINGS.items()}
    if settings.cycles == SERIES_CYCLES:
        texts["cycles"] = "series"
    preferences(data_dir).update({_stored_as(key, is_alone): texts[key] for key in keys})


def with_remembered(
    data_dir: Path, seats: int, settings: Settings, keys: Collection[str], is_alone: bool
) -> tuple[int, Settings]:
    stored = preferences(data_dir).read()
    for key in sorted(
        (each for each in SETTINGS if each in keys), key=lambda each: each == "cycles"
    ):
        with suppress(Failure, KeyError):
            seats, settings = changed(seats, settings, key, stored[_stored_as(key, is_alone)])
    return seats, settings


def _stored_as(key: str, is_alone: bool) -> str:
    return f"{'alone' if is_alone else 'table'} {key}"

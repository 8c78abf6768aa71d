"""The settings as a list to walk through, in the lobby and in the menu."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..language.i18n import _
from ..protocol import house_rules
from ..rules import PUB, RuleSet
from ..rules.rounds import USUAL_CAUSES
from ..rules.rule_set import BOCK_CAUSES, base_of
from ..wire.statements import Settings
from .settings import CAUSES, HOUSE_SETTINGS, SETTINGS, cause_words

IN_THE_LOBBY = tuple(dict.fromkeys(("seats", "cycles", "pub", *HOUSE_SETTINGS, *SETTINGS)))


class SettingRow(NamedTuple):
    id: str
    phrase: str
    explanation: str
    previous: str
    next: str
    """Each is a key and a value, as `changed` reads them."""
    is_on: bool | None = None
    """If it is a switch."""


def setting_rows(
    keys: Iterable[str], seats: int, settings: Settings, players: int
) -> Iterator[SettingRow]:
    """A variant stands indented below the rule that it varies, and only while that is on."""
    rules = house_rules(settings)
    for key in keys:
        if key == "pub":
            yield _all_house_rules(rules)
            continue
        setting = SETTINGS[key]
        base = base_of(setting.field) if isinstance(setting.field, RuleSet) else RuleSet()
        value, explanation = setting.value(seats, settings), _(setting.explanation)
        if base not in rules:
            continue
        if setting.field == BOCK_CAUSES:
            yield from _causes(key, value, explanation)
        else:
            previous, following = (f"{key} {setting.step(value, by)}" for by in (-1, 1))
            is_on = plain if isinstance(plain := setting.as_json(value), bool) else None
            phrase = ("  " if base else "") + setting.phrase(value, players)
            yield SettingRow(key, phrase, explanation, previous, following, is_on)


def _all_house_rules(rules: RuleSet) -> SettingRow:
    phrase = _("House rules: your own") if rules else _("House rules: none")
    if rules in (PUB, PUB | USUAL_CAUSES):
        phrase = _("House rules: the pub's")
    switch = "pub off" if rules else "pub on"
    explanation = _("One switch for Kontra, Ramsch and Bock, or for none.")
    return SettingRow("pub", phrase, explanation, switch, switch, bool(rules))


def _causes(key: str, chosen: RuleSet, explanation: str) -> Iterator[SettingRow]:
    for cause, name in CAUSES.values():
        others = cause_words(chosen.switched(cause, cause not in chosen))
        switch = f"{key} {','.join(others)}" if others else "bock off"
        phrase = _("after {cause}").format(cause=_(name))
        phrase = phrase if cause in chosen else _("{rule}: off").format(rule=phrase)
        yield SettingRow(cause.name, f"  {phrase}", explanation, switch, switch, cause in chosen)

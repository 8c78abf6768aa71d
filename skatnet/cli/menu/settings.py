"""The menu's settings."""

from dataclasses import replace
from functools import partial

from ...app.arguments import read_name, read_password
from ...app.internet import Internet
from ...app.settings import HOUSE_SETTINGS, changed, remember, with_remembered
from ...language.i18n import _, language, pgettext, reader, set_language, set_reader
from ...language.terms import german_suits
from ...present.wording.connecting import ask_internet
from ...store.identities import Identities, file_stem
from ...store.lost_keys import lost_key_notices
from ...store.preferences import preferences
from ...ui.full import pages
from ...ui.full.pages import Item
from ...wire.statements import Settings
from ..environment import default_name
from ..flags import BOT_LEVELS
from .errands import Action, Errands
from .tables import bot_level

_LANGUAGE_NAMES = {"en": "English", "de": "Deutsch"}
_OTHER_LANGUAGE = "\t"


def items(errands: Errands) -> list[Item[Action]]:
    levels = {"easy": _("easy"), "club": pgettext("bots", "club"), "strong": _("strong")}
    suits = _("German suits") if german_suits() else _("French suits")
    internet = _("on") if Internet.chosen(errands.folder).agreed else _("off")
    password, check = errands.password or _("none"), _("Test the connection")
    return [
        Item("1", _("Name"), partial(ask_name, errands), default_name(errands.folder)),
        Item("2", "Language / Sprache", partial(_language, errands), _LANGUAGE_NAMES[language()]),
        Item("3", _("Cards"), partial(_suits, errands), suits),
        Item("4", _("Bots"), partial(_level, errands), levels[bot_level(errands)]),
        Item("5", _("Internet"), partial(_internet, errands), internet),
        Item("6", _("Password for your table"), partial(_password, errands), password),
        Item("7", check, partial(errands.show_output, check, "doctor")),
        Item(
            "8",
            _("House rules"),
            partial(_house_rules, errands),
            _("against bots; a host has the lobby"),
        ),
    ]


def ask_name(errands: Errands) -> bool:
    """Whether there is one now."""
    name, folder = "", errands.folder
    while not name:
        other = next(text for code, text in _LANGUAGE_NAMES.items() if code != language())
        question = [_("What is your name? The others at the table will see it.")]
        typed = pages.ask("", question, default_name(folder), Item("", other, _OTHER_LANGUAGE))
        if typed is None:
            return False
        if typed == _OTHER_LANGUAGE:
            _language(errands)
        name = read_name(typed)
    # The key comes first: a remembered name without one would mean that it was lost.
    if not Identities(folder).path(file_stem(name)).exists():
        stored, lock = Identities(folder).claim(name)
        lock.release()
        errands.messages += map(str, lost_key_notices(folder, stored))
    preferences(folder).update({"name": name})
    return True


def _language(errands: Errands) -> None:
    set_language("en" if language() == "de" else "de")
    preferences(errands.folder).update({"lang": language()})


def _suits(errands: Errands) -> None:
    set_reader(replace(reader(), german_suits=not german_suits()))
    preferences(errands.folder).update({"suits": "german" if german_suits() else "french"})


def _level(errands: Errands) -> None:
    following = BOT_LEVELS[(BOT_LEVELS.index(bot_level(errands)) + 1) % len(BOT_LEVELS)]
    preferences(errands.folder).update({"bots": following})


def _internet(errands: Errands) -> None:
    internet = Internet.chosen(errands.folder)
    answers = [Item("1", _("no"), False), Item("2", _("yes"), True)]
    agreed = not internet.agreed and pages.choose(_("Internet"), answers, [ask_internet(internet)])
    if agreed is not None:
        internet.answered(errands.folder, agreed)


def _password(errands: Errands) -> None:
    text = _("Guests will need it to sit down, until you close skatnet. Leave it empty for none.")
    if (typed := pages.ask(_("Password for your table"), [text])) is not None:
        errands.password = read_password(typed)


def _house_rules(errands: Errands) -> None:
    def switch(settings: Settings, key: str, text: str) -> None:
        remember(errands.folder, *changed(0, settings, key, text), HOUSE_SETTINGS, is_alone=True)

    def rules() -> list[Item[Action]]:
        _seats, now = with_remembered(errands.folder, 0, Settings(), HOUSE_SETTINGS, is_alone=True)
        lines = []
        for number, (key, each) in enumerate(HOUSE_SETTINGS.items(), 1):
            value = each.value(0, now)
            action: Action = partial(switch, now, key, each.step(value, 1))
            lines.append(
                Item(str(number), each.phrase(True, 0), action, _("on") if value else _("off"))
            )
        return lines

    errands.loop(lambda: _("House rules"), rules)

"""Choosing house rules, for a list with real cards and for a circle's terms."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from ...app.settings import CAUSES, HOUSE_SETTINGS, cause_words, changed, describe_settings
from ...base.errors import Failure
from ...language.i18n import _, pgettext
from ...language.terms import capitalised
from ...protocol import with_house_rules
from ...rules import RuleSet
from ...wire.statements import Settings
from ..page import TextField
from ..presenter import Offers
from .menu import Menu, MenuPage, entry_page, list_page

ON_PAPER = tuple(key for key in HOUSE_SETTINGS if key != "kontra_bidders")
"""A list does not know who has bid."""
_CAUSES = "bock_after"


def rules_note(rules: RuleSet) -> str:
    phrases = describe_settings(with_house_rules(Settings(), rules), 0)
    if _CAUSES in phrases:
        phrases.pop("bock", None)
    names = (phrases[key] for key in ON_PAPER if key in phrases)
    return ", ".join(names) or pgettext("house rules", "none")


@dataclass(frozen=True, slots=True)
class RuleChoice:
    title: str
    settings: Callable[[], Settings]
    """As they are now."""
    keep: Callable[[Settings], object]
    keys: Sequence[str] = tuple(HOUSE_SETTINGS)

    def page(self, menu: Menu, about: str) -> MenuPage:
        self.add_to(offers := Offers(), menu)
        digits = [*self.keys[9:10], *self.keys[:9]] if len(self.keys) > 9 else None
        return list_page(self.title, offers, [about], digits=digits)

    def add_to(self, offers: Offers, menu: Menu) -> None:
        for key in self.keys:
            setting, value = HOUSE_SETTINGS[key], self._value(key)
            if key == _CAUSES:
                note = _("{count} of {all}").format(count=len(cause_words(value)), all=len(CAUSES))
                link = menu.link(self._causes_page)
                offers.add(key, _("Causes for Bock…"), link, note=note if value else _("off"))
            elif setting.asking:
                name, question = setting.asking
                link = menu.link(partial(self._figure_page, key, question))
                offers.add(key, f"{_(name)}…", link, note=str(setting.as_json(value) or _("off")))
            else:
                switch = partial(self._set, key, setting.step(value, 1))
                label = setting.phrase(setting.field, 0)
                offers.add(key, label, switch, note=_on_or_off(value), is_on=bool(value))

    def _causes_page(self, _menu: Menu) -> MenuPage:
        chosen, offers = cause_words(self._value(_CAUSES)), Offers()

        def switch(word: str) -> None:
            if not (words := {*chosen} ^ {word}):
                raise Failure(_("Bock needs a cause. Choose another one first, or turn Bock off."))
            self._set(_CAUSES, ",".join(words))

        for word, (_cause, name) in CAUSES.items():
            label, is_on = capitalised(_(name)), word in chosen
            note = _on_or_off(is_on)
            offers.add(f"cause {word}", label, partial(switch, word), note=note, is_on=is_on)
        return list_page(self.title, offers, [_(HOUSE_SETTINGS[_CAUSES].explanation)])

    def _figure_page(self, key: str, question: str, menu: Menu) -> MenuPage:
        def answer(text: str) -> None:
            self._set(key, text.strip().lstrip("-−–"))
            menu.back()
            menu.say(HOUSE_SETTINGS[key].phrase(self._value(key), 0))

        offers = Offers().add_with_value("answer", _("go on"), answer)
        return entry_page(self.title, _(question), offers, TextField("answer"))

    def _value(self, key: str) -> RuleSet:
        value: RuleSet = HOUSE_SETTINGS[key].value(0, self.settings())
        return value

    def _set(self, key: str, text: str) -> None:
        self.keep(changed(0, self.settings(), key, text)[1])


def _on_or_off(is_on: object) -> str:
    return _("on") if is_on else _("off")

"""The language of everything that a person reads, through gettext."""

import gettext
import locale
import os
import pkgutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from io import BytesIO
from typing import TYPE_CHECKING

from ..base.errors import Remark, current_translator
from .without_commands import WITHOUT_COMMANDS

if TYPE_CHECKING:
    from .card_names import CardNames

LANGUAGES = ("en", "de")


@dataclass(frozen=True, slots=True)
class Reader:
    """How someone wants things put. Each presenter has its own."""

    language: str = "en"
    german_suits: bool = False
    order: str = ""
    """Of the cards in a hand: one of `terms.ORDERS`."""
    counts: bool = False
    """Whether to show running points and trumps."""
    is_in_menu: bool = False
    """Then advice names no flag and no command."""
    advice: Mapping[str, str] = field(default_factory=dict, compare=False)
    """By code: what to say where the usual sentence does not fit the reader's device."""

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Whatever is put into words meanwhile is for this reader."""
        token = current_translator.set(self)
        try:
            yield
        finally:
            current_translator.reset(token)

    @property
    def card_names(self) -> "CardNames":
        from .card_names import CardNames  # it loads the rules, which --help does without

        return CardNames(_catalogue(self.language), self.german_suits)

    def sentence(self, remark: Remark) -> str:
        from ..rules import Rule

        code, details = remark.code, dict(remark.details)
        template = code.template(details)
        if self.is_in_menu:
            template = WITHOUT_COMMANDS.get(code.word, template)
        template = self.advice.get(code.word, template)
        if isinstance(code, Rule):
            for key in details.keys() - {"player"}:
                details[key] = self.card_names.in_refusal(details[key])
        with self.reading():  # a detail may be another remark
            return _catalogue(self.language).gettext(template).format(**details)


_DEFAULT_READER = Reader()


def reader() -> Reader:
    current = current_translator.get()
    return current if isinstance(current, Reader) else _DEFAULT_READER


def set_reader(new_reader: Reader) -> None:
    """For what a command prints outside any presenter."""
    current_translator.set(new_reader)


def set_language(code: str) -> None:
    set_reader(replace(reader(), language=code))


def language() -> str:
    return reader().language


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code not in LANGUAGES[1:]:
        return gettext.NullTranslations()
    # Not by its path: in a tab, the package is a zip file.
    compiled = pkgutil.get_data(__name__, f"locale/{code}/LC_MESSAGES/skatnet.mo")
    return gettext.GNUTranslations(BytesIO(compiled or b""))


def system_language() -> str:
    """The user's language if we speak it, else English."""
    names = [os.environ.get(key, "") for key in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    if sys.platform == "win32":  # Windows sets none of those variables
        import ctypes

        code = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        names.append(locale.windows_locale.get(code, ""))
    else:
        names.append(locale.getlocale()[0] or "")
    wishes = next((name for name in names if name), "").lower().split(":")
    return next((wish[:2] for wish in wishes if wish[:2] in LANGUAGES), "en")


def _(message: str) -> str:
    return _catalogue(language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(language()).ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return _catalogue(language()).pgettext(context, message)


def N_(message: str) -> str:
    """Mark a constant for the catalogue; `_` translates it when it is shown."""
    return message


def decimal(number: float, form: str = "g") -> str:
    """With the reader's decimal sign. `form` is as for `format`, but nothing has no sign."""
    text = format(number, form)
    return (text if text.strip("+-0.") else text.lstrip("+-")).replace(
        ".", pgettext("decimal sign", ".")
    )

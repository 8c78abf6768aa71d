"""The language of everything that a person reads, through gettext."""

import gettext
import locale
import os
import sys
import threading
from pathlib import Path

LANGUAGES = ("en", "de")
LOCALE_DIR = Path(__file__).parent / "locale"


class _Reader(threading.local):
    """Each thread has its own choice, so an interface can switch without touching the table."""

    language = "en"
    catalogue = gettext.NullTranslations()
    german_suits = False
    order = ""
    """Of the cards in a hand: one of `terms.ORDERS`."""
    counts = False
    """Whether to show running points and trumps."""
    is_in_menu = False
    """Then advice names no flag and no command."""


reader = _Reader()


def set_language(code: str) -> None:
    reader.language = code
    reader.catalogue = gettext.translation("skatnet", LOCALE_DIR, [code], fallback=True)


def language() -> str:
    return reader.language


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
    return reader.catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return reader.catalogue.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return reader.catalogue.pgettext(context, message)


def N_(message: str) -> str:
    """Mark a constant for the catalogue; `_` translates it when it is shown."""
    return message


def decimal(number: float, form: str = "g") -> str:
    """With the reader's decimal sign. `form` is as for `format`."""
    return format(number, form).replace(".", pgettext("decimal sign", "."))

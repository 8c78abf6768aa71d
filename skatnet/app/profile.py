"""What the preferences say about the player: the name, how to put things, the bots' strength."""

import getpass
from dataclasses import replace
from pathlib import Path

from ..base.errors import Failure
from ..base.safe_text import clean_name
from ..language.i18n import LANGUAGES, Reader, _
from ..store.preferences import preferences
from .arguments import read_name

BOT_LEVELS = ("easy", "club", "strong")
"""As in `bots`, which takes too long to load for a list of names."""


def default_name(data_dir: Path) -> str:
    name = clean_name(preferences(data_dir).read().get("name", ""))
    try:
        name = name or read_name(getpass.getuser())
    except (OSError, KeyError, ImportError):
        pass  # a user that the system has no name for
    except Failure as failure:
        raise Failure(_("Your login name cannot be used: {cause}.").format(cause=failure)) from None
    return name or _("Player")


def as_preferred(data_dir: Path, reader: Reader) -> Reader:
    """That reader, with whatever the preferences say instead."""
    written = preferences(data_dir).read()
    stored = {key: value.strip().casefold() for key, value in written.items()}
    if stored.get("lang") in LANGUAGES:
        reader = replace(reader, language=stored["lang"])
    if "suits" in stored:
        reader = replace(reader, german_suits=stored["suits"] == "german")
    if "counts" in stored:
        reader = replace(reader, counts=stored["counts"] == "on")
    return replace(reader, order=stored.get("order", reader.order))


def bot_level(data_dir: Path) -> str:
    level = preferences(data_dir).read().get("bots", "")
    return level if level in BOT_LEVELS else BOT_LEVELS[-1]

"""What a command takes from its surroundings: the data folder, language, name and terminal."""

import argparse
import getpass
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ..app.arguments import read_name
from ..base.errors import Failure
from ..base.safe_text import clean_name
from ..language.i18n import LANGUAGES, Reader, _, ngettext, set_reader, system_language
from ..store.files import data_dir
from ..store.preferences import preferences

if TYPE_CHECKING:
    from ..app.internet import Internet


def choose_language(arguments: Sequence[str]) -> None:
    """Before the real parser is built, so that its help is translated. That one finds the slips."""
    early = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    for flag in ("--lang", "--suits", "--data-dir"):
        early.add_argument(flag, nargs="?")
    given = early.parse_known_args(arguments)[0]
    stored = preferences(data_dir(given.data_dir)).read()
    remembered = {key: value.strip().casefold() for key, value in stored.items()}
    wishes = (given.lang, remembered.get("lang"))
    language = next((each for each in wishes if each in LANGUAGES), None) or system_language()
    german_suits = (given.suits or remembered.get("suits")) == "german"
    order, counts = remembered.get("order", ""), remembered.get("counts") == "on"
    set_reader(Reader(language, german_suits, order, counts))
    # argparse asks the process-wide gettext, which reads only environment variables.
    vars(argparse).update(_=_, ngettext=ngettext)


def default_name(folder: Path) -> str:
    name = clean_name(preferences(folder).read().get("name", ""))
    try:
        name = name or read_name(getpass.getuser())
    except (OSError, KeyError, ImportError):
        pass  # a user that the system has no name for
    except Failure as failure:
        raise Failure(_("Your login name cannot be used: {cause}.").format(cause=failure)) from None
    return name or _("Player")


def has_full_screen() -> bool:
    if sys.stdin is None or not (sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    if sys.platform == "win32":
        from prompt_toolkit.output import create_output
        from prompt_toolkit.output.win32 import NoConsoleScreenBufferError

        try:
            create_output().get_size()
        except NoConsoleScreenBufferError:  # as in Git Bash
            return False
    return os.environ.get("TERM") not in ("dumb", "unknown")


def chosen_internet(args: argparse.Namespace) -> "Internet":
    from ..app.internet import MAX_RELAYS, Internet

    if len(args.transit) > MAX_RELAYS:
        args.parser.error(_("--transit may be given up to four times"))
    return Internet.chosen(
        data_dir(args.data_dir), args.transit, agrees=getattr(args, "internet", False)
    )

"""What a command takes from its surroundings: the data folder, language, name and terminal."""

from __future__ import annotations

import argparse
import getpass
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ..base.safe_text import clean_name
from ..language.i18n import LANGUAGES, _, ngettext, set_language, system_language
from ..store.files import default_data_dir
from ..store.preferences import preferences


def _option(arguments: Sequence[str], flag: str) -> str | None:
    for argument, following in zip(arguments, [*arguments[1:], None], strict=False):
        if argument == flag:
            return following
        if argument.startswith(flag + "="):
            return argument.partition("=")[2]
    return None


def data_dir(given: str | None) -> Path:
    return Path(os.path.expanduser(given)).absolute() if given else default_data_dir()


def choose_language(arguments: Sequence[str]) -> None:
    stored = preferences(data_dir(_option(arguments, "--data-dir"))).read()
    remembered = {key: value.strip().casefold() for key, value in stored.items()}
    wishes = (_option(arguments, "--lang"), remembered.get("lang"))
    set_language(next((each for each in wishes if each in LANGUAGES), None) or system_language())
    # argparse asks the process-wide gettext, which reads only environment variables.
    vars(argparse).update(_=_, ngettext=ngettext)
    if (_option(arguments, "--suits") or remembered.get("suits")) == "german":
        from ..language.terms import use_german_suits

        use_german_suits(True)


def default_name(folder: Path) -> str:
    name = clean_name(preferences(folder).read().get("name", ""))
    with suppress(OSError, KeyError, ImportError):  # a user that the system has no name for
        name = name or clean_name(getpass.getuser())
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

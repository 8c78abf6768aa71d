"""The language and the suits, chosen before the parser is built, so that its help is translated."""

from __future__ import annotations

import argparse
import os
from collections.abc import Sequence
from pathlib import Path

from ..i18n import LANGUAGES, _, ngettext, set_language, system_language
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
        from ..words import use_german_suits

        use_german_suits(True)

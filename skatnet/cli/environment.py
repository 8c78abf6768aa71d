"""What a command takes from its surroundings: the data folder, language and terminal."""

import argparse
import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ..app.arguments import BadRequest
from ..app.profile import as_preferred
from ..base.errors import Failure
from ..language.i18n import LANGUAGES, Reader, _, ngettext, set_reader, system_language
from ..store.files import data_dir
from ..store.preferences import preferences

if TYPE_CHECKING:
    from ..app.internet import Internet
    from ..app.links import TabletSite
    from ..net.link.address import Address


def choose_language(arguments: Sequence[str]) -> None:
    """Before the real parser is built, so that its help is translated. That one finds the slips."""
    early = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    for flag in ("--lang", "--suits", "--data-dir"):
        early.add_argument(flag, nargs="?")
    given = early.parse_known_args(arguments)[0]
    reader = as_preferred(data_dir(given.data_dir), Reader(system_language()))
    if given.lang in LANGUAGES:
        reader = replace(reader, language=given.lang)
    if given.suits:
        reader = replace(reader, german_suits=given.suits == "german")
    set_reader(reader)
    # argparse asks the process-wide gettext, which reads only environment variables.
    vars(argparse).update(_=_, ngettext=ngettext)


def remember_reader(args: argparse.Namespace) -> None:
    """The language and the suits, where flags name them.

    Writing sets damaged preferences aside without a word, so they must have been inspected.
    """
    chosen = {"lang": args.lang, "suits": args.suits}
    preferences(data_dir(args.data_dir)).update({k: value for k, value in chosen.items() if value})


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


def named_transits(args: argparse.Namespace) -> tuple["Address", ...]:
    from ..app.internet import MAX_RELAYS

    if len(args.transit) > MAX_RELAYS:
        args.parser.error(_("--transit may be given up to four times"))
    return tuple(args.transit)


def named_site(args: argparse.Namespace) -> "TabletSite | None":
    from ..app.links import TabletSite

    if getattr(args, "site", None) is None:
        return None
    try:
        return TabletSite.read(args.site, next(iter(args.transit), None))
    except Failure as failure:
        raise BadRequest(failure.remark.code, **failure.remark.details) from None


def chosen_internet(args: argparse.Namespace) -> "Internet":
    from ..app.internet import Internet

    agrees = getattr(args, "internet", False)
    return Internet.chosen(data_dir(args.data_dir), named_transits(args), agrees=agrees)

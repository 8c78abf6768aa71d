"""Finding the stored matches that a command line names."""

import argparse
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from datetime import date
from pathlib import Path

from ...base.errors import Failure
from ...base.safe_text import clean_name, safe
from ...language.i18n import _
from ...store.archive import Archive, Listing
from ...store.checking import Verdict
from ...store.files import data_dir
from ...store.season import Season, Selection
from ...store.summary import Summary
from ..progress import with_progress


def open_archive(args: argparse.Namespace) -> Archive:
    return Archive(data_dir(args.data_dir))


def list_matches(archive: Archive) -> Listing:
    listing = archive.listing(progress=with_progress)
    for fault in listing.damaged:
        print(_("Skipped: {fault}").format(fault=fault), file=sys.stderr)
    return listing


def find_match(archive: Archive, name: str) -> Path:
    """A file, the beginning of a stored match's ID, or `last`."""
    if name != "last" and (Path(name).exists() or not re.fullmatch("[0-9a-fA-F]{4,64}", name)):
        return Path(name)
    matches = list_matches(archive).matches
    if name == "last":
        found = [path for summary, path in matches if summary.deals][-1:]
        if not matches:
            raise Failure(_("No match is stored yet. Try: skatnet play"))
        found = found or [matches[-1][1]]
    else:
        found = [path for summary, path in matches if summary.id.startswith(name.lower())]
    if len(found) > 1:
        raise Failure(
            _("Several matches begin with {name}. Give more of the ID.").format(name=name)
        )
    if not found:
        message = _("No stored match is called {name}. skatnet history lists them.")
        raise Failure(message.format(name=safe(name)))
    return found[0]


def chosen_season(args: argparse.Namespace) -> Season:
    """By the flags of `add_selection`. Raises `Failure` for a name that nobody has."""
    matches = [summary for summary, _path in list_matches(open_archive(args)).matches]
    names = None
    if args.players is not None:
        typed = list(filter(None, map(clean_name, re.split("[,;]", args.players))))
        for name in typed:
            require_player(name, matches)
        names = frozenset(name.casefold() for name in typed)
    since, until = (
        args.since[0] if args.since else date.min,
        args.until[1] if args.until else date.max,
    )
    if since > until:
        args.parser.error(_("the period ends before it begins"))
    selection = Selection(since, until, names, args.bots)
    season = Season(list(filter(selection.holds, matches)))
    if not season.matches:
        with_bots = any(map(replace(selection, bots=True).holds, matches))
        note = (
            " " + _("There are some with bots: turn those on in the menu, or add --bots.")
            if with_bots
            else ""
        )
        print(_("No finished match fits.") + note, file=sys.stderr if args.json else sys.stdout)
    return season


def require_player(name: str, matches: Sequence[Summary]) -> None:
    known = {player.name for match in matches for player in match.players}
    if name.casefold() not in (each.casefold() for each in known):
        text = _("Nobody called {name} has played here. The players are: {names}")
        raise Failure(text.format(name=safe(name), names=", ".join(sorted(known)[:30]) or "-"))


def examined(archive: Archive, paths: Sequence[Path]) -> Iterator[Verdict]:
    with closing(archive.examine(paths, on_all_cores=True)) as verdicts:
        yield from with_progress(verdicts, len(paths))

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
from ...store.retired import retire_old_matches
from ...store.season import Season, Selection, keys_called
from ...store.summary import Summary
from ..progress import with_progress


def open_archive(args: argparse.Namespace) -> Archive:
    return Archive(data_dir(args.data_dir))


def list_matches(archive: Archive) -> Listing:
    for notice in retire_old_matches(archive.folder.parent):
        print(notice, file=sys.stderr)
    listing = archive.listing(progress=with_progress)
    for fault in listing.damaged:
        print(_("Skipped: {fault}").format(fault=fault), file=sys.stderr)
    return listing


def find_match(archive: Archive, name: str) -> list[Path]:
    """The files for a path, the beginning of a stored match's ID, or `last`."""
    if name != "last" and (Path(name).exists() or not re.fullmatch("[0-9a-fA-F]{4,64}", name)):
        return [Path(name)]
    listing = list_matches(archive)
    matches = listing.matches
    if name == "last":
        found = [each for each in matches if each[0].deals][-1:]
        if not matches:
            raise Failure(_("No match is stored yet. Try: skatnet play"))
        found = found or matches[-1:]
    else:
        found = [each for each in matches if each[0].id.startswith(name.lower())]
    if len(found) > 1:
        raise Failure(
            _("Several matches begin with {name}. Give more of the ID.").format(name=name)
        )
    if not found:
        message = _("No stored match is called {name}. skatnet history lists them.")
        raise Failure(message.format(name=safe(name)))
    return listing.paths_of(*found[0])


def chosen_season(args: argparse.Namespace) -> Season:
    """By the flags of `add_selection`. Raises `Failure` for a name that nobody has."""
    matches = [summary for summary, _path in list_matches(open_archive(args)).matches]
    keys = None
    if args.players is not None:
        typed = list(filter(None, map(clean_name, re.split("[,;]", args.players))))
        keys = frozenset(key for name in typed for key in keys_of(name, matches))
    since, until = (
        args.since[0] if args.since else date.min,
        args.until[1] if args.until else date.max,
    )
    if since > until:
        args.parser.error(_("the period ends before it begins"))
    selection = Selection(since, until, keys, args.bots)
    season = Season(list(filter(selection.holds, matches)))
    if not season.matches:
        with_bots = any(map(replace(selection, bots=True).holds, matches))
        note = (
            " " + _("There are some with bots: turn those on in the menu, or add --bots.")
            if with_bots
            else ""
        )
        print(_("No match fits.") + note, file=sys.stderr if args.json else sys.stdout)
    return season


def keys_of(name: str, matches: Sequence[Summary]) -> set[str]:
    """Raises `Failure` if there are none."""
    if not (keys := keys_called(name, matches)):
        known = {player.name for match in matches for player in match.players}
        text = _("Nobody called {name} has played here. The players are: {names}")
        raise Failure(text.format(name=safe(name), names=", ".join(sorted(known)[:30]) or "-"))
    return keys


def examined(archive: Archive, paths: Sequence[Path]) -> Iterator[Verdict]:
    with closing(archive.examine(paths, on_all_cores=True)) as verdicts:
        yield from with_progress(verdicts, len(paths))


def examined_matches(archive: Archive, matches: Sequence[Sequence[Path]]) -> Iterator[Verdict]:
    """One verdict for each, from all its files."""
    verdicts = examined(archive, [paths[0] for paths in matches])
    for verdict, paths in zip(verdicts, matches, strict=True):
        if len(paths) > 1:
            with archive.together(paths) as files:
                verdict = verdict._replace(findings=files.findings())
        yield verdict

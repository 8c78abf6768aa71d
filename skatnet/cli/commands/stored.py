"""Finding the stored matches that a command line names."""

import argparse
import re
import sys
from pathlib import Path

from ...base.errors import Failure
from ...base.safe_text import safe
from ...language.i18n import _
from ...store.archive import Archive, Listing
from ...store.files import data_dir


def open_archive(args: argparse.Namespace) -> Archive:
    return Archive(data_dir(args.data_dir))


def list_matches(archive: Archive) -> Listing:
    listing = archive.listing(seconds=2)
    if not listing.whole:
        print(_("Checking transcripts that are not in the index yet…"), file=sys.stderr)
        listing = archive.listing()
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

"""The menu's part for stored matches and the player's key."""

from datetime import date
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_documents_path

from ...base.errors import Failure
from ...base.safe_text import safe
from ...language.i18n import _
from ...store.codes import Stored
from ...ui.full import pages
from ...ui.full.pages import Item
from . import tables
from .errands import Action, Errands

if TYPE_CHECKING:
    from ...store.summary import Summary


def items(errands: Errands) -> list[Item[Action]]:
    ratings, adding, restoring = _("Ratings"), _("Add a friend's matches"), _("Restore your key")
    return [
        Item(
            "1", _("Past matches"), partial(_replay, errands), _("replay any deal with open cards")
        ),
        Item("2", ratings, partial(errands.show_output, ratings, "ranking")),
        Item("3", _("Save the score sheets"), partial(_export, errands), _("for a spreadsheet")),
        Item("4", adding, partial(_add, errands, adding)),
        Item(
            "5", _("Back up your key"), partial(_back_up, errands), _("your ratings belong to it")
        ),
        Item("6", restoring, partial(_restore, errands, restoring)),
        Item(
            "7", _("Unfinished matches"), partial(_unfinished, errands), _("also those set aside")
        ),
    ]


def _stored_matches(errands: Errands) -> list[tuple["Summary", Path]]:
    """Raises `Failure` if there are none."""
    from ..commands.stored import list_matches, open_archive

    if not (stored := list_matches(open_archive(errands.parsed("history"))).matches):
        raise Failure(_("No match is stored yet."))
    return stored


def _replay(errands: Errands) -> None:
    from ..commands.history import row

    def matches() -> list[Item[Action]]:
        return [
            Item("", "{1}  {4}".format(*row(summary)), partial(errands.run, "replay", summary.id))
            for summary, _path in reversed(stored)
        ]

    stored = _stored_matches(errands)
    errands.loop(lambda: _("Past matches"), matches)


def _export(errands: Errands) -> None:
    """As a workbook, since no CSV opens rightly in both an English and a German Excel."""
    path = new_document("xlsx")
    print(_("One moment…"), flush=True)
    _stored_matches(errands)
    errands.output_of("season", "--bots", f"--output={path}")
    errands.messages.append(_("Saved as {path}").format(path=safe(str(path))))


def _back_up(errands: Errands) -> None:
    errands.show_output(_("Back up your key"), "identity", f"--backup={new_document('key.json')}")


def _add(errands: Errands, title: str) -> None:
    if path := _ask_file(title):
        errands.show_output(title, "import", "--", path)


def _restore(errands: Errands, title: str) -> None:
    """On a new computer the menu has made a key for the name before anyone could get here."""
    if not (path := _ask_file(title)):
        return
    line = ("identity", f"--restore={path}")
    try:
        errands.messages += errands.output_of(*line)
    except Failure as failure:
        errands.messages.append(str(failure))
        question = _("Set it aside, and play with the one in the backup?")
        if failure.remark.code is Stored.NAME_HAS_KEY and errands.agrees(question):
            errands.messages += errands.output_of(*line, "--replace")


def _unfinished(errands: Errands) -> None:
    if not (matches := tables.unfinished(errands, all_of_them=True)):
        raise Failure(_("No match is unfinished."))
    if go_on := pages.choose(_("Unfinished matches"), matches):
        go_on()


def _ask_file(title: str) -> str:
    typed = pages.ask(title, [_("Drag the file into this window, or type its path:")])
    if not typed:
        return ""
    # A terminal quotes a dragged path, or on a Mac puts a backslash before each space.
    return str(Path(typed.strip("\"'").replace("\\ ", " ")).expanduser().absolute())


def new_document(suffix: str) -> Path:
    folder = user_documents_path() if user_documents_path().is_dir() else Path.home()
    names = (f"skatnet-{date.today()}{f'-{n}' * (n > 1)}.{suffix}" for n in count(1))
    return next(folder / name for name in names if not (folder / name).exists())

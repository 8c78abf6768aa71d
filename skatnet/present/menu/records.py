"""The menu's pages for stored matches and the player's key."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from ...app.documents import new_document
from ...app.keys import back_up_key, restore_key
from ...app.requests import ReplayRequest
from ...app.seasons import SeasonRequest, choose_season
from ...base.errors import Failure
from ...language.i18n import _
from ...records.summary import Summary
from ...store.codes import Stored
from ..presenter import Offers
from ..wording.records import (
    history_row,
    ranking_lines,
    restored_lines,
    tell_backup,
    tell_imported,
    tell_saved,
)
from ..workbook import save_workbook
from .menu import Menu, MenuPage, list_page
from .tables import unfinished_page


def page(menu: Menu) -> MenuPage:
    offers = Offers()
    for id, label, action, note in (
        ("past", _("Past matches"), _list_matches, _("replay any deal with open cards")),
        ("ratings", _("Ratings"), _show_ratings, ""),
        ("sheets", _("Save the score sheets"), _save_sheets, _("for a spreadsheet")),
    ):
        offers.add(id, label, partial(menu.slowly, partial(action, menu)), note=note)
    adding, restoring = _("Add a friend's matches"), _("Restore your key")
    offers.add("import", adding, partial(ask_file, menu, adding, _import))
    note = _("your ratings belong to it")
    offers.add("backup", _("Back up your key"), partial(_back_up, menu), note=note)
    offers.add("restore", restoring, partial(ask_file, menu, restoring, _restore))
    note = _("also those set aside")
    offers.add("unfinished", _("Unfinished matches"), menu.link(unfinished_page), note=note)
    return list_page(_("Records"), offers)


def _list_matches(menu: Menu) -> None:
    if not (matches := menu.stored.summaries()):
        raise Failure(_("No match is stored yet."))
    menu.open(partial(_matches_page, matches))


def _matches_page(matches: list[Summary], menu: Menu) -> MenuPage:
    offers = Offers()
    for match in reversed(matches):
        row, replay = history_row(match), partial(menu.hand_over, ReplayRequest(match.id))
        offers.add(f"replay {match.id}", f"{row.started}  {row.result}", replay)
    return list_page(_("Past matches"), offers, digits=())


def _show_ratings(menu: Menu) -> None:
    menu.show_text(_("Ratings"), ranking_lines(menu.stored.ranking()))


def _save_sheets(menu: Menu) -> None:
    """As a workbook, since no CSV opens rightly in both an English and a German Excel."""
    season = choose_season(menu.stored, SeasonRequest(with_bots=True)).season
    if not season.matches:
        raise Failure(_("No match is stored yet."))
    save_workbook(path := new_document("xlsx"), season, None)
    menu.say_saved(path, tell_saved(path))


def _import(menu: Menu, path: Path) -> None:
    lines = map(tell_imported, menu.stored.import_files([path]))
    menu.show_text(_("Add a friend's matches"), lines)


def _back_up(menu: Menu) -> None:
    backup = back_up_key(menu.data_dir, new_document("key.json"))
    menu.show_text(_("Back up your key"), [tell_backup(backup)])


def _restore(menu: Menu, path: Path) -> None:
    """On a new computer the menu has made a key for the name before anyone could get here."""

    def replace_if(agreed: bool) -> None:
        if agreed:
            menu.say(*restored_lines(restore_key(menu.data_dir, path, may_replace=True)))

    try:
        menu.say(*restored_lines(restore_key(menu.data_dir, path)))
    except Failure as failure:
        menu.say(failure.remark)
        if failure.remark.code is Stored.NAME_HAS_KEY:
            question = _("Set it aside, and play with the one in the backup?")
            menu.ask_yes_or_no("replace_key", question, replace_if)


def ask_file(menu: Menu, title: str, then: Callable[[Menu, Path], None]) -> None:
    def take(typed: str) -> None:
        if typed:
            # A terminal quotes a dragged path, or on a Mac puts a backslash before each space.
            path = Path(typed.strip("\"'").replace("\\ ", " ")).expanduser().absolute()
            menu.slowly(partial(then, menu, path))

    question = _("Drag the file into this window, or type its path:")
    menu.ask_line(title, _("Which file?") if menu.is_in_browser else question, take, is_path=True)

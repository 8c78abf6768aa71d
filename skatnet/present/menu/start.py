"""The menu's first page."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from ...app.going_on import current_matches
from ...app.profile import default_name
from ...language.i18n import Reader, _
from ...records.archive import Progress
from ...store.preferences import preferences
from ..page import BACK, TextField
from ..presenter import Offers
from . import records, season, settings, tables
from .menu import Menu, MenuPage, list_page


def open_menu(
    data_dir: Path,
    reader: Reader,
    progress: Progress,
    amend: Callable[[MenuPage], MenuPage] = lambda made: made,
) -> Menu:
    """A newcomer is asked for a name first. `amend` may add to that page and to the start."""
    menu = Menu(data_dir, reader, lambda menu: amend(start_page(menu)), progress)
    stored = preferences(data_dir)
    with menu.surviving():
        if damage := stored.inspect():
            menu.say(damage)
        if not stored.read().get("name"):
            menu.open(lambda menu: amend(settings.first_name_page(menu)))
    return menu


def start_page(menu: Menu) -> MenuPage:
    """It must appear even if the data folder is in a bad way."""
    offers, name = Offers(), ""
    with menu.surviving():
        for match in current_matches(menu.data_dir):
            tables.offer_to_go_on(offers, match, partial(tables.go_on, menu, match))
    with menu.surviving():
        name = default_name(menu.data_dir)
    digits = [offers.listed[0].id if offers.listed else ""]

    for id, label, action, note in (
        ("play", _("Play against bots"), partial(tables.play, menu), ""),
        ("host", _("Host a table"), partial(tables.host, menu), _("and invite your friends")),
        ("join", _("Join a table"), partial(tables.join, menu), _("at home, or one that you know")),
        ("records", _("Records"), menu.link(records.page), _("past matches and ratings")),
        ("season", _("The season"), menu.link(season.page), _("totals, money and your figures")),
        ("settings", _("Settings"), menu.link(settings.page), _("name, language, cards, internet")),
        ("course", _("Learn Skat"), menu.link(tables.course_page), _("seven short lessons")),
        (
            "circle",
            _("Your circle"),
            partial(_open_circle, menu),
            _("one list, with real cards too"),
        ),
    ):
        offers.add(id, label, action, note=note)
        digits.append(id)
    digits += [""] * (9 - len(digits))  # Quit keeps the 9
    digits.insert(9, "quit")

    if not menu.is_in_browser:
        label, note = _("In the browser"), _("all of this, with real cards on the screen")
        offers.add("browser", label, partial(_move_to_browser, menu), note=note)
    offers.add("quit", _("Quit"), menu.quit).add(BACK, _("quit"), menu.quit)
    offers.add_with_value("words", _("join"), partial(_join_by_words, menu))
    entry = TextField("words", _("Or type or paste a table's seven words"), menu.words)
    return list_page(name, offers, digits=digits, entry=entry)


def _move_to_browser(menu: Menu) -> None:
    menu.slowly(partial(setattr, menu, "is_in_browser", True))


def _open_circle(menu: Menu) -> None:
    from .circle import open_circle  # only those who use it wait for it to load

    menu.slowly(partial(open_circle, menu))


def _join_by_words(menu: Menu, line: str) -> None:
    """The key q quits on every other page, but here it is typed into the line."""
    if line.strip() == "q":
        menu.quit()
    else:
        tables.join(menu, line)

"""The menu's pages for the settings, the name and the house rules."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ...app.arguments import read_name, read_password
from ...app.internet import Internet, name_site, own_site, with_other_site
from ...app.keys import take_name
from ...app.links import TabletSite
from ...app.profile import BOT_LEVELS, bot_level, default_name
from ...app.setting_rows import setting_rows
from ...app.settings import HOUSE_SETTINGS, changed, remember, with_remembered
from ...language.i18n import _, pgettext
from ...store.preferences import preferences
from ...wire.statements import Settings
from ..page import BACK, Line, TextField, Tone
from ..presenter import Offers
from .menu import Menu, MenuPage, entry_page, list_page
from .pairing import pair_page

_LANGUAGE_NAMES = {"en": "English", "de": "Deutsch"}


def page(menu: Menu) -> MenuPage:
    folder, language = menu.data_dir, _LANGUAGE_NAMES[menu.reader.language]
    suits = _("German suits") if menu.reader.german_suits else _("French suits")
    levels = {"easy": _("easy"), "club": pgettext("bots", "club"), "strong": _("strong")}
    internet = _("on") if Internet.chosen(folder).agreed else _("off")
    password, for_whom = menu.password or _("none"), _("for games against bots")
    offers = Offers()
    for id, label, action, note in (
        ("name", _("Name"), menu.link(_name_page), default_name(folder)),
        ("language", "Language / Sprache", partial(_switch_language, menu), language),
        ("suits", _("Cards"), partial(_switch_suits, menu), suits),
        ("bots", _("Bots"), partial(_switch_level, menu), levels[bot_level(folder)]),
        ("internet", _("Internet"), partial(_switch_internet, menu), internet),
        ("password", _("Password for your table"), partial(_ask_password, menu), password),
        ("doctor", _("Test the connection"), partial(menu.slowly, partial(_examine, menu)), ""),
        ("house rules", _("House rules"), menu.link(_house_rules_page), for_whom),
        ("pair", _("A second computer"), menu.link(pair_page), _("play there as yourself")),
    ):
        offers.add(id, label, action, note=note)
    offer_site(offers, menu, own_site(folder), partial(_name_site, menu))
    return list_page(_("Settings"), offers)


def offer_site(
    offers: Offers, menu: Menu, site: TabletSite | None, then: Callable[[TabletSite | None], object]
) -> None:
    """`then` gets the new one."""

    def answer(typed: str) -> None:
        named = TabletSite.read(typed) if typed.strip() else None
        menu.back()
        then(named)

    def site_page(_menu: Menu) -> MenuPage:
        text = _(
            "The site's address, or a link to a table there. If its relay is on another machine, "
            "add a space and that address. Leave it empty for none."
        )
        answers = Offers().add_with_value("answer", _("go on"), answer)
        return entry_page(label, text, answers, TextField("answer", text=str(site or "")))

    label = _("Site for tablets")
    note = site.address if site else "-"
    offers.add("site", label, partial(menu.open, site_page), note=note, key="t")


def _name_site(menu: Menu, site: TabletSite | None) -> None:
    from ..wording.connecting import ask_site  # it loads the routes and the bots

    keep = partial(name_site, menu.data_dir, site)
    if site is None or site.relay in Internet.chosen(menu.data_dir).in_use:
        keep()
    else:
        menu.confirm("site", ask_site(site, with_other_site(menu.data_dir, site)), keep)


def first_name_page(menu: Menu) -> MenuPage:
    """Without a name there is no menu to go back to."""
    made = _name_page(menu)
    hint = _("If you play on another computer too, go on to Settings, “A second computer”.")
    hints = () if "pair" in menu.lacks else (Line(hint, Tone.FAINT),)
    page = replace(made.page, lines=(*made.page.lines, *hints))
    return MenuPage(page, made.offers.add(BACK, _("back"), menu.quit))


def _name_page(menu: Menu) -> MenuPage:
    default = default_name(menu.data_dir)

    def answer(typed: str) -> None:
        if name := read_name(typed.strip() or default):
            menu.back()
            menu.say(*take_name(menu.data_dir, name))

    offers = Offers().add_with_value("name", _("go on"), answer)
    offers.add("language", _LANGUAGE_NAMES[_other_language(menu)], partial(_switch_language, menu))
    question = _("What is your name? The others at the table will see it.")
    return entry_page("", question, offers, TextField("name", default=default))


def _house_rules_page(menu: Menu) -> MenuPage:
    _seats, now = with_remembered(menu.data_dir, 0, Settings(), HOUSE_SETTINGS, is_alone=True)

    def switch(change: str) -> None:
        key, _space, text = change.partition(" ")
        remember(menu.data_dir, *changed(0, now, key, text), HOUSE_SETTINGS, is_alone=True)

    offers = Offers()
    for row in setting_rows(("pub", *HOUSE_SETTINGS), 0, now, 3):
        note = row.explanation if menu.is_in_browser else ""  # a terminal has no room for it
        offers.add(row.id, row.phrase, partial(switch, row.next), note=note, is_on=row.is_on)
    return list_page(_("House rules"), offers)


def _other_language(menu: Menu) -> str:
    return "en" if menu.reader.language == "de" else "de"


def _switch_language(menu: Menu) -> None:
    menu.prefer(replace(menu.reader, language=_other_language(menu)))


def _switch_suits(menu: Menu) -> None:
    menu.prefer(replace(menu.reader, german_suits=not menu.reader.german_suits))


def _switch_level(menu: Menu) -> None:
    following = BOT_LEVELS[(BOT_LEVELS.index(bot_level(menu.data_dir)) + 1) % len(BOT_LEVELS)]
    preferences(menu.data_dir).update({"bots": following})


def _switch_internet(menu: Menu) -> None:
    from ..wording.connecting import ask_internet  # it loads the routes and the bots

    internet = Internet.chosen(menu.data_dir)
    answer = partial(internet.answered, menu.data_dir)
    if internet.agreed:
        answer(False)
    else:
        menu.ask_yes_or_no("internet", ask_internet(internet), answer)


def _ask_password(menu: Menu) -> None:
    def keep(typed: str) -> None:
        menu.password = read_password(typed)

    text = _("Guests will need it to sit down, until you close skatnet. Leave it empty for none.")
    menu.ask_line(_("Password for your table"), text, keep)


def _examine(menu: Menu) -> None:
    from ...app.doctor import examine  # it loads the routes
    from ..wording.doctor import tell_check

    checks = examine(Internet.chosen(menu.data_dir))
    menu.show_text(_("Test the connection"), map(tell_check, checks))

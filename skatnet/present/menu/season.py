"""The menu's page for the season. Its choices are remembered, since a round keeps to them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial

from ...app.dates import span_of
from ...app.documents import new_document
from ...app.profile import default_name
from ...app.seasons import SeasonRequest, choose_season, figures_of, read_players, read_stake
from ...base.errors import Failure
from ...base.safe_text import safe
from ...language.i18n import _
from ...language.terms import capitalised
from ...records.season import Season
from ...store.preferences import preferences
from ..presenter import Offers
from ..wording.records import tell_saved
from ..wording.season import day_name, season_lines, stats_lines, tell_no_match
from ..workbook import save_workbook
from .menu import Menu, MenuPage, list_page


def page(menu: Menu) -> MenuPage:
    offers = Offers()
    for id, label, action, note in (
        ("list", _("The list"), _show_list, _("to paste into a messenger")),
        ("workbook", _("Save it as a workbook"), _save, _("for Excel or LibreOffice")),
        ("figures", _("Your figures"), _show_figures, _("against bots too")),
    ):
        offers.add(id, label, partial(menu.slowly, partial(action, menu)), note=note)

    chosen = preferences(menu.data_dir).read()
    no_limit = _("For example {example}. Leave it empty for no limit.")
    dates = no_limit.format(example=_("24.12.2026 or 2026"))
    players = no_limit.format(example="Anna, Bruno, Clara")
    stakes = _("For example {example}.").format(example=_("1 or 0.5"))
    for key, label, question, check in (
        ("since", _("From"), dates, span_of),
        ("until", _("Until"), dates, span_of),
        ("players", _("Players"), players, read_players),
        ("stake", _("Cents for each point"), stakes, read_stake),
    ):
        ask = partial(menu.ask_line, label, question, partial(_store, menu, key, check))
        offers.add(key, label, ask, note=_shown(key, chosen.get(key, "")))

    with_bots = chosen.get("with bots") == "on"
    switch = partial(preferences(menu.data_dir).update, {"with bots": "off" if with_bots else "on"})
    offers.add("with bots", _("Matches with bots"), switch, note=_("on") if with_bots else _("off"))
    return list_page(_("The season"), offers)


def _shown(key: str, typed: str) -> str:
    """A date is kept as typed, since "last month" moves on, and is shown with what it means now."""
    text = safe(typed or "-")
    if key in ("since", "until"):
        with suppress(Failure):
            first, last = span_of(text)
            day = day_name(first if key == "since" else last)
            return day if day == text else f"{text} ({day})"
    return text


def _store(menu: Menu, key: str, check: Callable[[str], object], typed: str) -> None:
    try:
        if typed:
            check(typed)
    except Failure as failure:
        raise Failure(capitalised(str(failure))) from None
    preferences(menu.data_dir).update({key: typed})


def _request(menu: Menu) -> SeasonRequest:
    chosen = preferences(menu.data_dir).read()
    return SeasonRequest(
        since=span_of(chosen["since"]) if chosen.get("since") else None,
        until=span_of(chosen["until"]) if chosen.get("until") else None,
        players=read_players(chosen["players"]) if chosen.get("players") else None,
        with_bots=chosen.get("with bots") == "on",
    )


def _stake(menu: Menu) -> Fraction | None:
    typed = preferences(menu.data_dir).read().get("stake")
    return read_stake(typed) if typed else None


def _season(menu: Menu, request: SeasonRequest) -> Season:
    chosen = choose_season(menu.stored, request)
    if not chosen.season.matches:
        raise Failure(tell_no_match(chosen))
    return chosen.season


def _show_list(menu: Menu) -> None:
    menu.show_text(_("The list"), season_lines(_season(menu, _request(menu)), _stake(menu)))


def _save(menu: Menu) -> None:
    season, path = _season(menu, _request(menu)), new_document("xlsx")
    save_workbook(path, season, _stake(menu))
    menu.say(tell_saved(path))


def _show_figures(menu: Menu) -> None:
    season = _season(menu, replace(_request(menu), with_bots=True))
    figures = figures_of(season, default_name(menu.data_dir))
    lines = (line for account, stats in figures for line in stats_lines(season, account, stats))
    menu.show_text(_("Your figures"), lines)

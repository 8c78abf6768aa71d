"""The menu's page for the season. Its choices are remembered, since a round keeps to them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ...app.dates import span_of
from ...app.documents import new_document
from ...app.profile import default_name
from ...app.seasons import (
    ChosenSeason,
    SeasonRequest,
    choose_season,
    figures_of,
    read_players,
    read_stake,
)
from ...base.errors import Failure
from ...base.safe_text import safe
from ...language.i18n import _
from ...language.terms import capitalised
from ...store.preferences import preferences
from ..presenter import Offers
from ..wording.circle import list_lines
from ..wording.records import tell_saved
from ..wording.season import day_name, stats_lines, tell_no_match
from ..workbook import save_workbook
from .figures import season_chart, standings_grid
from .menu import Menu, MenuPage, list_page, text_page


def page(menu: Menu, circle: str | None = None) -> MenuPage:
    """A circle has its own stake, and counts all its matches."""
    offers = Offers()

    def carry_out(action: Callable[[Menu, SeasonRequest], None]) -> None:
        action(menu, _request(menu, circle))

    for id, label, action, note in (
        ("list", _("The list"), _show_list, _("to paste into a messenger")),
        ("workbook", _("Save it as a workbook"), _save, _("for Excel or LibreOffice")),
        ("figures", _("Your figures"), _show_figures, "" if circle else _("against bots too")),
    ):
        offers.add(id, label, partial(menu.slowly, partial(carry_out, action)), note=note)

    chosen = preferences(menu.data_dir).read()
    no_limit = _("For example {example}. Leave it empty for no limit.")
    dates = no_limit.format(example=_("24.12.2026 or 2026"))
    players = no_limit.format(example="Anna, Bruno, Clara")
    stakes = _("For example {example}.").format(example=_("1 or 0.5"))
    choices = (
        ("since", _("From"), dates, span_of),
        ("until", _("Until"), dates, span_of),
        ("players", _("Players"), players, read_players),
        ("stake", _("Cents for each point"), stakes, read_stake),
    )
    for key, label, question, check in choices[:2] if circle else choices:
        ask = partial(menu.ask_line, label, question, partial(_store, menu, key, check))
        offers.add(key, label, ask, note=_shown(key, chosen.get(key, "")))
    if circle:
        closing = _("With a first and a last day, the list ends with that season's statement.")
        return list_page(_("The list"), offers, [closing])

    with_bots = chosen.get("with bots") == "on"
    switch = partial(preferences(menu.data_dir).update, {"with bots": "off" if with_bots else "on"})
    note = _("on") if with_bots else _("off")
    offers.add("with bots", _("Matches with bots"), switch, note=note, is_on=with_bots)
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


def _request(menu: Menu, circle: str | None) -> SeasonRequest:
    chosen = preferences(menu.data_dir).read()
    if circle:
        chosen = {key: chosen.get(key, "") for key in ("since", "until")}
    return SeasonRequest(
        since=span_of(chosen["since"]) if chosen.get("since") else None,
        until=span_of(chosen["until"]) if chosen.get("until") else None,
        players=read_players(chosen["players"]) if chosen.get("players") else None,
        with_bots=chosen.get("with bots") == "on",
        stake=read_stake(chosen["stake"]) if chosen.get("stake") else None,
        circle=circle,
    )


def _season(menu: Menu, request: SeasonRequest) -> ChosenSeason:
    chosen = choose_season(menu.stored, request)
    if not chosen.season.matches:
        raise Failure(tell_no_match(chosen))
    return chosen


def _show_list(menu: Menu, request: SeasonRequest) -> None:
    chosen = _season(menu, request)
    page = text_page(_("The list"), list_lines(chosen))
    page = page.showing(standings_grid(chosen), season_chart(chosen.season))
    menu.open(lambda _menu: page)


def _save(menu: Menu, request: SeasonRequest) -> None:
    chosen, path = _season(menu, request), new_document("xlsx")
    save_workbook(path, chosen.season, chosen.money, chosen.keeper.name)
    menu.say_saved(path, tell_saved(path))


def _show_figures(menu: Menu, request: SeasonRequest) -> None:
    season = _season(menu, replace(request, with_bots=True)).season
    figures = figures_of(season, default_name(menu.data_dir))
    lines = (line for account, stats in figures for line in stats_lines(season, account, stats))
    menu.show_text(_("Your figures"), lines)

"""A bare `skatnet` in a terminal, and so also a double-click."""

import argparse
import signal
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ...language.i18n import _, reader, set_reader
from ...store.files import data_dir
from ...store.preferences import preferences
from ...ui.full import pages
from ...ui.full.pages import Item
from ..environment import default_name
from ..menu import records, season, settings, tables
from ..menu.errands import Action, Errands


def run(args: argparse.Namespace) -> int:
    errands = Errands(data_dir(args.data_dir))
    set_reader(replace(reader(), is_in_menu=True))
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # restores the terminal too
    with suppress(EOFError):  # the terminal has gone, or a table was told to end
        errands.do(partial(_begin, errands, args))
        while action := _choose(errands):
            errands.do(action)
    return 0


def _begin(errands: Errands, args: argparse.Namespace) -> None:
    stored = preferences(errands.folder)
    errands.messages += map(str, filter(None, [stored.inspect()]))
    stored.update({key: value for key in ("lang", "suits") if (value := getattr(args, key))})
    if not stored.read().get("name") and not settings.ask_name(errands):
        raise EOFError


def _choose(errands: Errands) -> Action | None:
    items: list[Item[Action | None]] = []
    name: list[str] = []
    errands.do(lambda: items.extend(tables.unfinished(errands)))
    errands.do(lambda: name.append(default_name(errands.folder)))
    to_records = partial(errands.loop, lambda: _("Records"), partial(records.items, errands))
    to_settings = partial(errands.loop, lambda: _("Settings"), partial(settings.items, errands))
    to_season = partial(errands.loop, lambda: _("The season"), season.SeasonMenu(errands).items)
    to_course = partial(errands.loop, lambda: _("Learn Skat"), partial(tables.lessons, errands))
    items += [
        Item("1", _("Play against bots"), partial(tables.play, errands, "--new")),
        Item(
            "2",
            _("Host a table"),
            partial(tables.open_table, errands),
            _("and invite your friends"),
        ),
        Item(
            "3",
            _("Join a table"),
            partial(tables.join, errands),
            _("at home, or one that you know"),
        ),
        Item("4", _("Records"), to_records, _("past matches and ratings")),
        Item("5", _("The season"), to_season, _("totals, money and your figures")),
        Item("6", _("Settings"), to_settings, _("name, language, cards, internet")),
        Item("7", _("Learn Skat"), to_course, _("seven short lessons")),
        Item("9", _("Quit"), None),
    ]

    def by_words(line: str) -> Action | None:
        return None if line.strip() == "q" else partial(tables.join, errands, line)

    typed = _("Or type or paste a table's seven words"), by_words
    line, errands.line, messages = errands.line, "", errands.take_messages()
    return pages.choose("".join(name), items, messages, leave=_("quit"), typed=typed, line=line)

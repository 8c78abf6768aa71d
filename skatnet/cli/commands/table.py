"""`skatnet host`, `join` and `play`."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from ...app.hosting import Hosting
from ...app.joining import Joining
from ...app.news import Interface
from ...app.options import HostOptions, SeatOptions
from ...app.seat import RunningTable
from ...app.settings import SCORINGS
from ...app.threads import run_table
from ...base.errors import Failure
from ...language.i18n import _
from ...rules.match import SERIES_CYCLES
from ...store.preferences import acquaintances, preferences
from ...store.sitting import Resume
from ...wire.statements import Settings
from .. import stopping_at_once
from ..environment import data_dir, default_name, has_full_screen


def run(args: argparse.Namespace) -> int:
    folder = data_dir(args.data_dir)
    if args.command == "host" and args.bots >= args.seats:
        args.parser.error(_("--bots must leave one of the --seats for you"))
    notices = tuple(filter(None, (preferences(folder).inspect(), acquaintances(folder).inspect())))
    chosen = {key: getattr(args, key) for key in ("name", "lang", "suits")}
    preferences(folder).update({key: value for key, value in chosen.items() if value})

    with stopping_at_once():
        interface = _interface(args, folder)
    options = _seat_options(args, folder, notices)
    table: RunningTable
    if args.command == "join":
        table = Joining(options, " ".join(args.target), interface.show)
    else:
        table = Hosting(options, _host_options(args), interface.show)
    closed = run_table(table, interface)
    if closed.failed:
        raise Failure(closed.message)
    return 0


def _interface(args: argparse.Namespace, folder: Path) -> Interface:
    if args.ui == "json":
        from ...ui.json_lines import JsonInterface

        return JsonInterface()
    if args.ui != "plain" and has_full_screen():
        from ...ui.full.interface import FullInterface

        return FullInterface(preferences(folder).update, auto=args.auto)
    if args.ui == "full":
        print(_("The full screen needs a terminal, so plain lines are used."), file=sys.stderr)
    from ...ui.plain.interface import PlainInterface

    return PlainInterface(asks=not args.auto)


def _seat_options(args: argparse.Namespace, folder: Path, notices: tuple[str, ...]) -> SeatOptions:
    resume = Resume.NEVER if args.new else Resume.ALWAYS if args.resume else Resume.IF_RECENT
    return SeatOptions(
        folder,
        args.name or default_name(folder),
        name_is_default=args.name is None,
        resume=resume,
        auto=args.auto,
        by_person=not args.auto and args.ui != "json",
        password=args.password,
        direct=not (args.no_direct or args.proxy),
        proxy=args.proxy,
        notices=notices,
    )


def _host_options(args: argparse.Namespace) -> HostOptions:
    cycles = SERIES_CYCLES if args.series else args.cycles or 1
    scoring = SCORINGS[args.scoring]
    if args.command == "play":
        return HostOptions(
            Settings(cycles, scoring, args.clock, ranked=False), 3, 2, args.bot_level
        )
    settings = Settings(cycles, scoring, args.clock, args.grace, ranked=not args.unranked)
    # The invite's secret does not guard the port, and a relay's owner knows our address.
    bind = args.bind or ("127.0.0.1" if args.relay else None)
    return HostOptions(settings, args.seats, args.bots, args.bot_level, bind, args.port, args.relay)

"""`skatnet host`, `join` and `play`."""

import argparse
import gc
import os
import signal
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Protocol

from ...app.arguments import read_password
from ...app.commands import Sender
from ...app.hosting import host
from ...app.joining import join
from ...app.news import Closed, Dialling, News, Show
from ...app.options import HostOptions, Mover, SeatOptions
from ...app.settings import HOUSE_SETTINGS, SETTINGS, changed, with_remembered
from ...app.threads import Table, TableThread
from ...base.closed_window import on_closed_window
from ...base.errors import Failure, Remark
from ...language.i18n import _
from ...net.link.address import split_password
from ...net.link.proxy import place_of
from ...store.files import data_dir
from ...store.identities import Identities, file_stem
from ...store.journal import HAS_PASSWORD
from ...store.preferences import acquaintances, preferences
from ...store.sitting import Resume
from ...ui.line_io import LineInterface
from ...wire.statements import Settings
from .. import stopping_at_once
from ..environment import chosen_internet, default_name, has_full_screen
from ..streams import give_up_on_stalled_readers


class Interface(Protocol):
    def show(self, news: News) -> None: ...

    def run(self, send: Sender) -> None:
        """Runs in the main thread until `Closed` has been shown."""


@dataclass(slots=True)
class Visit:
    """How a table has ended."""

    target: str
    """Of `join`, even if the player chose it only on the screen."""
    closed: Closed = field(default_factory=Closed)
    is_told_to_end: bool = False
    """By a signal."""


def run(args: argparse.Namespace) -> int:
    if (closed := visit_table(args).closed).failed:
        raise Failure(closed.message)
    return 0


def visit_table(args: argparse.Namespace) -> Visit:
    folder = data_dir(args.data_dir)
    target, pasted = split_password(" ".join(getattr(args, "target", ())))
    try:
        name = args.name or default_name(folder)
        args.password = read_password(pasted if args.password is None else args.password)
    except Failure as failure:
        args.parser.error(str(failure))
    hosted = None if args.command == "join" else _host_options(args)
    notices = tuple(filter(None, (preferences(folder).inspect(), acquaintances(folder).inspect())))
    with stopping_at_once():
        interface = _interface(args, folder)
    options = _seat_options(args, folder, name, notices)
    table = partial(host, options, hosted) if hosted else partial(join, options, target)
    visit = Visit(target)

    def show(news: News) -> None:
        # Not before its key exists: a remembered name without one means that the key was lost.
        if args.name and os.path.exists(Identities(folder).path(file_stem(args.name))):
            preferences(folder).update({"name": args.name})
            args.name = None
        if isinstance(news, Dialling):
            visit.target = news.target
        interface.show(news)

    _sit_at(table, interface, show, visit)
    return visit


def visit_practice(args: argparse.Namespace, table: Callable[[str], Table]) -> Visit:
    """`table` is given the player's name."""
    folder, visit = data_dir(args.data_dir), Visit("")
    with stopping_at_once():
        interface = _interface(args, folder)
    name = getattr(args, "name", None) or default_name(folder)
    _sit_at(table(name), interface, interface.show, visit)
    return visit


def _sit_at(table: Table, interface: Interface, show: Show, visit: Visit) -> None:
    # Otherwise a busy table or bot would keep each of the interface's small steps waiting 5 ms.
    sys.setswitchinterval(0.0005)
    gc.freeze()  # the collector need not look through the loaded modules again and again
    thread = TableThread(table, show)
    if isinstance(interface, LineInterface):
        interface.table_has_caught_up = thread.has_caught_up

    def end(*_args: object) -> None:
        visit.is_told_to_end = True
        thread.quit_at_once()
        give_up_on_stalled_readers()

    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), end)
    try:
        thread.start()
        with on_closed_window(thread.close):
            interface.run(thread.send)
    finally:
        visit.closed = thread.close()


def _interface(args: argparse.Namespace, folder: Path) -> Interface:
    chosen = {key: getattr(args, key) for key in ("lang", "suits")}
    preferences(folder).update({key: value for key, value in chosen.items() if value})
    if args.ui == "json":
        from ...ui.json_lines import JsonInterface

        return JsonInterface()
    if args.ui != "plain" and has_full_screen():
        from ...ui.full.interface import FullInterface

        return FullInterface(preferences(folder).update, auto=args.auto)
    if args.ui == "full":
        print(_("The full screen needs a terminal, so plain lines are used."), file=sys.stderr)
    from ...ui.plain.interface import PlainInterface

    return PlainInterface(preferences(folder).update, asks=not args.auto)


def _seat_options(
    args: argparse.Namespace, folder: Path, name: str, notices: tuple[Remark, ...]
) -> SeatOptions:
    resume = Resume.NEVER if args.new else Resume.ALWAYS if args.resume else Resume.IF_RECENT
    return SeatOptions(
        folder,
        name,
        name_is_default=args.name is None,
        resume=resume,
        mover=Mover.STRONG_BOT if args.auto else Mover.JSON if args.ui == "json" else Mover.PERSON,
        password=args.password,
        direct=not (args.no_direct or args.proxy),
        proxy=args.proxy,
        watch=getattr(args, "watch", False),
        sync=not args.no_sync,
        internet=chosen_internet(args),
        notices=notices,
        flags=_link_flags(args),
        match=args.match,
    )


def _link_flags(args: argparse.Namespace) -> tuple[str, ...]:
    switches = {
        "--no-direct": args.no_direct,
        "--no-sync": args.no_sync,
        "--open": getattr(args, "open", False),
        HAS_PASSWORD: args.password,
    }
    flags = [flag for flag, is_given in switches.items() if is_given]
    flags += [f"--transit={relay}" for relay in args.transit]
    flags += [f"--proxy=socks5://{place_of(args.proxy)}"] if args.proxy else []
    return tuple(flags)


def _host_options(args: argparse.Namespace) -> HostOptions:
    is_alone = args.command == "play"
    seats, settings = (3, Settings(ranked=False)) if is_alone else (4, Settings())
    given = {key: value for key in ("pub", *SETTINGS) if (value := getattr(args, key, None))}
    # A program gets what its flags say, whatever a person has played before.
    if not (args.auto or args.ui == "json"):
        keys = set(HOUSE_SETTINGS if is_alone else SETTINGS)
        if not given.keys().isdisjoint(("pub", *HOUSE_SETTINGS)):
            keys -= HOUSE_SETTINGS.keys()
        seats, settings = with_remembered(data_dir(args.data_dir), seats, settings, keys, is_alone)
        seats = max(seats, getattr(args, "bots", 0) + 1)
    for key, value in given.items():
        seats, settings = changed(seats, settings, key, str(value))
    if is_alone:
        return HostOptions(settings, seats, 2, args.bot_level)
    if args.bots >= seats:
        args.parser.error(_("--bots must leave one of the --seats for you"))
    # The invite's secret does not guard the port, and a relay's owner knows our address.
    bind = args.bind or ("127.0.0.1" if args.relay else None)
    return HostOptions(
        settings, seats, args.bots, args.bot_level, bind, args.port, args.relay, args.open
    )

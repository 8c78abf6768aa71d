"""A bare `skatnet` in a terminal, and so also a double-click."""

import argparse
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from ...app.requests import Departure, ReplayRequest, Request
from ...language.i18n import reader
from ...present.menu.start import open_menu
from ...records.stored import StoredMatches
from ...store.files import data_dir
from ...ui.full.pages import show_pages
from .. import stopping_at_once
from ..environment import remember_reader
from ..progress import with_progress


def run(args: argparse.Namespace) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # restores the terminal too
    menu = open_menu(data_dir(args.data_dir), reader(), with_progress)
    remember_reader(args)
    with suppress(EOFError):  # the terminal has gone
        while not menu.has_quit:
            show_pages(menu)
            for line in menu.page().lines:
                print(line.text, flush=True)
            with _same_signals():
                menu.work(partial(_carry_out, menu.stored))
    return 0


def _carry_out(stored: StoredMatches, request: Request) -> Departure:
    with stopping_at_once():
        from ...app.replaying import replays_for
        from ...app.visits import Visit
        from ..visiting import run_visit
        from .replay import step_through

    if isinstance(request, ReplayRequest):
        return step_through(stored.data_dir, replays_for(stored, request))
    return run_visit(Visit(stored.data_dir, request))


@contextmanager
def _same_signals() -> Iterator[None]:
    """A table takes them over, and has no reason of its own to give them back."""
    names = ("SIGINT", "SIGTERM", "SIGHUP")
    handlers = {n: signal.getsignal(n) for n in signal.Signals if n.name in names}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)

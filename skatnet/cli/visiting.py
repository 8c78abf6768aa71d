"""Running a table with the interface that suits it."""

import gc
import sys
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from ..app.commands import Sender
from ..app.news import Closed, News
from ..app.requests import Departure
from ..app.threads import TableThread
from ..app.visits import Visit
from ..base.closed_window import on_closed_window
from ..language.i18n import _
from ..store.preferences import preferences
from ..ui.line_io import LineInterface
from . import stopping_at_once
from .browser import Ui
from .environment import has_full_screen
from .signals import when_told_to_end
from .streams import give_up_on_stalled_readers


class Interface(Protocol):
    def show(self, news: News) -> None: ...

    def run(self, send: Sender) -> None:
        """Runs in the main thread until `Closed` has been shown."""


def run_visit(visit: Visit, ui: Ui = None, *, auto: bool = False) -> Departure:
    is_told_to_end = False
    with stopping_at_once():
        interface = _interface(visit.data_dir, ui, auto=auto)
    # Otherwise a busy table or bot would keep each of the interface's small steps waiting 5 ms.
    sys.setswitchinterval(0.0005)
    gc.freeze()  # the collector need not look through the loaded modules again and again
    thread = TableThread(visit.run, interface.show)
    if isinstance(interface, LineInterface):
        interface.table_has_caught_up = thread.has_caught_up

    def end(*_args: object) -> None:
        nonlocal is_told_to_end
        is_told_to_end = True
        if isinstance(interface, LineInterface):
            interface.drops_requests = True
        thread.quit_at_once()
        thread.closed.add_done_callback(dismiss)
        give_up_on_stalled_readers()

    def dismiss(closed: Future[Closed]) -> None:
        """The final table of a host who has gone would stay on the screen."""
        if closed.exception() is None and closed.result().by_host:
            interface.show(replace(closed.result(), by_host=False))

    when_told_to_end(end)
    try:
        thread.start()
        with on_closed_window(thread.close):
            interface.run(thread.send)
    finally:
        closed = thread.close()
    return Departure(closed.remarks, closed.failed, visit.target, is_told_to_end)


def _interface(data_dir: Path, ui: Ui, *, auto: bool) -> Interface:
    if not isinstance(ui, str | None):
        from ..ui.web.interface import WebInterface

        return WebInterface(ui, preferences(data_dir).update, auto=auto)
    if ui == "json":
        from ..ui.json_lines import JsonInterface

        return JsonInterface()
    if ui != "plain" and has_full_screen():
        from ..ui.full.interface import FullInterface

        return FullInterface(preferences(data_dir).update, auto=auto)
    if ui == "full":
        print(_("The full screen needs a terminal, so plain lines are used."), file=sys.stderr)
    from ..ui.plain import PlainInterface

    return PlainInterface(preferences(data_dir).update, asks=not auto)

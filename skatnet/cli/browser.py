"""`skatnet web` and `--ui web`: one window in the browser, for as long as the command runs."""

import argparse
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from ..base.closed_window import on_closed_window
from ..base.ctrl_c import once_per_press
from ..base.errors import Failure
from ..language.i18n import _
from ..store.files import data_dir
from ..store.preferences import preferences
from . import stopping_at_once
from .signals import when_told_to_end

if TYPE_CHECKING:
    from ..ui.web.window import Window

Ui: TypeAlias = "str | Window | None"
"""The browser's window, or else what `--ui` says."""


@contextmanager
def chosen_ui(args: argparse.Namespace) -> Iterator[Ui]:
    if args.ui == "web":
        with browser_window(data_dir(args.data_dir), opens=not args.no_browser) as window:
            yield window
    else:
        yield args.ui


@contextmanager
def browser_window(folder: Path, *, opens: bool) -> Iterator["Window"]:
    with stopping_at_once():
        from ..ui.web.opening import open_browser
        from ..ui.web.window import Window

    stored = preferences(folder)
    when_told_to_end(once_per_press(signal.default_int_handler))  # so that the window is closed
    with Window(stored.read(), stored.update) as window, on_closed_window(window.remove_files):
        how = _("skatnet runs for as long as this window is open. Its page is at this address:")
        print(how, file=sys.stderr, flush=True)
        print(window.address, flush=True)
        if opens:
            open_browser(window.address, window.private_folder)
        try:
            yield window
        except Failure as failure:
            window.part_with([str(failure)], is_awaited=opens)
            raise

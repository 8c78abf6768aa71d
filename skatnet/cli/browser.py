"""`skatnet web` and `--ui web`: one window in the browser, for as long as the command runs."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from ..base.errors import Failure
from ..language.i18n import _
from ..store.files import data_dir
from ..store.preferences import preferences
from . import stopping_at_once

if TYPE_CHECKING:
    from ..ui.web.window import Window

Ui: TypeAlias = "str | Window | None"
"""The browser's window, or else what `--ui` says."""


@contextmanager
def chosen_ui(args: argparse.Namespace) -> Iterator[Ui]:
    if args.ui == "web" or args.no_browser:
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
    with Window(stored.read(), stored.update) as window:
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

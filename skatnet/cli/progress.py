"""Showing how far the checking of transcripts has come, once it takes over a second."""

import sys
import threading
from collections.abc import Iterator
from typing import TypeVar

from ..language.i18n import _

T = TypeVar("T")
_INTERVAL = 1.0


def with_progress(items: Iterator[T], total: int) -> Iterator[T]:
    """From a thread, since one item may take long. A terminal's line is wiped before each item."""
    text, is_terminal = _("Checking transcripts: {done} of {total}…"), sys.stderr.isatty()
    done, shown, has_ended, lock = 0, "", threading.Event(), threading.Lock()

    def show() -> None:
        nonlocal shown
        while not has_ended.wait(_INTERVAL):
            with lock:
                if (line := text.format(done=done, total=total)) != shown:
                    print(line, end="\r" if is_terminal else "\n", file=sys.stderr, flush=True)
                    shown = line

    threading.Thread(target=show, daemon=True).start()
    try:
        for item in items:
            with lock:
                if is_terminal and shown:
                    print(" " * len(shown), end="\r", file=sys.stderr, flush=True)
                done, shown = done + 1, ""
                yield item
    finally:
        has_ended.set()

"""`skatnet replay` on the full screen."""

import signal
from collections.abc import Iterator
from contextlib import suppress

from ...iss import Replay
from .screens.replay import Replayer
from .toolkit.terminal import Terminal


def show_replays(replays: Iterator[Replay]) -> None:
    def close() -> None:
        if not terminal.app.is_done:
            terminal.app.exit()

    def redraw() -> None:
        terminal.app.invalidate()

    terminal: Terminal = Terminal(Replayer(replays, close, redraw).draw, lambda: None)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # restores the terminal too
    with suppress(EOFError, OSError):  # the terminal has gone
        terminal.app.run(set_exception_handler=False)

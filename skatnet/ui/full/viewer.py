"""`skatnet replay` on the full screen."""

import signal
from collections.abc import Iterator
from contextlib import suppress

from ...app.lessons import Exercise
from ...iss import Replay
from .screens.replay import Replayer
from .toolkit.terminal import Terminal


def show_replays(replays: Iterator[Replay]) -> Iterator[Exercise]:
    """Gives the screen up for each deal that the player wants to play, and then goes on."""
    wanted: list[Exercise] = []

    def close() -> None:
        if not terminal.app.is_done:
            terminal.app.exit()

    def redraw() -> None:
        terminal.app.invalidate()

    def practise(exercise: Exercise) -> None:
        wanted.append(exercise)
        close()

    replayer = Replayer(replays, close, redraw, practise)
    while True:
        terminal: Terminal = Terminal(replayer.draw, lambda: None)
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # restores the terminal too
        with suppress(EOFError, OSError):  # the terminal has gone
            terminal.app.run(set_exception_handler=False)
        if not wanted:
            return
        yield wanted.pop()

"""`skatnet replay` on the full screen."""

import signal
from collections.abc import Iterator
from contextlib import suppress

from ...present.page import Stage
from ...present.replay import Exercise, ReplayPresenter, Replays
from .screens.screen import draw_screen
from .state import ScreenState
from .toolkit.canvas import Canvas
from .toolkit.terminal import Terminal, has_unicode


def show_replays(replays: Replays) -> Iterator[Exercise]:
    """Gives the screen up for each deal that the player wants to play, and then goes on."""
    wanted: list[Exercise] = []
    state = ScreenState(ReplayPresenter(replays, wanted.append))

    def draw(width: int, height: int) -> Canvas:
        canvas = draw_screen(state, width, height, unicode=has_unicode())
        if wanted or state.page.stage is Stage.CLOSED:
            terminal.close()
        return canvas

    while True:
        terminal: Terminal = Terminal(draw, lambda: None)
        state.presenter.on_change = terminal.redraw
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # restores the terminal too
        with suppress(EOFError, OSError):  # the terminal has gone
            terminal.app.run(set_exception_handler=False)
        if not wanted:
            return
        yield wanted.pop()

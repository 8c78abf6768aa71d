"""A table and a replay in the browser's window."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from queue import SimpleQueue

from ...present import _
from ...present.presenter import Remember
from ...present.replay import Exercise, ReplayPresenter, Replays
from ...present.table import News, Sender, TablePresenter
from .window import Window


class WebInterface:
    def __init__(self, window: Window, remember: Remember, *, auto: bool) -> None:
        self._window = window
        self._remember = remember
        self._auto = auto
        self._inbox: SimpleQueue[News] = SimpleQueue()

    def show(self, news: News) -> None:
        self._inbox.put(news)
        self._window.wake()

    def run(self, send: Sender) -> None:
        window, has_left = self._window, False
        presenter = TablePresenter(send, self._remember, auto=self._auto)
        for _pause in window.showing(presenter):
            while not self._inbox.empty():
                window.tell(presenter.take(self._inbox.get()))
            window.tell(presenter.tick())
            if window.is_deserted and presenter.leave_unattended():
                has_left = True
        window.part_with(presenter.parting())
        if has_left:
            text = _(
                "No tab was open any more, so you have left the table, and the others know. "
                "An unfinished match keeps your seat."
            )
            with suppress(OSError):  # the terminal has gone too
                print(text, file=sys.stderr, flush=True)


def show_replays_in(window: Window, replays: Replays) -> Iterator[Exercise]:
    """Gives the window up for each deal that the player wants to play, and then goes on."""
    wanted: list[Exercise] = []
    presenter = ReplayPresenter(replays, wanted.append)
    while True:
        for _pause in window.showing(presenter):
            if wanted:
                break
        if not wanted:
            return
        yield wanted.pop()

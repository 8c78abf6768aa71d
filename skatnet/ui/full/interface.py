"""`--ui full`: news in, pictures out."""

import asyncio
import math
import os
import sys
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from ...present import _
from ...present.page import Page, Stage
from ...present.presenter import Remember
from ...present.table import News, Sender, TablePresenter
from .screens.screen import draw_screen
from .state import ScreenState
from .toolkit.canvas import Canvas
from .toolkit.glyphs import cells
from .toolkit.terminal import Terminal, has_unicode

BELL_AFTER = 10.0
"""Seconds. A player who has pressed a key more recently is looking, and needs no bell."""


class FullInterface:
    _presenter: TablePresenter
    _state: ScreenState
    _terminal: Terminal

    def __init__(self, remember: Remember, *, auto: bool) -> None:
        self._remember = remember
        self._auto = auto
        self._inbox: SimpleQueue[News] = SimpleQueue()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._unicode = has_unicode()
        self._title = ""
        self._calls: set[str] = set()
        self._last_input = time.monotonic()

    def show(self, news: News) -> None:
        self._inbox.put(news)
        if self._loop is not None:
            with suppress(RuntimeError):  # the screen has closed
                self._loop.call_soon_threadsafe(self._take_news)

    def run(self, send: Sender) -> None:
        self._presenter = TablePresenter(send, self._remember, auto=self._auto)
        self._state = ScreenState(self._presenter)
        self._terminal = Terminal(self._draw, self._note_input)
        self._presenter.on_change = self._terminal.redraw
        try:
            self._show_until_closed()
            for line in self._presenter.parting():
                print(line if self._unicode else "".join(cells(line, False)))
            sys.stdout.flush()
        except (EOFError, OSError):
            # The terminal has gone. What is still buffered for it must not fail again at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    def _show_until_closed(self) -> None:
        try:
            self._terminal.app.run(self._begin, set_exception_handler=False)
        finally:
            self._loop = None
            self._set_title("")

    def _begin(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._loop.set_exception_handler(self._fail)
        self._loop.call_soon(self._take_news)

    def _fail(self, _loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        app = self._terminal.app
        if app.is_running and not app.is_done:
            app.exit(exception=context.get("exception") or RuntimeError(context["message"]))

    def _note_input(self) -> None:
        self._last_input = time.monotonic()

    def _take_news(self) -> None:
        with suppress(Empty):
            while True:
                self._presenter.take(self._inbox.get_nowait())
        self._terminal.redraw()

    def _draw(self, width: int, height: int) -> Canvas:
        if self._timer is not None:
            self._timer.cancel()
        wait = self._presenter.next_change()
        if self._loop is not None and wait < math.inf:
            self._timer = self._loop.call_later(wait + 0.01, self._terminal.redraw)
        canvas = draw_screen(self._state, width, height, unicode=self._unicode)
        page = self._state.page
        if page.stage is Stage.CLOSED:
            self._terminal.close()
        with self._presenter.reader.reading():
            self._set_title(_("Your turn! - skatnet") if page.turn else "skatnet")
        self._ring_if_called(page)
        return canvas

    def _ring_if_called(self, page: Page) -> None:
        calls = page.calls
        if calls - self._calls and time.monotonic() - self._last_input > BELL_AFTER:
            self._terminal.app.output.bell()
        self._calls = calls

    def _set_title(self, title: str) -> None:
        if title != self._title:
            self._title = title
            self._terminal.app.output.set_title(title)
            self._terminal.app.output.flush()

"""`--ui full`: news in, pictures out."""

import asyncio
import math
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from ...app import commands
from ...app.commands import Sender
from ...app.news import Closed, Knocks, News
from ...language.i18n import _
from ...present.model import TableModel
from ...table import events
from ..plain.lines import PlainText
from .screens.screen import draw_screen
from .state import ScreenState
from .toolkit.canvas import Canvas
from .toolkit.glyphs import cells
from .toolkit.terminal import Terminal, has_unicode

BELL_AFTER = 10.0
"""Seconds. A player who has pressed a key more recently is looking, and needs no bell."""


class FullInterface:
    _state: ScreenState
    _terminal: Terminal

    def __init__(self, remember: Callable[[dict[str, str]], None], *, auto: bool) -> None:
        self._remember = remember
        self._auto = auto
        self._model = TableModel()
        self._inbox: SimpleQueue[News] = SimpleQueue()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._unicode = has_unicode()
        self._title = ""
        self._last_input = self._model.now()

    def show(self, news: News) -> None:
        self._inbox.put(news)
        if self._loop is not None:
            with suppress(RuntimeError):  # the screen has closed
                self._loop.call_soon_threadsafe(self._take_news)

    def run(self, send: Sender) -> None:
        self._state = ScreenState(self._model, send, self._remember, auto=self._auto)
        self._state.exit = self._exit
        self._terminal = Terminal(self._draw, self._note_input)
        self._state.redraw = self._terminal.app.invalidate
        try:
            self._show_until_closed()
            self._print_parting()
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

    def _exit(self) -> None:
        app = self._terminal.app
        if self._model.closed is None:
            self._state.send(commands.Quit())
        elif not app.is_done:
            app.exit()

    def _note_input(self) -> None:
        self._last_input = self._model.now()
        self._state.warn("")

    def _take_news(self) -> None:
        with suppress(Empty):
            while True:
                news = self._inbox.get_nowait()
                self._state.take(news)
                if isinstance(news, events.Turn | events.WaitQuestion | events.GoOnQuestion):
                    self._ring()
                if isinstance(news, Knocks) and self._model.new_knocks and self._is_idle:
                    self._terminal.app.output.bell()
                # With the host gone, the final table stays until the player has seen enough.
                stays = isinstance(news, Closed) and news.by_host and self._model.ended
                if isinstance(news, Closed) and (self._auto or not stays or news.failed):
                    self._exit()
        self._terminal.app.invalidate()

    def _ring(self) -> None:
        wanted = self._state.turn or self._model.awaited or self._model.go_on
        if wanted and self._is_idle:
            self._terminal.app.output.bell()

    @property
    def _is_idle(self) -> bool:
        return self._model.now() - self._last_input > BELL_AFTER

    def _draw(self, width: int, height: int) -> Canvas:
        if self._timer is not None:
            self._timer.cancel()
        wait = self._state.next_change()
        if self._loop is not None and wait < math.inf:
            self._timer = self._loop.call_later(wait + 0.01, self._terminal.app.invalidate)
        self._set_title(_("Your turn! - skatnet") if self._state.turn else "skatnet")
        return draw_screen(self._state, width, height, unicode=self._unicode)

    def _set_title(self, title: str) -> None:
        if title != self._title:
            self._title = title
            self._terminal.app.output.set_title(title)
            self._terminal.app.output.flush()

    def _print_parting(self) -> None:
        """The screen is gone now, so what should outlast it is printed."""
        text, model = PlainText(self._model, prompts=False), self._model
        lines = text.lines(model.ended) if model.ended else []
        if model.closed is not None and not model.closed.failed:
            lines += text.lines(model.closed)
        for line in filter(None, lines):
            print(line if self._unicode else "".join(cells(line, False)))
        sys.stdout.flush()

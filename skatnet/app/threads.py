"""A table's own thread, beside the interface's."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress

from ..base.background import in_background
from ..base.errors import Failure
from ..net.tasks import new_loop, settle
from .commands import Command, Quit
from .news import Closed, Show

Table = Callable[[Show, asyncio.Queue[Command]], Awaitable[Closed]]
"""Opens a table and runs it until it closes. Raises `Failure`."""


class TableThread:
    """Runs a table on a loop of its own, so that checking a deal never holds up the screen."""

    def __init__(self, table: Table, show: Show) -> None:
        self._loop = new_loop()
        self._commands: asyncio.Queue[Command] = asyncio.Queue()
        self._on_the_way: deque[Command] = deque()
        self._table = table
        self._show = show
        self.closed: Future[Closed] = Future()

    def start(self) -> None:
        in_background(self._run, self.closed)

    def send(self, command: Command) -> None:
        self._on_the_way.append(command)
        self._call(lambda: self._commands.put_nowait(self._on_the_way.popleft()))

    def has_caught_up(self) -> bool:
        """Whether the table has taken every command. Any thread may ask."""
        return not self._on_the_way and self._commands.empty()

    def quit_at_once(self) -> None:
        """Commands that are still waiting are dropped."""

        def overtake() -> None:
            while not self._commands.empty():
                self._commands.get_nowait()
            self._commands.put_nowait(Quit())

        self._call(overtake)

    def close(self) -> Closed:
        """Quit, unless the table has closed already, and wait until its files are written."""
        self.send(Quit())
        return self.closed.result()

    def _call(self, action: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # the table has closed
            self._loop.call_soon_threadsafe(action)

    def _run(self) -> Closed:
        closed = Closed(failed=True)
        try:
            closed = self._loop.run_until_complete(self._table(self._show, self._commands))
        except Failure as failure:
            closed = Closed((failure.remark,), failed=True)
        finally:
            self._show(closed)
            self._loop.run_until_complete(settle())
            self._loop.close()
        return closed

"""Runs a table in a thread of its own, so that checking a deal never holds up the screen."""

from __future__ import annotations

import asyncio
import gc
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from ..rules import Move
from .news import Closed, Interface
from .seat import RunningTable


class Remote:
    """The `Controls` of a table, for use from the interface's thread."""

    def __init__(self, table: RunningTable, loop: asyncio.AbstractEventLoop) -> None:
        self._table = table
        self._loop = loop

    def move(self, move: Move, serial: tuple[int, int] | None = None) -> None:
        self._act(lambda: self._table.move(move, serial))

    def chat(self, text: str) -> None:
        self._act(lambda: self._table.node.peer.chat(text))

    def hint(self) -> None:
        self._act(self._table.hint)

    def coach(self) -> None:
        self._act(self._table.coach)

    def start(self) -> None:
        self._act(self._table.start)

    def configure(self, changes: dict[str, str]) -> None:
        self._act(lambda: self._table.configure(changes))

    def add_bot(self) -> None:
        self._act(self._table.add_bot)

    def remove(self, name: str) -> None:
        self._act(lambda: self._table.remove(name))

    def answer_wait(self, keep_waiting: bool) -> None:
        self._act(lambda: self._table.node.peer.answer_wait(keep_waiting))

    def leave(self) -> None:
        self._act(self._table.leave)

    def quit(self) -> None:
        self._post(self._table.quit)

    def input_closed(self) -> None:
        self._post(self._table.input_closed)

    def _act(self, action: Callable[[], None]) -> None:
        self._post(lambda: self._table.act(action))

    def _post(self, call: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # the table has closed
            self._loop.call_soon_threadsafe(call)


def run_table(table: RunningTable, interface: Interface) -> Closed:
    loop = asyncio.new_event_loop()
    ending: list[Closed | BaseException] = []
    running = threading.Event()

    async def run() -> Closed:
        running.set()
        return await table.run()

    def work() -> None:
        try:
            ending.append(loop.run_until_complete(run()))
        except BaseException as error:
            ending.append(error)
        interface.show(ending[0] if isinstance(ending[0], Closed) else Closed(failed=True))
        loop.close()

    # Otherwise a busy table or bot would keep each of the interface's small steps waiting 5 ms.
    sys.setswitchinterval(0.0005)
    gc.freeze()  # the collector need not look through the loaded modules again and again
    remote = Remote(table, loop)
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_args: remote.quit())
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    running.wait()
    try:
        interface.run(remote)
    finally:
        remote.quit()
        thread.join()
    if isinstance(ending[0], BaseException):
        raise ending[0]
    return ending[0]

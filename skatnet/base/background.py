"""Work that must not hold a table up. A computer has threads for it, and a tab a second worker."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import copy_context
from typing import TypeVar

T = TypeVar("T")


def in_background(work: Callable[[], T], future: Future[T]) -> Future[T]:
    """Unlike an executor's thread, this one does not delay the end of the process.

    It works for the same reader as its caller.
    """
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=copy_context().run, args=(run,), daemon=True).start()
    return future


class Background:
    """The work and its result must survive pickling, and it may touch no file of the player's."""

    has_processes = True
    is_quick = True
    """Whether a bot has time to play deals out before it picks a card."""

    def own_time(self) -> float:
        """A clock that does not count the work that is done beside the caller's."""
        return time.thread_time()

    def begin(self, work: Callable[[], T]) -> Future[T]:
        """For seconds of work."""
        return in_background(work, Future())

    async def think(self, work: Callable[[], T]) -> T:
        """For a moment's. Raises `Failure` if it cannot be done here."""
        return await asyncio.to_thread(work)


_current = Background()


def background() -> Background:
    return _current


def use_background(other: Background) -> None:
    global _current
    _current = other

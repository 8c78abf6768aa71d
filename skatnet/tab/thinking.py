"""A tab's background: a second worker with its own Python, to which jobs are sent as pickles.

Both ends are ours, and nothing from another player is ever unpickled.
"""

import asyncio
import pickle
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from itertools import count
from typing import Any, TypeVar

from ..base.background import Background
from ..base.errors import N_, Code, Failure

T = TypeVar("T")


class BadThinker(Code):
    CANNOT_THINK = N_(
        "The browser could not run the bots and the coach. It may be short of memory: close some "
        "other tabs, and try again."
    )


class SecondWorker(Background):
    has_processes = False
    is_quick = False

    def __init__(self, send: Callable[[int, bytes], None]) -> None:
        self._send = send
        self._numbers = count(1)
        self._waiting: dict[int, Future[Any]] = {}

    def own_time(self) -> float:
        return time.monotonic()

    def begin(self, work: Callable[[], T]) -> Future[T]:
        number, future = next(self._numbers), Future[T]()
        future.set_running_or_notify_cancel()
        self._waiting[number] = future
        self._send(number, pickle.dumps(work))
        return future

    async def think(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self.begin(work))

    def thought(self, number: int, answer: bytes) -> None:
        """`answer` is from `do_job`, or empty."""
        future = self._waiting.pop(number)
        result = pickle.loads(answer) if answer else Failure(BadThinker.CANNOT_THINK)
        if isinstance(result, Exception):
            future.set_exception(result)
        else:
            future.set_result(result)


def do_job(job: memoryview) -> bytes:
    """In the second worker."""
    try:
        return pickle.dumps(pickle.loads(job)())
    except Failure as failure:
        return pickle.dumps(failure)
    except Exception:
        return pickle.dumps(RuntimeError(traceback.format_exc()))


def wake_bots() -> None:
    """A job that loads them, so that their first move is as quick as the others."""
    from ..bots import auction, card_play, comparison  # noqa: F401

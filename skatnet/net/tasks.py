"""Background tasks that end together, and tasks that race."""

import asyncio
from collections.abc import Coroutine
from typing import Any, Protocol, TypeVar


class Tasks:
    """Unlike a `TaskGroup`, a task's failure leaves the others running for an orderly close."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopped = asyncio.Event()
        self.error: BaseException | None = None

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def stop(self, error: BaseException | None = None) -> None:
        self.error = self.error or error
        self._stopped.set()

    @property
    def is_stopped(self) -> bool:
        return self._stopped.is_set()

    async def stopped(self) -> None:
        await self._stopped.wait()

    def cancel_soon(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def cancel(self) -> None:
        while self._tasks:
            self.cancel_soon()
            await asyncio.wait(set(self._tasks))

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and task.exception() is not None:
            self.stop(task.exception())


class Abortable(Protocol):
    def abort(self) -> None: ...


T = TypeVar("T", bound=Abortable | None)


async def first_of(*works: Coroutine[Any, Any, T]) -> T:
    """The first to finish decides. The others are cancelled, and what they have made is aborted."""
    tasks = [asyncio.create_task(work) for work in works]
    kept = None
    try:
        done, _pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        kept = next(task for task in tasks if task in done)
        return kept.result()
    finally:
        for task in tasks:
            if task is not kept:
                task.cancel()
                task.add_done_callback(_abort_result)


def _abort_result(task: asyncio.Task[T]) -> None:
    if not task.cancelled() and not task.exception() and (made := task.result()) is not None:
        made.abort()


async def settle() -> None:
    """Before a loop closes: let the losers of `first_of` finish tidying up."""
    if others := asyncio.all_tasks() - {asyncio.current_task()}:
        await asyncio.wait(others, timeout=1)


def new_loop() -> asyncio.AbstractEventLoop:
    """One that keeps quiet about a connection's errors, which its link handles anyway.

    Windows's loop would print a traceback over the screen each time a peer resets.
    """

    def on_error(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        if not isinstance(context.get("exception"), OSError):
            loop.default_exception_handler(context)

    loop = asyncio.new_event_loop()
    loop.set_exception_handler(on_error)
    return loop

"""Background tasks that end together."""

import asyncio
from collections.abc import Coroutine
from typing import Any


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

    async def cancel(self) -> None:
        while self._tasks:
            tasks = list(self._tasks)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and task.exception() is not None:
            self.stop(task.exception())

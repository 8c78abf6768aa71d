"""asyncio's own loop, run in turns: where it would wait, it returns to the browser.

Pyodide's loop makes a task of the browser out of each callback. That is slow, and in Safari very
slow, and it does not keep asyncio's order.
"""

import asyncio
import math
from collections.abc import Callable, Sized
from typing import Any

_LONGEST_TURN = 0.05
"""Seconds, after which the browser may deliver what has come meanwhile."""
_LONGEST_PAUSE = 3600.0


class TurnLoop(asyncio.BaseEventLoop):
    """The names with an underscore are `BaseEventLoop`'s. The site pins its Python."""

    _ready: Sized
    _scheduled: list[asyncio.TimerHandle]

    def __init__(self) -> None:
        super().__init__()
        self._selector = self
        self._began = 0.0

    def take_turn(self) -> float:
        """Returns in how many seconds the next one is due, unless something happens before."""
        asyncio._set_running_loop(None)  # Pyodide's counts as always running
        self._began = self.time()
        self.run_forever()
        if self._ready:
            return 0.0
        due = self._scheduled[0].when() if self._scheduled else math.inf
        return max(0.0, min(due - self.time(), _LONGEST_PAUSE))

    def select(self, timeout: float | None) -> list[object]:
        if timeout != 0 or self.time() - self._began > _LONGEST_TURN:
            self.stop()
        return []

    def run_in_executor(self, _executor: Any, work: Callable[..., Any], *given: Any) -> Any:  # type: ignore[override]
        """There is no other thread. What takes long goes to the `Background`."""
        done = self.create_future()
        done.set_result(work(*given))
        return done

    def _process_events(self, _events: object) -> None:
        pass

    def _write_to_self(self) -> None:
        pass

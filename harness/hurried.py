"""skatnet on a clock that skips all waiting: `python hurried.py FROM SECONDS COMMAND...`

The clock starts at the Unix time FROM, and runs at its usual pace once SECONDS have passed.
Standard error gets the time of each connection that is opened, and then the word "done".
"""

import asyncio
import runpy
import selectors
import sys
import time
from pathlib import Path

NIGHT = 1_800_000_000 // 86_400 * 86_400 + 2 * 3600
"""02:00 UTC. For four hours from then a host waits under two days' tokens, which costs the most."""


def hurried(seconds, start=NIGHT):
    """An `installation` for `Processes.run`."""
    return [sys.executable, str(Path(__file__)), str(start), str(seconds)]


def connections_of(processes, process):
    """Waits until the time is up. Returns when each was opened, in seconds from the start."""
    processes.wait(lambda: "done" in process.errors, "the hurried time to pass", process)
    return [float(line) for line in process.errors[: process.errors.index("done")]]


def busiest_hour(times):
    return max(sum(first <= each <= first + 3600 for each in times) for first in times)


def _run(start, seconds):
    real, began, skipped = time.monotonic, time.monotonic(), 0.0
    time.monotonic = lambda: real() + skipped
    time.time = lambda: start + time.monotonic() - began

    class Selector(selectors.DefaultSelector):
        def select(self, timeout=None):
            nonlocal skipped
            if not timeout or skipped >= seconds:
                return super().select(timeout)
            if not (events := super().select(0)):
                skipped += timeout
                if skipped >= seconds:
                    print("done", file=sys.stderr, flush=True)
            return events

    class Loop(asyncio.SelectorEventLoop):
        async def sock_connect(self, *arguments):
            print(time.time() - start, file=sys.stderr, flush=True)
            await super().sock_connect(*arguments)

    asyncio.new_event_loop = lambda: Loop(Selector())
    runpy.run_module("skatnet", run_name="__main__")


if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parent.parent)
    _run(float(sys.argv.pop(1)), float(sys.argv.pop(1)))

"""Standard input, line by line, for the menu and its tables in turn.

A read cannot be called off. If each table read for itself, its last read would still be waiting
after the table had closed, and would swallow the menu's next line.
"""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial

MAX_LINE = 65_536


class InputLines:
    """A line that is longer than `MAX_LINE` is cut short, but stays too long."""

    def __init__(self, read_chunk: Callable[[], bytes]) -> None:
        self._changed = threading.Condition()
        self._lines: deque[bytes] = deque()
        self._has_ended = False
        # A thread, because Windows cannot wait on standard input in an event loop.
        threading.Thread(target=self._read, args=(read_chunk,), daemon=True).start()

    def next_line(self) -> bytes:
        """Raises `EOFError`."""
        for line in self.until(lambda: False):
            return line
        raise EOFError

    def until(self, is_done: Callable[[], bool]) -> Iterator[bytes]:
        """Also ends with the input. The lines that are left stay for the next reader."""
        while True:
            with self._changed:
                while not (is_done() or self._lines or self._has_ended):
                    self._changed.wait(0.5)  # Windows delivers Ctrl-C only between waits
                if is_done() or not self._lines:
                    return
                line = self._lines.popleft()
                if not self._lines:
                    self._changed.notify_all()
            yield line

    def _read(self, read_chunk: Callable[[], bytes]) -> None:
        pending = b""
        with suppress(OSError, ValueError):
            while chunk := read_chunk():
                *lines, pending = (pending + chunk).split(b"\n")
                pending = pending[: MAX_LINE + 1]
                with self._changed:
                    self._lines += lines
                    self._changed.notify_all()
                    self._changed.wait_for(lambda: not self._lines)
        with self._changed:
            if pending:
                self._lines.append(pending)
            self._has_ended = True
            self._changed.notify_all()


@cache
def input_lines() -> InputLines:
    """From the first call on, nothing else may read standard input."""
    return InputLines(_chunk_reader())


def _chunk_reader() -> Callable[[], bytes]:
    if sys.stdin is None:
        return bytes
    descriptor = sys.stdin.fileno()
    if sys.platform == "win32":
        if sys.stdin.isatty():  # only this way gives a console's Unicode
            # Ctrl-C gives an empty read too, so only a second one in a row is the end.
            return lambda: (sys.stdin.readline() or sys.stdin.readline()).encode(errors="replace")
        # A library that is being loaded looks at standard input, and would wait behind our read
        # for ever (numpy issue 24290). So we take the pipe for ourselves, and leave it nothing.
        descriptor = os.dup(descriptor)
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), sys.stdin.fileno())
    # Unbuffered: a thread that sits in a buffered read would abort the interpreter's exit.
    return partial(os.read, descriptor, MAX_LINE)

"""Standard output and standard error, which may break while a command runs."""

import atexit
import errno
import io
import os
import select
import signal
import sys
from collections.abc import Callable, Iterable
from typing import Any, TextIO


class Outlet:
    """Stands in for a stream. If a write fails, it keeps the cause and discards all that follows.

    Catching `OSError` around the command would not do: the error could be any file's, and the
    command would be cut off in the middle of its work.
    """

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream or open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
        self._is_terminal = self._stream.isatty()
        self.error: OSError | None = None
        self.stops_command = False
        if isinstance(self._stream, io.TextIOWrapper):
            # UTF-8 for pipes; a terminal keeps its own encoding, and shows ? for what it lacks.
            encoding = None if self._is_terminal else "utf-8"
            self._stream.reconfigure(encoding=encoding, errors="replace")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    @property
    def fault(self) -> OSError | None:
        """The error, unless it only means that the reader has had enough."""
        gone = {errno.EPIPE, errno.ECONNRESET}
        if sys.platform == "win32":
            gone.add(errno.EINVAL)
        if self._is_terminal:
            gone.add(errno.EIO)
        return None if self.error is None or self.error.errno in gone else self.error

    def write(self, text: str) -> int:
        self._attempt(self._stream.write, text)
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.write(line)

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    def _attempt(self, action: Callable[..., object], *arguments: str) -> None:
        try:
            action(*arguments)
        except OSError as error:
            self.error = error
            _discard(self._stream.fileno())
            if self.stops_command:
                raise


def give_up_on_stalled_readers() -> None:
    """For a process that was told to end: a pipe that nobody reads must not keep it alive."""
    if sys.platform != "win32" and not signal.getitimer(signal.ITIMER_REAL)[1]:

        def check(*_args: object) -> None:
            # The signal interrupts a blocked write, which Python then repeats on the new target.
            for descriptor in (sys.stdout.fileno(), sys.stderr.fileno()):
                if not select.select([], [descriptor], [], 0)[1]:
                    _discard(descriptor)

        signal.signal(signal.SIGALRM, check)
        signal.setitimer(signal.ITIMER_REAL, 1, 1)
        atexit.register(signal.setitimer, signal.ITIMER_REAL, 0)


def _discard(descriptor: int) -> None:
    """This also keeps the interpreter's last flush quiet."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)

"""A closed console window on Windows, where other systems send SIGHUP.

Windows ends the process as soon as the handler returns, so a Python signal handler would never
run. This one runs on a thread of the system's, and has five seconds.
"""

import ctypes
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_CTRL_CLOSE_EVENT = 2
"""Logging off and shutting down have higher numbers; Ctrl-C and Ctrl-Break have lower ones."""


@contextmanager
def on_closed_window(finish: Callable[[], object]) -> Iterator[None]:
    def handle(event: int) -> bool:
        if event >= _CTRL_CLOSE_EVENT:
            finish()
        return False

    if sys.platform == "win32":
        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(handle)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)
    else:
        yield

"""The signals that tell skatnet to end: Ctrl-C, `kill`, and a closed terminal."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from ..base.ctrl_c import Handler

_ENDING = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def when_told_to_end(handler: Handler) -> None:
    for each in _ENDING:
        signal.signal(each, handler)


@contextmanager
def same_signals() -> Iterator[None]:
    """A table takes them over, and has no reason of its own to give them back."""
    handlers = {each: signal.getsignal(each) for each in _ENDING}
    try:
        yield
    finally:
        for each, handler in handlers.items():
            signal.signal(each, handler)

"""One press of Ctrl-C may arrive as two signals.

The terminal signals every process in front, and the loader of the one file, like `uv run`, also
passes its own signal on to us.
"""

import math
from collections.abc import Callable
from time import monotonic
from types import FrameType

Handler = Callable[[int, FrameType | None], object]
ECHO_TIME = 0.3


def once_per_press(handler: Handler) -> Handler:
    last_press = -math.inf

    def on_signal(number: int, frame: FrameType | None) -> None:
        nonlocal last_press
        if (now := monotonic()) - last_press > ECHO_TIME:
            last_press = now
            handler(number, frame)

    return on_signal

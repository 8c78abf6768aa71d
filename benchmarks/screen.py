"""The full screen of `skatnet play` in a pseudo-terminal of 120x40."""

import os
import random
import statistics
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.terminal import NO_PTY, Terminals

from . import Row

PRESSES = 100
IDLE_SECONDS = 8
_OUR_TURN = r"\[ p pass"


def run():
    if NO_PTY:
        yield Row("everything", f"not measured: {NO_PTY}", "", False)
        return
    with _playing() as terminal:
        terminal.expect(_OUR_TURN)
        yield _idle_row("an idle table", terminal)
        terminal.press("t").expect("Say:")
        yield _key_row("at an idle table", [_type(terminal) for _press in range(PRESSES)])
    with _playing("--clock", "5+3") as terminal:
        terminal.expect(_OUR_TURN)
        terminal.expect(r"Anna · \w+ · (“\w+” · )?4:59")
        yield _idle_row("a table with a running clock", terminal)
    # The worst case: this one process shuffles, checks and thinks for all three seats.
    with _playing("--auto", "--series") as terminal:
        terminal.press("t").expect("Say:")
        waits = [_type(terminal) for _press in range(3 * PRESSES)]
        assert "Deal 1/" not in terminal.text, "no deal was checked during the measurement"
        yield _key_row("while three seats deal, check and play without pause", waits)


@contextmanager
def _playing(*flags):
    with TemporaryDirectory() as folder, Terminals(folder) as terminals:
        terminal = terminals.open("play", "--name", "Anna", *flags, size=(120, 40))
        terminal.expect("Deal 1/")
        yield terminal


def _type(terminal):
    """Seconds until a letter typed into the chat line has been written to the terminal."""
    letter = "Ж" if "Ф" in terminal.text else "Ф"
    terminal.watch(random.uniform(0.005, 0.03))
    return terminal.time_until("\x7f" + letter, letter)


def _key_row(when, waits):
    median, worst = statistics.median(waits) * 1000, max(waits) * 1000
    measured = f"{median:.0f} ms (worst {worst:.0f} ms)"
    return Row(f"key press to drawn {when}, median of {len(waits)}", measured, "50 ms", worst <= 50)


def _idle_row(what, terminal):
    stat = Path(f"/proc/{terminal.popen.pid}/stat")
    if not stat.exists():
        return Row(f"CPU of {what}", "not reported by this system", "under 2% of a core", False)

    def cpu_seconds():
        user, system = stat.read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    terminal.watch(0.5)
    before, start = cpu_seconds(), time.monotonic()
    terminal.watch(IDLE_SECONDS)
    share = (cpu_seconds() - before) / (time.monotonic() - start)
    return Row(f"CPU of {what}", f"{share:.1%}", "under 2% of a core", share < 0.02)

"""Starts the unmodified XSkat with one deal, on a display of ours."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from skatnet.rules import DECK

from .display import Display

INSTALL = (
    "This benchmark needs XSkat and faketime. "
    "On Debian or Ubuntu, install them with: sudo apt-get install xskat faketime"
)
SILENCE_SECONDS = 30
_X_PORT = 6000
_OPTIONS = (
    "-noirc -unfmt -lang english -small -frenchcards -fastdeal -tdelay 0 -noshortcut -keyboard 0 "
    "-mb 3 -briefmsg -trickl2r -nohint -newrules -noramsch -nokontra -nobock -tlist"
)
CARDS = tuple(DECK[(3 - number // 8) * 8 + number % 8] for number in range(32))
"""Our cards by XSkat's numbers, in which the suits run the other way."""
_OWNERS = "3" * 10 + "1" * 10 + "2" * 10 + "00"
_START = ("3", "2", "1")
"""The `-start` that makes the human forehand, middlehand and rearhand."""


@cache
def installed():
    """The paths of XSkat and of faketime's library; None if either is missing."""
    xskat = shutil.which("xskat") or shutil.which("xskat", path="/usr/games")
    libraries = (
        library
        for pattern in ("lib/*/faketime", "lib*/faketime", "local/lib/faketime")
        for library in Path("/usr").glob(f"{pattern}/libfaketime.so.1")
    )
    library = next(libraries, None)
    return (xskat, str(library)) if xskat and library else None


@contextmanager
def running(cards, seat, *flags):
    """Gives the display and the path of XSkat's log. `cards` are in the order of `OpenDeal`."""
    xskat, faketime = installed()
    with (
        tempfile.TemporaryDirectory(prefix="xskat-") as home,
        socket.create_server(("127.0.0.1", 0)) as server,
    ):
        game, log = Path(home, "game"), Path(home, "log")
        game.write_text(" ".join(_OWNERS[cards.index(card)] for card in CARDS) + "\n")
        environment = {
            "HOME": home,
            "LOGNAME": "Me",
            "DISPLAY": f"127.0.0.1:{server.getsockname()[1] - _X_PORT}",
            "LD_PRELOAD": faketime,
            "FAKETIME": "@2020-01-01 00:00:00 x10000",
        }
        files = ["-opt", "", "-list", "", "-game", os.fspath(game), "-log", os.fspath(log)]
        process = subprocess.Popen(
            [xskat, *_OPTIONS.split(), *flags, *files, "-start", _START[seat]],
            env=environment,
            cwd=home,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            # Ctrl-C must not reach it: after a signal, faketime leaves files in /dev/shm.
            start_new_session=True,
        )
        try:
            server.settimeout(SILENCE_SECONDS)
            connection, _ = server.accept()
            with connection:
                connection.settimeout(SILENCE_SECONDS)
                display = Display(connection)
                try:
                    yield display, log
                finally:
                    display.close()
        finally:
            with suppress(subprocess.TimeoutExpired):
                process.wait(5)
            process.kill()
            process.wait()

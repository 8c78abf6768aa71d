"""Real skatnet processes in pseudo-terminals, whose screens are read through pyte."""

import os
import re
import select
import subprocess
import sys
import time
from contextlib import suppress

import pyte

from .processes import PATIENCE, Processes, with_quick_bots

NO_PTY = "Windows has no pseudo-terminals of this kind" if sys.platform == "win32" else ""
if not NO_PTY:
    import termios

ENTER, ESC, CTRL_C, LEFT, RIGHT, DOWN = "\r", "\x1b", "\x03", "\x1b[D", "\x1b[C", "\x1b[B"
ALTERNATE_SCREEN, MOUSE, CURSOR = 1049, 1000, 25
# As a shell would: only on its controlling terminal does a process get Ctrl-C and a hang-up.
_LOGIN = "import os, sys; os.login_tty(os.dup(1)); os.execv(sys.argv[1], sys.argv[1:])"
_INHERITED = ("PATH", "HOME", "TMPDIR", "PYTHONPATH")


class Terminal:
    """`output` is all that the process has written."""

    def __init__(self, command, size, environment):
        self._master, slave = os.openpty()
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.output, self.has_ended = b"", False
        termios.tcsetwinsize(slave, size[::-1])
        self._settings = termios.tcgetattr(slave)
        inherited = {key: os.environ[key] for key in _INHERITED if key in os.environ}
        self.popen = subprocess.Popen(
            [sys.executable, "-S", "-c", _LOGIN, *command],
            stdout=slave,
            env={**inherited, "TERM": "xterm-256color", "LANG": "C.UTF-8", **environment},
        )
        os.close(slave)

    @property
    def lines(self):
        rows, columns = self.screen.buffer, range(self.screen.columns)
        return ["".join(rows[y][x].data for x in columns) for y in range(self.screen.lines)]

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.lines)

    def is_on(self, mode):
        switches = re.findall(rb"\x1b\[\?%d([hl])" % mode, self.output)
        return switches[-1] == b"h" if switches else mode == CURSOR

    def press(self, keys):
        data = keys.encode()
        while data:
            data = data[os.write(self._master, data[:512]) :]
            if data:
                self.read(0)
        return self

    def click(self, x, y):
        return self.press(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def resize(self, width, height):
        self.screen.resize(height, width)
        termios.tcsetwinsize(self._master, (height, width))
        return self

    def read(self, seconds):
        """Wait that long for output, and take it up to the next lull."""
        data = chunk = self._chunk(seconds)
        while chunk:
            data += (chunk := self._chunk(0.002))
        self._show(data)

    def time_until(self, keys, text):
        """Seconds from the keys to that text in the output, without pyte's own time."""
        data, start = b"", time.perf_counter()
        self.press(keys)
        while text.encode() not in data:
            data += (chunk := self._chunk(PATIENCE))
            assert chunk, f"waited in vain for {text!r}\n{self.text}"
        seconds = time.perf_counter() - start
        self._show(data)
        return seconds

    def watch(self, seconds):
        deadline = time.monotonic() + seconds
        while not self.has_ended and (left := deadline - time.monotonic()) > 0:
            self.read(left)

    def wait(self, condition, what):
        """The condition's first true value."""
        deadline = time.monotonic() + PATIENCE
        while not (value := condition()):
            hopeful = not self.has_ended and time.monotonic() < deadline
            assert hopeful, f"waited in vain for {what}\n{self.text}"
            self.read(0.1)
        return value

    def expect(self, pattern):
        return self.wait(lambda: re.search(pattern, self.text), repr(pattern))

    def status(self):
        """Wait for it to exit, with no traceback and the terminal as it found it."""
        self.wait(lambda: self.has_ended, "the exit")
        assert b"Traceback" not in self.output, self.output[-3000:].decode(errors="replace")
        assert termios.tcgetattr(self._master) == self._settings
        assert [mode for mode in (ALTERNATE_SCREEN, MOUSE, CURSOR) if self.is_on(mode)] == [CURSOR]
        return self.popen.wait(PATIENCE)

    def hang_up(self):
        if self._master is not None:
            os.close(self._master)
            self._master = None

    def kill(self):
        self.popen.kill()
        self.hang_up()
        self.popen.wait()

    def _chunk(self, seconds):
        chunk = b""
        if not self.has_ended and select.select([self._master], [], [], seconds)[0]:
            with suppress(OSError):  # Linux reports the end as an error
                chunk = os.read(self._master, 65536)
            self.has_ended = not chunk
        return chunk

    def _show(self, data):
        self.output += data
        self._stream.feed(data)


class Terminals(Processes):
    """`Processes` that can also run in a terminal."""

    def __init__(self, folder):
        super().__init__(folder)
        self._terminals = []

    def __exit__(self, *exception):
        for terminal in self._terminals:
            terminal.kill()
        super().__exit__(*exception)

    def menu(self, name, *flags, program=(sys.executable, "-m", "skatnet"), **environment):
        """A bare skatnet, as after a double-click, for a user whose home has that name."""
        home = self.folder / name
        home.mkdir(exist_ok=True)
        terminal = Terminal(
            [*map(str, program), *flags], (80, 24), {"HOME": str(home), **environment}
        )
        self._terminals.append(terminal)
        return terminal

    def open(self, *arguments, size=(80, 24), shell=None, **environment):
        """`shell` is a line for sh, in which "$@" is the command."""
        command = [sys.executable, "-m", "skatnet", *map(str, with_quick_bots(arguments))]
        command += ["--data-dir", str(self.folder / "terminal")] * bool(arguments)
        if shell:
            command = ["/bin/sh", "-c", shell, "sh", *command]
        self._terminals.append(Terminal(command, size, environment))
        return self._terminals[-1]

    def lobby(self, *flags, **options):
        """Anna's table on loopback, and its address."""
        flags = ("--bind", "127.0.0.1", "--port", 0, "--name", "Anna", *flags)
        terminal = self.open("host", *flags, **options)
        return terminal, terminal.expect(r"skatnet join (127\.0\.0\.1:\d+)")[1]

    def seat_guests(self, terminal, address, *flags, names=("Bruno", "Clara")):
        guests = []
        for name in names:  # one by one, so that they sit in this order
            guests.append(self.run("join", address, *flags, name=name))
            terminal.expect(rf"\d  {name}")
        return guests

    def match(self, *flags, **options):
        """Anna in a terminal, in a match against two bots that never pause."""
        terminal, address = self.lobby(*flags, **options)
        self.seat_guests(terminal, address, "--auto")
        terminal.press(ENTER).expect("Deal 1/")
        return terminal, address


def play_by_keys(terminal, until, *, bids=lambda: True):
    """Answer whatever the English screen asks, until it shows the pattern `until`."""
    deadline = time.monotonic() + 4 * PATIENCE
    while not re.search(until, text := terminal.text):
        assert time.monotonic() < deadline and not terminal.has_ended, text
        answers = {
            "all the same": "y",
            "Enter go on": ENTER,
            r"\[ p pass": "b" if bids() else "p",
            r"\[ a pick up": "a",
            "Enter declare": "1" + ENTER,
            "Bury two cards": "12" + ENTER,
            "▶ Your (lead|turn)": RIGHT + ENTER,
        }
        terminal.press(next((keys for ask, keys in answers.items() if re.search(ask, text)), ""))
        terminal.read(0.5)
        terminal.watch(0.02)

"""The main loop of an interface that reads and writes lines."""

import signal
import sys
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from queue import Empty, SimpleQueue

from ..app import commands
from ..app.commands import Sender
from ..app.news import Closed, News
from ..base.ctrl_c import once_per_press
from ..base.decoding import decode_text
from ..base.errors import Code, Failure
from ..language.i18n import N_
from ..table.events import Refused
from .standard_input import MAX_LINE, InputLines, input_lines

READ_AHEAD = 4_000_000
"""How many bytes of input may wait for their answers. It is far more than a pipe holds, so that a
program can write a batch of requests before it reads."""
_LINE_COST = 1000
"""What a line counts beyond its length, for the command and the news that it becomes."""


class BadLine(Code):
    LINE_TOO_LONG = N_("the line is longer than {most} bytes")
    NOT_JSON = N_("the line is not JSON")
    NOT_A_MOVE = N_("“{text}” is not a move")
    UNKNOWN_COMMAND = N_("unknown or incomplete command")
    UNKNOWN_REQUEST = N_("expected an object with a move, a command or chat, as text")
    NOT_A_CHOICE = N_("expected an object with an offer and perhaps a value, as text")


def line_as_text(line: bytes) -> str:
    if len(line) > MAX_LINE:
        raise Failure(BadLine.LINE_TOO_LONG, most=MAX_LINE)
    return decode_text(line).strip()


class _Signal(Enum):
    INPUT_CLOSED = auto()
    INTERRUPTED = auto()


class LineInterface(ABC):
    send: Sender

    def __init__(self) -> None:
        self._inbox: SimpleQueue[News | bytes | _Signal] = SimpleQueue()
        self._output_closed = self._table_has_closed = False
        self._is_flooded = self._is_interrupted = False
        self.drops_requests = False
        """Once the table has been told to end, nobody waits for the lines that were read ahead."""
        self.table_has_caught_up: Callable[[], bool] = lambda: True

    def show(self, news: News) -> None:
        self._inbox.put(news)

    def run(self, send: Sender) -> None:
        self.send = send
        self._take_over_ctrl_c()
        if sys.platform != "win32":
            # In a shell's background, reading would stop the whole process. Now it just fails.
            signal.signal(signal.SIGTTIN, signal.SIG_IGN)
        threading.Thread(target=self._read, args=(input_lines(),), daemon=True).start()
        while not self._table_has_closed:
            with suppress(Empty):  # Windows delivers Ctrl-C only between waits
                self._handle(self._inbox.get(timeout=0.5))
            self.note_time()

    def write(self, line: str) -> None:
        if self._output_closed:
            return
        try:
            print(line, flush=True)
        except OSError:
            self._output_closed = True
            self.send(commands.Quit())

    @abstractmethod
    def tell(self, news: News) -> None: ...

    @abstractmethod
    def take_line(self, line: str) -> None:
        """Raises `Failure` for input that is refused."""

    def note_time(self) -> None:
        """Called at least twice a second."""
        return

    def interrupt(self) -> None:
        self.send(commands.Quit())

    def _take_over_ctrl_c(self) -> None:
        quit_at_once = signal.getsignal(signal.SIGINT)

        def on_ctrl_c(number: int, _frame: object) -> None:
            # Behind a flood or a blocked write, the inbox may never get round to it.
            if (self._is_flooded or self._is_interrupted) and callable(quit_at_once):
                quit_at_once(number, None)
            else:
                self._is_interrupted = True
                self._inbox.put(_Signal.INTERRUPTED)

        signal.signal(signal.SIGINT, once_per_press(on_ctrl_c))

    def _read(self, lines: InputLines) -> None:
        """Pauses when it is too far ahead, until every line has been answered.

        A bounded inbox would not do: the lines would pile up as commands in the table's queue,
        and the table must never wait to hand in its news.
        """
        ahead = 0
        for line in lines.until(lambda: self._table_has_closed):
            while not (caught_up := self._has_caught_up()) and ahead > READ_AHEAD:
                if self._table_has_closed:
                    return
                self._is_flooded = True
                time.sleep(0.01)
            self._is_flooded = False
            ahead = (0 if caught_up else ahead) + len(line) + _LINE_COST
            self._inbox.put(line)
        self._inbox.put(_Signal.INPUT_CLOSED)

    def _has_caught_up(self) -> bool:
        return self._inbox.empty() and self.table_has_caught_up()

    def _handle(self, item: News | bytes | _Signal) -> None:
        if item is _Signal.INPUT_CLOSED:
            self.send(commands.InputEnded())
        elif item is _Signal.INTERRUPTED:
            self._is_interrupted = False
            self.interrupt()
        elif isinstance(item, bytes):
            try:
                if not self.drops_requests and (line := line_as_text(item)):
                    self.take_line(line)
            except Failure as refusal:
                self.tell(Refused.of(refusal.remark))
        else:
            self._table_has_closed = isinstance(item, Closed)
            self.tell(item)

"""The browser's tabs as one window, which shows the pages of one presenter after another."""

import tempfile
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from queue import Empty, Full, Queue, SimpleQueue
from typing import Self

from ...present import Reader
from ...present.page import Line, Page, Stage
from ...present.presenter import Presenter, Remember
from .choices import Choice, read_choice
from .dialogue import Dialogue, waiting_page
from .server import MAX_TABS, Server

TAB_GRACE = 20.0
"""Seconds without a tab: enough to reload it, or to reopen one that was closed by mistake."""
FIRST_TAB_GRACE = 120.0
_BROWSER_STARTS = 10.0
_LONGEST_WAIT = 0.5
"""On Windows, Ctrl-C does not interrupt a wait."""


class Window:
    def __init__(self, preferred: Mapping[str, str], remember: Remember) -> None:
        self._choices: Queue[Choice] = Queue(MAX_TABS)
        self._bell: SimpleQueue[None] = SimpleQueue()
        self._folder = tempfile.TemporaryDirectory(prefix="skatnet-", ignore_cleanup_errors=True)
        self._dialogue = Dialogue(preferred, remember, self.private_folder)
        self._server = Server(self._receive)
        self._opened = time.monotonic()
        self._parting: list[str] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        reader = self._dialogue.frame.reader if self._dialogue.frame else Reader()
        self._publish(Page(Stage.CLOSED, lines=tuple(map(Line, self._parting))), reader)
        self._server.close()
        self.remove_files()

    @property
    def address(self) -> str:
        """It has the token."""
        return self._server.address

    @property
    def private_folder(self) -> Path:
        return Path(self._folder.name)

    @property
    def is_deserted(self) -> bool:
        if not self._server.has_had_a_tab.is_set():
            return time.monotonic() - self._opened > FIRST_TAB_GRACE
        since = self._server.empty_since
        return since is not None and time.monotonic() - since > TAB_GRACE

    def remove_files(self) -> None:
        self._folder.cleanup()

    def wake(self) -> None:
        """Any thread may call it, and so may a signal's handler."""
        self._bell.put(None)

    def show(self, presenter: Presenter) -> None:
        """Until its page is `CLOSED`."""
        for _pause in self.showing(presenter):
            pass

    def showing(self, presenter: Presenter) -> Iterator[None]:
        """As `show`, but it yields before each page, so that the caller can pass news on."""
        presenter.on_change, self._parting = self.wake, []
        self._dialogue.begin_anew()
        while True:
            yield
            if (page := presenter.page()).stage is Stage.CLOSED:
                return
            self._publish(page, presenter.reader)
            if self._choices.empty():
                self._wait(min(presenter.next_change() + 0.01, _LONGEST_WAIT))
            if not self._choices.empty():
                self._dialogue.take(self._choices.get(), presenter)

    def show_meanwhile(self, texts: list[str], reader: Reader) -> None:
        """While there is nothing to choose. If nothing follows, these are the last words."""
        self._parting = texts
        self._publish(waiting_page(texts), reader)

    def part_with(self, texts: list[str], *, is_awaited: bool = False) -> None:
        """For the last page. With `is_awaited`, a browser that is still starting gets to see it."""
        self._parting = texts
        if is_awaited:
            self._server.has_had_a_tab.wait(_BROWSER_STARTS)

    def tell(self, lines: Iterable[Line]) -> None:
        self._dialogue.tell(lines)

    def _wait(self, seconds: float) -> None:
        """However often the bell has rung, one page shows all that has happened."""
        with suppress(Empty):
            self._bell.get(timeout=seconds)
            while True:
                self._bell.get_nowait()

    def _receive(self, message: str) -> None:
        """A choice that is stale already must not take the place of a good one."""
        choice, frame = read_choice(message), self._dialogue.frame
        if choice is not None and frame is not None and choice.step == frame.step:
            with suppress(Full):
                self._choices.put_nowait(choice)
            self.wake()

    def _publish(self, page: Page, reader: Reader) -> None:
        if (update := self._dialogue.update_for(page, reader)) is not None:
            self._server.document = update.document
            self._server.send(update.frame, update.for_latecomers)

"""The browser's tabs as one window, which shows the pages of one presenter after another.

Every tab has the same page, and keeps nothing that a reload could lose. A choice names the *step*
at which it was made. The step rises with each choice that is carried out, and whenever the player
is asked something else. So a late click, a double click or a second tab makes no second move.
"""

import tempfile
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from queue import Empty, Full, Queue
from typing import Self

from ...base.safe_text import safe
from ...present import Reader, _
from ...present.page import DOWNLOAD, Line, Page, Stage, Tone
from ...present.presenter import Presenter, Remember
from .choices import Choice, read_choice, store_files
from .frames import DECKS, Frame, Looks
from .server import Server

TAB_GRACE = 20.0
"""Seconds without a tab: enough to reload it, or to reopen one that was closed by mistake."""
FIRST_TAB_GRACE = 120.0
_BROWSER_STARTS = 10.0
_LONGEST_WAIT = 0.5
"""On Windows, Ctrl-C does not interrupt a wait."""


class Window:
    def __init__(self, preferred: Mapping[str, str], remember: Remember) -> None:
        self._remember = remember
        self._looks = Looks(preferred.get("colours") == "four", preferred.get("sound") != "off")
        self._inbox: Queue[Choice | None] = Queue(8)
        self._folder = tempfile.TemporaryDirectory(prefix="skatnet-", ignore_cleanup_errors=True)
        self._server = Server(self._receive)
        self._opened = time.monotonic()
        self._frame: Frame | None = None
        self._asked: object = None
        self._step = self._taken = 0
        self._told: list[str] = []
        self._parting: list[str] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        reader = self._frame.reader if self._frame else Reader()
        self._publish(Page(Stage.CLOSED, lines=tuple(map(Line, self._parting))), reader)
        self._server.close()
        self._folder.cleanup()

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

    def wake(self) -> None:
        """Any thread may call it."""
        with suppress(Full):
            self._inbox.put_nowait(None)

    def show(self, presenter: Presenter) -> None:
        """Until its page is `CLOSED`."""
        for _pause in self.showing(presenter):
            pass

    def showing(self, presenter: Presenter) -> Iterator[None]:
        """As `show`, but it yields before each page, so that the caller can pass news on."""
        presenter.on_change, self._parting, self._asked = self.wake, [], None
        while True:
            yield
            if (page := presenter.page()).stage is Stage.CLOSED:
                return
            self._publish(page, presenter.reader)
            with suppress(Empty):
                choice = self._inbox.get(timeout=min(presenter.next_change() + 0.01, _LONGEST_WAIT))
                if choice is not None and choice.step == self._step:
                    self._carry_out(choice, page, presenter)

    def show_meanwhile(self, texts: list[str], reader: Reader) -> None:
        """While there is nothing to choose. If nothing follows, these are the last words."""
        self._parting = texts
        self._publish(Page(Stage.CONNECTING, lines=tuple(map(Line, texts))), reader)

    def part_with(self, texts: list[str], *, is_awaited: bool = False) -> None:
        """For the last page. With `is_awaited`, a browser that is still starting gets to see it."""
        self._parting = texts
        if is_awaited:
            self._server.has_had_a_tab.wait(_BROWSER_STARTS)

    def tell(self, lines: Iterable[Line]) -> None:
        """For a screen reader. An indented line lists what to type, and the page has buttons."""
        self._told += (line.text for line in lines if line.text[:1].strip())

    def _receive(self, message: str) -> None:
        if (choice := read_choice(message)) is not None:
            with suppress(Full):
                self._inbox.put_nowait(choice)

    def _publish(self, page: Page, reader: Reader) -> None:
        asked = page.stage, page.heading[:1], page.turn, page.question
        if asked != self._asked:
            self._asked, self._step = asked, self._step + 1
        frame = Frame(page, reader, self._looks, self._step, self._taken)
        if frame != self._frame or self._told:
            saved = (Path(line.about) for line in page.matters if line.offer == DOWNLOAD)
            self._server.document = next(saved, None)
            quiet = frame.as_json()
            self._server.send(frame.as_json(self._told) if self._told else quiet, quiet)
            self._frame, self._told = frame, []

    def _carry_out(self, choice: Choice, page: Page, presenter: Presenter) -> None:
        answers = page.question.answers if page.question else ()
        if choice.offer == "prefer":
            self._prefer(choice.value, presenter)
        elif any(offer.id == choice.offer for offer in (*page.offers, *answers)):
            self._choose(choice, page, presenter)
        else:
            return
        self._taken, self._step = self._step, self._step + 1

    def _choose(self, choice: Choice, page: Page, presenter: Presenter) -> None:
        value = safe(choice.value)
        if page.entry is not None and page.entry.is_path and choice.offer == page.entry.offer:
            try:
                value = str(store_files(choice.files, self.private_folder)) if choice.files else ""
            except OSError as error:
                with presenter.reader.reading():
                    text = _("The file could not be taken in: {cause}.")
                presenter.tell(Line(text.format(cause=error.strerror), Tone.REFUSAL))
                return
        self.tell(presenter.choose(choice.offer, value))

    def _prefer(self, wish: str, presenter: Presenter) -> None:
        if wish in DECKS:
            presenter.prefer(replace(presenter.reader, german_suits=wish == "german"))
            self._looks = replace(self._looks, four_colours=wish == "tournament")
            self._remember({"colours": "four" if self._looks.four_colours else "two"})
        elif wish in ("en", "de"):
            presenter.prefer(replace(presenter.reader, language=wish))
        elif wish == "sound":
            self._looks = replace(self._looks, has_sound=not self._looks.has_sound)
            self._remember({"sound": "on" if self._looks.has_sound else "off"})

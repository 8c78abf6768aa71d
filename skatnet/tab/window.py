"""The page of this tab. As `ui.web.window`, but it lets the table run while it waits."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from pathlib import Path

from ..present import Reader
from ..present.page import Line, Page, Stage
from ..present.presenter import Presenter
from ..store.preferences import preferences
from ..ui.web.choices import Choice, read_choice
from ..ui.web.dialogue import Dialogue, waiting_page
from .outside import Outside

_LONGEST_WAIT = 3600.0


class Window:
    def __init__(self, outside: Outside, data_dir: Path, uploads: Path, downloads: Path) -> None:
        """Whatever appears in `downloads` is handed to the browser."""
        stored = preferences(data_dir)
        self._outside = outside
        self._dialogue = Dialogue(stored.read(), stored.update, uploads)
        self._downloads = downloads
        self._handed_over: set[Path] = set()
        self._choices: deque[Choice] = deque(maxlen=8)
        self._has_news = asyncio.Event()

    def receive(self, message: str) -> None:
        if (choice := read_choice(message)) is not None:
            self._choices.append(choice)
            self.wake()

    def wake(self) -> None:
        self._has_news.set()

    def tell(self, lines: Iterable[Line]) -> None:
        self._dialogue.tell(lines)

    async def showing(self, presenter: Presenter) -> AsyncIterator[None]:
        """Until its page is `CLOSED`. It yields before each page."""
        presenter.on_change = self.wake
        self._dialogue.begin_anew()
        while True:
            yield
            self._has_news.clear()
            if (page := presenter.page()).stage is Stage.CLOSED:
                return
            self._publish(page, presenter.reader)
            if not self._choices:
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(presenter.next_change() + 0.01, _LONGEST_WAIT)):
                        await self._has_news.wait()
            if self._choices:
                self._dialogue.take(self._choices.popleft(), presenter)

    def show_meanwhile(self, texts: Iterable[str], reader: Reader) -> None:
        self._publish(waiting_page(texts), reader)

    def _publish(self, page: Page, reader: Reader) -> None:
        if (update := self._dialogue.update_for(page, reader)) is None:
            return
        if page.stage in (Stage.LIST, Stage.TEXT):
            for path in set(self._downloads.iterdir()) - self._handed_over:
                self._handed_over.add(path)
                self._outside.download(path.name, path.read_bytes(), path == update.document)
        self._outside.show(update.frame)

"""A tab from its start: the seams, the menu, and the tables that it leads to.

A phone throws a tab away without warning. So a tab notes that it is at a table, and if it finds
that note when it starts, it goes straight back.
"""

import asyncio
import errno
import os
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..app.commands import Command, Quit
from ..app.going_on import current_matches
from ..app.links import words_in
from ..app.news import Closed, News
from ..app.profile import as_preferred
from ..app.requests import (
    Departure,
    JoinRequest,
    PracticeRequest,
    ReplayRequest,
    Request,
    TableRequest,
)
from ..base.background import background, use_background
from ..base.errors import Failure
from ..language.i18n import LANGUAGES, Reader
from ..net.link.network import Network, use_network
from ..present.menu import tables
from ..present.menu.menu import Menu, MenuPage
from ..present.menu.start import open_menu
from ..store.disk import use_disk
from ..store.preferences import preferences
from ..table import events
from ..table.comeback import State
from . import wording
from .links import WebSockets
from .loop import TurnLoop
from .mirror import Mirror
from .outside import Outside
from .storage import NewerStorageError, Storage
from .thinking import SecondWorker, wake_bots
from .window import Window

LEAST_ROOM = 10_000_000
"""Bytes. A long match takes about half of that until it is over."""
_LACKS = ("host", "password", "internet", "site", "doctor", "pair", "browser", "quit")


class Tab:
    def __init__(self, outside: Outside, home: Path) -> None:
        """`home` is empty. Raises `NewerStorageError` and `OSError`."""
        self._outside = outside
        self._data_dir, self._downloads = home / "skatnet", home / "Downloads"
        os.environ["XDG_DOCUMENTS_DIR"] = str(self._downloads)
        for folder in (uploads := home / "tmp", self._downloads):
            folder.mkdir(parents=True, exist_ok=True)
        self._storage = Storage(*map(outside.storage, range(3)))
        self._mirror = Mirror(self._data_dir, self._storage)
        self._sockets = WebSockets(outside.sockets, outside.relay)
        self._second_worker = SecondWorker(outside.think)
        use_disk(self._mirror)
        use_network(Network(self._sockets.connect, self._sockets.relay))
        use_background(self._second_worker)
        self._preferences = preferences(self._data_dir)
        self._window = Window(outside, self._data_dir, uploads, self._downloads)
        self._answers: asyncio.Queue[int] = asyncio.Queue()
        self._loop = TurnLoop()
        self._running = self._loop.create_task(self._run())

    def take(self, event: str, number: int = 0, data: str | memoryview | None = None) -> float:
        """Runs for a turn. Returns after how many seconds the event "time" is wanted."""
        self._loop.call_soon(self._take, event, number, data)
        pause = self._loop.take_turn()
        if self._running.done():
            self._running.result()
        return pause

    def _take(self, event: str, number: int, data: str | memoryview | None) -> None:
        content = bytes(data) if isinstance(data, memoryview) else b""
        match event:
            case "chosen":
                self._window.receive(str(data))
            case "opened":
                self._sockets.opened(number)
            case "received":
                self._sockets.received(number, content)
            case "closed":
                self._sockets.closed(number)
            case "thought":
                self._second_worker.thought(number, content)
            case "answered":
                self._answers.put_nowait(number)

    async def _run(self) -> None:
        """For as long as the tab is open."""
        menu, is_new = self._open_menu(), True
        while True:
            async for _pause in self._window.showing(menu):
                self._hand_over_report()
                self._mirror.tidy_up()
                if menu.is_at_start:
                    await self._at_start(menu, is_new=is_new)
                    is_new = False
            if menu.has_quit:  # a tab has no way out, but Escape still leads here
                menu = self._open_menu()
                continue
            waiting = [line.text for line in menu.page().lines]
            self._window.show_meanwhile(waiting, menu.reader)
            menu.work(await self._carry_out(menu))

    def _hand_over_report(self) -> None:
        """The menu names a file with the details of a fault, and nobody can look into a tab's."""
        if (report := self._data_dir / "last-error.txt").exists():
            self._outside.download(report.name, report.read_bytes(), False)
            report.unlink()

    def _open_menu(self) -> Menu:
        wishes = (each[:2] for each in self._outside.languages.lower().split())
        language = next((each for each in wishes if each in LANGUAGES), "en")
        reader = as_preferred(self._data_dir, Reader(language, advice=wording.ADVICE))
        menu = open_menu(self._data_dir, reader, lambda steps, _total: steps, self._with_notes)
        menu.is_in_browser, menu.lacks = True, _LACKS
        if self._storage.was_damaged:
            with reader.reading():
                menu.say(wording.tell_damage())
        return menu

    def _with_notes(self, made: MenuPage) -> MenuPage:
        notes = wording.notes(self._outside.site, is_installed=self._outside.is_installed)
        return replace(made, page=replace(made.page, notes=tuple(notes)))

    async def _at_start(self, menu: Menu, *, is_new: bool) -> None:
        with menu.surviving():
            recent = [m for m in current_matches(self._data_dir) if m.state is State.RECENT]
            if not recent:
                self._outside.update()
                await self._answers.get()
            if is_new and self._outside.fragment:
                tables.join(menu, words_in(self._outside.fragment))
            elif is_new and recent and self._preferences.read().get("at_table") == "yes":
                tables.go_on(menu, recent[0])

    async def _carry_out(self, menu: Menu) -> Callable[[Request], Departure]:
        """The menu cannot wait. So this comes first, and the menu is then told how it has gone."""

        def fail(error: Exception, _request: Request) -> Departure:
            raise error

        departure = Departure()
        try:
            with menu.reader.reading():
                if isinstance(request := menu.request, ReplayRequest):
                    await self._replay(menu, request)
                elif request is not None:
                    departure = await self._visit(request)
        except Exception as error:
            return partial(fail, error)
        return lambda _request: departure

    async def _replay(self, menu: Menu, request: ReplayRequest) -> None:
        from ..app.replaying import replays_for
        from ..present.replay import Exercise, ReplayPresenter

        wanted: list[Exercise] = []
        presenter = ReplayPresenter(replays_for(menu.stored, request), wanted.append)
        while not presenter.is_closed:
            async for _pause in self._window.showing(presenter):
                if wanted:
                    break
            if wanted:
                await self._visit(PracticeRequest(wanted.pop()))

    async def _visit(self, request: TableRequest) -> Departure:
        try:
            self._outside.measure_room()
            if await self._answers.get() < LEAST_ROOM:
                raise Failure(wording.tell_no_room())
            if not isinstance(request, JoinRequest):
                background().begin(wake_bots)
            self._preferences.update({"at_table": "yes"})
            return await self._sit(request)
        finally:
            self._preferences.update({"at_table": "no"})
            self._outside.forget()

    async def _sit(self, request: TableRequest) -> Departure:
        from ..app.visits import Visit  # the menu is shown sooner without these
        from ..present.table import TablePresenter

        visit, window = Visit(self._data_dir, request), self._window
        commands, inbox = asyncio.Queue[Command](), deque[News]()

        def show(news: News) -> None:
            inbox.append(news)
            window.wake()
            if isinstance(news, events.MatchStarted) and news.root.settings.allows_hints:
                background().begin(wake_bots)

        async def run_table() -> Closed:
            closed = Closed(failed=True)
            try:
                closed = await visit.run(show, commands)
            except Failure as failure:
                closed = Closed((failure.remark,), failed=True)
            finally:
                show(closed)
            return closed

        table = asyncio.create_task(run_table())
        presenter = TablePresenter(commands.put_nowait, self._preferences.update)
        try:
            async for _pause in window.showing(presenter):
                while inbox:
                    window.tell(presenter.take(inbox.popleft()))
                window.tell(presenter.tick())
        finally:
            commands.put_nowait(Quit())
            closed = await table
        return Departure(closed.remarks, closed.failed, visit.target)


def start(outside: Outside, home: str) -> Tab | str:
    """Or else why not: a key of `wording.before_python`."""
    try:
        return Tab(outside, Path(home))
    except NewerStorageError:
        return "newer"
    except OSError as error:
        return "full" if error.errno == errno.ENOSPC else "refused"

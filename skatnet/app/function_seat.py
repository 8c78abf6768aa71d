"""A seat whose moves come from a program's function, for `skatnet.play`.

The table has its own thread, as under any interface, so it stays in touch with the others however
long the function thinks. The function runs in its caller's thread.
"""

import asyncio
from collections.abc import Sequence
from functools import partial
from os import PathLike
from typing import Self

from ..base.errors import Failure
from ..net.link.address import TRANSIT_PORT, parse_address, split_password
from ..rules import Card, Move, Pass, Re, SeatView, as_move, is_aside
from ..store.files import data_dir
from ..table import events
from ..wire.statements import Settings
from . import commands
from .arguments import read_name, read_password
from .hosting import host
from .internet import Internet
from .joining import join
from .news import Closed, News, Show, Told
from .options import HostOptions, Mover, SeatOptions
from .sitting import Resume
from .threads import TableThread


class FunctionSeat:
    def __init__(
        self,
        show: Show,
        target: str | None,
        name: str,
        password: str,
        folder: str | PathLike[str] | None,
        transit: Sequence[str],
    ) -> None:
        if not (name := read_name(name)):
            raise Failure(Told.NAME_NEEDED)
        self._is_alone = target is None
        address, pasted = split_password(target or "")
        options = SeatOptions(
            data_dir(folder),
            name,
            name_is_default=False,
            resume=Resume.NEVER if self._is_alone else Resume.IF_RECENT,
            mover=Mover.FUNCTION,
            password=read_password(password or pasted),
            internet=Internet.chosen(
                data_dir(folder), [parse_address(t, TRANSIT_PORT) for t in transit]
            ),
        )
        with_bots = partial(host, options, HostOptions(Settings(ranked=False), 3, 2, "strong"))
        self._thread = TableThread(
            with_bots if target is None else partial(join, options, address), show
        )
        self._closed: Closed | None = None
        self._path: str | None = None
        self._serial = (0, 0)
        self._after_aside = False

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_exception: object) -> None:
        """Among others the seat is kept, so that a corrected program can come back to it."""
        if self._is_alone:
            self._thread.send(commands.Leave())
            self._thread.closed.result()
        self._thread.close()

    async def __aenter__(self) -> Self:
        return self.__enter__()

    async def __aexit__(self, *_exception: object) -> None:
        await asyncio.to_thread(self.__exit__)

    @property
    def is_closed(self) -> bool:
        return self._closed is not None

    @property
    def transcript(self) -> str:
        """Its path, once the table has closed. Raises `Failure` if no match was played."""
        assert self._closed is not None
        if self._path is not None and not self._closed.failed:
            return self._path
        cause = self._closed.remarks[0]
        raise Failure(cause.code, **cause.details)

    def take(self, news: News) -> SeatView | None:
        """Returns the view if the function is to move."""
        match news:
            case events.Turn():
                self._serial, self._after_aside = news.serial, False
                return news.view
            # A concession or an open hand uses no turn up, so the same turn is asked again.
            case events.Situation(view=SeatView() as view) if self._after_aside and view.is_to_move:
                self._after_aside = False
                return view
            case events.Dealt():
                self._after_aside = False
            case events.MatchEnded() if not news.forgotten:
                self._path = news.path
            case Closed():
                self._closed = news
        return None

    def answer(self, view: SeatView, answer: Move | Card | str) -> None:
        move = as_move(answer)
        assert view.position is not None
        if view.deal.awaits_re and move != Re():
            move = Pass()  # a function that only knows cards is asked for one when it is due
        view.deal.after(view.position, move, view.hand)
        self._after_aside = is_aside(move) and not view.deal.awaits_re
        self._thread.send(commands.MakeMove(move, self._serial))

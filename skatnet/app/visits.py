"""From a request to a table that is ready to run: the checks, and what is remembered."""

import asyncio
import os
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..base.errors import Failure
from ..language.i18n import _
from ..ledger.signing import seats_allowed
from ..net.link.address import split_password
from ..net.link.proxy import place_of
from ..records.circle.signing import stake_in
from ..store.identities import Identities, file_stem
from ..store.journal import Approach
from ..store.preferences import acquaintances, preferences
from ..table.events import Notice
from ..wire.codec import MAX_SEATS
from ..wire.statements import Settings
from .arguments import BadRequest, read_password
from .circles import circle_called, circles_called, open_circles, read_circle_name, table_of
from .commands import Command
from .hosting import host
from .internet import Internet
from .joining import join
from .lessons import LESSONS
from .mistakes import learn_from_mistakes
from .news import Closed, Dialling, News, Show
from .options import HostOptions, Mover, SeatOptions
from .practice import course, practise
from .profile import default_name
from .requests import (
    CourseRequest,
    HostRequest,
    JoinRequest,
    Links,
    MistakesRequest,
    PlayRequest,
    PracticeRequest,
    Seating,
    TableRequest,
)
from .settings import HOUSE_SETTINGS, SETTINGS, with_changes, with_remembered
from .threads import Table

_NO_LINKS = Links(direct=False, sync=False)


class Visit:
    def __init__(self, data_dir: Path, request: TableRequest) -> None:
        """Raises `BadRequest`."""
        self.target = ""
        """Of a guest, once it is known."""
        self.data_dir = data_dir
        self._new_name: str | None = None
        try:
            self._table = self._table_for(request)
        except Failure as failure:
            raise BadRequest(failure.remark.code, **failure.remark.details) from None

    async def run(self, show: Show, queue: asyncio.Queue[Command]) -> Closed:
        """A `Table`."""

        def pass_on(news: News) -> None:
            self._remember_name()
            if isinstance(news, Dialling):
                self.target = news.target
            show(news)

        try:
            return await self._table(pass_on, queue)
        finally:
            self._remember_name()

    def _table_for(self, request: TableRequest) -> Table:
        folder = self.data_dir
        match request:
            case PlayRequest():
                table = _against_bots(folder, request)
                return partial(host, self._seat(request.seating, _NO_LINKS), table)
            case HostRequest():
                table = _for_guests(folder, request)
                return partial(host, self._seat(request.seating, request.links), table)
            case JoinRequest(links=links):
                self.target, pasted = split_password(request.target)
                if links.password is None:
                    links = replace(links, password=pasted)
                seat = replace(self._seat(request.seating, links), watch=request.watch)
                return partial(join, seat, self.target)
            case CourseRequest():
                return _course(folder, request)
            case PracticeRequest():
                return partial(practise, request.exercise, default_name(folder))
            case MistakesRequest():
                return partial(learn_from_mistakes, folder, request)

    def _seat(self, seating: Seating, links: Links) -> SeatOptions:
        folder, self._new_name = self.data_dir, seating.name
        damage = preferences(folder).inspect(), acquaintances(folder).inspect()
        return SeatOptions(
            folder,
            seating.name or default_name(folder),
            name_is_default=seating.name is None,
            resume=seating.resume,
            mover=seating.mover,
            password=read_password(links.password or ""),
            direct=links.direct and not links.proxy,
            proxy=links.proxy,
            sync=links.sync,
            internet=Internet.chosen(folder, links.transits, agrees=links.agrees_to_relay),
            notices=tuple(filter(None, damage)),
            match=seating.match,
            approach=Approach(
                transits=tuple(map(str, links.transits)),
                proxy=str(place_of(links.proxy)) if links.proxy else None,
                direct=links.direct,
                sync=links.sync,
                has_password=bool(links.password),
            ),
        )

    def _remember_name(self) -> None:
        """Not before its key exists: a remembered name without one means that the key was lost."""
        name = self._new_name
        if name and os.path.exists(Identities(self.data_dir).path(file_stem(name))):
            preferences(self.data_dir).update({"name": name})
            self._new_name = None


def _against_bots(data_dir: Path, request: PlayRequest) -> HostOptions:
    seats, settings = _wanted_settings(data_dir, request, 3, Settings(ranked=False))
    return HostOptions(settings, seats, 2, request.bot_level)


def _for_guests(data_dir: Path, request: HostRequest) -> HostOptions:
    folder, name = open_circles(data_dir), request.circle
    circle = circle_called(folder, name) if circles_called(folder.ours, name) else None
    name = circle.id.hex() if circle else name and read_circle_name(name)
    if request.stake is not None and not name:
        raise Failure(_("--stake needs --circle"))
    if circle is None:
        seats, settings = _wanted_settings(data_dir, request, 4, Settings())
    elif request.stake in (None, stake_in(circle.roll.terms.stakes)):
        usual = table_of(circle.roll.terms)
        seats, settings = with_changes(seats_allowed(usual), usual, request.settings)
    else:
        raise Failure(
            _("that circle has its stake; to change it, see: skatnet circle terms --help")
        )
    if "seats" not in request.settings:
        seats = min(max(seats, request.bots + 1), MAX_SEATS)
    if request.bots >= seats:
        raise Failure(_("--bots must leave one of the --seats for you"))
    # The invite's secret does not guard the port, and a relay's owner knows our address.
    bind = request.bind or ("127.0.0.1" if request.relay else None)
    return HostOptions(
        settings,
        seats,
        request.bots,
        request.bot_level,
        bind,
        request.port,
        request.relay,
        request.is_open,
        name,
        request.stake,
        takes_rules_of_sheet=request.seating.mover is Mover.PERSON
        and request.settings.keys().isdisjoint(("pub", "scoring", *HOUSE_SETTINGS)),
        site=request.site,
    )


def _wanted_settings(
    data_dir: Path, request: PlayRequest | HostRequest, seats: int, settings: Settings
) -> tuple[int, Settings]:
    """A program gets what it asks for, whatever a person has played before."""
    if request.seating.mover is Mover.PERSON:
        is_alone = isinstance(request, PlayRequest)
        keys = set(HOUSE_SETTINGS if is_alone else SETTINGS)
        if not request.settings.keys().isdisjoint(("pub", *HOUSE_SETTINGS)):
            keys -= HOUSE_SETTINGS.keys()
        seats, settings = with_remembered(data_dir, seats, settings, keys, is_alone)
    return with_changes(seats, settings, request.settings)


def _course(data_dir: Path, request: CourseRequest) -> Table:
    if (request.lesson or 0) > len(LESSONS):
        raise Failure(_("there are {count} lessons").format(count=len(LESSONS)))
    damage = preferences(data_dir).inspect()
    name = request.name or default_name(data_dir)

    async def table(show: Show, queue: asyncio.Queue[Command]) -> Closed:
        if damage:
            show(Notice.of(damage))
        return await course(data_dir, request.lesson, name, show, queue)

    return table

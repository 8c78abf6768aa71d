"""What comes before joining: finding a table, and asking about the relay if it takes one."""

import asyncio
import os
import time
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from ..base.errors import Failure, Remark
from ..crypto.identity import Identity
from ..net.link.address import split_password
from ..net.link.dial import any_answers
from ..net.link.proxy import connector
from ..net.routes.ladder import Ladder
from ..net.routes.nearby import Lookout
from ..net.routes.reception import MAX_EXPECTED
from ..net.routes.search import Found, Search
from ..net.routes.ways import ByWords, Known, Way, way_to
from ..net.tasks import Tasks
from ..store.friends import Friends
from ..store.identities import Identities
from ..table.codes import Denial
from ..table.events import Notice, Refused
from ..table.seat.occupant import Occupant
from . import commands
from .arguments import read_password
from .commands import Command
from .internet import PUBLIC_RELAY
from .links import site_in, words_in
from .news import Dialling, Looking, Show, Told
from .options import Mover, SeatOptions

LOOK_AROUND = 2.0
"""How long it takes to be sure what is at home, and to hear of a second table."""
LOOK_FAR = 6.0
IDLE_TIME = 20 * 60.0
"""After that a list that nobody picks from leaves the relays alone."""


class Finder:
    """A person chooses, and may wait for a table to open. A program gets a few seconds."""

    def __init__(self, options: SeatOptions, show: Show, queue: asyncio.Queue[Command]) -> None:
        self.options = options
        """With the player's answers."""
        self._show = show
        self._queue = queue
        self._is_attended = options.mover is Mover.PERSON
        self._for_the_table: list[Command] = []
        self._way: Way | None = None
        self._target = ""
        self._looks_again = False
        self._changed = asyncio.Event()
        self._tasks = Tasks()

    async def find(self, target: str) -> Way | None:
        """None if the player has quit. Raises `Failure`."""
        if target.strip():
            self._aim_at(target)
        if self._way is None or self._lacks_relay:
            self._tasks.spawn(self._take_commands())
            self._tasks.spawn(self._decide())
            await self._tasks.stopped()
            await self._tasks.cancel()
            self._hand_commands_on()
        if self._tasks.error is not None:
            raise self._tasks.error
        return self._way

    def _aim_at(self, target: str) -> None:
        """A link names its relay, as an invite does. Raises `Failure`."""
        site, options = site_in(target), self.options
        self._way, self._target = way_to(words_in(target)), target
        if site is None or options.internet.is_only_way or site.relay in options.internet.in_use:
            return
        internet = options.internet.also_at(site.relay)
        named = tuple(str(each) for each in internet.relays if each != PUBLIC_RELAY)
        self.options = replace(
            options,
            internet=internet,
            approach=replace(options.approach, transits=named),
            notices=(*options.notices, Remark(Told.SITE_NOT_KEPT)),
        )

    @property
    def _lacks_relay(self) -> bool:
        return isinstance(self._way, ByWords) and not self.options.internet.agreed

    async def _decide(self) -> None:
        while self._way is None:
            await self._list_tables()
        if isinstance(way := self._way, ByWords) and self._lacks_relay:
            self._show(Dialling(self._target))
            if not await self._is_at_home(way):
                await self._ask_about_relay()
        self._show(Dialling(self._target))
        self._tasks.stop()

    async def _list_tables(self) -> None:
        """Until a table is chosen, the relays change, or the player wants to look again."""
        loop, internet, search = (
            asyncio.get_running_loop(),
            self.options.internet,
            self._new_search(),
        )
        at_home = self._tasks.spawn(search.look_at_home())
        at_relays = self._tasks.spawn(search.look_at_relays())
        began, shown, was_down, self._looks_again = loop.time(), None, False, False
        while self._way is None and self.options.internet == internet and not self._looks_again:
            waited, tables = loop.time() - began, search.tables
            if has_stopped := search.uses_relays and waited > IDLE_TIME:
                at_relays.cancel()
            news = Looking(tuple(tables), internet, has_stopped=has_stopped)
            if self._is_attended and news != shown:
                self._show(shown := news)
            if (is_down := bool(search.troubles)) != was_down:
                was_down = is_down
                self._show(_about_relays(search))
            patience = LOOK_AROUND if tables or not internet.agreed else LOOK_FAR
            if not self._is_attended and waited > patience:
                self._way = Known(_the_only(tables).key)
            await self._wait(0.25)
        at_home.cancel()
        at_relays.cancel()

    def _new_search(self) -> Search:
        options, friends, borrowed = self.options, {}, {}
        if stored := Identities(options.data_dir).next_free(options.name):
            known = Friends(options.data_dir, stored.name, int(time.time()))
            friends = dict(islice(known.played_with.items(), MAX_EXPECTED))
            borrowed = known.borrowed
            if known.trouble is not None:
                self._show(Notice.of(known.trouble))
        identity = stored.identity if stored else Identity(os.urandom(32))
        me, connect = Occupant(options.name, identity, os.urandom), connector(options.proxy)
        transits = options.internet.transits(connect)
        ladder = Ladder(me, options.password, connect, transits, borrowed=borrowed)
        return Search(ladder, friends, self._changed.set)

    async def _is_at_home(self, way: ByWords) -> bool:
        """A table behind a firewall is as good as elsewhere, if the relay is still an option."""
        if self.options.proxy:
            return False
        lookout = Lookout(lambda table: way.cue_for(table) is not None)
        watching = self._tasks.spawn(lookout.watch())
        is_found = await lookout.finds_any(LOOK_AROUND)
        addresses = [address for table in lookout.tables for address in table.addresses]
        watching.cancel()
        return await any_answers(addresses, LOOK_AROUND) if is_found and self._may_ask else is_found

    @property
    def _may_ask(self) -> bool:
        return self._is_attended and self.options.internet.agreed is None

    async def _ask_about_relay(self) -> None:
        if self._may_ask:
            self._show(Looking((), self.options.internet, needs_answer=True))
        while self._may_ask:
            await self._wait(None)
        if not self.options.internet.agreed:
            raise Failure(Told.NOT_AT_HOME)

    async def _wait(self, seconds: float | None) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._changed.wait()
        self._changed.clear()

    async def _take_commands(self) -> None:
        while not self._tasks.is_stopped:
            try:
                self._obey(await self._queue.get())
            except Failure as refusal:
                self._show(Refused.of(refusal.remark))
            self._changed.set()

    def _obey(self, command: Command) -> None:
        options = self.options
        match command:
            case commands.Quit() | commands.Leave():
                self._way = None
                self._tasks.stop()
            case commands.UseInternet():
                internet = options.internet.answered(options.data_dir, command.agreed)
                self.options = replace(options, internet=internet)
            case commands.NameTable("") if self._way is None:
                self._looks_again = True
            case commands.NameTable() if self._way is None:
                target, password = split_password(command.target)
                self._aim_at(target)
                self.options = replace(
                    self.options, password=read_password(password) or options.password
                )
            case commands.InputEnded():
                self._is_attended = False
                self._for_the_table.append(command)
            case _ if self._is_attended:
                raise Failure(Denial.NOT_AT_TABLE)
            case _:
                self._for_the_table.append(command)

    def _hand_commands_on(self) -> None:
        while not self._queue.empty():
            self._for_the_table.append(self._queue.get_nowait())
        for command in self._for_the_table:
            self._queue.put_nowait(command)


def _about_relays(search: Search) -> Notice:
    failure = next(iter(search.troubles.values()), None)
    return Notice(Told.RETRYING, failure=failure.remark) if failure else Notice(Told.RELAY_BACK)


def _the_only(tables: list[Found]) -> Found:
    tables = [each for each in tables if not each.has_refused] or tables[:1]
    if not tables:
        raise Failure(Told.NO_TABLE_FOUND)
    if len(tables) > 1:
        listed = (f"{each.name} ({each.address})" if each.address else each.name for each in tables)
        raise Failure(Told.SEVERAL_TABLES, tables=", ".join(listed))
    return tables[0]

"""`skatnet host` and `skatnet play`."""

from __future__ import annotations

import asyncio
import os
import socket
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ..base.errors import Failure
from ..crypto.identity import Identity
from ..language.i18n import _
from ..net.link.dial import Connector
from ..net.link.links import Link, LocalLink
from ..net.link.ports import open_port
from ..net.link.proxy import connector
from ..net.link.trouble import ConnectFailure
from ..net.node import Node, now
from ..net.routes.entrance import Entrance
from ..net.routes.interfaces import own_addresses
from ..net.routes.invite import Invite, relay_claim
from ..protocol import NEWEST
from ..store.journal import Journal
from ..table import events
from ..table.lobby.guest import Guest
from ..table.lobby.host import Host
from ..table.seat.occupant import Occupant
from .bot_seats import take_turn
from .news import Closed, Invitation, News, TableOpen
from .options import HostOptions, SeatOptions
from .seat import RunningTable
from .settings import changed

BOT_NAMES = ("Robo", "Chip", "Bit")
LINGER = 10.0
"""How long a host who is done waits for guests who have not yet seen the end."""


class Hosting(RunningTable):
    host: Host

    def __init__(
        self, options: SeatOptions, table: HostOptions, show: Callable[[News], None]
    ) -> None:
        super().__init__(options, show)
        self._table = table
        self._starts_itself = options.auto or table.port is None
        self._bots: list[Node] = []
        self._bots_on_their_way = 0
        self._relay_up: bool | None = None

    def start(self) -> None:
        if self._bots_on_their_way:
            asyncio.get_running_loop().call_later(0.02, self.node.act, self.start)
        else:
            self.host.start(int(time.time()))

    def configure(self, changes: dict[str, str]) -> None:
        wishes = self.host.wishes
        for key, value in changes.items():
            wishes = changed(*wishes, key, value)
        self.host.configure(*wishes)

    def add_bot(self) -> None:
        if (
            self.host.live
            or len(self.host.players) + self._bots_on_their_way >= self.host.wishes[0]
        ):
            raise Failure(_("no seat is free"))
        self._seat_bot(self.sitting.new_bot(BOT_NAMES[len(self.sitting.bots) % len(BOT_NAMES)]))

    def remove(self, name: str) -> None:
        self.host.remove(name)

    async def _open(self) -> None:
        table, connect = self._table, connector(self.options.proxy)
        role = "play" if table.port is None else "host"
        me = self._sit_down(role, f"{table.bind or '*'} {table.port} {table.relay}")
        port = None if table.port is None else self._open_port(table.port)
        resumed_bots = self.sitting.resume_bots() if self.sitting.root else []
        journal = self.sitting.journal
        self.host = Host(
            me,
            now(),
            table.seats,
            table.settings,
            journal.saved,
            shares_addresses=self.options.direct,
        )
        self.node = Node(self.host, journal, self._on_event, self.tasks)
        if port is not None:
            self._accept_guests(port, connect)
        if table.relay is None:
            self.is_open.set()
        self._show_notices()
        self.node.act()
        for bot in resumed_bots:
            self._seat_bot(bot)
        if self.sitting.root is None:
            self._add_missing_bots()

    def _add_missing_bots(self) -> None:
        free = self.host.wishes[0] - len(self.host.players)
        for _number in range(min(free, self._table.bots - len(self._bots))):
            self.add_bot()

    def _open_port(self, wanted: int) -> socket.socket:
        journal = self.sitting.journal
        try:
            port = open_port(self._table.bind, journal.header.port or wanted)
        except Failure:
            if wanted or self.sitting.root or not journal.header.port:
                raise
            port = open_port(self._table.bind, 0)
        journal.set_header(replace(journal.header, port=port.getsockname()[1]))
        return port

    def _accept_guests(self, port: socket.socket, connect: Connector) -> None:
        password, secret = self.options.password, self.sitting.journal.header.secret
        door = Entrance(self.host, password, self.tasks, self._carry)
        door.open_on(port)
        listening = TableOpen(port.getsockname()[1], (), bool(password))
        if self._table.relay is None:
            lines = (Invitation(_(reach.value), str(each)) for reach, each in own_addresses(port))
            self.show(replace(listening, invitations=tuple(lines)))
            return
        invite = Invite.of_host(self._table.relay, secret)
        line = Invitation(_("anywhere, through the relay"), str(invite))
        listening = replace(listening, invitations=(line,), invite=str(invite))
        door.open_at_relay(connect, invite, relay_claim(secret), partial(self._on_relay, listening))

    def _on_relay(self, listening: TableOpen, failure: ConnectFailure | None) -> None:
        was_up, self._relay_up = self._relay_up, failure is None
        if was_up is None and failure is not None and self.host.session is None:
            raise failure
        if was_up is None:
            self.show(listening)
            self.is_open.set()
        if failure is not None and was_up is not False:
            self.show(events.Notice(f"{failure} {_('Trying again.')}"))
        elif failure is None and was_up is False:
            self.show(events.Notice(_("The relay is back.")))

    async def _carry(self, link: Link, address: str | None = None) -> None:
        await self.node.carry(link, self.host.link_up, address)

    def _seat_bot(self, journal: Journal) -> None:
        identity = Identity(journal.header.secret)
        guest = Guest(
            Occupant(journal.header.name, identity, os.urandom, NEWEST, bot=True),
            now(),
            journal.saved,
        )
        on_its_way = guest.live is None

        def on_event(event: events.Event) -> None:
            nonlocal on_its_way
            if isinstance(event, events.Turn):
                level = self._table.bot_level
                self.tasks.spawn(take_turn(node, event, level, paced=self._is_watched()))
            elif on_its_way and isinstance(event, events.LobbyChanged | events.TurnedAway):
                on_its_way = False
                self._bots_on_their_way -= 1

        node = Node(guest, journal, on_event, self.tasks)
        self._bots.append(node)
        self._bots_on_their_way += on_its_way
        near, far = LocalLink.pair(self.sitting.identity.key, identity.key, NEWEST)
        self.tasks.spawn(self._carry(near))
        self.tasks.spawn(node.carry(far, guest.host_link_up))
        self.tasks.spawn(node.keep_time())

    def _is_watched(self) -> bool:
        """Whether anyone may need time to follow the bots."""
        if self.options.auto:
            return False
        has_guests = any(not player.bot for player in self.host.players[1:])
        return has_guests or (self.options.by_person and not self.leaving)

    def _on_event(self, event: events.Event) -> None:
        super()._on_event(event)
        if isinstance(event, events.LobbyChanged):
            if self._starts_itself and len(event.lobby.players) == event.lobby.seats:
                asyncio.get_running_loop().call_soon(self.node.act, self._start_if_full)
        elif isinstance(event, events.MatchEnded) and event.forgotten:
            asyncio.get_running_loop().call_soon(self.node.act, self._add_missing_bots)
        elif isinstance(event, events.Left) and event.is_me:
            session = self.host.live
            if session is not None and not session.ledger.over:
                text = _("You keep the table running until the match ends: the others need it.")
                self.show(events.Notice(text))

    def _start_if_full(self) -> None:
        is_first = not (self.host.live or self.matches_ended)
        if self._starts_itself and is_first and len(self.host.players) == self.host.wishes[0]:
            self._starts_itself = False
            self.start()

    def _after_leave(self) -> None:
        """The host stays until the match ends."""

    def _is_needed_after_leaving(self) -> bool:
        return True

    def _finish(self) -> None:
        self.tasks.spawn(self._linger())

    async def _linger(self) -> None:
        deadline = now() + (0 if self._resumable else LINGER)
        while not self.host.guests_are_done and now() < deadline:
            await asyncio.sleep(0.02)
        self.stop(Closed())

    async def _close(self) -> None:
        for node in self._bots:
            node.halt()
        await super()._close()

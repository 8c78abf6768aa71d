"""`skatnet host` and `skatnet play`."""

from __future__ import annotations

import asyncio
import os
import socket
import time
from collections.abc import Callable
from dataclasses import replace

from .. import bots
from ..crypto.handshake import link_password
from ..crypto.identity import Identity
from ..errors import Failure
from ..i18n import _
from ..net.gate import Gate
from ..net.interfaces import own_addresses
from ..net.link import Link, LocalLink
from ..net.listen import accept_links, open_port
from ..net.node import Node, now
from ..net.secure import Credentials
from ..store.journal import Journal
from ..table import events
from ..table.guest import Guest
from ..table.host import Host
from ..table.occupant import Occupant
from ..ui.port import Closed, Invitation, Listening, News
from ..ui.settings import changed
from .bot_seat import take_turn
from .options import HostOptions, SeatOptions
from .running import RunningTable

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
        table = self._table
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
        self._starts_itself &= self.host.live is None
        if port is not None:
            await self._accept_guests(port)
        self._show_notices()
        self.node.act()
        for bot in resumed_bots:
            self._seat_bot(bot)
        for _number in range(0 if self.sitting.root else table.bots):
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

    async def _accept_guests(self, port: socket.socket) -> None:
        credentials = Credentials(self.sitting.identity, link_password(self.options.password))
        gate = Gate(self.host.is_at_table)
        invitations = [Invitation(_(reach.value), str(each)) for reach, each in own_addresses(port)]
        self.tasks.spawn(accept_links(port, gate, credentials, self.tasks, self._carry))
        self.show(Listening(port.getsockname()[1], tuple(invitations), bool(self.options.password)))

    async def _carry(self, link: Link, address: str | None = None) -> None:
        await self.node.carry(link, lambda number: self.host.link_up(number, link.key, address))

    def _seat_bot(self, journal: Journal) -> None:
        identity = Identity(journal.header.secret)
        guest = Guest(
            Occupant(journal.header.name, identity, os.urandom, bot=True), now(), journal.saved
        )
        on_its_way = guest.live is None

        def on_event(event: events.Event) -> None:
            nonlocal on_its_way
            if isinstance(event, events.Turn):
                self.tasks.spawn(take_turn(node, event, bots.choose, paced=self._is_watched()))
            elif on_its_way and isinstance(event, events.LobbyChanged | events.TurnedAway):
                on_its_way = False
                self._bots_on_their_way -= 1

        node = Node(guest, journal, on_event, self.tasks)
        self._bots.append(node)
        self._bots_on_their_way += on_its_way
        near, far = LocalLink.pair(self.sitting.identity.key, identity.key)
        self.tasks.spawn(self._carry(near))
        self.tasks.spawn(node.carry(far, lambda number: guest.host_link_up(number, far.key)))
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
        elif isinstance(event, events.Left) and event.is_me:
            session = self.host.live
            if session is not None and not session.ledger.over:
                text = _("You keep the table running until the match ends: the others need it.")
                self.show(events.Notice(text))

    def _start_if_full(self) -> None:
        if self._starts_itself and len(self.host.players) == self.host.wishes[0]:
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

"""The ways in to one peer: a port, and meetings at relays."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ...crypto.handshake import NoEntry
from ...crypto.meeting import Meeting
from ...table.lobby.door import Arrival
from ..link.dial import require_key
from ..link.links import Carrier, Link, SecureLink, Stream
from ..link.network import network
from ..link.ports import accept_forever, is_from_this_machine, peer_address, send_at_once
from ..link.secure import Credentials, Porter
from ..link.throttle import Throttle, origin_of
from ..link.trouble import ConnectFailure
from ..node import Introduce, Node
from ..relay.transit import Report, Transit
from ..tasks import Tasks
from .cues import Cue
from .ladder import Ladder, Rung
from .shortcuts import Shortcuts


async def take_calls(port: socket.socket, take: Callable[[Stream, str], None]) -> None:
    """Until cancelled. `take` gets each stream, and the address that it has come from."""

    def connected(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        send_at_once(writer.transport)
        if address := peer_address(writer.transport):
            take(Stream(reader, writer), address)
        else:
            writer.transport.abort()

    await accept_forever(
        port, lambda: asyncio.StreamReaderProtocol(asyncio.StreamReader(), connected)
    )


class Entrance:
    def __init__(
        self, node: Node, tasks: Tasks, ladder: Ladder, introduce: Introduce, *, goes_direct: bool
    ) -> None:
        self.ladder = ladder
        self.shortcuts = Shortcuts()
        self.answer: Callable[[Arrival], NoEntry | None] = self._answer_as_guest
        self.follow_cue: Callable[[bytes], Cue | None] = lambda _sent: None
        self.note_older_caller: Callable[[], object] = lambda: None
        """A host replaces these three."""
        self._node = node
        self._tasks = tasks
        self._introduce = introduce
        self._goes_direct = goes_direct and network().has_sockets
        self._throttle = Throttle(node.peer.is_at_table, self.shortcuts.takes)

    def open_on(self, port: socket.socket) -> None:
        self.shortcuts.port = port

        def take(stream: Stream, address: str) -> None:
            self._tasks.spawn(self._admit(stream, origin_of(address), b"", address))

        self._tasks.spawn(take_calls(port, take))

    async def wait_for_anyone(self, transit: Transit, meeting: Meeting, report: Report) -> None:
        """Until cancelled."""
        origin = f"{meeting.name} {transit.address}"
        while True:
            stream = await transit.pair_up(meeting, report, listening=True)
            self._tasks.spawn(self._admit(stream, origin, meeting.secret))

    def waiting_for(self, key: bytes | None, meeting: Meeting) -> list[Rung]:
        """Without a key, for whoever has the meeting's secret."""
        return [partial(self.wait_for, each, key, meeting) for each in self.ladder.transits]

    async def wait_for(self, transit: Transit, key: bytes | None, meeting: Meeting) -> SecureLink:
        # An origin of its own, so that nobody with the words or the invite can use up its limits.
        origin = f"{meeting.name} {transit.address}"
        porter = Porter.for_all_with(self.ladder.credentials(meeting.secret))
        while True:
            stream = await transit.pair_up(meeting, lambda _failure: None, listening=True)
            with suppress(TimeoutError, ConnectFailure):
                async with asyncio.timeout(self.ladder.answer_time):
                    link = await self._throttle.admit(stream, origin, porter, is_private=True)
                if link is not None:
                    return require_key(link, key, transit.address)

    async def carry(
        self, link: Link, address: str | None = None, introduce: Introduce | None = None
    ) -> None:
        """Run a link until it goes down. `address` is where it has dialled our port from."""
        seeking = None
        if isinstance(link, SecureLink) and link.stream.carrier is Carrier.TRANSIT:
            seeking = self._tasks.spawn(self._go_direct(link))
        try:
            await self._node.carry(link, introduce or self._introduce, address)
        finally:
            if seeking is not None:
                seeking.cancel()

    async def _go_direct(self, link: SecureLink) -> None:
        """The words alone do not tell anyone where we are. That takes a seat."""
        if self._goes_direct:
            await self._node.until(lambda: self._node.peer.is_at_table(link.key))
            await self.shortcuts.seek(link)

    async def _admit(
        self, stream: Stream, origin: str, secret: bytes, address: str | None = None
    ) -> None:
        is_local = address is not None and is_from_this_machine(stream.writer.transport)

        def credentials_for(sent: bytes) -> Credentials | None:
            if secret or not sent:
                return self.ladder.credentials(secret)
            cue = self.follow_cue(sent)
            return None if cue is None else self.ladder.credentials_by(cue)

        def answer(key: bytes, name: str, credentials: Credentials) -> NoEntry | None:
            return self.answer(Arrival(key, name, origin, credentials.is_invitation, is_local))

        porter = Porter(credentials_for, answer, self.note_older_caller)
        if link := await self._throttle.admit(stream, origin, porter):
            await self.carry(link, address)

    def _answer_as_guest(self, caller: Arrival) -> NoEntry | None:
        is_welcome = caller.is_invited or self._node.peer.is_at_table(caller.key)
        return None if is_welcome else NoEntry.NOT_WANTED

"""The ways in to one peer: a port, a place at `skatnet relay`, and meetings at transit relays."""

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
from ..link.ports import accept_forever, is_from_this_machine, peer_address, send_at_once
from ..link.secure import Credentials, Porter
from ..link.throttle import Throttle, origin_of
from ..link.trouble import ConnectFailure
from ..node import Introduce, Node
from ..relay.client import wait_at_relay
from ..relay.transit import RENEWAL, Report, Transit
from ..tasks import Tasks
from .cues import Cue
from .invite import Invite
from .ladder import Ladder, Rung
from .shortcuts import Shortcuts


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
        self._goes_direct = goes_direct
        self._throttle = Throttle(node.peer.is_at_table, self.shortcuts.takes)

    def open_on(self, port: socket.socket) -> None:
        self.shortcuts.port = port
        self._tasks.spawn(self._accept(port))

    def open_at_relay(
        self,
        invite: Invite,
        claim: bytes,
        on_status: Callable[[ConnectFailure | None], object] = lambda _failure: None,
    ) -> None:
        def paired(stream: Stream) -> None:
            self._tasks.spawn(self._admit(stream, "relay", invite.secret))

        connect = self.ladder.connect
        self._tasks.spawn(wait_at_relay(connect, invite.relay, claim, paired, on_status))

    async def wait_for_anyone(self, transit: Transit, meeting: Meeting, report: Report) -> None:
        """Until cancelled."""
        while True:
            stream = await transit.pair_up(meeting, report, listening=True)
            self._tasks.spawn(self._admit(stream, f"words {transit.address}", meeting.secret))

    def waiting_for(self, key: bytes, meeting: Meeting, renewal: float = RENEWAL) -> list[Rung]:
        return [
            partial(self._wait_for, each, key, meeting, renewal) for each in self.ladder.transits
        ]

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

    async def _accept(self, port: socket.socket) -> None:
        def connected(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            send_at_once(writer.transport)
            if address := peer_address(writer.transport):
                self._tasks.spawn(
                    self._admit(Stream(reader, writer), origin_of(address), b"", address)
                )
            else:
                writer.transport.abort()

        await accept_forever(
            port, lambda: asyncio.StreamReaderProtocol(asyncio.StreamReader(), connected)
        )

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

    async def _wait_for(
        self, transit: Transit, key: bytes, meeting: Meeting, renewal: float
    ) -> SecureLink:
        # An origin of its own, so that nobody who knows the words can use up its limits.
        origin = f"{key.hex()} {transit.address}"
        porter = Porter.for_all_with(self.ladder.credentials(meeting.secret))
        while True:
            stream = await transit.pair_up(meeting, lambda _: None, listening=True, renewal=renewal)
            with suppress(TimeoutError, ConnectFailure):
                async with asyncio.timeout(self.ladder.answer_time):
                    link = await self._throttle.admit(stream, origin, porter, is_private=True)
                if link is not None:
                    return require_key(link, key, transit.address)

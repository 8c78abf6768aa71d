"""The ways in to one peer: a port, and a place at a relay."""

import asyncio
import socket
from collections.abc import Awaitable, Callable

from ...crypto.handshake import link_password
from ...table.lobby.peer import Peer
from ..link.dial import Connector
from ..link.links import Link, Stream
from ..link.ports import peer_address, send_at_once
from ..link.secure import Credentials
from ..link.throttle import Throttle, origin_of
from ..link.trouble import ConnectFailure
from ..relay.client import wait_at_relay
from ..tasks import Tasks
from .invite import Invite


class Entrance:
    def __init__(
        self,
        peer: Peer,
        password: str,
        tasks: Tasks,
        carry: Callable[[Link, str | None], Awaitable[None]],
    ) -> None:
        """`carry` runs each link, and is told where it comes from unless that is a relay."""
        self._me = peer.me
        self._password = password
        self._throttle = Throttle(peer.is_at_table)
        self._tasks = tasks
        self._carry = carry

    def open_on(self, port: socket.socket) -> None:
        self._tasks.spawn(self._accept(port))

    def open_at_relay(
        self,
        connect: Connector,
        invite: Invite,
        claim: bytes,
        on_status: Callable[[ConnectFailure | None], object] = lambda _failure: None,
    ) -> None:
        def paired(stream: Stream) -> None:
            self._tasks.spawn(self._admit(stream, None, invite.secret))

        self._tasks.spawn(wait_at_relay(connect, invite.relay, claim, paired, on_status))

    async def _accept(self, port: socket.socket) -> None:
        def connected(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            send_at_once(writer.transport)
            if address := peer_address(writer.transport):
                self._tasks.spawn(self._admit(Stream(reader, writer), address))
            else:
                writer.transport.abort()

        server = await asyncio.start_server(connected, sock=port)
        try:
            await asyncio.Future()
        finally:
            server.close()  # not `wait_closed`, which would wait for every connection

    async def _admit(self, stream: Stream, address: str | None, invite_secret: bytes = b"") -> None:
        password = link_password(self._password, invite_secret)
        credentials = Credentials(self._me.identity, password, self._me.protocol)
        origin = "relay" if address is None else origin_of(address)
        if link := await self._throttle.admit(stream, origin, credentials):
            await self._carry(link, address)

"""Moving a link from the transit relay to a direct stream.

Both ends say where they are, over the link. Each then dials the other's port. Most homes let
nothing in, but their IPv6 firewalls admit answers. So both also dial each other at once, each from
the very port that the other dials: each firewall takes the other end's call for the answer to its
own. This is TCP's simultaneous open.

On every stream that comes about, each end shows the other's ticket. The end that dialled the link
picks the first such stream and says so on it, since two ends that each picked could disagree.
"""

import asyncio
import os
import random
import socket
from collections.abc import Callable, Coroutine
from contextlib import suppress
from time import monotonic
from typing import Any

from ...base.rate import Bucket
from ...wire.signals import MAX_ADDRESSES, TICKET_SIZE, Whereabouts
from ..link.address import Address
from ..link.dial import connect_directly
from ..link.links import STREAM_ERRORS, Carrier, SecureLink, Stream
from ..link.ports import accept, peer_address, send_at_once
from ..link.secure import MOVE_GREETING
from ..link.trouble import ConnectFailure
from ..tasks import Tasks
from .interfaces import Reach, loopback_for, may_dial, outgoing_ipv6, own_addresses

SEARCH_TIME = 10.0
_DIAL_ROUND = 2.5
_MOST_ARRIVALS = 2 * MAX_ADDRESSES
_PICKED = b"+"


class Shortcuts:
    def __init__(self) -> None:
        self.port: socket.socket | None = None
        """Where we listen."""
        self.open_ports: dict[bytes, Address] = {}
        """Where each player listens. That may still work once the relay is gone."""
        self._searches: dict[bytes, Callable[[Stream], bool]] = {}
        self._allowance = Bucket(24, 1 / 20)
        """A player could name any machine's address, and have us dial it at each reconnect."""

    def takes(self, stream: Stream, ticket: bytes) -> bool:
        """For a stream that has come in at our port."""
        return ticket in self._searches and self._searches[ticket](stream)

    def note_port(self, link: SecureLink) -> None:
        """For a link that we have dialled: announcements can be drowned out, but this cannot."""
        transport = link.stream.writer.transport
        if link.stream.carrier is Carrier.NOTHING and (address := peer_address(transport)):
            self.open_ports[link.key] = Address(address, transport.get_extra_info("peername")[1])

    async def seek(self, link: SecureLink) -> None:
        """Failing is normal, and silent: the link stays where it is."""
        if not self._allowance.take(monotonic()):
            return
        search = _ShortcutSearch(link, self.port)
        self._searches[search.ticket] = search.take_arrival
        try:
            if address := await search.run():
                self.open_ports[link.key] = address
        finally:
            del self._searches[search.ticket]


class _ShortcutSearch:
    def __init__(self, link: SecureLink, port: socket.socket | None) -> None:
        self.ticket = os.urandom(TICKET_SIZE)
        self._link = link
        self._port = port
        self._tasks = Tasks()
        self._streams: list[Stream] = []
        relay = peer_address(link.stream.writer.transport)
        self._is_local = relay is not None and loopback_for(relay) is not None

    async def run(self) -> Address | None:
        """Returns the other end's port, if it is at the address that the link has moved to."""
        opener = self._open_opener()
        try:
            self._link.signal(self._whereabouts(opener))
            # They answer once we have a seat, and that may wait for a person's answer.
            theirs = await self._link.whereabouts
            for text in set(theirs.addresses):
                if theirs.port and self._may_dial(text):
                    self._tasks.spawn(self._dial(Address(text, theirs.port)))
            goal = theirs.opener_address
            if opener and goal and theirs.opener_port and ":" in goal and self._may_dial(goal):
                self._tasks.spawn(self._open_together(opener, (goal, theirs.opener_port)))
            # The end that does not pick stays longer, so that no pick can find it gone.
            with suppress(TimeoutError):
                async with asyncio.timeout(SEARCH_TIME if self._link.dialled else 2 * SEARCH_TIME):
                    await self._tasks.stopped()
        finally:
            self._tasks.stop()
            self._tasks.cancel_soon()
            for stream in self._streams:
                if stream is not self._link.stream:
                    stream.abort()
            if opener is not None:
                opener.close()
        far = peer_address(self._link.stream.writer.transport) if self._has_moved else None
        return (
            Address(far, theirs.port) if far and far in theirs.addresses and theirs.port else None
        )

    @property
    def _has_moved(self) -> bool:
        return self._link.stream in self._streams

    def take_arrival(self, stream: Stream) -> bool:
        if self._tasks.is_stopped or len(self._streams) >= _MOST_ARRIVALS:
            return False
        self._streams.append(stream)
        self._tasks.spawn(self._try(stream, has_shown_ticket=True))
        return True

    def _whereabouts(self, opener: socket.socket | None) -> Whereabouts:
        found = own_addresses(self._port) if self._port else []
        usable = [
            each for reach, each in found if self._is_local or reach is not Reach.THIS_MACHINE
        ]
        return Whereabouts(
            self.ticket,
            tuple(each.host for each in usable[-MAX_ADDRESSES:]),
            usable[0].port if usable else None,
            *(opener.getsockname()[:2] if opener else (None, None)),
        )

    def _may_dial(self, text: str) -> bool:
        """Those who meet at a relay on their own machine look for each other only there."""
        with suppress(ValueError):
            is_loopback = loopback_for(text) is not None
            return may_dial(text, host_is_local=True) and is_loopback == self._is_local
        return False

    def _open_opener(self) -> socket.socket | None:
        address, bound = outgoing_ipv6(), self._port.getsockname()[0] if self._port else "::"
        with suppress(OSError):
            if address is not None and bound in ("::", address) and not self._is_local:
                return _bound_to((address, 0))
        return None

    async def _dial(self, address: Address) -> None:
        with suppress(ConnectFailure):
            self._streams.append(stream := await connect_directly(address))
            await self._try(stream)

    async def _open_together(self, opener: socket.socket, goal: tuple[str, int]) -> None:
        """A firewall that answers "no" ends our call at once, but still admits the other's.

        So we listen for a while between calls. The pauses are random, to keep the two ends from
        always doing the same thing at the same time.
        """
        loop, place = asyncio.get_running_loop(), opener.getsockname()
        opener.close()

        async def call(end: socket.socket) -> socket.socket:
            await loop.sock_connect(end, goal)
            return end

        async def listen(end: socket.socket) -> socket.socket:
            end.listen(1)
            return await accept(end)

        while True:
            for step, seconds in ((call, _DIAL_ROUND), (listen, random.uniform(0.2, 0.6))):
                if stream := await _stream_by(step, place, seconds):
                    self._streams.append(stream)
                    await self._try(stream)
            await asyncio.sleep(0.05)

    async def _try(self, stream: Stream, *, has_shown_ticket: bool = False) -> None:
        link, ours = self._link, MOVE_GREETING + self.ticket
        with suppress(*STREAM_ERRORS):
            stream.writer.write(MOVE_GREETING + (await asyncio.shield(link.whereabouts)).ticket)
            if not (has_shown_ticket or await stream.reader.readexactly(len(ours)) == ours):
                return
            is_picked = link.dialled or await stream.reader.readexactly(1) == _PICKED
            if is_picked and not self._tasks.is_stopped:
                if link.dialled:
                    stream.writer.write(_PICKED)
                link.move_to(stream)
                self._tasks.stop()


def _bound_to(place: tuple[Any, ...]) -> socket.socket:
    end = socket.socket(socket.AF_INET6)
    try:
        end.setblocking(False)
        end.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        end.bind(place)
    except OSError:
        end.close()
        raise
    return end


async def _stream_by(
    step: Callable[[socket.socket], Coroutine[Any, Any, socket.socket]],
    place: tuple[Any, ...],
    seconds: float,
) -> Stream | None:
    end = connection = None
    try:
        with suppress(OSError):
            async with asyncio.timeout(seconds):
                connection = await step(end := _bound_to(place))
            stream = Stream(*await asyncio.open_connection(sock=connection))
            send_at_once(stream.writer.transport)
            return stream
    finally:
        if end is not None and end is not connection:
            end.close()
    return None

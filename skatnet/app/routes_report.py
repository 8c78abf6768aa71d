"""Telling the interface how each player is reached."""

import asyncio
from collections.abc import Iterator
from weakref import WeakKeyDictionary

from ..net.link.links import Carrier, SecureLink, Stream
from ..net.link.ports import peer_address
from ..net.node import Node
from ..net.routes.interfaces import home_interfaces, is_at_home, loopback_for
from ..table.lobby.guest import Guest
from .news import PlayerRoute, Routes, Show, Via

_INTERVAL = 1.0
_CARRIED = {
    Carrier.PROXY: Via.VIA_PROXY,
    Carrier.RELAY: Via.VIA_RELAY,
    Carrier.TRANSIT: Via.VIA_RELAY,
}


class RoutesReport:
    def __init__(self, node: Node, show: Show) -> None:
        self._node = node
        self._show = show
        self._vias: WeakKeyDictionary[asyncio.StreamWriter, Via] = WeakKeyDictionary()
        """Asking the system for its networks is slow, so it is done once for each stream."""

    async def keep_telling(self) -> None:
        told = Routes(())
        while True:
            await asyncio.sleep(_INTERVAL)
            if told != (told := Routes(tuple(self._routes()))):
                self._show(told)

    def _routes(self) -> Iterator[PlayerRoute]:
        node, peer = self._node, self._node.peer
        is_guest = isinstance(peer, Guest)
        for player in peer.players:
            links = [link for link in node.links if link.key == player.key]
            routes = [
                PlayerRoute(player.name, self._via(link.stream), link.round_trip_ms)
                for link in links
                if isinstance(link, SecureLink)
            ]
            if routes:
                yield min(routes, key=lambda route: list(Via).index(route.via))
            elif not links and player.key != peer.me.identity.key:
                is_forwarded = is_guest and peer.links
                yield PlayerRoute(
                    player.name, Via.VIA_OTHERS if is_forwarded else Via.VIA_NOTHING, None
                )

    def _via(self, stream: Stream) -> Via:
        if stream.writer not in self._vias:
            address = peer_address(stream.writer.transport)
            is_near = address and (loopback_for(address) or is_at_home(address, home_interfaces()))
            direct = Via.VIA_HOME if is_near else Via.VIA_INTERNET
            self._vias[stream.writer] = _CARRIED.get(stream.carrier, direct)
        return self._vias[stream.writer]

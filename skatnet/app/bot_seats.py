"""Bots at a table: a host's own, and the one that plays a seat for `--auto`."""

import asyncio
import os
from collections.abc import Callable

from .. import bots
from ..crypto.identity import Identity
from ..net.link.links import LocalLink
from ..net.node import Node, now
from ..net.tasks import Tasks
from ..protocol import NEWEST
from ..rules import Phase
from ..store.journal import Journal
from ..table import events
from ..table.lobby.guest import Guest
from ..table.seat.occupant import Occupant

PAUSE = 0.7
TRICK_PAUSE = 1.5
"""Before leading, so that the finished trick can be seen."""
_NO_PAUSE_BELOW = 60.0
_NO_SEARCH_BELOW = 30.0


async def take_turn(node: Node, turn: events.Turn, level: str, *, paced: bool) -> None:
    deal, ready_at = turn.view.deal, now()
    left = float("inf") if turn.seconds_left is None else turn.seconds_left
    if paced and left >= _NO_PAUSE_BELOW:
        ready_at += TRICK_PAUSE if deal.phase is Phase.PLAYING and not deal.trick.cards else PAUSE
    # In a thread, so that thinking holds up neither beacons nor other peers' messages.
    move = await asyncio.to_thread(bots.player(level, hurried=left < _NO_SEARCH_BELOW), turn.view)
    await asyncio.sleep(ready_at - now())
    node.act(lambda: node.peer.move(move, turn.serial))


class BotSeat:
    """A guest like any other, with its own key and journal, linked to its host in memory."""

    def __init__(
        self, journal: Journal, level: str, is_watched: Callable[[], bool], tasks: Tasks
    ) -> None:
        header = journal.header
        me = Occupant(header.name, Identity(header.secret), os.urandom, NEWEST, bot=True)
        self._guest = Guest(me, now(), journal.saved)
        self._level = level
        self._is_watched = is_watched
        self._tasks = tasks
        self.node = Node(self._guest, journal, self._on_event, tasks)
        self.has_arrived = asyncio.Event()
        """Set once the host has seated it or turned it away."""

    def link_to(self, host_key: bytes) -> LocalLink:
        """Returns the host's end."""
        near, far = LocalLink.pair(host_key, self._guest.me.identity.key, NEWEST)
        self._tasks.spawn(self.node.carry(far, self._guest.host_link_up))
        self._tasks.spawn(self.node.keep_time())
        return near

    def _on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Turn):
            self._tasks.spawn(take_turn(self.node, event, self._level, paced=self._is_watched()))
        elif isinstance(event, events.LobbyChanged | events.TurnedAway):
            self.has_arrived.set()

"""How a host is found: announced at home, and waiting at the transit relays."""

import asyncio
import socket
from collections.abc import Iterable
from dataclasses import replace

from ...crypto.meeting import Meeting
from ...wire.messages import Contact
from ..node import Node
from ..relay.transit import RENEWAL, Report, Transit
from ..tasks import Tasks
from .entrance import Entrance
from .ladder import Rung
from .mesh import Mesh
from .nearby import Announcement, announce
from .words import Words

MAX_EXPECTED = 8
"""Each costs a waiting stream at each relay."""
_ABSENT_RENEWAL = 3 * RENEWAL


class Reception:
    def __init__(self, node: Node, entrance: Entrance, tasks: Tasks, port: socket.socket) -> None:
        self._peer = node.peer
        self._entrance = entrance
        self._tasks = tasks
        self._place = port.getsockname()[:2]
        self._running: list[asyncio.Task[None]] = []
        self._expected: list[Contact] = []
        self._mesh = Mesh(node, entrance, tasks, self._rungs_to)

    def open(self, transits: tuple[Transit, ...], words: Words, report: Report) -> None:
        """Also to change the relays. Links that exist are kept."""
        for task in self._running:
            task.cancel()
        entrance, me = self._entrance, self._peer.me
        entrance.ladder = replace(entrance.ladder, transits=transits)
        table = Announcement(me.name, me.identity.key, bool(entrance.ladder.password))
        works = []
        if transits:
            meeting = Meeting.by_words(words.numbers)
            table = replace(table, tag=meeting.tag(table.key))
            works = [entrance.wait_for_anyone(each, meeting, report) for each in transits]
        if not entrance.ladder.has_proxy:
            works.append(announce(table, *self._place))
        self._running = list(map(self._tasks.spawn, works))
        self._mesh.follow(())
        self._mesh.follow(self._expected)

    def expect(self, keys: Iterable[bytes]) -> None:
        """Those who need no words, the likeliest first."""
        others = [key for key in dict.fromkeys(keys) if key != self._peer.me.identity.key]
        self._expected = [Contact(key, None, None, None) for key in others[:MAX_EXPECTED]]
        self._mesh.follow(self._expected)

    def _rungs_to(self, contact: Contact) -> list[Rung]:
        key = contact.key
        meeting = Meeting.of_pair(self._peer.me.identity, key, "table", listening=True)
        renewal = RENEWAL if self._peer.is_at_table(key) else _ABSENT_RENEWAL
        return self._entrance.waiting_for(key, meeting, renewal)

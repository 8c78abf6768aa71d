"""How a host is found: announced at home, and waiting at relays."""

import asyncio
import socket
import time
from collections.abc import Iterable
from dataclasses import replace

from ...crypto.meeting import Meeting
from ...table.lobby.host import Host
from ...wire.messages import Contact
from ..node import Node
from ..relay.transit import Report, Transit
from ..tasks import Tasks
from .by_invite import ByInvite
from .cues import Signboard
from .entrance import Entrance
from .ladder import Rung
from .mesh import Mesh
from .nearby import FRIEND_TAGS, Announcement, announce
from .words import Words

MAX_EXPECTED = 8
"""Each costs a waiting stream at each relay."""


class Reception:
    def __init__(
        self, node: Node, entrance: Entrance, tasks: Tasks, port: socket.socket, secret: bytes
    ) -> None:
        """`secret` is the journal's."""
        assert isinstance(node.peer, Host)
        self._peer = node.peer
        self._signboard = Signboard(secret, bool(entrance.ladder.password))
        entrance.follow_cue = lambda sent: self._signboard.follow(sent, time.time())
        self._entrance = entrance
        self._tasks = tasks
        self._place = port.getsockname()[:2]
        self._running: list[asyncio.Task[None]] = []
        self._expected: list[Contact] = []
        self._by_invite: ByInvite | None = None
        self._mesh = Mesh(node, entrance, tasks, self._rungs_to)
        self._invited = Mesh(node, entrance, tasks, self._rungs_to_invited, node.peer.is_at_table)

    def open_by_invite(self, by_invite: ByInvite, report: Report) -> None:
        self._by_invite = by_invite
        meeting = by_invite.invite.meeting
        self._tasks.spawn(self._entrance.wait_for_anyone(by_invite.relay, meeting, report))
        self._invited.follow(self._expected)

    def open(self, transits: tuple[Transit, ...], words: Words, report: Report) -> None:
        """Also to change the relays. Links that exist are kept."""
        for task in self._running:
            task.cancel()
        entrance = self._entrance
        entrance.ladder = replace(entrance.ladder, transits=transits)
        works, self._signboard.words = [], None
        if transits:
            meeting = self._signboard.words = words.meeting
            works = [entrance.wait_for_anyone(each, meeting, report) for each in transits]
        if not entrance.ladder.has_proxy:
            works.append(announce(self._announcement, *self._place))
        self._running = list(map(self._tasks.spawn, works))
        self._mesh.follow(())
        self._mesh.follow(self._expected)

    def expect(self, keys: Iterable[bytes]) -> None:
        """Those who need no words, the likeliest first."""
        others = [key for key in dict.fromkeys(keys) if key != self._peer.me.identity.key]
        self._signboard.friends = list(map(self._meeting_with, others[:FRIEND_TAGS]))
        self._expected = [Contact(key, None, None) for key in others[:MAX_EXPECTED]]
        self._mesh.follow(self._expected)
        if self._by_invite is not None:
            self._invited.follow(self._expected)

    def _announcement(self) -> Announcement:
        name = self._peer.me.name if self._peer.free_seats else ""
        return self._signboard.announcement(name, time.time())

    def _meeting_with(self, key: bytes) -> Meeting:
        return Meeting.of_pair(self._peer.me.identity, key, "table", listening=True)

    def _rungs_to(self, contact: Contact) -> list[Rung]:
        """A friend's second computer has the same meeting, and a key that we may not know yet."""
        return self._entrance.waiting_for(None, self._meeting_with(contact.key))

    def _rungs_to_invited(self, contact: Contact) -> list[Rung]:
        assert self._by_invite is not None
        return self._by_invite.waiting_for(self._entrance, contact.key, "table")

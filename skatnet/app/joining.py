"""`skatnet join`."""

import asyncio
from functools import partial

from ..base.errors import Remark
from ..net.link.dial import backoff
from ..net.link.proxy import connector
from ..net.link.trouble import ConnectFailure, Trouble
from ..net.node import now
from ..net.routes.entrance import Entrance
from ..net.routes.mesh import Mesh
from ..net.routes.ways import Way, way_to
from ..store.sitting import Sitting
from ..table import events
from ..table.codes import Dismissal
from ..table.lobby.guest import Guest
from .commands import Command
from .news import Closed, Show, Told
from .options import SeatOptions
from .seat import Seat, sitting_down

LOBBY_PATIENCE = 20.0
"""How long a lost host is redialled when no match is being played."""
LEAVE_WAIT = 8.0
_LASTING = (Trouble.WRONG_PASSWORD, Trouble.OTHER_VERSION)
"""These do not pass by waiting."""


async def join(
    options: SeatOptions, target: str, show: Show, queue: asyncio.Queue[Command]
) -> Closed:
    way = way_to(target, connector(options.proxy))
    with sitting_down(options, "join", way.name) as (sitting, me):
        peer = Guest(me, now(), sitting.journal.saved, sitting.unfinished)
    return await Joining(options, sitting, peer, show, way).run(queue)


class Joining(Seat[Guest]):
    def __init__(
        self, options: SeatOptions, sitting: Sitting, peer: Guest, show: Show, way: Way
    ) -> None:
        super().__init__(options, sitting, peer, show)
        self._way = way
        self._route = way.to_host(peer.me, options.password)
        self._mesh = Mesh(peer, self.node, self.tasks, partial(way.to_guest, self._route))

    def _connect(self) -> None:
        if self.options.direct:
            if self._way.opens_firewall:
                self.show(events.Notice(Told.FIREWALL))
            header = self.sitting.journal.header
            entrance = Entrance(self.peer, self.options.password, self.tasks, self._mesh.carry)
            self.peer.listening = self._way.let_guests_in(entrance, header.secret, header.port)
            self.sitting.journal.set_port(self.peer.listening.port or header.port)
        self.tasks.spawn(self._stay_linked())

    async def _stay_linked(self) -> None:
        lost_at: float | None = None
        pauses, told, began = backoff(), set[bool](), now()
        while True:
            try:
                link = await self._route.dial()
            except ConnectFailure as failure:
                lasts = failure.trouble in _LASTING
                # Whoever answers there may be a stranger, and the other guests may play on.
                has_others = self.options.direct and self.peer.knows_other_guests
                if lost_at is None and (self.peer.session is None or (lasts and not has_others)):
                    raise
                if (lost_at is None or lasts) and lasts not in told:
                    self.show(events.Notice(Told.RETRYING, failure=failure.remark))
                    told.add(lasts)
            else:
                told.clear()
                linked_at = now()
                await self.node.carry(link, self.peer.host_link_up)
                lost_at = now()
                if lost_at - linked_at > 1:
                    pauses = backoff()
            if self.peer.live is None and now() - (lost_at or began) > LOBBY_PATIENCE:
                gone = (Remark(Told.HOST_GONE),)
                self.stop(Closed(gone, failed=not self.matches_ended, by_host=True))
            await asyncio.sleep(next(pauses))

    def _on_event(self, event: events.Event) -> None:
        if isinstance(event, events.LobbyChanged):
            self.is_open.set()
        if isinstance(event, events.TurnedAway):
            failed = not (event.code is Dismissal.TABLE_CLOSED and self.matches_ended)
            self.stop(Closed((event,), failed=failed, by_host=True))
        elif isinstance(event, events.ContactsChanged):
            self._mesh.follow(event.contacts if self.options.direct else ())
        elif not (isinstance(event, events.HostLink) and self.tasks.is_stopped):
            super()._on_event(event)

    def _leave(self) -> None:
        super()._leave()
        self.tasks.spawn(self._go_once_out())

    async def _go_once_out(self) -> None:
        """If our leaving has ended the match, its end is worth waiting for."""
        await self.node.until(lambda: not self.peer.has_seat, LEAVE_WAIT)
        if self.peer.has_seat and not self.peer.links:
            self.stop(Closed((Remark(Told.LEAVE_UNHEARD),)))
        elif self.peer.has_seat or self.peer.only_watches:
            self.stop(Closed())

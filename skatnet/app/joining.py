"""`skatnet join`."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial

from ..crypto.handshake import link_password
from ..i18n import _
from ..net.address import TABLE_PORT, parse_address
from ..net.dial import Route, backoff, connect_directly
from ..net.node import Node, now
from ..net.secure import Credentials
from ..net.trouble import ConnectFailure, Trouble
from ..table import events
from ..table.guest import Guest
from ..ui.port import Closed, News
from .options import SeatOptions
from .running import RunningTable

LOBBY_PATIENCE = 20.0
"""How long a lost host is redialled when no match is being played."""
LEAVE_WAIT = 8.0
_HOPELESS = (Trouble.WRONG_PASSWORD, Trouble.OTHER_VERSION)


class Joining(RunningTable):
    guest: Guest

    def __init__(self, options: SeatOptions, target: str, show: Callable[[News], None]) -> None:
        super().__init__(options, show)
        self._target = target

    async def _open(self) -> None:
        address = parse_address(self._target, TABLE_PORT)
        me = self._sit_down("join", str(address))
        self._show_notices()
        self.guest = Guest(me, now(), self.sitting.journal.saved)
        self.node = Node(self.guest, self.sitting.journal, self._on_event, self.tasks)
        credentials = Credentials(me.identity, link_password(self.options.password))
        self.tasks.spawn(self._stay_linked(Route(address, connect_directly, credentials)))

    async def _stay_linked(self, route: Route) -> None:
        lost_at: float | None = None
        pauses, told = backoff(), False
        while True:
            try:
                link = await route.dial()
            except ConnectFailure as failure:
                if lost_at is None and (self.guest.session is None or failure.trouble in _HOPELESS):
                    raise
                if lost_at is None and not told:
                    self.show(events.Notice(f"{failure} {_('Trying again.')}"))
                    told = True
            else:
                linked_at = now()
                await self.node.carry(link, partial(self.guest.host_link_up, key=link.key))
                lost_at = now()
                if lost_at - linked_at > 1:
                    pauses = backoff()
            if self.guest.live is None and now() - (lost_at or 0) > LOBBY_PATIENCE:
                text = _("The host is gone. For another match, someone must run: skatnet host")
                self.stop(Closed(text, failed=not self.matches_ended, by_host=True))
            await asyncio.sleep(next(pauses))

    def _on_event(self, event: events.Event) -> None:
        if isinstance(event, events.TurnedAway):
            failed = not (event.table_closed and self.matches_ended)
            self.stop(Closed(event.text, failed=failed, by_host=True))
        elif not (isinstance(event, events.HostLink) and self.tasks.is_stopped):
            super()._on_event(event)
        if isinstance(event, events.Left) and event.is_me and self.leaving:
            self._stop_if_out()

    def _after_leave(self) -> None:
        self._stop_if_out()
        text = _("Nobody could be told that you left. Run the same command to tell them.")
        asyncio.get_running_loop().call_later(LEAVE_WAIT, self._stop_if_seated, Closed(text))

    def _stop_if_out(self) -> None:
        """If our leaving has ended the match, its end is worth waiting for."""
        session = self.guest.live
        if session is not None and not session.is_seated and not session.ledger.over:
            self.stop(Closed())

    def _stop_if_seated(self, closed: Closed) -> None:
        session = self.guest.live
        if session is not None and session.is_seated:
            self.stop(Closed() if self.guest.links else closed)

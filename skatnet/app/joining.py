"""`skatnet join`."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ..base.errors import Failure
from ..crypto.handshake import link_password
from ..language.i18n import _
from ..net.link.address import Address
from ..net.link.dial import Route, backoff, connect_directly
from ..net.link.ports import open_port
from ..net.link.proxy import connector
from ..net.link.secure import Credentials
from ..net.link.trouble import ConnectFailure, Trouble
from ..net.node import Node, now
from ..net.relay.client import through_relay
from ..net.relay.requests import token_of
from ..net.routes.entrance import Entrance
from ..net.routes.invite import Invite, parse_target, relay_claim
from ..net.routes.mesh import Mesh, may_dial
from ..table import events
from ..table.lobby.guest import Guest
from ..wire.messages import Contact, Listening
from .news import Closed, News
from .options import SeatOptions
from .seat import RunningTable

LOBBY_PATIENCE = 20.0
"""How long a lost host is redialled when no match is being played."""
LEAVE_WAIT = 8.0
_LOOPBACK = ("127.0.0.1", "::1")
_LASTING = (Trouble.WRONG_PASSWORD, Trouble.OTHER_VERSION)
"""These do not pass by waiting."""


class Joining(RunningTable):
    guest: Guest

    def __init__(self, options: SeatOptions, target: str, show: Callable[[News], None]) -> None:
        super().__init__(options, show)
        self._target = target
        self._mesh: Mesh | None = None
        self._knows_others = False

    async def _open(self) -> None:
        target, connect = parse_target(self._target), connector(self.options.proxy)
        me = self._sit_down("join", str(target))
        self._show_notices()
        self.guest = Guest(me, now(), self.sitting.journal.saved)
        self.node = Node(self.guest, self.sitting.journal, self._on_event, self.tasks)
        invite = target if isinstance(target, Invite) else None
        password = link_password(self.options.password, invite.secret if invite else b"")
        credentials = Credentials(me.identity, password, me.protocol)
        if isinstance(target, Invite):
            route = Route(target.relay, through_relay(connect, target.token), credentials)
        else:
            route = Route(target, connect, credentials)
        if self.options.direct:
            self._mesh = Mesh(self.guest, self.node, self.tasks, partial(_route_to, route, invite))
            door = Entrance(self.guest, self.options.password, self.tasks, self._mesh.carry)
            self._open_door(door, route.address, invite)
        self.tasks.spawn(self._stay_linked(route))

    def _open_door(self, door: Entrance, host: Address, invite: Invite | None) -> None:
        journal = self.sitting.journal
        if invite is not None:
            claim = relay_claim(journal.header.secret)
            door.open_at_relay(connect_directly, invite, claim)
            self.guest.listening = Listening(None, token_of(claim))
            return
        bind = host.host if host.host in _LOOPBACK else None
        if bind is None:
            text = _(
                "The other guests may link to you directly. If a firewall asks, “no” is fine too."
            )
            self.show(events.Notice(text))
        # The port of our last run first: the others will be trying it.
        for wanted in (journal.header.port, 0):
            try:
                port = open_port(bind, wanted)
            except Failure:
                continue
            journal.set_header(replace(journal.header, port=port.getsockname()[1]))
            door.open_on(port)
            self.guest.listening = Listening(journal.header.port, None)
            return
        self.guest.listening = Listening(None, None)

    async def _stay_linked(self, route: Route) -> None:
        lost_at: float | None = None
        pauses, told = backoff(), set[bool]()
        while True:
            try:
                link = await route.dial()
            except ConnectFailure as failure:
                lasts = failure.trouble in _LASTING
                # Whoever answers there may be a stranger, and the other guests may play on.
                hopeless = self.guest.session is None or (lasts and not self._knows_others)
                if lost_at is None and hopeless:
                    raise
                if (lost_at is None or lasts) and lasts not in told:
                    self.show(events.Notice(f"{failure} {_('Trying again.')}"))
                    told.add(lasts)
            else:
                told.clear()
                linked_at = now()
                await self.node.carry(link, self.guest.host_link_up)
                lost_at = now()
                if lost_at - linked_at > 1:
                    pauses = backoff()
            if self.guest.live is None and now() - (lost_at or 0) > LOBBY_PATIENCE:
                text = _("The host is gone. For another match, someone must run: skatnet host")
                self.stop(Closed(text, failed=not self.matches_ended, by_host=True))
            await asyncio.sleep(next(pauses))

    def _on_event(self, event: events.Event) -> None:
        if isinstance(event, events.LobbyChanged):
            self.is_open.set()
        if isinstance(event, events.TurnedAway):
            failed = not (event.table_closed and self.matches_ended)
            self.stop(Closed(event.text, failed=failed, by_host=True))
        elif isinstance(event, events.ContactsChanged):
            if self._mesh is not None:
                self._mesh.follow(event.contacts)
                self._knows_others = bool(event.contacts)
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


def _route_to(host_route: Route, invite: Invite | None, contact: Contact) -> Route | None:
    """Another guest is reached the way that the host is: through the relay, or directly."""
    if invite is not None:
        if contact.relay_token is None:
            return None
        return replace(host_route, connect=through_relay(connect_directly, contact.relay_token))
    host = host_route.address.host
    is_local = host in ("localhost", *_LOOPBACK) or re.fullmatch(r"127[.0-9]+", host) is not None
    if contact.address is None or contact.port is None or contact.relay_token is not None:
        return None
    if not may_dial(contact.address, host_is_local=is_local):
        return None
    return replace(host_route, address=Address(contact.address, contact.port))

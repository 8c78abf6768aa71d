"""A host's ways in, and what its player is told about them."""

import asyncio
import socket
from collections.abc import Callable
from dataclasses import replace

from ..base.errors import Failure
from ..crypto.handshake import NoEntry
from ..net.link.address import Address
from ..net.link.trouble import ConnectFailure, Trouble
from ..net.node import TICK, Node, now
from ..net.routes.by_invite import ByInvite
from ..net.routes.entrance import Entrance
from ..net.routes.interfaces import Reach, home_interfaces, own_addresses
from ..net.routes.invite import Invite
from ..net.routes.reception import Reception
from ..net.routes.words import Words
from ..net.tasks import Tasks
from ..table.events import Notice
from ..table.lobby.door import Arrival, Door
from .internet import Internet
from .links import TabletSite
from .news import Invitation, Knocks, Show, TableOpen, Told
from .sitting import Sitting


class Knocking:
    """Puts the door before a host's entrance, and tells the player who waits at it."""

    def __init__(self, door: Door, entrance: Entrance, show: Show) -> None:
        self.door = door
        self._show = show
        self._told = Knocks(())
        self._has_told_of_older = False
        entrance.answer, entrance.note_older_caller = self._answer, self._note_older_caller

    async def keep_telling(self) -> None:
        while True:
            self.door.tick(now())
            self._tell_change()
            await asyncio.sleep(TICK)

    def decide(self, name: str, *, may_enter: bool) -> None:
        if (key := self.door.key_of(name)) is None:
            raise Failure(Told.NOBODY_KNOCKS)
        self.door.decide(key, may_enter=may_enter)
        self._tell_change()

    def _answer(self, caller: Arrival) -> NoEntry | None:
        answer = self.door.answer(caller, now())
        self._tell_change()
        return answer

    def _tell_change(self) -> None:
        if (knocks := Knocks(self.door.waiting)) != self._told:
            self._told = knocks
            self._show(knocks)

    def _note_older_caller(self) -> None:
        if not self._has_told_of_older:
            self._has_told_of_older = True
            self._show(Notice(Told.OLDER_CALLER))


class Doors:
    def __init__(
        self,
        node: Node,
        entrance: Entrance,
        tasks: Tasks,
        port: socket.socket,
        sitting: Sitting,
        show: Show,
    ) -> None:
        self._secret = sitting.journal.header.secret
        self.reception = Reception(node, entrance, tasks, port, self._secret)
        self._peer = node.peer
        self._entrance = entrance
        self._tasks = tasks
        self._port = port
        self._show = show
        self._is_open = False
        self._is_up: dict[object, bool] = {}
        """For each relay that has been tried."""
        bound, number = port.getsockname()[:2]
        lines = tuple(Invitation(reach, str(each)) for reach, each in own_addresses(port))
        has_password = bool(entrance.ladder.password)
        is_announced = bool(home_interfaces(bound)) and not entrance.ladder.has_proxy
        self._news = TableOpen(number, lines, has_password, is_announced=is_announced)

    def open(self, internet: Internet, relay: Address | None, on_open: Callable[[], None]) -> None:
        self._entrance.open_on(self._port)
        self._news = replace(self._news, internet=internet)
        if relay is None:
            self.use(internet)
            on_open()
        else:
            self._tasks.spawn(self._open_by_invite(internet, relay, on_open))

    def use(self, internet: Internet) -> None:
        words, transits = (
            Words.of_host(self._secret),
            internet.transits(self._entrance.ladder.connect),
        )
        for relay in internet.relays:
            self._is_up.pop(relay, None)
        self.reception.open(transits, words, self._on_transit)
        self._news = replace(self._news, words=str(words) if transits else None, internet=internet)
        self._is_open = True
        self._show(self._news)

    @property
    def internet(self) -> Internet:
        return self._news.internet

    def point_to(self, site: TabletSite | None) -> None:
        """It only shows a link. Whether its relay may be called is for `use` to say."""
        if site != self._news.site:
            self._news = replace(self._news, site=site)
            if self._is_open:
                self._show(self._news)

    async def _open_by_invite(
        self, internet: Internet, relay: Address, on_open: Callable[[], None]
    ) -> None:
        """An invite is shown only once its relay has answered, unless a match is being resumed."""
        invite = Invite.of_host(relay, self._secret, self._peer.me.identity.key)
        by_invite = ByInvite(invite, self._entrance.ladder)
        try:
            await by_invite.relay.check()
        except ConnectFailure:
            if self._peer.session is None:
                raise
        self.reception.open_by_invite(by_invite, self._tell_change)
        lines = (Invitation(Reach.RELAY, str(invite)),)
        self._news = replace(self._news, invitations=lines, invite=str(invite))
        self.use(internet)
        on_open()

    def _on_transit(self, failure: ConnectFailure) -> None:
        """During a match it is not worth a word: most links no longer need the relay."""
        if self._peer.live is None:
            self._tell_change(failure)

    def _tell_change(self, failure: ConnectFailure) -> None:
        is_up = failure.trouble is Trouble.NOBODY_THERE
        was_up, self._is_up[failure.place] = self._is_up.get(failure.place, True), is_up
        if was_up and not is_up:
            self._show(Notice(Told.RETRYING, failure=failure.remark))
            if (site := self._news.site) and site.relay == failure.place:
                self._show(Notice(Told.LINK_IS_DEAD))
        elif is_up and not was_up:
            self._show(Notice(Told.RELAY_BACK))

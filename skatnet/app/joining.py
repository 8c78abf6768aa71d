"""`skatnet join`."""

import asyncio
from dataclasses import replace
from functools import partial

from ..base.errors import Failure, Remark
from ..net.link.dial import PROXY_TIME, backoff
from ..net.link.network import network
from ..net.link.trouble import DOOR_PAUSES, LASTING_TROUBLES, ConnectFailure, Trouble
from ..net.node import now
from ..net.routes.ladder import ANSWER_TIME, RECOVERY_TIME, Rung, later
from ..net.routes.mesh import Mesh, OtherGuests
from ..net.routes.ways import ByWords, Known, Sought, Way
from ..net.tasks import first_of
from ..table import events
from ..table.codes import Dismissal
from ..table.comeback import State
from ..table.lobby.guest import Guest
from ..wire.messages import Contact, Listening
from . import commands
from .commands import Command
from .finding import Finder
from .news import Closed, Show, Told, WatchQuestion
from .options import Mover, SeatOptions
from .seat import Seat, sitting_down
from .sitting import Sitting

LOBBY_PATIENCE = 20.0
"""How long a lost host is redialled when no match is being played."""
FIRST_LOOK = ANSWER_TIME + 2
"""Long enough to hear of a table at home, and to dial it in vain."""
SEARCH_PATIENCE = RECOVERY_TIME + ANSWER_TIME
DOOR_PATIENCE = 10.0
"""How long a host at whose door we wait may fail to answer."""
LEAVE_WAIT = 8.0
_HOPEFUL = (Trouble.BUSY, Trouble.SOMEONE_ELSE, Trouble.BAD_TRANSIT, Trouble.NOBODY_THERE)
_TELLING = (*LASTING_TROUBLES, Trouble.BLOCKED_AT_HOME, *_HOPEFUL)
"""Of several failures, the first that is listed here says the most."""
_NO_SEAT_NOW = (Dismissal.MATCH_UNDER_WAY, Dismissal.TABLE_FULL)


async def join(
    options: SeatOptions, target: str, show: Show, queue: asyncio.Queue[Command]
) -> Closed:
    finder = Finder(options, show, queue)
    way, options = await finder.find(target), finder.options
    if way is None:
        return Closed()
    if not way.allows_transit:
        options = replace(options, internet=options.internet.only_if_named())
    # The password may have come with words that were pasted meanwhile.
    approach = replace(options.approach, target=way.name, has_password=bool(options.password))
    with sitting_down(options, "join", approach) as (sitting, me):
        peer = Guest(me, now(), sitting.journal.saved, sitting.unfinished)
    return await Joining(options, sitting, peer, show, way).run(queue)


class Joining(Seat[Guest]):
    def __init__(
        self, options: SeatOptions, sitting: Sitting, peer: Guest, show: Show, way: Way
    ) -> None:
        super().__init__(options, sitting, peer, peer.link_up, show)
        self._way = way
        guests = OtherGuests(self.entrance, partial(way.to_guest, self.entrance.ladder))

        def rungs_to(contact: Contact) -> list[Rung]:
            return guests.rungs_to(contact) + way.to_guest_by_invite(self.entrance, contact)

        self._mesh = Mesh(self.node, self.entrance, self.tasks, rungs_to, peer.is_at_table)
        # An address may lead to another host next week. The words and a match stay with theirs.
        is_bound = isinstance(way, Sought) or peer.live is not None
        self._host = self.friends.host_at(way.name) if is_bound else None
        self._noted_host: bytes | None = None
        recent = (each for each in sitting.unfinished if each.comeback.state is State.RECENT)
        roots = [sitting.root, *(each.root for each in recent)]
        hosts = (root.roster[0].key for root in roots if root)
        self._likely_host = next((key for key in hosts if key != sitting.identity.key), None)
        self._began = now()
        self._is_answered = asyncio.Event()
        self._is_answered.set()
        self._turned_away: events.TurnedAway | None = None
        """What stands if the player does not want to watch or wait."""
        self._may_ask = options.mover is Mover.PERSON and not options.watch
        peer.wish(watch=options.watch)
        self._came_to_watch = options.watch
        self._has_watched_to_the_end = False
        self._lost_at: float | None = None
        self._failures: dict[object, ConnectFailure] = {}
        """The latest from each place, since there last was a link."""
        self._told: set[bool] = set()
        self._kept_out: tuple[Trouble, float] | None = None
        """What the host's door last said, and when."""

    def _connect(self) -> None:
        if self.options.direct and network().has_sockets:
            if self._way.opens_firewall:
                self.show(events.Notice(Told.FIREWALL))
            header = self.sitting.journal.header
            self.peer.listening = self._way.let_guests_in(self.entrance, header.port)
            self.sitting.journal.set_port(self.peer.listening.port or header.port)
        elif self.options.direct:
            self.peer.listening = Listening(None)  # the other guests are met at the relay
        if self.options.mover is Mover.PERSON and (last := self._last_played()):
            self.show(events.Followable(last.takeover))
        self.tasks.spawn(self._stay_linked())

    async def _stay_linked(self) -> None:
        pauses = backoff()
        while link := await first_of(self._lose_patience(), *(rung() for rung in self._rungs())):
            self._failures.clear()
            self._told.clear()
            self._kept_out = None
            linked_at = now()
            if isinstance(self._way, Sought):
                self.entrance.shortcuts.note_port(link)
            await self.entrance.carry(link, introduce=self.peer.host_link_up)
            await self._is_answered.wait()
            self._lost_at = now()
            if self._lost_at - linked_at > 1:
                pauses = backoff()
            await asyncio.sleep(next(pauses))
        gone = (Remark(Told.HOST_GONE),)
        has_seen_an_end = self.matches_ended or self._has_watched_to_the_end
        self.stop(Closed(gone, failed=not has_seen_an_end, by_host=True))

    def _rungs(self) -> list[Rung]:
        ladder = replace(self.entrance.ladder, borrowed=self.friends.borrowed)
        rungs = self._way.to_host(replace(ladder, report=self._take_failure), self._host)
        if self._likely_host and isinstance(self._way, ByWords) and self._host is None:
            # Anyone may wait under the words, so the host of our match gets a head start.
            rungs = ladder.to_known_host(self._likely_host) + later(ANSWER_TIME, rungs)
        elif self._likely_host and self.peer.live and isinstance(self._way, Known):
            # The key that was picked from the list may have been one of another day.
            rungs += later(ANSWER_TIME, ladder.to_known_host(self._likely_host))
        if self._host and (address := self.entrance.shortcuts.open_ports.get(self._host)):
            rungs += ladder.along(ladder.route(address, self._host))
        return rungs

    async def _lose_patience(self) -> None:
        """Returns once the host counts as gone. Raises if it was never there."""
        while True:
            await asyncio.sleep(0.25)
            waited = now() - (self._lost_at or self._began)
            if self._kept_out is not None and self.peer.live is None:
                if now() - self._kept_out[1] > DOOR_PATIENCE:
                    return
            elif self.peer.session is None and self._lost_at is None:
                if isinstance(self._way, Sought) and waited > FIRST_LOOK:
                    extra = PROXY_TIME if self.entrance.ladder.has_proxy else 0.0
                    self._judge_search(is_over=waited > SEARCH_PATIENCE + extra)
            elif self.peer.live is None and waited > LOBBY_PATIENCE:
                return
            elif self._failures and waited > FIRST_LOOK:
                # A restart without the password reaches nobody, however long it tries.
                if self._lost_at is None and not self.node.links and self._lacks_password:
                    raise self._most_telling()
                self._tell_if_news(self._most_telling())

    @property
    def _lacks_password(self) -> bool:
        troubles = {each.trouble for each in self._failures.values()}
        return Trouble.WRONG_PASSWORD in troubles and troubles.isdisjoint(_HOPEFUL)

    def _take_failure(self, failure: ConnectFailure) -> None:
        lasts = failure.trouble in LASTING_TROUBLES
        if failure.trouble in DOOR_PAUSES:
            self._take_answer_of_door(failure)
        elif self._kept_out is not None and not lasts:
            if failure.trouble is Trouble.BUSY:  # so the host is still there
                self._kept_out = self._kept_out[0], now()
        elif isinstance(self._way, Sought):
            self._failures[failure.place] = failure
        elif self._lost_at is None and (
            self.peer.session is None or (lasts and not self._others_may_play_on)
        ):
            raise failure
        else:
            self._tell_if_news(failure)

    @property
    def _others_may_play_on(self) -> bool:
        """Whoever answers at the host's address may be a stranger, and must not end that."""
        return self.options.direct and self.peer.knows_other_guests

    def _take_answer_of_door(self, failure: ConnectFailure) -> None:
        is_playing = self.peer.has_seat and (self._lost_at is not None or self._others_may_play_on)
        if failure.trouble is Trouble.TURNED_AWAY and not is_playing:
            self.stop(Closed((Remark(Dismissal.REMOVED),), failed=True, by_host=True))
        elif self._kept_out is None or self._kept_out[0] is not failure.trouble:
            self.is_open.set()
            self.show(events.Notice.of(failure.remark))
        self._kept_out = failure.trouble, now()

    def _judge_search(self, *, is_over: bool) -> None:
        """A relay can lie, so its word ends the search only if no other relay gives hope."""
        relays, failures = [each.address for each in self.entrance.ladder.transits], self._failures
        has_hope = any(each not in failures for each in relays) or any(
            each.trouble in _HOPEFUL for each in failures.values()
        )
        is_real = any(
            e.trouble in LASTING_TROUBLES and e.place not in relays for e in failures.values()
        )
        if is_over or is_real or not has_hope:
            raise self._most_telling()
        if failures:
            self._tell_if_news(self._most_telling())

    def _most_telling(self) -> Failure:
        def rank(failure: ConnectFailure) -> int:
            return (*_TELLING, failure.trouble).index(failure.trouble)

        relays = self.entrance.ladder.transits
        silence = ConnectFailure(Trouble.NO_TRANSIT, relays[0].address) if relays else None
        is_picked = isinstance(self._way, Known)
        default = silence or Failure(Told.TABLE_GONE if is_picked else Told.NOT_AT_HOME)
        return min(self._failures.values(), key=rank, default=None) or default

    def _tell_if_news(self, failure: Failure) -> None:
        """That a link is lost is shown anyway."""
        lasts = failure.remark.code in LASTING_TROUBLES
        if (self._lost_at is None or lasts) and lasts not in self._told:
            self.show(events.Notice(Told.RETRYING, failure=failure.remark))
            self._told.add(lasts)

    def _note_company(self) -> None:
        key = self.peer.host_key
        host = next((each for each in self.peer.players if each.key == key), None)
        if host is not None and host.key != self._noted_host:
            self._host = self._noted_host = host.key
            self.friends.meet([(host.key, host.name)], playing=False)
            self.friends.note_host(host.key, self._way.name)

    def _on_event(self, event: events.Event) -> None:
        if isinstance(event, events.LobbyChanged):
            self.is_open.set()
        if isinstance(event, events.HostLink) and event.up and self.peer.live is not None:
            self._note_company()
        if isinstance(event, events.MatchEnded) and event.watched:
            self._has_watched_to_the_end = True
        if isinstance(event, events.TurnedAway) and event.code in _NO_SEAT_NOW and self._may_ask:
            self._may_ask, self._turned_away = False, event
            self._is_answered.clear()
            self.is_open.set()
            self.show(WatchQuestion(is_full=event.code is Dismissal.TABLE_FULL))
        elif isinstance(event, events.TurnedAway):
            has_lost_nothing = self.matches_ended or self._came_to_watch
            failed = not (event.code is Dismissal.TABLE_CLOSED and has_lost_nothing)
            self.stop(Closed((event,), failed=failed, by_host=True))
        elif isinstance(event, events.ContactsChanged):
            self._mesh.follow(event.contacts if self.options.direct else ())
        elif not (isinstance(event, events.HostLink) and self._is_going):
            super()._on_event(event)

    @property
    def _is_going(self) -> bool:
        """That the link goes down is then no news."""
        return self.tasks.is_stopped or not self._is_answered.is_set()

    def _obey_as_guest(self, command: commands.BeReady | commands.AnswerWatch) -> None:
        if isinstance(command, commands.BeReady):
            self.peer.wish(ready=True)
        elif command.watch:
            self.peer.wish(watch=True)
            self._came_to_watch = True
            self._is_answered.set()
        elif self._turned_away is not None and not self._is_answered.is_set():
            self._on_event(self._turned_away)

    def _quit(self, *reasons: Remark) -> None:
        if not self._is_answered.is_set():
            self._obey_as_guest(commands.AnswerWatch(False))
        super()._quit(*reasons)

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

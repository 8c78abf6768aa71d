"""What hosting and joining have in common: one seat's commands, events and way out."""

import asyncio
import os
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Generic, TypeVar

from ..base.errors import Failure, Remark
from ..base.safe_text import looks_like
from ..ledger.takeover import takeover_in
from ..net.link.links import SecureLink
from ..net.link.proxy import connector
from ..net.node import Introduce, Node
from ..net.routes.entrance import Entrance
from ..net.routes.ladder import Ladder
from ..net.tasks import Tasks
from ..records.archive import Archive
from ..records.results import MatchResult
from ..records.summary import Summary
from ..records.sync import Sync
from ..rules import Rule
from ..store.codes import Stored
from ..store.friends import Friends
from ..store.journal import Approach
from ..store.preferences import acquaintances
from ..table import events
from ..table.lobby.peer import Peer
from ..table.seat.occupant import Occupant
from ..wire.codec import encode
from ..wire.messages import Holdings, SyncMessage
from ..wire.notes import CircleMessage
from ..wire.statements import HINT, Root
from . import commands
from .bot_seats import answer, concerns_bot
from .circle_desk import CircleDesk
from .coaching import Coach
from .commands import Command, HostCommand
from .lessons import Exercise
from .news import Closed, News, Practised, SheetSoFar, Show, Told
from .options import Mover, SeatOptions
from .practice import practise
from .routes_report import RoutesReport
from .sitting import Resume, Sitting, take_sitting

P = TypeVar("P", bound=Peer)


@contextmanager
def sitting_down(
    options: SeatOptions, role: str, approach: Approach
) -> Iterator[tuple[Sitting, Occupant]]:
    """For building a seat. If that fails, the identity is free again and the match is kept."""
    sitting = take_sitting(
        options.data_dir,
        role,
        approach,
        options.name,
        any_name=options.name_is_default,
        resume=options.resume,
        only=options.match,
    )
    is_bot = options.mover.is_bot
    me = Occupant(
        sitting.name,
        sitting.identity,
        os.urandom,
        bot=is_bot,
        asks_before_dropping=options.mover is Mover.PERSON,
        gives_up=is_bot,
        stays=not is_bot,
        reads_results=options.mover is Mover.PERSON,
    )
    try:
        if is_bot and sitting.root is not None and sitting.root.settings.ranked:
            raise Failure(Told.RANKED_NEEDS_PERSON)
        sitting.unfinished = [
            m for m in sitting.unfinished if not (is_bot and m.root.settings.ranked)
        ]
        is_asked_in_time = options.mover is Mover.PERSON and options.resume is not Resume.NEVER
        if is_asked_in_time and sitting.unfinished:
            sitting.notices = [
                each for each in sitting.notices if each.code is not Stored.SET_ASIDE
            ]
        yield sitting, me
    except BaseException:
        sitting.close(has_offer=role == "join" and bool(sitting.journal.saved))
        raise


class Seat(ABC, Generic[P]):
    """Everything here runs in the table's thread."""

    stays_after_leaving = False

    def __init__(
        self, options: SeatOptions, sitting: Sitting, peer: P, introduce: Introduce, show: Show
    ) -> None:
        """`introduce` tells the core of a link that has come in."""
        self.options = options
        self.sitting = sitting
        self.peer = peer
        self.show = show
        self.archive = Archive(options.data_dir)
        peer.stored_takeover = self.archive.takeover_of
        self.tasks = Tasks()
        self.node = Node(peer, sitting.journal, self._on_event, self.tasks)
        connect = connector(options.proxy)
        ladder = Ladder(peer.me, options.password, connect, options.internet.transits(connect))
        self.entrance = Entrance(
            self.node, self.tasks, ladder, introduce, goes_direct=options.direct
        )
        self.friends = Friends(options.data_dir, sitting.name, int(time.time()))
        self.is_open = asyncio.Event()
        self.leaving = self._has_left = False
        self.matches_ended = 0
        self._closed = Closed()
        self._turn: events.Turn | None = None
        self._coach = Coach(show, self.tasks)
        self._practice: asyncio.Queue[Command] | None = None
        self._flagged: set[bytes] = set()
        self._befriended: set[bytes] = set()
        self.circles = self._circle_desk()
        self.circles.on_change = self._on_circles_changed
        shares = self.circles.seat.shares
        self._sync = Sync(self.node, options.data_dir, show, shares) if options.sync else None
        self._on_circles_changed()

    def _circle_desk(self) -> CircleDesk:
        return CircleDesk(self.options, self.node, self.show, self._stored_results)

    def _stored_results(self) -> Sequence[MatchResult] | None:
        return None if self._sync is None else self._sync.results

    def _on_circles_changed(self) -> None:
        """The members of one's circles are friends, who need neither words nor a knock."""
        if self._sync is not None:
            self._sync.offer_again()
        known = {*self.friends.played_with, *self._befriended, self.sitting.identity.key}
        members = [
            (key, each.name)
            for circle in self.circles.seat.circles
            for each in circle.roll.people
            for key in each.keys
            if each.is_member and key not in known
        ]
        if members:
            self._befriended.update(key for key, _name in members)
            self.friends.meet(members, playing=True)

    async def run(self, queue: asyncio.Queue[Command]) -> Closed:
        """Raises `Failure`."""
        try:
            remarks = (*self.options.notices, *self.sitting.notices, self.friends.trouble)
            for remark in filter(None, remarks):
                self.show(events.Notice.of(remark))
            self._connect()
            self.tasks.spawn(self.node.keep_time())
            self.tasks.spawn(self._take_commands(queue))
            self.tasks.spawn(RoutesReport(self.node, self.show).keep_telling())
            self.tasks.spawn(self.circles.run())
            if self._sync is not None:
                self.tasks.spawn(self._sync.run())
            await self.tasks.stopped()
        finally:
            await self._close()
        if self.tasks.error is not None:
            raise self.tasks.error
        if self._has_left and self._closed == Closed():
            return Closed((Remark(Told.SEAT_GIVEN_UP),))
        return self._closed

    def stop(self, closed: Closed) -> None:
        if self._closed == Closed():
            self._closed = closed
        self.tasks.stop()

    @abstractmethod
    def _connect(self) -> None:
        """Start the tasks that make and keep the links."""

    async def _take_commands(self, queue: asyncio.Queue[Command]) -> None:
        while True:
            command = await queue.get()
            await self._settle()
            self.node.act(partial(self._obey, command))

    async def _settle(self) -> None:
        """Let what the last command began finish before the next one."""
        await asyncio.sleep(0)

    def _obey(self, command: Command) -> None:
        """Raises `Failure`, which the node turns into a refusal."""
        match command:
            case commands.MakeMove():
                self.peer.move(command.move, command.serial)
            case commands.SendChat():
                self.peer.chat(command.text)
            case commands.AskHint():
                self._hint(command)
            case commands.Propose():
                self.peer.say(command.word)
            case commands.BeReady() | commands.AnswerWatch():
                self._obey_as_guest(command)
            case commands.AskCoach():
                self._coach.ask()
            case commands.Practise():
                if self._practice is None:
                    self._practice = asyncio.Queue()
                    self.tasks.spawn(self._practise(command.exercise, self._practice))
            case commands.AtPractice():
                if self._practice is not None:
                    self._practice.put_nowait(command.command)
            case commands.AnswerWait():
                self.peer.answer_wait(command.keep_waiting)
            case commands.AnswerGoOn():
                if (asked := self.peer.asked) is not None and not command.go_on:
                    self.sitting.journal.decline(asked.id)
                    self.show(events.Notice(Stored.SET_ASIDE))
                self.peer.answer_go_on(command.go_on)
            case commands.AnswerMatter():
                self.circles.answer(command)
            case commands.Leave():
                self._leave()
            case commands.Quit():
                self._quit()
            case commands.InputEnded():
                self.tasks.spawn(self._quit_once_open())
            case commands.NameTable():
                raise Failure(Told.NOT_LOOKING)
            case _:
                self._obey_as_host(command)

    def _obey_as_host(self, command: HostCommand) -> None:
        raise Failure(Told.HOST_ONLY)

    def _obey_as_guest(self, command: commands.BeReady | commands.AnswerWatch) -> None:
        """A host is ready by pressing START."""
        return

    def _hint(self, asked: commands.AskHint) -> None:
        live, session, turn = self.peer.live, self.peer.playing, self._turn
        if live is not None and not live.root.settings.allows_hints:
            raise Failure(Told.NO_HINTS)
        if session is None or turn is None or not session.is_owed(turn.serial):
            raise Failure(Rule.OUT_OF_TURN)
        if self._coach.hint(turn, asked):
            session.say(HINT)
            if self.options.mover is Mover.PERSON and not self._is_among_bots:
                self._coach.follow(turn.view)

    @property
    def _is_among_bots(self) -> bool:
        """If not, the chances of a hand are a hint, of which the table must be told."""
        return all(p.bot or p.key == self.sitting.identity.key for p in self.peer.players)

    async def _practise(self, exercise: Exercise, queue: asyncio.Queue[Command]) -> None:
        def show(news: News) -> None:
            self.show(Practised(news))

        show(await practise(exercise, self.sitting.name, show, queue))
        self._practice = None

    def _leave(self) -> None:
        self.leaving, self._has_left = True, self._has_left or self.peer.has_seat
        if self.peer.live is None:
            self.stop(Closed())
        self.peer.leave()

    def _quit(self, *reasons: Remark) -> None:
        if self.peer.has_seat and not self.leaving:
            reasons = (*reasons, Remark(Told.SEAT_KEPT))
        self.stop(Closed(reasons))

    async def _quit_once_open(self) -> None:
        """A failure to connect tells the player more than that the input has ended."""
        await self.is_open.wait()
        if not self._wants_no_more:
            self._quit(Remark(Told.INPUT_ENDED))

    def _on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Parcel):
            self._take_parcel(event.key, event.message)
            return
        if isinstance(event, events.AskedAbout):
            self._prove_end(event)
            return
        if isinstance(event, events.Stopped):
            self.stop(Closed((event,), failed=True))
            return
        if isinstance(event, events.MatchEnded) and not event.watched:
            if self._sync is not None:
                self._sync.read_again()
            event = self.archive.keep(self.sitting.identity, event)
            if event.is_final:
                self.sitting.journal.finish()
            self.circles.match_ended(event)
        elif isinstance(event, events.MatchEnded) and event.is_final:
            event = self.archive.note_watched(event)
        if isinstance(event, events.LobbyChanged) and self.matches_ended and self._wants_no_more:
            return
        self.show(event)
        if isinstance(event, events.MatchStarted):
            self._show_sheet_so_far(event.root)
        if isinstance(event, events.Scored):
            self._make_friends(event)
        if isinstance(event, events.LobbyChanged | events.CompanyChanged | events.MatchStarted):
            self._note_company()
        if self.options.mover is Mover.STRONG_BOT and concerns_bot(event):
            self.tasks.spawn(answer(self.node, event, "strong", paced=False))
        if isinstance(event, events.Dealt | events.Turn) and self.options.mover is Mover.PERSON:
            live = self.peer.live
            view = live.view if live is not None and live.root.settings.allows_hints else None
            if view is not None and self._is_among_bots:
                self._coach.follow(view)
        match event:
            case events.Turn():
                self._turn = event
            case events.DealOpened():
                self._coach.last_deal = event
            case events.LobbyChanged():
                self._flag_new_keys(event)
            case events.MatchStarted() if not event.resumed and event.seat is not None:
                people = {p.key.hex(): p.name for p in event.root.roster if not p.bot}
                acquaintances(self.options.data_dir).update(people)
            case events.MatchEnded() if not (event.forgotten or event.watched):
                self.matches_ended += 1
                if self._wants_no_more:
                    self._finish()
            case events.MatchEnded() if self.leaving:
                self.stop(Closed())

    def _last_played(self) -> Summary | None:
        return self.archive.last_played(self.sitting.identity.key, int(time.time()))

    def _show_sheet_so_far(self, root: Root) -> None:
        if takeover := takeover_in(root.settings, root.context):
            self.show(SheetSoFar(tuple(self.archive.sheet_before(takeover))))

    def _take_parcel(self, key: bytes, message: SyncMessage) -> None:
        if self._sync is None:
            return
        if isinstance(message, CircleMessage):
            self.circles.take(key, message)
        elif isinstance(message, Holdings):
            self.circles.after_notes(key, partial(self._sync.take, key, message))
        else:
            self._sync.take(key, message)

    def _prove_end(self, asked: events.AskedAbout) -> None:
        for end in self.archive.ends_of(asked.match, asked.key):
            for link in self.node.links:
                if link.key == asked.key:
                    link.send(encode(end))

    @property
    def _wants_no_more(self) -> bool:
        return self.options.mover.is_bot or self.leaving

    def _finish(self) -> None:
        """The match has ended, and this seat wants no other."""
        self.stop(Closed())

    @abstractmethod
    def _note_company(self) -> None:
        """Those who play or watch have changed."""

    def _make_friends(self, scored: events.Scored) -> None:
        """A host's own bots are new each time, but a bot with a link of its own may come back."""
        session, me = self.peer.session, self.sitting.identity.key
        seated = [session.root.roster[seat] for seat in scored.match.seated] if session else []
        linked = {link.key for link in self.node.links if isinstance(link, SecureLink)}
        others = {p.key: p.name for p in seated if p.key != me and (not p.bot or p.key in linked)}
        if any(each.key == me for each in seated) and not others.keys() <= self._befriended:
            self._befriended.update(others)
            self.friends.meet(others.items(), playing=True)

    def _flag_new_keys(self, changed: events.LobbyChanged) -> None:
        players = [p for seat, p in enumerate(changed.lobby.players) if seat != changed.seat]
        rolls = [each.roll for each in self.circles.seat.circles]
        strange = (p for p in players if not any(roll.is_voice(p.key) for roll in rolls))
        unseen = [p for p in strange if not p.bot and p.key not in self._flagged]
        known = acquaintances(self.options.data_dir).read() if unseen else {}
        looks = {key: looks_like(name) for key, name in known.items()}
        for player in unseen:
            self._flagged.add(player.key)
            look = looks_like(player.name)
            if look in looks.values() and looks.get(player.key.hex()) != look:
                self.show(events.Notice(Told.NEW_KEY, player=player.name))

    async def _close(self) -> None:
        await self.node.close()
        await self.tasks.cancel()
        try:
            if not self.node.failed:
                self._store_match_in_progress()
            self.sitting.close(has_offer=self.peer.has_offer and not self.node.failed)
        except Failure as failure:
            self.tasks.stop(failure)

    def _store_match_in_progress(self) -> None:
        session = self.peer.playing
        if session is not None and not session.is_stopped:
            self.archive.keep(self.sitting.identity, session.snapshot())
            if session.is_decided or not (session.is_seated or self.stays_after_leaving):
                self.sitting.journal.finish()

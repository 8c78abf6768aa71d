"""`skatnet host` and `skatnet play`."""

import asyncio
import socket
import time
from dataclasses import replace

from ..base.errors import Failure
from ..ledger.takeover import is_taken_up_by
from ..net.link.ports import open_port
from ..net.node import now
from ..protocol import house_rules, with_house_rules
from ..records.summary import Summary
from ..rules import HOUSE_RULES, RuleSet
from ..store.journal import Journal
from ..table import events
from ..table.codes import Denial
from ..table.lobby.door import Door
from ..table.lobby.host import Host
from . import commands
from .bot_seats import BOT_NAMES, BotSeat
from .circle_desk import HostsCircleDesk
from .commands import Command, HostCommand
from .doors import Doors, Knocking
from .internet import own_site
from .links import TabletSite
from .news import Closed, Show, Told
from .options import HostOptions, Mover, SeatOptions
from .seat import Seat, sitting_down
from .settings import HOUSE_SETTINGS, SETTINGS, remember, with_changes
from .sitting import Sitting

LINGER = 10.0
"""How long a host that is done waits for guests who have not yet seen the end."""


async def host(
    options: SeatOptions, table: HostOptions, show: Show, queue: asyncio.Queue[Command]
) -> Closed:
    # A program's match against bots must not be mistaken for its author's.
    alone = "function" if options.mover is Mover.FUNCTION else "play"
    role = alone if table.port is None else "host"
    approach = replace(
        options.approach,
        bind=table.bind,
        wanted_port=table.port,
        relay=None if table.relay is None else str(table.relay),
        is_open=table.is_open,
    )
    with sitting_down(options, role, approach) as (sitting, me):
        port = None if table.port is None else _open_port(sitting, table.bind, table.port)
        stored = sitting.journal.saved, sitting.unfinished
        peer = Host(
            me, now(), table.seats, table.settings, *stored, shares_addresses=options.direct
        )
    if table.bind is not None:
        options = replace(options, internet=options.internet.only_if_named())
    return await Hosting(options, sitting, peer, show, table, port).run(queue)


def _open_port(sitting: Sitting, bind: str | None, wanted: int) -> socket.socket:
    """Where any port will do, the last run's if possible: the guests will be trying it."""
    try:
        port = open_port(bind, wanted or sitting.journal.header.port)
    except Failure:
        if wanted:
            raise
        port = open_port(bind, 0)
    sitting.journal.set_port(port.getsockname()[1])
    return port


class Hosting(Seat[Host]):
    stays_after_leaving = True
    circles: HostsCircleDesk

    def __init__(
        self,
        options: SeatOptions,
        sitting: Sitting,
        peer: Host,
        show: Show,
        table: HostOptions,
        port: socket.socket | None,
    ) -> None:
        super().__init__(options, sitting, peer, peer.link_up, show)
        self._table = table
        self._starts_itself = options.mover.is_bot or port is None
        self._bots: list[BotSeat] = []
        self._sheet: Summary | None = None
        """Tonight's last match, for as long as this table may still take its rules."""
        self._knocking = Knocking(Door(self._is_known, is_open=table.is_open), self.entrance, show)
        self._doors = None
        if port is not None:
            self._doors = Doors(self.node, self.entrance, self.tasks, port, sitting, show)

    def _circle_desk(self) -> HostsCircleDesk:
        return HostsCircleDesk(self.options, self.node, self.show, self._stored_results)

    def _connect(self) -> None:
        self.circles.use(self._table.circle, self._table.stake, with_table=False)
        if self._doors is None:
            self.is_open.set()
        else:
            self.circles.on_site = self._point_to
            self._point_to(self.circles.site)
            self._doors.open(self.options.internet, self._table.relay, self.is_open.set)
            self.tasks.spawn(self._knocking.keep_telling())
            if last := self._last_played():
                self.peer.remember_last_match(last.takeover)
                self._sheet = last if self._table.takes_rules_of_sheet else None
        self.node.act()
        if self.peer.live is None:
            self._add_missing_bots()

    def _point_to(self, circles_site: TabletSite | None) -> None:
        """A tab keeps its key for one site, so a circle's comes before the host's own."""
        assert self._doors is not None
        self._doors.point_to(self._table.site or circles_site or own_site(self.options.data_dir))

    async def _settle(self) -> None:
        """A START that follows "add a bot" must find the bot in its seat."""
        await super()._settle()
        for bot in self._bots:
            await bot.has_arrived.wait()

    def _obey_as_host(self, command: HostCommand) -> None:
        match command:
            case commands.Start():
                self.peer.start(int(time.time()), follows=command.follows)
            case commands.Configure():
                rules = self._rules
                self.peer.configure(*with_changes(*self.peer.wishes, dict(command.changes)))
                self._sheet = self._sheet if self._rules == rules else None
            case commands.AddBot() if self.peer.free_seats:
                self._add_bot()
            case commands.AddBot():
                raise Failure(Told.NO_FREE_SEAT)
            case commands.Admit():
                self._knocking.decide(command.player, may_enter=True)
            case commands.Remove() if command.player in self._knocking.door.waiting:
                self._knocking.decide(command.player, may_enter=False)
            case commands.Remove():
                present = (*self.peer.players, *self.peer.company.watchers)
                keys = {player.name: player.key for player in present}
                self.peer.remove(command.player)
                self.friends.forget(keys[command.player])
                self._knocking.door.decide(keys[command.player], may_enter=False)
            case commands.UseCircle() if self.peer.live is None:
                self.circles.use(command.name, command.stake)
            case commands.UseCircle():
                raise Failure(Denial.ALREADY_STARTED)
            case commands.AnswerLookalike():
                self.circles.answer_lookalike(command)
            case commands.UseInternet() if self._doors is not None:
                internet = self._doors.internet
                internet = internet.for_site(command.site) if command.site else internet
                self._doors.use(internet.answered(self.options.data_dir, command.agreed))
            case commands.UseInternet():
                raise Failure(Told.NO_GUESTS)

    @property
    def _rules(self) -> tuple[RuleSet, int]:
        settings = self.peer.wishes[1]
        return house_rules(settings), settings.scoring

    def _take_rules_of_sheet(self) -> None:
        """Only once its players are here, since this table may be for another round."""
        sheet, peer = self._sheet, self.peer
        if sheet is None or sheet.takeover is None or peer.live or peer.context:
            return
        if not is_taken_up_by(sheet.takeover, peer.players):
            return
        self._sheet, (seats, settings) = None, peer.wishes
        rules, scoring = RuleSet(frozenset(sheet.rules.split())) & HOUSE_RULES, sheet.result.scoring
        if (rules, scoring) != self._rules:
            peer.configure(seats, replace(with_house_rules(settings, rules), scoring=scoring))
            self.show(events.Notice(Told.RULES_OF_THE_SHEET))

    def _add_missing_bots(self) -> None:
        for _number in range(min(self.peer.free_seats, self._table.bots - len(self._bots))):
            self._add_bot()

    def _add_bot(self) -> None:
        self._seat_bot(self.sitting.new_bot(BOT_NAMES[len(self._bots) % len(BOT_NAMES)]))

    def _seat_bot(self, journal: Journal) -> None:
        bot = BotSeat(journal, self._table.bot_level, self._is_watched, self.tasks)
        self._bots.append(bot)
        self.tasks.spawn(self.entrance.carry(bot.link_to(self.sitting.identity.key)))

    def _is_watched(self) -> bool:
        """Whether anyone may need time to follow the bots."""
        mover = self.options.mover
        has_guests = any(not player.bot for player in self.peer.players[1:])
        return not mover.is_bot and (has_guests or (mover is Mover.PERSON and not self.leaving))

    def _on_event(self, event: events.Event) -> None:
        super()._on_event(event)
        if isinstance(event, events.LobbyChanged) and self._sheet is not None:
            self.node.act_soon(self._take_rules_of_sheet)
        if isinstance(event, events.MatchStarted):
            self._sheet = None
            self.circles.match_started(event)
        if isinstance(event, events.MatchStarted) and event.resumed:
            for journal in self.sitting.resume_bots(event.root):
                self._seat_bot(journal)
            self._note_company()
        elif isinstance(event, events.MatchStarted) and self.options.mover is Mover.PERSON:
            is_alone = self._doors is None
            keys = HOUSE_SETTINGS if is_alone else SETTINGS
            remember(self.options.data_dir, *self.peer.wishes, keys, is_alone)
        elif isinstance(event, events.LobbyChanged | events.GoOnQuestion) and self._starts_itself:
            self.node.act_soon(self._start_if_full)
        elif isinstance(event, events.MatchEnded) and event.forgotten:
            self.node.act_soon(self._add_missing_bots)
        elif isinstance(event, events.Left) and event.is_me and self.peer.only_watches:
            self.show(events.Notice(Told.TABLE_NEEDED))

    def _is_known(self, key: bytes) -> bool:
        is_in_unfinished = any(each.name_of(key) for each in self.sitting.unfinished)
        return self.peer.is_at_table(key) or is_in_unfinished or key in self.friends.played_with

    def _note_company(self) -> None:
        self._knocking.door.note_present((*self.peer.players, *self.peer.company.watchers))
        if self._doors is not None:
            # Not our own bots, but one that has a process of its own may need the way back.
            own = {bot.node.peer.me.identity.key for bot in self._bots}
            seated = (each.key for each in self.peer.players if each.key not in own)
            self._doors.reception.expect((*seated, *self.friends.played_with))

    def _start_if_full(self) -> None:
        is_first = not (self.peer.live or self.matches_ended)
        if self._starts_itself and is_first and not (self.peer.free_seats or self.peer.asked):
            self._starts_itself = False
            self._obey_as_host(commands.Start())

    def _finish(self) -> None:
        self.tasks.spawn(self._linger())

    async def _linger(self) -> None:
        await self.node.until(lambda: self.peer.guests_are_done, 0 if self.sitting.root else LINGER)
        self.stop(Closed())

    async def _close(self) -> None:
        for bot in self._bots:
            bot.node.halt()
        await super()._close()

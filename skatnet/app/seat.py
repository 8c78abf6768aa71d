"""What hosting and joining have in common: one seat's commands, events and way out."""

from __future__ import annotations

import asyncio
import os
from abc import ABC, abstractmethod
from collections.abc import Callable

from .. import bots
from ..base.errors import Failure
from ..language.i18n import _
from ..net.node import Node
from ..net.tasks import Tasks
from ..protocol import NEWEST
from ..rules import Concede, Move, ShowCards
from ..store.archive import keep_match
from ..store.preferences import acquaintances
from ..store.sitting import Sitting, take_sitting
from ..table import events
from ..table.ledger.ledger import Reason
from ..table.seat.occupant import Occupant
from .bot_seats import take_turn
from .coaching import Coach
from .news import Closed, Hint, News
from .options import SeatOptions


class RunningTable(ABC):
    """Everything here runs in the table's thread. `Remote` is the way in from another."""

    node: Node
    sitting: Sitting

    def __init__(self, options: SeatOptions, show: Callable[[News], None]) -> None:
        self.options = options
        self.show = show
        self.tasks = Tasks()
        self.is_open = asyncio.Event()
        self.leaving = False
        self.matches_ended = 0
        self._closed = Closed()
        self._turn: events.Turn | None = None
        self._coach = Coach(show)
        self._hinting: asyncio.Task[None] | None = None
        self._resumable = False
        self._flagged: set[bytes] = set()

    async def run(self) -> Closed:
        try:
            await self._open()
            self.tasks.spawn(self.node.keep_time())
            await self.tasks.stopped()
        except Failure as failure:
            self.tasks.stop(failure)
        finally:
            await self._close()
        if isinstance(self.tasks.error, Failure):
            return Closed(str(self.tasks.error), failed=True)
        if self.tasks.error is not None:
            raise self.tasks.error
        return self._closed

    def act(self, command: Callable[[], None]) -> None:
        if hasattr(self, "node"):
            self.node.act(command)

    def stop(self, closed: Closed) -> None:
        if self._closed == Closed():
            self._closed = closed
        self.tasks.stop()

    def move(self, move: Move, serial: tuple[int, int] | None = None) -> None:
        self.node.peer.move(move, serial)
        session = self.node.peer.live
        is_aside = isinstance(move, Concede | ShowCards)
        if is_aside and session is not None and session.ledger.state.due != session.seat:
            self.show(events.Notice(_("Noted. It takes effect when it is your turn.")))

    def hint(self) -> None:
        session, turn = self.node.peer.live, self._turn
        if session is not None and session.root.settings.ranked:
            raise Failure(_("there are no hints in a ranked match"))
        if session is None or turn is None or not session.is_owed(turn.serial):
            raise Failure(_("it is not your turn"))
        if self._hinting is None or self._hinting.done():
            self._hinting = self.tasks.spawn(self._find_hint(turn))

    def coach(self) -> None:
        self._coach.ask()

    def leave(self) -> None:
        self.leaving = True
        if self.node.peer.live is None:
            self.stop(Closed())
        else:
            self.node.peer.leave()
            self._after_leave()

    def quit(self, reason: str = "") -> None:
        session = self.node.peer.live if hasattr(self, "node") else None
        if session is not None and session.is_seated and not self.leaving:
            reason = f"{reason} {_('Your seat is kept: run the same command to come back.')}"
        self.stop(Closed(reason.strip()))

    def input_closed(self) -> None:
        self.tasks.spawn(self._quit_once_open())

    async def _quit_once_open(self) -> None:
        """A failure to connect is worth more to the player than the end of his input."""
        await self.is_open.wait()
        if not self._wants_no_more:
            self.quit(_("Standard input has ended, so skatnet stops."))

    def start(self) -> None:
        raise Failure(_("only the host can do that"))

    def configure(self, changes: dict[str, str]) -> None:
        raise Failure(_("only the host can do that"))

    def add_bot(self) -> None:
        raise Failure(_("only the host can do that"))

    def remove(self, name: str) -> None:
        raise Failure(_("only the host can do that"))

    @abstractmethod
    async def _open(self) -> None:
        """Take a sitting, make the node and start the links."""

    @abstractmethod
    def _after_leave(self) -> None: ...

    def _sit_down(self, role: str, address: str) -> Occupant:
        options = self.options
        self.sitting = take_sitting(
            options.data_dir,
            role,
            address,
            options.name,
            any_name=options.name_is_default,
            resume=options.resume,
        )
        root = self.sitting.root
        if options.auto and root is not None and root.settings.ranked:
            raise Failure(_("A bot may not finish your ranked match. Drop --auto, or add --new."))
        return Occupant(
            self.sitting.name,
            self.sitting.identity,
            os.urandom,
            NEWEST,
            bot=options.auto,
            asks_before_dropping=options.by_person,
            gives_up=options.auto,
            stays=not options.auto,
        )

    def _show_notices(self) -> None:
        for text in (*self.options.notices, *self.sitting.notices):
            self.show(events.Notice(text))

    def _on_event(self, event: events.Event) -> None:
        if isinstance(event, events.MatchEnded):
            event = keep_match(self.options.data_dir, self.sitting.identity, event)
        if isinstance(event, events.LobbyChanged) and self.matches_ended and self._wants_no_more:
            return
        self.show(event)
        match event:
            case events.Turn():
                self._turn = event
                if self.options.auto:
                    self.tasks.spawn(take_turn(self.node, event, "strong", paced=False))
            case events.DealOpened():
                self._coach.record = event
            case events.LobbyChanged():
                self._flag_new_keys(event)
            case events.MatchStarted() if not event.resumed:
                people = {p.key.hex(): p.name for p in event.root.roster if not p.bot}
                acquaintances(self.options.data_dir).update(people)
            case events.MatchEnded() if not event.forgotten:
                self.matches_ended += 1
                outcome = event.outcome
                self._resumable = outcome.reason is Reason.UNFINISHED and not outcome.cancelled
                if self._wants_no_more:
                    self._finish()
            case events.MatchEnded() if self.leaving:
                self.stop(Closed())

    @property
    def _wants_no_more(self) -> bool:
        return self.options.auto or self.leaving

    def _finish(self) -> None:
        """The match has ended, and this seat wants no other."""
        self.stop(Closed())

    def _flag_new_keys(self, changed: events.LobbyChanged) -> None:
        players = [p for seat, p in enumerate(changed.lobby.players) if seat != changed.seat]
        unseen = [p for p in players if not p.bot and p.key not in self._flagged]
        known = acquaintances(self.options.data_dir).read() if unseen else {}
        for player in unseen:
            self._flagged.add(player.key)
            if player.name in known.values() and known.get(player.key.hex()) != player.name:
                text = _("Careful: this {player} has another key than the one you played with.")
                self.show(events.Notice(text.format(player=player.name)))

    async def _find_hint(self, turn: events.Turn) -> None:
        self.show(Hint(await asyncio.to_thread(bots.player("strong"), turn.view), turn.serial))

    async def _close(self) -> None:
        if hasattr(self, "node"):
            await self.node.close()
        await self.tasks.cancel()
        if not hasattr(self, "sitting"):
            return
        try:
            self.sitting.close(keep=self._settle_journal())
        except Failure as failure:
            self.tasks.stop(failure)

    def _settle_journal(self) -> bool:
        """List a match in progress as unfinished. Returns whether it can be resumed."""
        if not hasattr(self, "node") or self.node.failed:
            return self.sitting.root is not None or hasattr(self, "node")
        session = self.node.peer.live
        if session is None:
            return self._resumable
        keep_match(self.options.data_dir, self.sitting.identity, session.snapshot())
        return not session.ledger.over and (session.is_seated or self._is_needed_after_leaving())

    def _is_needed_after_leaving(self) -> bool:
        return False

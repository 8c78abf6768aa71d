"""Following one match: its log, the gossip, the seeds, the timers, and telling the player.

This is all that a watcher does. It checks everything that a resting dealer checks, and signs
nothing. `SeatedSession` adds what it takes to have a seat.
"""

import math
from collections.abc import Callable
from dataclasses import replace

from ...ledger.deal_state import DealState
from ...ledger.editions import edition_of
from ...ledger.ledger import Cause, Ledger, Transition
from ...ledger.match_state import ends_turn
from ...ledger.reveals import Reveals
from ...ledger.transcript import Transcript
from ...rules import SeatView
from ...wire.statements import (
    Aside,
    Beacon,
    Certificate,
    End,
    Have,
    Kind,
    MatchMessage,
    Reveal,
    Root,
    Stand,
    Statement,
)
from .. import events
from ..outputs import Outbox
from .asides import Asides
from .gossip import Gossip
from .narrator import Narrator
from .occupant import Occupant
from .requests import Requests
from .table_talk import TableTalk
from .timers import NOBODY_AWAY, Timers

_CATCH_UP_LULL = 2.0


def _public_view(dealing: DealState) -> SeatView:
    return SeatView(dealing.deal, None)


class Session:
    def __init__(
        self,
        root: Root,
        me: Occupant,
        outbox: Outbox,
        now: float,
        *,
        seat: int | None = None,
        view_of: Callable[[DealState], SeatView] = _public_view,
        is_resumed: bool = False,
    ) -> None:
        self.edition = edition_of(root)
        self.root = root
        self.seat = seat
        self.watchers: set[bytes] = set()
        """Whom the host has let follow the match."""
        self.ledger = Ledger(root)
        self.id = self.ledger.state.id
        self.ended = self.forgotten = False
        self.timers = Timers(self.ledger.state, seat, now)
        self._reveals = Reveals(seat)
        self.gossip = Gossip(self.ledger, seat, self._reveals, outbox)
        self._me = me
        self._outbox = outbox
        self._log = self.ledger.log
        self._names = tuple(player.name for player in root.roster)
        self._keys = {player.key for player in root.roster}
        self._narrator = Narrator(self._names, seat, view_of)
        self._asides = Asides()
        self._talk = TableTalk(self._asides, self.ledger, seat, self.gossip, outbox)
        self._requests = Requests(self.ledger, self.gossip, outbox)
        self._advanced_at = now
        self._absences = NOBODY_AWAY

        fingerprint = self.ledger.state.fingerprint
        outbox.emit(events.MatchStarted(self.id, root, seat, is_resumed, fingerprint))
        outbox.emit(self._narrator.situation(self.ledger.state))

    @property
    def is_watching(self) -> bool:
        return self.seat is None

    @property
    def is_seated(self) -> bool:
        return not self.ledger.over and self.seat in self.ledger.state.match.seated

    @property
    def is_decided(self) -> bool:
        """Whether the log has ended the match. The session ends once the last seeds are in."""
        return self.ledger.over

    @property
    def all_joined(self) -> bool:
        return self.ledger.state.all_joined

    @property
    def seated_keys(self) -> set[bytes]:
        return {self.root.roster[seat].key for seat in self.ledger.outcome().match.seated}

    @property
    def view(self) -> SeatView | None:
        """None while the cards are being dealt."""
        return self._narrator.situation(self.ledger.state).view

    @property
    def hosts_join(self) -> Statement | None:
        return next(iter(self._log.rounds[0].entries), None)

    def has_player(self, key: bytes) -> bool:
        return key in self._keys

    def is_open_to(self, key: bytes) -> bool:
        return self.has_player(key) or key in self.watchers

    def hears_anyone_but(self, key: bytes | None) -> bool:
        others = (
            s for s, player in enumerate(self.root.roster) if s != self.seat and player.key != key
        )
        return any(map(self.timers.hears, others))

    def receive(self, link: int, message: MatchMessage) -> None:
        """Raises `BadMessage`."""
        match message:
            case Statement():
                self.gossip.take_statement(link, message)
            case Certificate():
                self.gossip.take_certificate(link, message)
            case Reveal():
                self.gossip.take_reveal(link, message)
            case Stand():
                self.gossip.take_stand(link, message)
            case End():
                self.gossip.take_end(link, message)
            case Have():
                if self.gossip.catch_up(link, message):
                    self._after_catching_up(link)
            case Aside() if not self.ended:
                (self._requests if message.head else self._talk).take(link, message)
            case Beacon() if message.signer != self.seat and self.timers.is_news(message):
                self.gossip.require_authentic([message])
                self._hear(message)
                self.gossip.flood(message, link)

    def link_down(self, link: int) -> None:
        self.gossip.link_down(link)

    def beacon_of(self, key: bytes, since: float) -> Beacon | None:
        """The last one, if that player is still heard and it came after that time."""
        for seat, player in enumerate(self.root.roster):
            if player.key == key and self.timers.has_heard_since(seat, since):
                return self.timers.latest.get(seat)
        return None

    def tick(self, now: float, slept: float = 0.0) -> None:
        round = self._log.current
        if round is None:
            self.timers.tick(now, said_late=False)
            return
        gone = round.covering(self._log.leaves).keys() - {round.due}
        too_many = len(gone) > round.spare_voters
        self.timers.tick(
            now,
            said_late=self.seat in [s.signer for s in round.said if s.kind is Kind.LATE],
            voter_left=too_many,
            excused=() if too_many else gone,
            paused=self._talk.is_paused,
            may_think=self._may_think,
        )

    def step(self) -> bool:
        """Do one piece of work, so that the driver can send between two costly ones."""
        if self.ended:
            return False
        now = self.timers.now
        if self._advance() or self._talk.step(now) or self._close_without_call():
            return True
        # A latecomer gets the seeds only after the whole log, so it must not give up on them yet.
        is_catching_up = now - self._advanced_at < _CATCH_UP_LULL
        if self._open_next_deal(-math.inf if is_catching_up else now):
            return True
        if self._is_settled or (self._me.gives_up and self.timers.hopeless):
            self.end()
            return True
        self._tell_absences()
        return False

    def end(self, *, forgotten: bool = False) -> None:
        """Close the match here, as unfinished unless the log has ended it."""
        self.ended, self.forgotten = True, forgotten
        self.gossip.stop_saving()
        while opened := self._reveals.open_next(math.inf):
            self._outbox.emit(opened)
        if fork := self._log.fork:
            self._tell_undecided_drop(fork.culprit, Cause.FORK)
        self._outbox.emit(replace(self.snapshot(), forgotten=forgotten))

    def snapshot(self) -> events.MatchEnded:
        """The match as it would be stored if it ended now."""
        reveals = self._reveals.of(self.ledger.ended_deals.values())
        transcript = Transcript(self.root, (*self.ledger.transcript_items(), *reveals))
        return events.MatchEnded(transcript, self.ledger.outcome(), watched=self.is_watching)

    @property
    def _may_think(self) -> bool:
        """Whether the time of this height counts as thinking time."""
        return True

    @property
    def _is_settled(self) -> bool:
        return self.ledger.over and not self._reveals.pending

    def _after_catching_up(self, link: int) -> None:
        for aside in (*self._asides.current, *self._requests.current):
            self._outbox.send([link], aside)

    def _hear(self, beacon: Beacon) -> None:
        self.timers.hear(beacon)

    def _advance(self) -> bool:
        transition = self.ledger.advance()
        if transition is None:
            return False
        self.gossip.after(transition)
        self._apply(transition, self.timers.now)
        self._advanced_at = self.timers.now
        return True

    def _apply(self, transition: Transition, now: float) -> None:
        state = transition.after
        earned = transition.entry is not None and ends_turn(transition.entry.action)
        self.timers.next_height(state, earned_increment=earned)
        for event in self._narrator.tell(transition):
            self._outbox.emit(event)
        self._requests.after(transition)
        if state.scored is not None and state.scored is not transition.before.scored:
            self._reveals.expect(state, now)

    def _open_next_deal(self, now: float) -> bool:
        if opened := self._reveals.open_next(now):
            self._outbox.emit(opened)
        return opened is not None

    def _close_without_call(self) -> bool:
        has_waited = self.timers.call_is_withheld or self.timers.hopeless
        if self.ledger.over or not has_waited or not (drops := self.ledger.uncalled):
            return False
        self.ledger.close()
        for drop in drops:
            self._tell_undecided_drop(drop.seat, drop.cause)
        return True

    def _tell_undecided_drop(self, seat: int, cause: Cause) -> None:
        name, is_me = self._names[seat], seat == self.seat
        is_charged = any(each.leaver == seat for each in self.ledger.outcome().abandoned)
        self._outbox.emit(events.Left(name, cause, None, False, is_me, is_charged))

    def _tell_absences(self) -> None:
        absences = self.timers.absences()
        if absences is not self._absences and absences != self._absences:
            self._absences = absences
            self._outbox.emit(absences)

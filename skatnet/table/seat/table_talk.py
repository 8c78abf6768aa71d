"""One seat's side of the asides: signing them, passing them on, and telling its player."""

import math

from ...base.errors import Failure
from ...base.rate import Bucket
from ...ledger.ledger import Ledger
from ...ledger.signing import Signer
from ...wire.statements import FINISH, HINT, PAUSE, RESUME, Aside, Opened
from .. import events
from ..codes import Alert, Denial
from ..outputs import Outbox
from .asides import Asides, last_break_number
from .gossip import Gossip

PROPOSAL_TIME = 120.0
"""After that we withdraw our wish for a break, so that nobody can save it up for later."""


class TableTalk:
    def __init__(
        self,
        asides: Asides,
        ledger: Ledger,
        seat: int,
        signer: Signer,
        gossip: Gossip,
        outbox: Outbox,
    ) -> None:
        self.is_paused = False
        self._asides = asides
        self._ledger = ledger
        self._seat = seat
        self._signer = signer
        self._gossip = gossip
        self._outbox = outbox
        self._names = [player.name for player in ledger.state.root.roster]
        self._proposals = events.Proposals()
        self._tellings = Bucket(20, 0.5)
        """Whoever proposes and withdraws without end must not fill the screen."""
        self._waiting_since = math.inf

    def take(self, link: int, aside: Aside) -> None:
        """Raises `BadMessage`."""
        if self._asides.wants(aside, self._ledger.state, self._ledger.log.height):
            self._gossip.require_authentic([aside])
            self._publish(aside, link)
            if aside.word == HINT:
                self._outbox.emit(events.Notice(Alert.HINT_TAKEN, player=self._names[aside.signer]))

    def say(self, word: str, hand: Opened | None = None) -> None:
        """A move or one of the other words. Raises `Failure`."""
        state, height, number = (
            self._ledger.state,
            self._ledger.log.height,
            self._asides.break_number,
        )
        if word == PAUSE and number > last_break_number(state):
            raise Failure(Denial.NO_MORE_BREAKS)
        if word == RESUME and not self._asides.wishing(PAUSE, state):
            raise Failure(Denial.NO_BREAK)
        if word == FINISH and state.match.is_last_cycle:
            raise Failure(Denial.LAST_CYCLE_ALREADY)
        scopes = {PAUSE: number, RESUME: number, FINISH: state.finish_scope, HINT: height}
        aside = self._signer.aside(word, scopes.get(word, state.attempts), hand)
        if self._asides.wants(aside, state, height):
            self._publish(aside)

    def step(self, now: float, *, may_sign: bool, always_agrees: bool, is_deserted: bool) -> bool:
        """Returns whether it has done anything. Bots end a break that all others have left."""
        state, asides = self._ledger.state, self._asides
        if state.match.left:
            self._go_on_without_leavers(may_sign=may_sign)
        if not (asides.current or self.is_paused or self._proposals != events.Proposals()):
            return False
        asides.forget_past(state)
        wishing = {
            word: [a.signer for a in asides.wishing(word, state)] for word in (PAUSE, FINISH)
        }
        self._tell_proposals(wishing, now)
        for seat, move in asides.newly_valid(state):
            self._outbox.emit(events.Announced(self._names[seat], move))
        if self.is_paused != (asides.all_wish(PAUSE, state) and not self._ledger.over):
            self._switch_break()
            return True
        is_waiting = self._seat in wishing[PAUSE] and not self.is_paused
        self._waiting_since = min(self._waiting_since, now) if is_waiting else math.inf
        owed = [
            word
            for word, seats in wishing.items()
            if always_agrees and seats and self._seat not in seats
        ]
        has_lapsed = now - self._waiting_since > PROPOSAL_TIME
        owed += [RESUME] * (has_lapsed or (self.is_paused and is_deserted))
        if owed and may_sign:
            self.say(owed[0])
        return bool(owed and may_sign)

    def _go_on_without_leavers(self, *, may_sign: bool) -> None:
        """Nobody may be left behind in a break under an old number."""
        state, asides = self._ledger.state, self._asides
        if asides.is_behind(state):
            if may_sign and any(each.signer == self._seat for each in asides.wishing(PAUSE, state)):
                self.say(RESUME)
            asides.renumber(state)
        if may_sign and asides.last_break and asides.last_break[1].signer not in state.match.seated:
            pause, resume = asides.last_break
            self._gossip.flood(pause)
            self._publish(self._signer.aside(RESUME, resume.scope))

    def _tell_proposals(self, wishing: dict[str, list[int]], now: float) -> None:
        pause, finish = (tuple(self._names[seat] for seat in wishing[w]) for w in (PAUSE, FINISH))
        proposals = events.Proposals(pause, finish)
        if proposals != self._proposals and self._tellings.take(now):
            if self._proposals.pause and not (pause or self.is_paused):
                self._outbox.emit(events.Notice(Alert.BREAK_DECLINED))
            if self._proposals.finish and not (finish or self._ledger.state.match.is_last_cycle):
                self._outbox.emit(events.Notice(Alert.FINISH_LAPSED))
            self._proposals = proposals
            self._outbox.emit(proposals)

    def _switch_break(self) -> None:
        self.is_paused = not self.is_paused
        self._outbox.emit(events.Paused(self.is_paused))
        if self.is_paused:
            self._save_break()

    def _save_break(self) -> None:
        for aside in self._asides.current:
            if aside.word in (PAUSE, RESUME):
                self._gossip.save(aside, durable=True)

    def _publish(self, aside: Aside, source: int | None = None) -> None:
        # After a restart we must still withdraw our wish, and not go back into a finished break.
        wishing = [each.signer for each in self._asides.wishing(PAUSE, self._ledger.state)]
        ends_ours = aside.word == RESUME and (self.is_paused or self._seat in wishing)
        self._asides.add(aside)
        if ends_ours or (aside.word, aside.signer) == (PAUSE, self._seat):
            self._save_break()
        self._gossip.flood(aside, source)

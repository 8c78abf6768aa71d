"""A seat's own asides: what its player says out of turn, and the answers that it owes."""

import math

from ...base.errors import Failure
from ...ledger.codes import EntryFault
from ...ledger.ledger import Ledger
from ...ledger.signing import Signer
from ...wire.statements import FINISH, HINT, PAUSE, RESUME, STOP, Opened
from ..codes import Denial
from .asides import Asides, last_break_number
from .gossip import Gossip
from .table_talk import TableTalk

PROPOSAL_TIME = 120.0
"""After that we withdraw our wish for a break, so that nobody can save it up for later."""


class Voice:
    def __init__(
        self,
        talk: TableTalk,
        asides: Asides,
        ledger: Ledger,
        seat: int,
        signer: Signer,
        gossip: Gossip,
    ) -> None:
        self._talk = talk
        self._asides = asides
        self._ledger = ledger
        self._seat = seat
        self._signer = signer
        self._gossip = gossip
        self._waiting_since = math.inf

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
        if word == STOP and not state.may_wish(STOP):
            is_last = state.match.is_last_deal
            raise Failure(Denial.LAST_DEAL_ALREADY if is_last else EntryFault.NOT_IN_THIS_MATCH)
        scopes = {PAUSE: number, RESUME: number, HINT: height}
        scopes |= dict.fromkeys((FINISH, STOP), state.finish_scope)
        aside = self._signer.aside(word, scopes.get(word, state.move_scope), hand)
        if self._asides.wants(aside, state, height):
            self._talk.publish(aside)

    def step(self, now: float, *, may_sign: bool, always_agrees: bool, is_deserted: bool) -> bool:
        """Returns whether it has done anything. Bots end a break that all others have left."""
        if may_sign and self._ledger.state.match.left:
            self._go_on_without_leavers()
        if self._talk.step(now):
            return True
        is_paused = self._talk.is_paused
        if not (is_paused or self._asides.current):
            self._waiting_since = math.inf
            return False
        is_waiting = self._seat in self._seats_wishing(PAUSE) and not is_paused
        self._waiting_since = min(self._waiting_since, now) if is_waiting else math.inf
        owed = self._unanswered_wishes() if always_agrees else []
        if now - self._waiting_since > PROPOSAL_TIME or (is_paused and is_deserted):
            owed.append(RESUME)
        if not (owed and may_sign):
            return False
        self.say(owed[0])
        return True

    def _seats_wishing(self, word: str) -> list[int]:
        return [wish.signer for wish in self._asides.wishing(word, self._ledger.state)]

    def _unanswered_wishes(self) -> list[str]:
        wishing = {word: self._seats_wishing(word) for word in (PAUSE, FINISH, STOP)}
        return [word for word, seats in wishing.items() if seats and self._seat not in seats]

    def _go_on_without_leavers(self) -> None:
        """Nobody may be left behind in a break under an old number."""
        state, asides = self._ledger.state, self._asides
        if asides.is_behind(state):
            if self._seat in self._seats_wishing(PAUSE):
                self.say(RESUME)
            asides.renumber(state)
        if asides.last_break and asides.last_break[1].signer not in state.match.seated:
            pause, resume = asides.last_break
            self._gossip.flood(pause)
            self._talk.publish(self._signer.aside(RESUME, resume.scope))

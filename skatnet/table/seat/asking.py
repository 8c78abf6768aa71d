"""A seat's own part in take-backs: what its player asks for or answers, and a bot's consent."""

import math

from ...base.errors import Failure
from ...ledger.ledger import Ledger, Transition
from ...ledger.signing import Signer
from ...wire.statements import REDEAL, REFUSALS, UNDO
from .. import events
from ..codes import Denial
from ..outputs import Outbox
from .requests import Requests

TAKE_BACK, REFUSE = "undo", "refuse"
"""A player's words for whichever request is open."""
WORDS = (TAKE_BACK, REFUSE, *REFUSALS, *REFUSALS.values())
BOT_WAITS = 20.0
"""For the others' answers, since its next move would make the request lapse."""
_CROSSING = 3.0
"""A bot's move that comes this soon after our request was made without knowing of it."""


class Asking:
    def __init__(
        self, requests: Requests, ledger: Ledger, seat: int, signer: Signer, outbox: Outbox
    ) -> None:
        self._requests = requests
        self._ledger = ledger
        self._log = ledger.log
        self._seat = seat
        self._name = ledger.state.root.roster[seat].name
        self._signer = signer
        self._outbox = outbox
        self._wanted: str | None = None
        """A request that waits until our own last entry is final."""
        self._asked: str | None = None
        self._signed_at = -math.inf

    def say(self, word: str, now: float) -> None:
        """One of `WORDS`. Raises `Failure`."""
        open_words = list(self._requests.open)
        if word == TAKE_BACK:
            word = next((each for each in self._unanswered if each in UNDO), UNDO[self._seat])
        if word in (UNDO[self._seat], REDEAL) and word not in open_words:
            self._wanted = word
            self._ask(now)
            return
        answers = [REFUSALS[each] for each in open_words if word in (REFUSE, REFUSALS[each])]
        if not (answers or word in open_words):
            raise Failure(Denial.NO_REQUEST)
        for answer in answers or [word]:
            self._sign(answer, now)

    def step(self, now: float, *, always_agrees: bool) -> bool:
        """Returns whether it has done anything."""
        if always_agrees and (words := self._unanswered):
            self._sign(words[0], now)
            return True
        try:
            return self._ask(now)
        except Failure as failure:
            self._outbox.emit(events.Refused.of(failure.remark))
            return True

    def after(self, transition: Transition, now: float) -> None:
        """Before `Requests` has been told of that decision."""
        before, after = transition.before, transition.after
        asked, self._asked = self._asked, None
        is_by_bot = after.root.roster[transition.round.due].bot
        is_crossed = is_by_bot and now - self._signed_at < _CROSSING
        if asked in self._requests.open and is_crossed and after.move_scope == before.move_scope:
            self._wanted = asked
        elif self._wanted and after.attempts != before.attempts:
            self._wanted = None
            self._outbox.emit(events.Refused(Denial.TOO_LATE_TO_ASK))

    def awaits_answers(self, now: float) -> bool:
        has_agreed = any(self._name in each.agreed for each in self._requests.open.values())
        return has_agreed and now - self._signed_at < BOT_WAITS

    @property
    def _unanswered(self) -> list[str]:
        return [word for word, each in self._requests.open.items() if self._name in each.awaited]

    def _ask(self, now: float) -> bool:
        round = self._log.current
        if self._wanted is None or (round and round.due == self._seat and round.entries):
            return False
        word, self._wanted = self._wanted, None
        self._requests.require_askable(word)
        self._asked = word
        self._sign(word, now)
        return True

    def _sign(self, word: str, now: float) -> None:
        self._signed_at = now
        self._requests.publish(self._signer.aside(word, self._log.height, head=self._log.head))

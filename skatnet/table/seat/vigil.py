"""What a seat makes of the others' messages while it may be an old copy, or one of two processes.

It turns them, and the time, into the inputs of its `Comeback`.
"""

import math
from collections.abc import Iterator

from ...ledger.ledger import Ledger
from ...ledger.round import says_the_same
from ...wire.statements import Beacon, Certificate, Have, Kind, MatchMessage, Stand, Statement
from ..codes import Stop
from ..comeback import Comeback, Effect, Input, State

PATIENCE = 30.0
"""For a player who has not come back, counted from when the first was heard."""
HUSH = 4.0
"""Two beacons long, so that each of two processes hears the other."""
_LONGEST_HUSH = 4 * HUSH
"""In all, for one return. Or a cheat could keep us quiet with our own old beacons."""
_DETOUR = 1.0
"""A player who has no link to us may have one to another process of ours. This is time for our
beacon to get there and stop it, and for its last statement to come back."""
_WAIT_FOR_THE_LOG = 4.0
"""A cheat can hand us the others' `End`s ahead of the last decisions, which we then still want."""
_CATCHING_UP = 4.0
"""In all, for one run. Or a cheat could keep us quiet by claiming to be ahead."""
_CAUSES = {
    Input.NEWER_TWIN: Stop.TAKEN_OVER,
    Input.CONTRADICTED: Stop.OUTDATED_COPY,
    Input.SEED_MISSING: Stop.CARDS_ELSEWHERE,
}


class Vigil:
    def __init__(self, comeback: Comeback, ledger: Ledger, seat: int, now: float) -> None:
        self.comeback = comeback
        self.cause: Stop | None = None
        self.effects: list[Effect] = []
        """For the session to carry out."""
        self._ledger = ledger
        self._log = ledger.log
        self._seat = seat
        self._heard: set[int] = set()
        self.linked: set[int] = set()
        """The seats that have taken the match up on a link of their own to us."""
        self._began = self._now = now
        self._first_heard = self._all_heard = self._told_of_end = math.inf
        self._hush_ends, self._hush_left = now, _LONGEST_HUSH
        self._height_ahead, self._catching_up_left = 0, _CATCHING_UP

    @property
    def may_sign(self) -> bool:
        return self.comeback.state is State.PLAYING

    @property
    def is_catching_up(self) -> bool:
        """Decisions are on their way, which may hold statements of ours that we do not know."""
        return self._log.height < self._height_ahead and self._catching_up_left > 0

    @property
    def may_ask_for_a_move(self) -> bool:
        """A turn that an old journal shows may have passed, so give the table time to say so."""
        if self.comeback.state in (State.PLAYING, State.RECONNECTING):
            return True
        return self.comeback.state is State.LISTENING and self._now - self._began >= HUSH - 1

    def give(self, given: Input) -> None:
        before = self.comeback.state
        if effect := self.comeback.take(given):
            self.effects.append(effect)
        after = self.comeback.state
        if effect is Effect.STOP:
            self.cause = _CAUSES[given]
        if before is State.PLAYING and after is not before:
            self._heard, self._first_heard, self._hush_left = set(), math.inf, _LONGEST_HUSH
        if after is State.HUSHED and given in (Input.OLDER_TWIN, Input.OWN_NEWS):
            # Counted in seconds, since one beacon may come over every link.
            start = max(self._now, self._hush_ends)
            self._hush_ends = min(self._now + HUSH, start + self._hush_left)
            self._hush_left -= self._hush_ends - start

    def inspect(self, message: MatchMessage, own_beacon: tuple[int, int]) -> None:
        """Before the log takes it. `own_beacon` is the run and counter of our last."""
        is_authentic = self._ledger.state.is_authentic
        if isinstance(message, Have):
            self._height_ahead = max(self._height_ahead, message.height)
        elif isinstance(message, Beacon) and message.signer == self._seat:
            if (message.run, message.counter) > own_beacon and is_authentic(message):
                self.give(Input.NEWER_TWIN)
            elif message.run < own_beacon[0] and not self.may_sign and is_authentic(message):
                self.give(Input.OLDER_TWIN)
        for statement in _statements_in(message):
            given = self._news_in(statement) if statement.signer == self._seat else None
            if given is not None and is_authentic(statement):
                self.give(given)

    def hear(self, seat: int) -> None:
        self._heard.add(seat)
        self._first_heard = min(self._first_heard, self._now)

    def look(self, now: float) -> None:
        """Once every decision that has come is applied."""
        if self.is_catching_up:
            self._catching_up_left -= now - self._now
        self._now = now
        enders = self._enders()
        if self._seat in enders:
            self.give(Input.ENDED_ELSEWHERE)
        # In play only our own word counts: two others may be on a branch that we have yet to see.
        if self.may_sign:
            return
        if len(enders) > 1:
            self._told_of_end = min(self._told_of_end, now)
            if now - self._told_of_end >= _WAIT_FOR_THE_LOG:
                self.give(Input.ENDED_ELSEWHERE)
            return
        state, waited = self._ledger.state, now - self._first_heard
        grace = state.root.settings.grace_ms / 1000
        awaited = set(state.match.seated) - {self._seat} - self._log.leaves.keys()
        has_heard = bool(self._heard)
        has_heard_all = has_heard and awaited <= self._heard
        self._all_heard = min(self._all_heard, now) if has_heard_all else math.inf
        detour = 0 if awaited <= self.linked else _DETOUR
        for given, holds in (
            (Input.HUSH_OVER, now >= self._hush_ends),
            (Input.ONE_HEARD, has_heard),
            (Input.ALL_HEARD, now >= self._all_heard + detour),
            (Input.PATIENCE_OVER, waited >= min(PATIENCE, grace)),
            (Input.GRACE_OVER, waited >= grace),
        ):
            if holds:
                self.give(given)

    def _enders(self) -> set[int]:
        """Who has signed an end that our log does not reach."""
        ledger = self._ledger
        if not ledger.ends or ledger.over:
            return set()
        # After a leave that nobody has called, an `End` within our own log is the expected one.
        expected = ledger.outcome().heads if ledger.uncalled else ()
        return {end.signer for end in ledger.ends if end.head not in expected}

    def _news_in(self, statement: Statement) -> Input | None:
        """One for a height that we have passed needs nothing: we will never sign there again."""
        log, height = self._log, statement.height
        leave = log.leaves.get(self._seat)
        if statement.kind is Kind.LEAVE:
            if leave is not None and says_the_same(leave, statement):
                return None
            has_signed_on = height < log.first_unsigned_height(self._seat)
            return Input.CONTRADICTED if has_signed_on else Input.OWN_NEWS
        held = log.rounds[height].said_by(self._seat) if height < len(log.rounds) else []
        if any(says_the_same(statement, each) for each in held):
            return None
        if held or (leave is not None and leave.height <= height):
            return Input.CONTRADICTED
        return Input.OWN_NEWS if height >= log.height else None


def _statements_in(message: MatchMessage) -> Iterator[Statement]:
    if isinstance(message, Statement):
        yield message
    elif isinstance(message, Certificate):
        yield from message.statements
    elif isinstance(message, Stand):
        yield from message.certificate.statements

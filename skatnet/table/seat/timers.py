"""One peer's private view of time: who is heard, and when the due seat is late.

Peers share no clock, and the thinking time in an entry is only its writer's word. So each voter
times the due seat itself, against a budget: that seat's clock plus the grace. Without clocks the
only limit is the grace, counted while the due seat sends no beacons.

The timers run only while we hear every other voter. If they always ran, a peer that was cut off
would say late about an honest player, and two such peers would drop them. For the same reason a
tick counts for a second at most: a laptop that wakes up has not been kept waiting.
"""

import math

from ...wire.statements import Beacon
from ..events import Absence, Absences
from ..ledger.match_state import MatchState

BEACON_INTERVAL = 2.0
HEARD_FOR = 15.0
SHOWN_AWAY_AFTER = 7.0
ALLOWANCE = 2.0
LONGEST_TICK = 1.0
"""So that a laptop that wakes up accuses nobody."""
_LEAST_BEACON_GAP = 0.2


class Timers:
    def __init__(self, state: MatchState, seat: int, now: float) -> None:
        self.now = now
        self.thinking = 0.0
        """How long this height has lasted: what our own entry would state."""
        self.stalled = 0.0
        """How long no decision has been possible."""
        self._seat = seat
        self._state = state
        self._grace = state.root.settings.grace_ms / 1000
        self._started = now
        self._heard_at: dict[int, float] = {}
        self._latest: dict[int, tuple[int, int]] = {}
        self._waited = 0.0
        self._unheard = 0.0
        self._uncalled = 0.0
        self._budgets = [math.inf] * len(state.root.roster)
        if state.clocks is not None:
            self._budgets = [ms / 1000 + self._grace for ms in state.clocks.left_ms]

    def is_news(self, beacon: Beacon) -> bool:
        recent = self.now - self._heard_at.get(beacon.signer, -math.inf) < _LEAST_BEACON_GAP
        return not recent and (beacon.run, beacon.counter) > self._latest.get(beacon.signer, (0, 0))

    def hear(self, beacon: Beacon) -> None:
        self._latest[beacon.signer] = beacon.run, beacon.counter
        self._heard_at[beacon.signer] = self.now

    def hears(self, seat: int) -> bool:
        return seat == self._seat or self.now - self._heard_at.get(seat, -math.inf) < HEARD_FOR

    def tick(self, now: float, *, said_late: bool, voter_left: bool = False) -> None:
        """With `voter_left` the due seat cannot be dropped: who has left never says late."""
        elapsed = min(max(now - self.now, 0.0), LONGEST_TICK)
        self.now = now
        due = self._state.due
        if due is None:
            return
        self.thinking += elapsed
        self._uncalled += elapsed * voter_left
        missing = [seat for seat in self._state.match.seated if not self.hears(seat)]
        due_missing = self._silence(due) >= HEARD_FOR
        if not due_missing:
            self._unheard = 0.0
        if missing in ([], [due]):
            self._waited += elapsed
            self._unheard += elapsed * due_missing
            stalled = due_missing and voter_left
        else:
            stalled = len(missing) > 1 or said_late
        self.stalled = self.stalled + elapsed if stalled or self._call_is_withheld else 0.0

    def next_height(self, state: MatchState, *, earned_increment: bool) -> None:
        due, clocks = self._state.due, self._state.clocks
        if due is not None and clocks is not None:
            used = max(0.0, self._waited - self._allowance())
            increment = clocks.increment_ms / 1000 * earned_increment
            self._budgets[due] = max(0.0, self._budgets[due] - used) + increment
        self._state = state
        self.thinking = self.stalled = self._waited = self._unheard = self._uncalled = 0.0

    def keep_waiting(self) -> None:
        self._unheard = 0.0

    @property
    def over_budget(self) -> bool:
        due = self._state.due
        return due is not None and self._waited > self._budgets[due] + self._allowance()

    @property
    def past_grace(self) -> bool:
        return self._unheard >= self._grace

    @property
    def hopeless(self) -> bool:
        return self.stalled >= 2 * self._grace

    @property
    def own_flag_fell(self) -> bool:
        clocks, seat = self._state.clocks, self._seat
        if clocks is None or self._state.due != seat or not self._state.deciding:
            return False
        return self.thinking * 1000 > clocks.left_ms[seat] + clocks.free_ms[seat]

    def absences(self) -> Absences:
        state = self._state
        others = () if state.due is None else state.match.seated
        away = [s for s in others if s != self._seat and self._silence(s) >= SHOWN_AWAY_AFTER]
        if self._call_is_withheld and state.due is not None:
            away = sorted({*away, state.due})
        stuck = len(away) > 1 or self._call_is_withheld
        absences = []
        for seat in away:
            seconds_left = None
            if away == [state.due] and not stuck:
                until_unheard = max(0.0, HEARD_FOR - self._silence(seat))
                by_grace = until_unheard + self._grace - self._unheard
                by_budget = self._budgets[seat] + self._allowance() - self._waited
                seconds_left = max(0, math.ceil(min(by_grace, by_budget)))
            absences.append(Absence(state.root.roster[seat].name, seconds_left))
        return Absences(tuple(absences), stuck)

    @property
    def _call_is_withheld(self) -> bool:
        """An honest due seat calls a leaver at once."""
        return self._uncalled >= HEARD_FOR

    def _silence(self, seat: int) -> float:
        """Counted from our own start at the earliest: nobody is blamed for our absence."""
        return 0.0 if seat == self._seat else self.now - self._heard_at.get(seat, self._started)

    def _allowance(self) -> float:
        due, clocks = self._state.due, self._state.clocks
        if due is None or clocks is None or not self._state.deciding:
            return ALLOWANCE
        return ALLOWANCE + clocks.free_ms[due] / 1000

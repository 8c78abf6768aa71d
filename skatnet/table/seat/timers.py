"""One peer's private view of time: who is heard, and when the due seat is late.

Peers share no clock, and the thinking time in an entry is only its writer's word. So each voter
times the due seat itself, against two budgets. While that seat is heard, it has its clock and a
little slack for the whole match. Silence may also use up the grace. Without clocks the only limit
is the grace, counted while the due seat sends no beacons.

The timers run only while we hear every other voter. If they always ran, a peer that was cut off
would say late about an honest player, and two such peers would drop them. For the same reason a
tick counts for a second at most: a laptop that wakes up has not been kept waiting.
"""

import math
from collections.abc import Collection
from operator import sub

from ...ledger.match_state import MatchState
from ...wire.saved import Timing
from ...wire.statements import Beacon
from ..events import Absence, Absences

BEACON_INTERVAL = 2.0
HEARD_FOR = 15.0
SHOWN_AWAY_AFTER = 7.0
ALLOWANCE = 2.0
SLACK = 10.0
LONGEST_TICK = 1.0
"""So that a laptop that wakes up accuses nobody."""
_LEAST_BEACON_GAP = 0.2
_STEADY_BEACON_GAP = BEACON_INTERVAL + 1
"""Time counts as heard only once the next beacon has shown that the line was up."""
NOBODY_AWAY = Absences((), stuck=False)


def milliseconds(seconds: float) -> int:
    return min(max(int(seconds * 1000), 0), 2**32 - 1)


class Timers:
    def __init__(self, state: MatchState, seat: int | None, now: float) -> None:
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
        self._new_run_at: dict[int, float] = {}
        self.latest: dict[int, Beacon] = {}
        self._waited = self._unheard = 0.0
        self._waited_heard = self._waited_at_beacon = self._waited_when_asked = 0.0
        self._uncalled = self._ignored = self._deserted = 0.0
        self._excused: Collection[int] = ()
        self._is_resumed = self._paused = self._said_late = False
        self._reserve = max(self._grace, SLACK)
        self._budgets = self._clocks_plus(self._reserve)
        self._heard_budgets = self._clocks_plus(SLACK)

    def is_news(self, beacon: Beacon) -> bool:
        """A new run has a gap of its own, or two processes in step could hide each other."""
        last = self.latest.get(beacon.signer)
        since = self._new_run_at if self._begins_run(beacon) else self._heard_at
        recent = self.now - since.get(beacon.signer, -math.inf) < _LEAST_BEACON_GAP
        return not recent and (
            last is None or (beacon.run, beacon.counter) > (last.run, last.counter)
        )

    def _begins_run(self, beacon: Beacon) -> bool:
        return beacon.signer in self.latest and beacon.run > self.latest[beacon.signer].run

    def hear(self, beacon: Beacon) -> None:
        if self._begins_run(beacon):
            self._new_run_at[beacon.signer] = self.now
        if beacon.signer == self._state.due:
            self._count_heard_time(beacon.signer)
        self.latest[beacon.signer] = beacon
        self._heard_at[beacon.signer] = self.now

    def hears(self, seat: int) -> bool:
        return seat == self._seat or self.now - self._heard_at.get(seat, -math.inf) < HEARD_FOR

    def has_heard_since(self, seat: int, time: float) -> bool:
        return self.hears(seat) and self._heard_at.get(seat, -math.inf) > time

    def tick(
        self,
        now: float,
        *,
        said_late: bool,
        voter_left: bool = False,
        excused: Collection[int] = (),
        paused: bool = False,
        may_think: bool = True,
    ) -> None:
        """`voter_left` means that too few voters remain to drop the due seat.

        `excused` are voters who have left, where enough others remain.
        """
        step = min(max(now - self.now, 0.0), LONGEST_TICK)
        elapsed = 0.0 if paused else step
        if self._paused and not paused:  # the due seat may hear of the break's end later than we
            self._waited, self._unheard = max(0.0, self._waited - ALLOWANCE), 0.0
        self.now, self._excused, self._paused = now, excused, paused
        self._said_late = said_late
        self._deserted = self._deserted + step if paused and self._only_bots_remain else 0.0
        due = self._state.due
        if due is None:
            return
        if may_think:
            self.thinking += elapsed
        if voter_left:
            self._uncalled += elapsed
        missing = [seat for seat in self._present if not self.hears(seat)]
        if excused and not missing:
            self._ignored += elapsed
        due_missing = self._silence(due) >= HEARD_FOR
        if not due_missing:
            if self.past_grace:  # they are back, and have not been sitting idle all that time
                self._waited_when_asked = self._waited
            self._unheard = 0.0
        if missing in ([], [due]):
            self._waited += elapsed
            if due_missing:
                self._unheard += elapsed
            stalled = due_missing and voter_left
        else:
            stalled = len(missing) > 1 or said_late
        self.stalled = self.stalled + elapsed if stalled or self.call_is_withheld else 0.0

    def timing(self, height: int) -> Timing | None:
        """What a restart must not forget. It stops changing once more would make no difference."""
        due, clocks = self._state.due, self._state.clocks
        if due is None or clocks is None:
            return None
        most = self._budgets[due] + self._allowance() + LONGEST_TICK
        own_most = (clocks.left_ms[due] + clocks.free_ms[due]) / 1000 + LONGEST_TICK
        heard = list(self._heard_budgets)
        heard[due] = max(0.0, heard[due] - max(0.0, self._waited_heard - self._allowance()))
        overdrawn = map(milliseconds, map(sub, self._clocks_plus(self._reserve), self._budgets))
        slack_used = map(milliseconds, map(sub, self._clocks_plus(SLACK), heard))
        spent = milliseconds(min(self.thinking, own_most)), milliseconds(min(self._waited, most))
        return Timing(height, *spent, tuple(overdrawn), tuple(slack_used))

    def resume(self, timing: Timing | None, height: int) -> None:
        self._is_resumed = True
        if timing is not None:
            pairs = zip(self._budgets, timing.overdrawn_ms, strict=True)
            self._budgets = [max(0.0, budget - ms / 1000) for budget, ms in pairs]
            for seat, ms in enumerate(timing.slack_used_ms):
                self._heard_budgets[seat] = max(0.0, self._heard_budgets[seat] - ms / 1000)
            if timing.height == height:
                self.thinking, self._waited = timing.thinking_ms / 1000, timing.waited_ms / 1000
                self._waited_at_beacon = self._waited
                self._waited_heard = min(self._waited, self._allowance())

    def next_height(self, state: MatchState, *, earned_increment: bool) -> None:
        due, clocks = self._state.due, self._state.clocks
        if due is not None and clocks is not None:
            allowance = self._allowance() - self._free_seconds_kept(state, due)
            used = max(0.0, self._waited - allowance)
            increment = clocks.increment_ms / 1000 if earned_increment else 0.0
            self._budgets[due] = max(0.0, self._budgets[due] - used) + increment
            self._count_heard_time(due)
            used = max(0.0, self._waited_heard - allowance)
            self._heard_budgets[due] = max(0.0, self._heard_budgets[due] - used) + increment
        self._state = state
        self.thinking = self.stalled = self._waited = self._unheard = 0.0
        self._waited_heard = self._waited_at_beacon = self._waited_when_asked = 0.0
        self._uncalled, self._ignored, self._excused = 0.0, 0.0, ()
        self._said_late = False

    def _free_seconds_kept(self, after: MatchState, due: int) -> float:
        """After a cite. Whoever says that it took no time must not have them twice."""
        is_same_deal = self._state.deciding and after.attempts == self._state.attempts
        return after.clocks.free_ms[due] / 1000 if after.clocks and is_same_deal else 0.0

    def keep_waiting(self) -> None:
        self._unheard, self._waited_when_asked = 0.0, self._waited

    @property
    def over_budget(self) -> bool:
        due, allowance = self._state.due, self._allowance()
        return due is not None and (
            self._waited > self._budgets[due] + allowance
            or self._waited_heard > self._heard_budgets[due] + allowance
        )

    @property
    def is_stalling(self) -> bool:
        """The due seat is there, and has not moved for as long as the grace."""
        due, waited = self._state.due, self._waited - self._waited_when_asked
        if due is None or due == self._seat or self._silence(due) >= SHOWN_AWAY_AFTER:
            return False
        return waited >= self._grace + self._allowance()

    @property
    def ignores_leave(self) -> bool:
        """The due seat is there, and has had more than enough time to call a leaver."""
        return self._ignored >= HEARD_FOR + self._grace

    @property
    def past_grace(self) -> bool:
        return self._unheard >= self._grace

    @property
    def hopeless(self) -> bool:
        return self.stalled >= 2 * self._grace

    @property
    def is_deserted(self) -> bool:
        """Of a break. It is counted in ticks, so that our own sleep is nobody's absence."""
        return self._deserted > self._grace

    @property
    def _only_bots_remain(self) -> bool:
        gone = {seat for seat in self._present if self._silence(seat) >= HEARD_FOR}
        roster = self._state.root.roster
        return bool(gone) and all(seat in gone or roster[seat].bot for seat in self._present)

    @property
    def never_heard(self) -> int:
        """How many others have not come back since we did."""
        absent = set(self._present) - self._heard_at.keys() - {self._seat}
        return len(absent) if self._is_resumed else 0

    @property
    def own_flag_fell(self) -> bool:
        clocks, seat = self._state.clocks, self._seat
        if clocks is None or seat is None or self._state.due != seat or not self._state.deciding:
            return False
        return self.thinking * 1000 > clocks.left_ms[seat] + clocks.free_ms[seat]

    def absences(self) -> Absences:
        state = self._state
        others = () if state.due is None else self._present
        away = [s for s in others if s != self._seat and self._silence(s) >= SHOWN_AWAY_AFTER]
        if state.due is not None and (self.call_is_withheld or self._lives_on_grace(state.due)):
            away = sorted({*away, state.due})
        if not away and not self.call_is_withheld:
            return NOBODY_AWAY
        # Having said late we can ack nothing, so the height needs the voter who is away.
        needs_a_voter = self._said_late and any(seat != state.due for seat in away)
        stuck = len(away) > 1 or self.call_is_withheld or needs_a_voter
        absences = []
        for seat in away:
            seconds_left = None
            if away == [state.due] and not (stuck or self._paused):
                until_unheard = max(0.0, HEARD_FOR - self._silence(seat))
                by_grace = until_unheard + self._grace - self._unheard
                by_budget = self._budgets[seat] + self._allowance() - self._waited
                seconds_left = max(0, math.ceil(min(by_grace, by_budget)))
            absences.append(Absence(state.root.roster[seat].name, seconds_left))
        return Absences(tuple(absences), stuck)

    @property
    def call_is_withheld(self) -> bool:
        """An honest due seat calls a leaver at once."""
        return self._uncalled >= HEARD_FOR

    @property
    def _present(self) -> list[int]:
        return [seat for seat in self._state.match.seated if seat not in self._excused]

    def _lives_on_grace(self, due: int) -> bool:
        """A line that is always a little broken cannot be told from a feigned one, so show it."""
        if due == self._seat or not self._state.deciding:
            return False
        return self._waited > self._heard_budgets[due] + self._allowance() + _STEADY_BEACON_GAP

    def _clocks_plus(self, seconds: float) -> list[float]:
        clocks = self._state.clocks
        if clocks is None:
            return [math.inf] * len(self._state.root.roster)
        return [ms / 1000 + seconds for ms in clocks.left_ms]

    def _count_heard_time(self, due: int) -> None:
        """Not for a step of the deal, which a slow computer takes off the clock."""
        if self._state.deciding and self._silence(due) <= _STEADY_BEACON_GAP:
            self._waited_heard += self._waited - self._waited_at_beacon
        self._waited_at_beacon = self._waited

    def _silence(self, seat: int) -> float:
        """Counted from our own start at the earliest: nobody is blamed for our absence."""
        return 0.0 if seat == self._seat else self.now - self._heard_at.get(seat, self._started)

    def _allowance(self) -> float:
        due, clocks = self._state.due, self._state.clocks
        if due is None or clocks is None or not self._state.deciding:
            return ALLOWANCE
        return ALLOWANCE + clocks.free_ms[due] / 1000

"""What every kind of run has: a fake clock with its queue of events, and short outages."""

import heapq
from contextlib import nullcontext
from itertools import count
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from skatnet.net import node
from skatnet.wire.statements import Clock, Settings

from .doubles import cheap_cryptography, shared_work
from .plan import CLOCK, GRACE, INCREMENT, REDIAL, TICK

FIRST_DATE = 1_800_000_000


def settings_with(clock, **others):
    clock = Clock(CLOCK * 1000, INCREMENT * 1000) if clock else None
    return Settings(clock=clock, grace_ms=GRACE * 1000, **others)


class Stage:
    """A subclass adds the `machines`, the `network` and a `witness`, and says how to `run`."""

    def __init__(self, plan, trace):
        self.plan, self.now, self.latency = plan, 0.0, 0.0
        self.chance = Random(f"world {plan.seed}")
        self.settings = settings_with(plan.clock)
        self.ending = None
        self.is_tracing = trace is not None
        self._trace = trace
        self._queue, self._order = [], count()
        self.outages = []
        """From when until when a link or a peer may have been down."""
        self._calm_from = 0.0

    def perform(self, real_cryptography):
        doubles = nullcontext() if real_cryptography else cheap_cryptography()
        clocks = {"now": lambda: self.now, "time": SimpleNamespace(time=self.date)}
        with doubles, shared_work(), patch.multiple(node, **clocks):
            self.trace(self.plan)
            self.ending = self.run()
        return self

    def date(self):
        return FIRST_DATE + self.now

    def trace(self, *words):
        if self._trace:
            self._trace(" ".join(map(str, (f"{self.now:8.3f}", *words))))

    def at(self, time, function, *arguments):
        heapq.heappush(self._queue, (time, next(self._order), function, arguments))

    def later(self, seconds, function, *arguments):
        self.at(self.now + seconds, function, *arguments)

    def note_restart(self, machine, lost):
        pass

    def react(self, machine, event):
        pass

    def thinking_time(self, machine):
        return self.chance.random() / 4

    def holds_back(self, machine):
        """Whether a player who is due waits a little longer."""
        return False

    def disturb(self, seconds):
        if seconds:
            self.outages.append((self.now, self.now + seconds + REDIAL))
        self._calm_from = max(self._calm_from, self.now + seconds + REDIAL)

    def _pass_a_second(self):
        second = self.now + 1
        while self._queue[0][0] < second:
            self.now, _, function, arguments = heapq.heappop(self._queue)
            function(*arguments)
        self.now = second
        self.network.dial()

    def _tick(self, machine):
        if machine.is_running:
            machine.act()
        self.later(TICK, self._tick, machine)

    def _interrupt(self, kind, seats, seconds):
        match kind:
            case "nap":
                self.machines[seats[0]].sleep(seconds)
            case "cut":
                self.network.block(lambda pair: set(pair) == set(seats), seconds)
            case "isolate":
                self.network.block(lambda pair: seats[0] in pair, seconds)

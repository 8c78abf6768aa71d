"""One run: a queue of timed events, and the faults of a plan."""

import heapq
from contextlib import nullcontext
from itertools import count
from random import Random
from unittest.mock import patch

from skatnet.net import node
from skatnet.table.seat.timers import HEARD_FOR
from skatnet.wire.statements import Clock, Kind, Settings, Statement

from . import cheats
from .checks import Violation, Witness, judge
from .doubles import cheap_cryptography
from .machine import Machine
from .network import Network
from .plan import CLOCK, GRACE, INCREMENT, REDIAL, plan_for

START = 0.5
PATIENCE = 2 * HEARD_FOR + GRACE + 10
"""With no fault and no decision for this long, every timer has had its chance."""
HORIZON = 2000


def simulate(seed, *, real_cryptography=False, trace=None):
    """Run one seed and return its world, with the `ending`. Raises `Violation`."""
    world = World(plan_for(seed), trace)
    doubles = nullcontext() if real_cryptography else cheap_cryptography()
    with doubles, patch.object(node, "now", lambda: world.now):
        world.run()
        world.ending = judge(world)
    return world


class World:
    def __init__(self, plan, trace):
        self.plan, self.now, self.height, self.latency = plan, 0.0, -1, 0.0
        self.chance = Random(f"world {plan.seed}")
        clock = Clock(CLOCK * 1000, INCREMENT * 1000) if plan.clock else None
        self.settings = Settings(clock=clock, grace_ms=GRACE * 1000)
        self.machines = [Machine(self, seat) for seat in range(plan.size)]
        self.honest = [machine for machine in self.machines if machine.seat != plan.cheat]
        self.network, self.witness = Network(self), Witness(self)
        self.ending = self._due = None
        self.is_tracing = trace is not None
        self._trace = trace
        self._queue, self._order = [], count()
        self._faults, self._lurking = list(plan.faults), []
        self._calm_from = self._decided_at = self._ponder = 0.0

    @property
    def stayers(self):
        return [machine for machine in self.honest if not machine.gone and not machine.has_left]

    def trace(self, *words):
        if self._trace:
            self._trace(" ".join(map(str, (f"{self.now:8.3f}", *words))))

    def at(self, time, function, *arguments):
        heapq.heappush(self._queue, (time, next(self._order), function, arguments))

    def later(self, seconds, function, *arguments):
        self.at(self.now + seconds, function, *arguments)

    def disturb(self, seconds):
        self._calm_from = max(self._calm_from, self.now + seconds + REDIAL)

    def run(self):
        self.trace(self.plan)
        for machine in self.machines:
            machine.boot()
            self.later(self.chance.random(), self._tick, machine)
        self.network.dial()
        self.at(START, self._start)
        second = 0
        while second < 3 or not self._is_over():
            second += 1
            if second > HORIZON:
                raise Violation("stall", "the match goes on for ever")
            while self._queue[0][0] < second:
                self.now, _, function, arguments = heapq.heappop(self._queue)
                function(*arguments)
            self.now = float(second)
            self.network.dial()

    def observe(self, machine):
        session = machine.peer.session
        if session is None or machine.seat == self.plan.cheat:
            return
        if session.ledger.log.height > self.height:
            self.height, self._decided_at = session.ledger.log.height, self.now
            self._due = session.ledger.state.due
            self.witness.next_height(session.ledger.state)
            while self._faults and self._faults[0].height <= self.height:
                fault = self._faults.pop(0)
                if fault.in_decision:
                    self._lurking.append(fault)
                else:
                    self.later(self.chance.random() * self.latency, self._strike, fault)

    def thinking_time(self, machine):
        while self._lurking:
            self.later(0, self._strike, self._lurking.pop())
        if self._ponder:
            # He thinks, crashes, and thinks as long again: only his beacons speak for him.
            seconds, self._ponder, machine.ponders = self._ponder, 0.0, self._ponder
            self.later(seconds - 1, machine.crash, 1)
            self.disturb(2 * seconds)
            return seconds
        seconds, machine.ponders = machine.ponders, 0.0
        return seconds or self.chance.random() / 4

    def _start(self):
        self.latency = self.plan.latency
        host = self.machines[0]
        host.act(lambda: host.peer.start(0))

    def _tick(self, machine):
        if machine.is_running:
            machine.act()
        self.later(1, self._tick, machine)

    def _is_over(self):
        if self.now < self._calm_from:
            return False
        quiet = self.now - max(self._calm_from, self._decided_at)
        ended = all(each.session and each.session.ended for each in self.stayers)
        return quiet > (2 * self.latency + 0.5 if ended else PATIENCE)

    def _strike(self, fault):
        self.disturb(fault.seconds)
        is_for_good = fault.kind in ("vanish", "leave", "walk_out", "cheat")
        if is_for_good and not all(each.has_root or each.gone for each in self.machines):
            self.later(0.1, self._strike, fault)  # only the host hands out the root
            return
        self.trace(fault)
        seats, seconds, block = fault.seats, fault.seconds, self.network.block
        machine = self.machines[seats[0]] if seats else None
        match fault.kind:
            case "crash":
                machine.fuse = machine.fuse or [self.chance.randrange(25), seconds]
            case "nap":
                machine.sleep(seconds)
            case "cut":
                block(lambda pair: set(pair) == set(seats), seconds)
            case "isolate":
                block(lambda pair: machine.seat in pair, seconds)
            case "split":
                block(lambda pair: (pair[0] in seats) != (pair[1] in seats), seconds)
            case "blackout":
                block(lambda pair: True, seconds)
            case "all_asleep":
                block(lambda pair: True, seconds)
                for each in self.machines:
                    each.sleep(seconds + self.chance.random())
            case "ponder":
                self._ponder = seconds
            case "vanish":
                for seat in seats:
                    self._vanish(self.machines[seat])
            case "leave":
                self._leave(machine)
            case "walk_out":
                for each in [m for m in self.machines if m.seat != self._due][-2:]:
                    self._leave(each)
            case "cheat":
                self._corrupt(machine)

    def _vanish(self, machine):
        machine.gone = True
        machine.switch_off()

    def _leave(self, machine):
        """He goes once an honest player has his leave on disk, unless all traffic needs him."""
        machine.has_left = True
        heard = any(
            isinstance(record, Statement)
            and (record.kind, record.signer) == (Kind.LEAVE, machine.seat)
            for each in self.stayers
            for record in each.disk[: each.synced]
        )
        if not heard:
            if machine.is_running:
                machine.act(machine.peer.leave)
            self.later(1, self._leave, machine)
        elif machine.seat != 0 or self.plan.mesh:
            self._vanish(machine)

    def _corrupt(self, machine):
        if machine.peer.live:
            machine.act(lambda: getattr(cheats, self.plan.scenario)(machine))
        else:
            self.later(0.1, self._corrupt, machine)

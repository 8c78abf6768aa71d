"""One match, during or after which old copies of its players' files come into use."""

from dataclasses import replace

from skatnet.table import events

from ..network import Network
from ..reunion.folder import data_folders
from ..reunion.plan import HOUR, Visit
from ..stage import Stage
from ..violation import require
from ..world import PATIENCE
from .checks import Witness
from .owner import Owner
from .plan import IN_THE_LOBBY, plan_for

HORIZON = 600
SETTLING = 15
"""Seconds with nobody in the match, which is longer than anyone takes to answer a question."""


def simulate(seed, *, real_cryptography=False, trace=None):
    """Run one seed and return its world, with the `ending`. Raises `Violation`."""
    return Copies(plan_for(seed), trace).perform(real_cryptography)


class Copies(Stage):
    def __init__(self, plan, trace):
        super().__init__(plan, trace)
        self.seats, self.latency = plan.size, plan.latency
        self.machines = [Owner(self, seat) for seat in range(plan.size)]
        self.network, self.witness = Network(self), Witness(self)
        self.host, self.is_open = self.machines[0], True
        self.has_struck = False
        self._hours, self._tries_again = 1, plan.tries_again
        self._uncopied = {copy.seat: copy.height for copy in plan.copies}
        self._progress, self._progress_at = None, 0.0

    def date(self):
        return self._hours * HOUR + self.now

    @property
    def running(self):
        return [each for each in self.machines if each.node]

    def run(self):
        with data_folders(self.date) as path:
            try:
                self._begin(path)
                self._wait_until(lambda: self.has_struck or self._is_quiet(3))
                if not self.has_struck:
                    self._strike()
                self._wait_until(self._has_settled)
                return self.witness.judge()
            finally:
                for machine in self.machines:
                    if machine.folder and machine.folder.sitting:
                        machine.folder.lose_power(self.chance)

    def observe(self, machine):
        if (session := machine.session) is None or self.has_struck:
            return
        height = session.ledger.log.height
        if machine.seat in self._uncopied and height >= self._uncopied[machine.seat]:
            del self._uncopied[machine.seat]
            self.later(self.chance.random() * self.latency, machine.back_up)
        if height >= self.plan.height and all(each.session for each in self.machines):
            self.has_struck = True
            self.disturb(0)
            self.later(self.chance.random() * self.latency, self._strike)

    def react(self, machine, event):
        is_leaver = machine.player == self.plan.leaver and machine.started_at > 0
        if is_leaver and isinstance(event, events.MatchStarted):
            self.trace(machine.name, "gives up")
            self.later(0, machine.act, machine.peer.leave)

    def note_stop(self, machine):
        """Some try again, without closing the other process first."""
        if self._tries_again:
            self._tries_again = False
            self.disturb(3)
            self.later(3, self._arrive, machine)

    def thinking_time(self, machine):
        """Slower once the copies are in use, or the match would be over before they matter."""
        return self.chance.random() * (1.5 if self.has_struck else 0.25)

    def _begin(self, path):
        for machine, visit in zip(self.machines, self.plan.visits, strict=True):
            machine.move_in(path)
            machine.visit, machine.dials = Visit(is_person=visit.is_person), self.host
            machine.boot()
            self.later(self.chance.random(), self._tick, machine)
        self._wait_until(lambda: len(self.host.peer.players) == self.seats)
        for seat, height in self._uncopied.items():
            if height == IN_THE_LOBBY:
                self.machines[seat].back_up()
        self.host.act(lambda: self.host.peer.start(int(self.date())))

    def _strike(self):
        plan, self.has_struck = self.plan, True
        fates = {self.machines[copy.seat]: copy.fate for copy in plan.copies}
        for machine in fates:
            machine.back_up()
        if plan.scenario == "second_process":
            self._start_second_process(*fates)
            return
        returners = list(self.machines if plan.hours_later else fates)
        for machine in returners:
            machine.crash() if plan.visits[machine.seat].crashes else machine.quit()
        self._hours += plan.hours_later
        self.host = self.machines[plan.host]
        for machine, fate in fates.items():
            machine.restore(fate)
            self.witness.note_restore(machine, fate)
        for machine in returners:
            machine.is_host, machine.dials = machine is self.host, self.host
            self._arrive(machine)
        self.witness.was_over = bool(self.witness.results)

    def _start_second_process(self, first):
        """A host's two processes wait at one relay, so a guest who redials may get either."""
        self.machines.append(twin := first.second_process())
        self.later(self.chance.random(), self._tick, twin)
        self._arrive(twin)
        if self.plan.outage:
            self._interrupt("isolate", [first.seat], self.plan.outage)
            self.disturb(self.plan.outage)
        for guest in self.machines[1:-1] if first.is_host else ():
            if self.chance.random() < 0.5:
                self.later(twin.visit.arrives_after, self._redial, guest, twin)

    def _redial(self, guest, host):
        self.trace(guest.name, "dials", host.name)
        self.network.cut(tuple(sorted((guest.seat, guest.dials.seat))))
        guest.dials = host

    def _arrive(self, machine):
        visit = self.plan.visits[machine.player]
        machine.read_records()
        # No process starts within the second in which its last one did.
        machine.visit = replace(visit, arrives_after=visit.arrives_after + 1)
        self.disturb(machine.visit.arrives_after)
        self.later(machine.visit.arrives_after, machine.boot)

    def _wait_until(self, condition):
        while not condition():
            require(self.now < HORIZON, "stall", "the match goes on for ever")
            self._pass_a_second()
            self.witness.check_twins()
            hosts = [each for each in self.running if each.is_host]
            for guest in self.running:
                if hosts and not guest.is_host and guest.dials.is_done:
                    guest.dials = hosts[0]
            progress = [m.peer.live and m.session.ledger.log.height for m in self.running]
            if progress != self._progress:
                self._progress, self._progress_at = progress, self.now

    def _is_quiet(self, seconds):
        is_over = not any(each.peer.live for each in self.running)
        quiet = self.now - max(self._calm_from, self._progress_at)
        return quiet > (seconds if is_over else PATIENCE + SETTLING)

    def _has_settled(self):
        return self._is_quiet(SETTLING)

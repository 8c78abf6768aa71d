"""One reunion: the same players meet several times, and all but the last meeting is broken off."""

from ..network import Network
from ..stage import Stage
from ..violation import require
from .checks import Witness
from .folder import data_folders
from .plan import HOUR, plan_for
from .returner import Returner

HORIZON = 300
IDLE = 3
"""For how long a host looks at a lobby with everyone in it before it starts a new match."""


def simulate(seed, *, real_cryptography=False, trace=None):
    """Run one seed and return its world, with the `ending`. Raises `Violation`."""
    return Reunion(plan_for(seed), trace).perform(real_cryptography)


class Reunion(Stage):
    def __init__(self, plan, trace):
        super().__init__(plan, trace)
        self.seats, self.latency = plan.size, plan.latency
        self.machines = [Returner(self, seat) for seat in range(plan.size)]
        self.network, self.witness = Network(self), Witness(self)
        self.host = self._meeting = None
        self.is_open = False
        self._hours = 0
        self._heights = {}
        """Where the host found each match in this meeting."""

    def date(self):
        return self._hours * HOUR + self.now

    def run(self):
        with data_folders(self.date) as path:
            for machine in self.machines:
                machine.move_in(path)
                self.later(self.chance.random(), self._tick, machine)
            try:
                for meeting in self.plan.meetings:
                    self._meet(meeting)
            finally:
                for machine in self.machines:
                    if machine.folder.sitting:
                        machine.folder.lose_power(self.chance)
        return self.witness.judge()

    def observe(self, machine):
        if (session := machine.session) is None:
            return
        self.witness.note_rows(session)
        if machine.is_host and self._meeting.decisions:
            height = session.ledger.log.height
            if height - self._heights.setdefault(session.id, height) >= self._meeting.decisions:
                self._break_off()

    def _meet(self, meeting):
        self._hours += meeting.hours_later
        self._meeting, self._heights, self.host = meeting, {}, self.machines[meeting.host]
        self.trace(f"{meeting.hours_later} hours later")
        for machine, visit in zip(self.machines, meeting.visits, strict=True):
            machine.visit, machine.is_host = visit, machine is self.host
            self.later(visit.arrives_after, self._arrive, machine, meeting)
        self.witness.opens()
        self.is_open, began, idle = True, self.now, 0
        while self.is_open:
            self._pass_a_second()
            idle = idle + 1 if self._is_lobby_idle(self.now - began) else 0
            if self._is_done() or self.now - began > (meeting.seconds or HORIZON + 1):
                self._break_off()
            elif idle == IDLE:
                self._start()
            require(self.now - began < HORIZON, "stall", "the meeting gets nowhere")
        for _ in range(5):  # until the last has gone, and nothing is in flight
            self._pass_a_second()

    def _arrive(self, machine, meeting):
        if meeting is self._meeting:
            machine.boot()

    def _is_lobby_idle(self, seconds):
        """The host calls back whoever was turned away."""
        host = self.host
        if not (self.is_open and host.node) or host.peer.live or host.peer.asked:
            return False
        for machine in self.machines:
            if seconds > machine.visit.arrives_after + 1:
                machine.boot()
        return len(host.peer.players) == self.seats and host not in self.witness.ends

    def _is_done(self):
        """A match has ended for all who played it, or the last meeting has begun a new one."""
        host, present = self.host, [each for each in self.machines if each.node]
        if host in self.witness.ends:
            match = self.witness.ends[host].transcript.id
            return not any(each.peer.live and each.session.id == match for each in present)
        is_new = host.node and host.peer.live and self.witness.is_new(host.session.id)
        return self._meeting.decisions is None and is_new and host.session.all_joined

    def _start(self):
        self.trace("START")
        if self._meeting.decisions == 0:
            self._break_off()
        self.host.act(lambda: self.host.peer.start(int(self.date())))

    def _break_off(self):
        if self.is_open:
            self.is_open = False
            for machine in self.machines:
                if machine.visit.crashes and machine.node:
                    machine.fuse = [self.chance.randrange(16), None]
                self.later(self.chance.random() * 2 * self.latency, self._stop, machine)

    def _stop(self, machine):
        if machine.node:
            machine.crash() if machine.visit.crashes else machine.quit()

"""One evening: a host who wants some matches, and the incidents of a plan."""

from skatnet.table import events
from skatnet.table.lobby.host import START_WAIT

from ..network import Network
from ..stage import Stage
from ..violation import require
from . import incidents
from .checks import Witness
from .visitor import Visitor

HORIZON = 400
SETTLING = 3
"""Seconds for the lobby to settle once the links are up: a broken one is noticed late."""


class Evening(Stage):
    visitor = Visitor

    def __init__(self, plan, trace):
        super().__init__(plan, trace)
        self.seats, self.latency = plan.seats, plan.latency
        self.machines = [self.visitor(self, seat) for seat in range(plan.size)]
        self.host, *self.guests = self.machines
        self.network, self.witness = Network(self), Witness(self)
        self._incidents = list(plan.incidents)
        self._played, self._number_of = set(), {}
        self._start_at = None

    def run(self):
        self.host.arrive()
        for machine in self.machines:
            self.later(self.chance.random(), self._tick, machine)
        self._release(0, "lobby")
        self._settle()
        self._start_at = self.now
        while len(self._played) < self.plan.matches:
            self._call_start()
            self._pass_a_second()
            require(self.now < HORIZON, "stall", "the matches are never played")
        self._settle()
        return self.witness.judge()

    def observe(self, machine):
        session = machine.session
        if machine is self.host and session and session.id in self._number_of:
            number = self._number_of[session.id]
            self._release(number, "play", session.ledger.log.height)
            if session.is_decided:
                self._release(number, "decided")

    def react(self, machine, event):
        if machine is not self.host:
            return
        if isinstance(event, events.MatchStarted):
            self._number_of.setdefault(event.id, len(self._played))
        elif isinstance(event, events.MatchEnded):
            if not (event.forgotten or event.outcome.cancelled):
                self._played.add(machine.session.id)
                self._release(self._number_of[machine.session.id], "ended")
            self._start_at = self.now + self.plan.pause
            self.later(self.plan.pause, self._call_start)
            self.disturb(0)
            for guest in self.guests:
                if guest.key in self.witness.removed:
                    self.later(self.chance.random(), guest.arrive)

    def _settle(self):
        """Wait for calm. Then all must be seated, and a line of chat must reach them."""
        while self.now < HORIZON and not self._is_calm():
            self._pass_a_second()
        self.witness.check_calm()
        speaker = self.chance.choice([each for each in self.machines if each.is_running])
        text = incidents.say(self, speaker)
        self._pass_a_second()
        self.witness.check_heard(text)

    def _is_calm(self):
        if any(not each.is_at_home and each.peer.live for each in self.machines):
            self.disturb(0)
        return self.now >= self._calm_from + SETTLING

    def _call_start(self):
        host, number = self.host, len(self._played)
        is_due = self.now >= self._start_at and number < self.plan.matches
        if not is_due or not host.is_running or host.peer.live:
            return
        if len(host.peer.players) < 3:
            self._call_back()
            return
        lead = 2 * self.latency
        self._release(number, "start", delay=lead)
        self.later(lead, self._start)
        self._start_at = self.now + START_WAIT + 2  # another START would prolong the wait

    def _call_back(self):
        for guest in self.guests:
            if guest.key not in self.witness.removed:
                guest.arrive()

    def _start(self, *, follows=False):
        self.trace("START")
        self.host.act(lambda: self.host.peer.start(int(self.date()), follows=follows))

    def _release(self, number, moment, height=None, delay=0.0):
        for incident in [i for i in self._incidents if (i.match, i.moment) == (number, moment)]:
            if height is None or height >= incident.offset:
                self._incidents.remove(incident)
                wait = delay + incident.offset if height is None else 0
                self.disturb(wait)
                self.later(wait, self._strike, incident)

    def _strike(self, incident):
        self.trace(incident)
        self.disturb(incident.seconds)
        if incident.kind in ("nap", "cut", "isolate"):
            self._interrupt(incident.kind, incident.seats, incident.seconds)
        else:
            getattr(incidents, incident.kind)(self, incident)

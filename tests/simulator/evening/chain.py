"""An evening with one sheet: each match follows the last, while people come and go."""

from dataclasses import replace

from skatnet.protocol import with_house_rules

from . import changes
from .lies import Lie
from .plan import LEAVINGS
from .regular import Regular
from .scorer import Scorer
from .table import Evening

NOTICING = 5
"""Seconds in which the host notices that a guest has gone, and another may come."""


class Chain(Evening):
    visitor = Regular

    def __init__(self, plan, trace):
        super().__init__(plan, trace)
        settings = replace(self.settings, cycles=plan.cycles, scoring=plan.scoring)
        self.settings = with_house_rules(settings, plan.rules)
        self.scorer, self._lie = Scorer(self), None
        self.on_the_way = set()
        """Those who have just gone. If one came back now, the host would still list their name."""
        self._not_before = 0.0

    @property
    def present(self):
        return [each for each in self.machines if not each.is_at_home]

    @property
    def absent(self):
        """The computer that each absent person has used last."""
        latest = {each.name: each for each in self.guests}
        return [
            each for each in latest.values() if each.is_at_home and each.name not in self.on_the_way
        ]

    def add(self, name, *, is_bot=False):
        self.machines.append(machine := Regular(self, len(self.machines), name, is_bot=is_bot))
        self.guests.append(machine)
        self.later(self.chance.random(), self._tick, machine)
        return machine

    def put_off_start(self):
        self._not_before = self.now + NOTICING
        self.disturb(NOTICING)

    def run(self):
        super().run()
        self.scorer.check_season()
        if self.plan.lie is None:
            return "one sheet"
        while len(self.host.peer.players) < 3:
            self._call_back()
            self._settle()
        self._lie = Lie(self, self.plan.lie)
        return self._lie.tell()

    def react(self, machine, event):
        if self._lie is None:
            self.scorer.sees(machine, event)
            super().react(machine, event)
        else:
            self._lie.sees(machine, event)

    def _call_start(self):
        if self.now >= self._not_before:
            super()._call_start()

    def _call_back(self):
        if len(self.present) < 3 and self.absent:
            self.chance.choice(self.absent).arrive()

    def _start(self):
        if self.now >= self._not_before:
            super()._start(follows=bool(self.scorer.last.table))

    def _release(self, number, moment, height=None, delay=0.0):
        """Whoever went home after START would be dropped, which `start_deserted` covers."""
        due = (each for each in self._incidents if (each.match, each.moment) == (number, moment))
        if any(each.kind in LEAVINGS for each in due):
            self.put_off_start()
        super()._release(number, moment, height, delay)

    def _strike(self, incident):
        if change := getattr(changes, incident.kind, None):
            self.trace(incident)
            change(self, incident)
        elif incident.kind in ("arrive", "drop_out") or self.machines[incident.seats[0]].is_running:
            super()._strike(incident)

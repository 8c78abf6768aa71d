"""One match, and the faults of a plan."""

from dataclasses import replace

from skatnet.table import events
from skatnet.table.seat.timers import HEARD_FOR
from skatnet.wire.statements import Kind, Statement

from . import cheats
from .askers import Askers
from .checks import judge
from .consents import Consents
from .machine import BRIEF, KEEN, Machine
from .network import Network
from .plan import GRACE, plan_for
from .stage import Stage
from .violation import Violation
from .witness import Witness

START = 0.5
PATIENCE = 2 * HEARD_FOR + GRACE + 10
"""With no fault and no decision for this long, every timer has had its chance."""
HORIZON = 2000


def simulate(seed, *, real_cryptography=False, trace=None):
    """Run one seed and return its world, with the `ending`. Raises `Violation`."""
    return World(plan_for(seed), trace).perform(real_cryptography)


class World(Stage):
    def __init__(self, plan, trace):
        super().__init__(plan, trace)
        self.seats, self.height = plan.size, -1
        self.machines = [Machine(self, seat) for seat in range(plan.size)]
        self.honest = [machine for machine in self.machines if machine.seat != plan.cheat]
        self.network, self.witness = Network(self), Witness(self)
        self.askers, self.consents = Askers(self), Consents(self)
        self._due = None
        self._faults, self._lurking = list(plan.faults), []
        self._decided_at = self._ponder = self._dither = 0.0
        self.spy = lambda: None
        """A cheat's, called whenever an honest peer has acted."""

    @property
    def stayers(self):
        return [machine for machine in self.honest if not machine.gone and not machine.has_left]

    def run(self):
        for machine in self.machines:
            is_person, is_bot = machine.seat in self.plan.people, machine.seat in self.plan.bots
            machine.me = replace(machine.me, asks_before_dropping=is_person, bot=is_bot)
            machine.manner = KEEN if self.plan.is_keen else BRIEF
            machine.boot()
            self.later(self.chance.random(), self._tick, machine)
        self.network.dial()
        self.at(START, self._start)
        while self.now < 3 or not self._is_over():
            if self.now >= HORIZON:
                raise Violation("stall", "the match goes on for ever")
            self._pass_a_second()
        return judge(self)

    def observe(self, machine):
        session = machine.peer.session
        if session is None or machine.seat == self.plan.cheat:
            return
        self.witness.sees(machine)
        self.spy()
        if session.ledger.log.height > self.height:
            self.height, self._decided_at = session.ledger.log.height, self.now
            self._due = session.ledger.state.due
            self.witness.next_height(session.ledger.state)
            while self._faults and self._faults[0].height <= self.height:
                fault = self._faults.pop(0)
                if fault.in_decision or fault.in_game or fault.in_play:
                    self._lurking.append(fault)
                else:
                    self.later(self.chance.random() * self.latency, self._strike, fault)

    def note_restart(self, machine, lost):
        self.witness.note_restart(machine, lost)

    def react(self, machine, event):
        self.consents.sees(machine, event)
        if self.plan.asks:
            self.askers.react(machine, event)
        if isinstance(event, events.WaitQuestion) and event.player:
            self.witness.note_question(machine, event)
            self.later(1, machine.act, lambda: self._answer_wait(machine, event.player))
        if isinstance(event, events.MatchStarted) and machine.seat == self.plan.cheat:
            cheats.throw_off_caution(machine)
            if self.plan.scenario == "misdating":
                cheats.misdating(machine)

    def thinking_time(self, machine):
        self._release_lurking(machine.session.ledger.state.dealing.deal)
        if self._ponder:
            # They think, crash, and think as long again: only their beacons speak for them.
            seconds, self._ponder, machine.ponders = self._ponder, 0.0, self._ponder
            self.later(seconds - 1, machine.crash, 1)
            self.disturb(2 * seconds)
            return seconds
        if self._dither:
            seconds, self._dither = self._dither, 0.0
            self.later(seconds, self.chance.choice((machine.crash, machine.restart)), 1)
            return seconds + 1
        seconds, machine.ponders = machine.ponders, 0.0
        return seconds or super().thinking_time(machine)

    def holds_back(self, machine):
        return self.askers.holds_back(machine)

    def _release_lurking(self, deal):
        is_game = deal.declarer is not None and self.chance.random() < 0.4
        for fault in list(self._lurking):
            if fault.in_decision or (deal.contract if fault.in_play else is_game):
                self._lurking.remove(fault)
                self.later(0, self._strike, fault)

    def _answer_wait(self, machine, name):
        """People wait for a friend who is there. Others may get a second chance."""
        player = next(each for each in self.machines if each.name == name)
        is_friend = player in self.honest and not player.gone
        waits = is_friend or self.chance.random() < 0.2
        if waits and not is_friend:
            self.disturb(0)
        machine.peer.answer_wait(waits)

    def _start(self):
        self.latency = self.plan.latency
        host = self.machines[0]
        host.act(lambda: host.peer.start(int(self.date())))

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
            case "nap" | "cut" | "isolate":
                self._interrupt(fault.kind, seats, seconds)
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
            case "dither":
                self._dither = seconds
            case "lose_patience":
                self._say_late_once(machine)
            case "vanish":
                for seat in seats:
                    self._vanish(self.machines[seat])
            case "leave":
                self.leave(machine)
            case "walk_out":
                for each in [m for m in self.machines if m.seat != self._due][-2:]:
                    self.leave(each)
            case "cheat":
                self._corrupt(machine)

    def _say_late_once(self, machine):
        """As if its timer alone had run out. One late drops nobody."""
        if session := machine.peer.live:

            def has_waited_enough():
                del session._has_waited_enough
                return True

            session._has_waited_enough = has_waited_enough

    def _vanish(self, machine):
        machine.gone = True
        machine.switch_off()

    def leave(self, machine):
        """They go once an honest peer has their leave on disk, unless all traffic needs them."""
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
            self.later(1, self.leave, machine)
        elif machine.seat != 0 or self.plan.mesh:
            self._vanish(machine)

    def _corrupt(self, machine):
        if machine.peer.live:
            machine.act(lambda: getattr(cheats, self.plan.scenario)(machine))
        else:
            self.later(0.1, self._corrupt, machine)

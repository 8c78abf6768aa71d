"""One break in a match, and those who try to prevent it or end it."""

from skatnet.table.seat.asides import MAX_BREAKS
from skatnet.wire.statements import PAUSE, RESUME

from ..plan import LONG
from ..violation import require


class Break:
    def __init__(self, world):
        self.world, self.chance, self.scenario = world, world.chance, world.plan.scenario
        self.has_begun = self._may_end = False
        self._wishers = set()
        self._guests = self.chance.sample(world.machines[1:], 2)
        """The first misses the end of the break. The second is the one who makes trouble."""

    def bring_about(self):
        world, other = self.world, self._guests[1]
        sessions = (each.is_running and each.session for each in world.machines)
        if not all(session and session.all_joined for session in sessions):
            world.later(0.5, self.bring_about)
        elif self.scenario == "leavers_resume":
            self._send(other, PAUSE, RESUME)  # so as to use up all breaks
            other.has_left = True
            self._wish_once_dropped(other)
        else:
            if self.scenario == "unproposed_resume":
                self._send(other, RESUME)
            world.later(1, self._wish)

    def note(self, machine, is_paused):
        if not is_paused:
            require(self._may_end, "break", f"it ends early for {machine.name}")
            return
        world = self.world
        everyone = {each.seat for each in world.stayers}
        require(self._wishers >= everyone, "time", f"{machine.name} stops for {self._wishers}")
        if not self.has_begun:
            self.has_begun = True
            world.disturb(LONG + 5)
            if self.scenario == "leavers_resume":
                world.later(LONG / 4, self._send, self._guests[1], PAUSE, RESUME)
            world.later(LONG / 2, self.chance.choice(world.stayers).crash, 3)
            world.later(LONG, self._end)

    def _wish_once_dropped(self, leaver):
        if any(leaver.key in each.session.seated_keys for each in self.world.stayers):
            if leaver.is_running:
                leaver.act(leaver.peer.leave)
            self.world.later(0.5, self._wish_once_dropped, leaver)
        else:
            self._wish()

    def _wish(self):
        for machine in self.world.stayers:
            if self.chance.random() < 0.7 and not self.has_begun:
                self._wishers.add(machine.seat)
                machine.say(PAUSE)
        if not self.has_begun:
            self.world.later(0.5, self._wish)

    def _send(self, machine, *words):
        """Past its own client, which would refuse to."""

        def send():
            session = machine.session
            for number in (1, MAX_BREAKS, MAX_BREAKS + 1, 2 * MAX_BREAKS):
                for word in words:
                    session.gossip.flood(session._signer.aside(word, number))

        machine.act(send)

    def _end(self):
        world, (deaf, other), self._may_end = self.world, self._guests, True
        world._interrupt("isolate", (deaf.seat,), 4)
        world.disturb(4)
        self._resume(other if self.scenario == "resuming_and_leaving" else world.machines[0])

    def _resume(self, machine):
        if not machine.is_running or (machine.peer.live and machine.session._talk.is_paused):
            machine.say(RESUME)
            self.world.disturb(1)
            self.world.later(1, self._resume, machine)
        elif self.scenario == "resuming_and_leaving" and machine.peer.live:
            self.world.leave(machine)

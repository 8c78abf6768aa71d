"""The forger talks to honest clients after the match, through a real client with a cut journal."""

from skatnet.wire.codec import encode
from skatnet.wire.messages import Lobby
from skatnet.wire.saved import Run, Seated, Secret
from skatnet.wire.statements import Root

from .forger import decided_rounds


class Meetings:
    def __init__(self, world, cheat, ledger):
        """`ledger` has the match as it was played."""
        self._world, self._cheat, self._chance = world, cheat, world.chance
        self._rounds = decided_rounds(ledger)
        kept = Seated | Lobby | Root | Run | Secret
        self._journal = [record for record in cheat.disk if isinstance(record, kept)]
        self.leaves_at_once = False
        away = [each for each in world.honest if not each.session.ended]
        behind = min((each.session.ledger.log.height for each in away), default=0)
        own = [each.height for each in self._rounds if each.due == cheat.seat]
        self._backdated = self._chance.choice([h for h in own if h >= behind] or own or [0])

    def backdate_tonight(self):
        """Whoever is still there answers a second decision with a stand for the true one."""
        self._sit_down(self._backdated, leaves=True)
        self._wait(3)
        self._cheat.switch_off()

    def receive(self, guests, *, backdates):
        """They come back with their journals. Returns once the forger has gone."""
        world, chance = self._world, self._chance
        height = self._backdated if backdates else self._turning_point(guests)
        for machine in world.machines:
            machine.is_host = machine is self._cheat
        for guest in guests:
            guest.gone = False
            guest.boot()
        self._sit_down(height, leaves=backdates)
        self._wait(3)
        if backdates or chance.random() < 0.5:
            for round in self._rounds[height : height + 1]:
                self._send(guests, round.decision.certificate)
        if chance.random() < 0.25:
            world.trace(guests[0].name, "gives up")
            guests[0].act(guests[0].peer.leave)
        self._wait(2)
        self._cheat.switch_off()

    def _turning_point(self, guests):
        """Best where a guest was dropped, since that guest can still write the entry."""
        seats, last = {guest.seat for guest in guests}, len(self._rounds)
        drops = [r.height for r in self._rounds if r.due in seats and r.decision.entry is None]
        behind = min(last, *(guest.session.ledger.log.height for guest in guests))
        return self._chance.choice([*drops, *drops, behind, last])

    def _sit_down(self, height, *, leaves):
        cheat = self._cheat
        self._world.trace(cheat.name, "goes back to", height, "and leaves" * leaves)
        cheat.switch_off()
        cheat.disk = [*self._journal, *(r.decision.certificate for r in self._rounds[:height])]
        cheat.gone, self.leaves_at_once = False, leaves
        cheat.outgoing = lambda seat, data: [data]
        cheat.boot()
        self._world.network.dial()

    def _send(self, guests, message):
        for guest in guests:
            if end := self._world.network.end_at(self._cheat.seat, guest.seat):
                end.send(encode(message))

    def _wait(self, seconds):
        for _ in range(seconds):
            self._world._pass_a_second()

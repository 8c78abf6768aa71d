"""Links that keep their order, but are slow, break with data in flight, and are redialled."""

from itertools import combinations, count

from skatnet.table.lobby.peer import OtherEnd


class End:
    """One end of a link, as the driver sees it."""

    def __init__(self, network, pair, number, machine):
        self.network, self.pair, self.number = network, pair, number
        self.machine, self.node = machine, machine.node
        self.other = None
        self.alive = True
        self._last_arrival = 0.0

    def send(self, data):
        self.machine.before_output()
        for each in self.machine.outgoing(self.other.machine.seat, data):
            self.network.world.witness.overhear(self.machine, each)
            self._after_earlier_data(self.other.deliver, each)

    def close(self):
        self._after_earlier_data(self.network.cut, self.pair, self)

    def deliver(self, data):
        if self.alive:
            self.act(lambda: self.node.peer.receive(self.number, data))

    def act(self, action):
        if self.machine.node is self.node:
            self.machine.act(action)

    def go_up(self):
        peer, other = self.node.peer, self.other.machine
        link_up = peer.host_link_up if other.is_host else peer.link_up
        self.act(lambda: link_up(self.number, OtherEnd(other.key)))

    def go_down(self):
        self.node._links.pop(self.number, None)
        self.act(lambda: self.node.peer.link_down(self.number))

    def _after_earlier_data(self, *call):
        world = self.network.world
        delay = world.chance.random() * world.latency
        self._last_arrival = max(self._last_arrival, world.now + delay)
        world.at(self._last_arrival, *call)


class Network:
    def __init__(self, world):
        self.world = world
        self._links = {}
        self._blocked_until = {}
        self._numbers = count(1)

    @property
    def pairs(self):
        mesh, pairs = self.world.plan.mesh, combinations(self.world.machines, 2)
        return [(a.seat, b.seat) for a, b in pairs if mesh or a.is_host or b.is_host]

    def dial(self):
        for pair in self.pairs:
            machines = [self.world.machines[seat] for seat in pair]
            if pair in self._links or self.world.now < self._blocked_until.get(pair, 0):
                continue
            if all(each.is_running for each in machines) and machines[0].links_to(machines[1]):
                number = next(self._numbers)
                ends = self._links[pair] = [End(self, pair, number, each) for each in machines]
                for end, other in (ends, ends[::-1]):
                    end.other, end.node._links[number] = other, end
                for end in ends:
                    end.go_up()

    def is_open(self, one, other, since):
        """Whether these two machines would link, with no outage between them since that time."""
        pair = min(one.seat, other.seat), max(one.seat, other.seat)
        first, second = (self.world.machines[seat] for seat in pair)
        is_clear = self._blocked_until.get(pair, 0) <= since
        return pair in self.pairs and is_clear and first.links_to(second)

    def end_at(self, seat, towards):
        ends = self._links.get((min(seat, towards), max(seat, towards)), ())
        return next((end for end in ends if end.machine.seat == seat), None)

    def cut(self, pair, only=None):
        """Each end notices in its own time, perhaps after the next link is up."""
        if pair in self._links and (only is None or only in self._links[pair]):
            self.world.trace("link", pair, "breaks")
            for end in self._links.pop(pair):
                end.alive = False
                self.world.later(self.world.chance.choice((0, 0.5, 3)), end.go_down)

    def cut_all(self, seat):
        for pair in self.pairs:
            if seat in pair:
                self.cut(pair)

    def block(self, is_affected, seconds):
        for pair in filter(is_affected, self.pairs):
            self.cut(pair)
            until = self.world.now + seconds + self.world.chance.random() / 2
            self._blocked_until[pair] = max(until, self._blocked_until.get(pair, 0))

"""A table of real hosts and guests in memory, with seeded randomness and a clock of its own.

    table = Table(3, seed=1).start().play()
    table.seats[0].last(events.MatchEnded)

Seat 0 is the host. A link is numbered after the seat at its other end.
"""

import random
from collections import deque

import msgpack

from skatnet import bots
from skatnet.crypto.identity import Identity
from skatnet.ledger.editions import CURRENT, EDITIONS, decode_saved
from skatnet.ledger.signing import Signer
from skatnet.rules import (
    HOUSE_RULES,
    Claim,
    Concede,
    Kontra,
    Pass,
    Phase,
    Re,
    ShowCards,
    parse_move,
)
from skatnet.table import events
from skatnet.table.lobby.guest import Guest
from skatnet.table.lobby.host import Host
from skatnet.table.lobby.peer import OtherEnd
from skatnet.table.outputs import Close, Save, Send
from skatnet.table.seat.occupant import Occupant
from skatnet.wire.codec import encode
from skatnet.wire.statements import Settings

NAMES = ("Anna", "Bruno", "Clara", "Dora", "Emil")
LATECOMERS = ("Dora", "Emil", "Fritz", "Gerda", "Hugo")
START_TIME = 1_700_000_000


def scripted(text, then=bots.choose):
    """One strategy for the whole table: these moves in turn, and `then` after them.

    A `*` stands for the move that `then` would make.
    """
    words = deque(text.split())

    def choose(view):
        word = words.popleft() if words else "*"
        return then(view) if word == "*" else parse_move(word)

    return choose


def passing(view):
    return parse_move("p")


def at_random(seed, asides=0.04):
    """Random legal moves, with low bids, and now and then an aside."""
    chance = random.Random(seed)

    def choose(view):
        deal, moves = view.deal, view.legal_moves()
        if deal.rules & HOUSE_RULES:
            calls = [move for move in view.asides() if move in (Kontra(), Re(), Claim())]
            if calls and chance.random() < 0.4:
                return calls[0]
            if not deal.variant.has_declarer:
                return chance.choice(moves)
            if deal.phase is Phase.BIDDING and chance.random() < 0.6:
                return Pass()
        if deal.phase is Phase.PLAYING and chance.random() < asides:
            if view.position is deal.declarer and not deal.shown and chance.random() < 0.5:
                return ShowCards()
            if view.position not in deal.conceded:
                return Concede()
        if deal.phase is Phase.BIDDING:
            return chance.choice(moves[:3])
        if deal.phase is Phase.CHOOSING and chance.random() < 0.5:
            return moves[0]  # the skat, or in a Ramsch round a pass
        return chance.choice(moves)

    return choose


def in_edition(version, root, options=0):
    """An older root is read from its bytes, since nothing writes one any more."""
    if version == CURRENT.version:
        return root
    _tag, started, (_features, *settings), roster, _context = msgpack.unpackb(encode(root))
    settings += [options] if options else []
    written = [{1: 10, 2: 16}[version], started, settings, roster]
    return EDITIONS[version].decode_root(msgpack.packb(written))


class Seat:
    """One peer, and all that it has shown, saved and received."""

    def __init__(self, number, peer):
        self.number, self.peer = number, peer
        self.name, self.key = peer.me.name, peer.me.identity.key
        self.end = OtherEnd(self.key)
        self.events, self.saved, self.received = [], [], []
        self.turn = None
        self.frozen = False
        """A frozen seat does nothing by itself, and loses what is sent to it."""

    @property
    def session(self):
        return self.peer.session

    @property
    def state(self):
        return self.session.ledger.state

    @property
    def log(self):
        return self.session.ledger.log

    @property
    def signer(self):
        return Signer(
            self.session.edition, self.peer.me.identity, self.session.id, self.session.seat
        )

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def last(self, kind):
        return self.all(kind)[-1]

    def tamper(self, forge):
        """Make this seat dishonest: it signs `forge(action)` for each action that it would."""
        honest = self.session._next_action

        def next_action(round):
            action = honest(round)
            return None if action is None else forge(action)

        self.session._next_action = next_action


class Table:
    def __init__(self, size=3, seed=0, settings=None, *, mesh=False, people=(), **occupant):
        """With `mesh`, the guests are linked to each other too.

        `people` are the seats to which `occupant` does not apply.
        """
        self.now = float(START_TIME)
        self.seats = []
        self.traffic = []
        """(sender, receiver, bytes), in the order of sending."""
        self.intercept = lambda sender, receiver, data: data
        """Returns the bytes to deliver instead, or None to lose them."""
        self._in_flight = deque()
        self._links = set()
        for number, name in enumerate(NAMES[:size]):
            randbytes = random.Random(f"{seed} {name}").randbytes
            traits = {} if number in people else occupant
            me = Occupant(name, Identity(randbytes(32)), randbytes, **traits)
            peer = (
                Guest(me, self.now) if number else Host(me, self.now, size, settings or Settings())
            )
            self.seats.append(Seat(number, peer))
        self.host = self.seats[0].peer
        for guest in range(1, size):
            self.link(0, guest)
            self.settle()
        for one in range(1, size if mesh else 0):
            for other in range(one + 1, size):
                self.link(one, other)

    def latecomer(self, *, watch=True, **occupant):
        """One more guest, linked to the host."""
        number = len(self.seats)
        randbytes = random.Random(f"latecomer {number}").randbytes
        me = Occupant(LATECOMERS[number - 3], Identity(randbytes(32)), randbytes, **occupant)
        self.seats.append(Seat(number, Guest(me, self.now)))
        self.seats[-1].peer.wish(watch=watch)
        self.link(0, number)
        return self.settle().seats[-1]

    def link(self, one, other):
        """`one` is the lower seat."""
        self._links.add(frozenset((one, other)))
        first, second = self.seats[one], self.seats[other]
        first.peer.link_up(other, second.end)
        link_up = second.peer.link_up if one else second.peer.host_link_up
        link_up(one, first.end)

    def unlink(self, one, other):
        if self.is_linked(one, other):
            self._links.remove(frozenset((one, other)))
            self._in_flight = deque(m for m in self._in_flight if {m[0], m[1]} != {one, other})
            self.seats[one].peer.link_down(other)
            self.seats[other].peer.link_down(one)

    def is_linked(self, one, other):
        return frozenset((one, other)) in self._links

    def restart(self, number):
        """Replace a guest by one who knows only what it had saved."""
        seat = self.seats[number]
        others = [other for other in range(len(self.seats)) if self.is_linked(number, other)]
        for other in others:
            self.unlink(number, other)
        saved = [decode_saved(encode(item)) for item in seat.saved]
        seat.peer = Guest(seat.peer.me, self.now, saved)
        for other in others:
            self.link(*sorted((number, other)))
        return self.settle()

    def send(self, sender, receiver, message):
        """Put a message, or raw bytes, on a link."""
        data = message if isinstance(message, bytes) else encode(message)
        self.traffic.append((sender, receiver, data))
        self._in_flight.append((sender, receiver, data))

    def start(self):
        self.host.start(int(self.now))
        return self.settle()

    def begin(self):
        """START, but stop as soon as everyone has the root."""
        self.host.start(int(self.now))
        return self.settle(until=lambda: all(seat.peer.live for seat in self.seats))

    def settle(self, until=lambda: False):
        """Deliver until nothing is left to do but a player's decision."""
        for seat in self.seats:
            self._work(seat)
        while self._in_flight and not until():
            sender, receiver, data = self._in_flight.popleft()
            seat = self.seats[receiver]
            if data is None:
                self.unlink(sender, receiver)
                for each in self.seats:
                    self._work(each)
            elif self.is_linked(sender, receiver) and not seat.frozen:
                data = self.intercept(sender, receiver, data)
                if data is not None:
                    seat.received.append(data)
                    seat.peer.receive(sender, data)
                    self._work(seat)
        return self

    def wait(self, seconds):
        """Let whole seconds pass."""
        for _ in range(seconds):
            self.now += 1
            for seat in self.seats:
                if not seat.frozen:
                    seat.peer.tick(self.now)
            self.settle()
        return self

    @property
    def deciding(self):
        """The seat that owes a decision, if any. The answer to a Kontra comes first."""
        for seat in self.seats:
            live = seat.peer.playing
            if seat.turn and not seat.frozen and live and live.is_owed(seat.turn.serial):
                if not seat.state.deciding:
                    return None
                if not seat.state.dealing.deal.awaits_re or seat.state.due == live.seat:
                    return seat
        return None

    def play(self, choose=bots.choose, until=lambda: False):
        """Answer every turn with `choose(view)`, until none is owed or `until()` holds."""
        self.settle(until)
        while not until() and (seat := self.deciding):
            dealing = seat.state.dealing
            seat.peer.move(choose(seat.session._author.view(dealing)))
            self.settle(until)
        return self

    def _work(self, seat):
        while not seat.frozen:
            busy = seat.peer.step()
            for output in seat.peer.take_outputs():
                self._carry_out(seat, output)
            if not busy:
                return

    def _carry_out(self, seat, output):
        if isinstance(output, Send):
            self.send(seat.number, output.link, output.data)
        elif isinstance(output, Close):
            self._in_flight.append((seat.number, output.link, None))
        elif isinstance(output, Save):
            seat.saved.append(output.item)
        else:
            seat.events.append(output)
            if isinstance(output, events.Turn):
                seat.turn = output


def in_play(script="18 p p GH", size=3, **options):
    """Just after the declaration. By default Bruno declares, and Anna is to lead."""
    table = Table(size, **options).start()
    return table.play(
        scripted(script), until=lambda: table.seats[0].state.dealing.deal.contract
    ).settle()

"""One player's computer: the real driver and core, with a fake disk and a scripted player."""

from random import Random
from types import SimpleNamespace
from typing import NamedTuple

from skatnet.crypto.identity import Identity
from skatnet.ledger.editions import decode_saved
from skatnet.ledger.signing import id_of
from skatnet.net.node import Node
from skatnet.rules import Concede, Phase, parse_move
from skatnet.table import events
from skatnet.table.comeback import Comeback, State
from skatnet.table.lobby.guest import Guest
from skatnet.table.lobby.host import Host
from skatnet.table.lobby.unfinished import Unfinished
from skatnet.table.seat.occupant import Occupant
from skatnet.wire.codec import encode
from skatnet.wire.saved import Seated
from skatnet.wire.statements import End, Root

from .violation import Violation

NAMES = ("Anna", "Bruno", "Clara", "Dora", "Emil", "Fritz", "Greta")


class PowerCut(BaseException):
    """Not an `Exception`, which the driver would catch."""


def _reraise(error):
    raise error


def root_in(records):
    return next((record for record in records if isinstance(record, Root)), None)


class Manner(NamedTuple):
    """How likely a player is to pass at a bid, and to concede at a card."""

    passes: float
    concedes: float


BRIEF, KEEN = Manner(0.9, 0.5), Manner(0.65, 0.4)


def scripted_move(view, chance, manner):
    deal, moves = view.deal, view.legal_moves()
    if deal.phase is Phase.BIDDING:
        return parse_move("p") if chance.random() < manner.passes else chance.choice(moves[:3])
    if deal.phase is Phase.CHOOSING and chance.random() < 0.5:
        return moves[0]  # the skat, or in a Ramsch round a pass
    may_concede = deal.phase is Phase.PLAYING and view.position not in deal.conceded
    if may_concede and not (deal.awaits_re or deal.is_ramsch) and chance.random() < manner.concedes:
        return Concede()
    return chance.choice(moves)


class Machine:
    def __init__(self, world, seat, name=None, *, stays=False):
        self.world, self.seat, self.name = world, seat, name or NAMES[seat]
        self.chance = Random(f"{world.plan.seed} {seat}")
        self.secret = self.chance.randbytes(32)
        identity = Identity(self.secret)
        self.me = Occupant(self.name, identity, self.chance.randbytes, stays=stays)
        self.key, self.is_host = identity.key, seat == 0
        self.disk, self.synced = [], 0
        self.aside = {}
        """The journals of unfinished matches, by their ids."""
        self._is_finished = False
        self._written_at = {}
        self.events = []
        self.node = self.peer = None
        self.backlog = None
        """While the machine sleeps, what will happen when it wakes."""
        self.fuse = None
        """How many more outputs it carries out before it crashes, and for how long."""
        self.gone = self.has_left = False
        self.manner, self.ponders = BRIEF, 0.0
        self.outgoing = lambda seat, data: [data]

    @property
    def session(self):
        return self.peer.session

    @property
    def is_running(self):
        return self.node is not None and self.backlog is None

    @property
    def has_root(self):
        return root_in(self.disk[: self.synced]) is not None

    @property
    def last_end(self):
        return next((e for e in reversed(self.events) if isinstance(e, events.MatchEnded)), None)

    def links_to(self, other):
        return True

    def boot(self):
        if self.gone:
            return
        unfinished = [
            Unfinished(root_in(each), Comeback(State.KEPT)) for each in self.aside.values()
        ]
        self.launch(self._read_disk(), unfinished[::-1])

    def launch(self, saved, unfinished):
        world = self.world
        if self.is_host:
            self.peer = Host(self.me, world.now, world.seats, world.settings, saved, unfinished)
        else:
            self.peer = Guest(self.me, world.now, saved, unfinished)
        self.node = Node(self.peer, self, self._show, SimpleNamespace(stop=_reraise))
        self.act()

    def act(self, action=lambda: None):
        if self.node is None:
            return
        if self.backlog is not None:
            self.backlog.append(action)
            return
        try:
            self.node.act(action)
        except PowerCut:
            self.crash(self.fuse[1])
        self.world.observe(self)

    def crash(self, seconds):
        self.world.trace(self.name, "crashes; unsynced:", len(self.disk) - self.synced)
        kept, now = self.chance.randint(self.synced, len(self.disk)), self.world.now
        lost = now - self._written_at[kept] if kept < len(self.disk) else 0.0
        del self.disk[kept:]
        self.restart(seconds, lost)

    def restart(self, seconds, lost=0.0):
        """`lost` is for how many seconds the journal has no records."""
        self.world.note_restart(self, lost)
        self.switch_off()
        self.world.disturb(seconds)
        self.world.later(seconds, self.boot)

    def switch_off(self):
        self.node = self.fuse = self.backlog = None
        self.world.network.cut_all(self.seat)

    def sleep(self, seconds):
        if self.is_running:
            self.backlog = []
            self.world.later(seconds, self._wake, self.backlog)

    def before_output(self):
        if self.fuse is not None:
            if self.fuse[0] == 0:
                raise PowerCut
            self.fuse[0] -= 1

    def append(self, record):
        self.before_output()
        if isinstance(record, Seated):  # the journal is replaced at once, and durably
            if (root := root_in(self.disk)) and not self._is_finished:
                self.aside[id_of(root)] = self.disk
            self.disk, self.synced, self._is_finished = [record], 1, False
        else:
            self._written_at[len(self.disk)] = self.world.now
            self.disk.append(record)

    def sync(self):
        self.before_output()
        self.synced = len(self.disk)

    def reopen(self, match):
        self.before_output()
        self.disk = self.aside.pop(match)
        return self._read_disk()

    def stored_ends(self, match, player):
        ended = (each.transcript for each in self.events if isinstance(each, events.MatchEnded))
        shared = [t for t in ended if t.id == match and player in (p.key for p in t.root.roster)]
        return {e.signer: e for t in shared for e in t.items if isinstance(e, End)}.values()

    def stop(self, stopped):
        raise Violation("stopped", f"{self.name}, with no copy about: {stopped.code.name}")

    def _prove_end(self, asked):
        for end in self.stored_ends(asked.match, asked.key):
            for link in self.node.links:
                if link.other.machine.key == asked.key:
                    link.send(encode(end))

    def _read_disk(self):
        self.synced, self._is_finished = len(self.disk), False
        return [decode_saved(encode(record)) for record in self.disk]

    def _wake(self, backlog):
        if self.backlog is backlog:
            self.backlog = None
            self.act()
            for action in backlog:
                self.act(action)

    def _show(self, event):
        self.before_output()
        self.events.append(event)
        if isinstance(event, events.Left | events.Absences | events.Notice | events.WaitQuestion):
            self.world.trace(self.name, "shows", event)
        if isinstance(event, events.AskedAbout):
            self._prove_end(event)
        if isinstance(event, events.Stopped):
            self.stop(event)
        if isinstance(event, events.MatchEnded):
            self._is_finished = event.is_final
        if isinstance(event, events.Turn):
            seconds = self.world.thinking_time(self)
            self.world.later(seconds, self.act, lambda peer=self.peer: self._answer(peer, event))
        self.world.react(self, event)

    def _answer(self, peer, turn):
        if peer is not self.peer or not (peer.playing and peer.playing.is_owed(turn.serial)):
            return
        state = peer.live.ledger.state
        if not state.deciding:
            return
        if self.world.holds_back(self):
            self.world.later(0.25, self.act, lambda: self._answer(peer, turn))
            return
        view = peer.live._author.view(state.dealing)
        if view.is_to_move:
            move = scripted_move(view, self.chance, self.manner)
        else:  # a Kontra has come in between, so the card must be held
            move = self.chance.choice(turn.view.legal_moves())
        peer.move(move, turn.serial)
        if isinstance(move, Concede):  # a defender who concedes alone must still play
            self.world.later(0.5, self.act, lambda: self._answer(peer, turn))

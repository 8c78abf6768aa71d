"""A machine whose player comes and goes, as `skatnet host` and `skatnet join` let them."""

from skatnet.ledger.signing import offer_of
from skatnet.table import events
from skatnet.wire.messages import Listening
from skatnet.wire.saved import Seated
from skatnet.wire.statements import Root

from ..machine import Machine


class Visitor(Machine):
    def __init__(self, world, seat, name=None):
        super().__init__(world, seat, name, stays=True)
        self.would_watch = False
        self.is_at_home = True
        """No process runs, and none will until someone calls `arrive`."""
        self.lobby = self.root = None
        """The last ones that this process has shown."""
        self.heard, self._contacts = [], set()

    @property
    def nonce(self):
        """As a lobby shows it."""
        return next(offer_of(each.nonce) for each in self.disk if isinstance(each, Seated))

    def links_to(self, other):
        """Guests find each other through the host's contacts, and take only the table's keys."""
        if self.seat == 0:
            return True
        is_known = other.key in self._contacts or self.key in other._contacts
        return is_known and self.peer.is_at_table(other.key) and other.peer.is_at_table(self.key)

    def arrive(self):
        if self.is_at_home:
            self.world.trace(self.name, "arrives")
            self.world.disturb(0)
            self.is_at_home = False
            self.boot()

    def boot(self):
        self.lobby = self.root = None
        self.heard, self._contacts = [], set()
        self.world.witness.boots(self)
        super().boot()
        if self.seat and self.world.plan.mesh:
            self.peer.listening = Listening(None)
        self.world.later(0, self.world.network.dial)

    def go_home(self, loses_offer=False):
        self.world.trace(self.name, "goes home")
        self.world.disturb(0)
        self.fuse = None
        self.act(self.peer.say_goodbye)
        if loses_offer and not self.peer.live:
            self.disk, self.synced = [], 0
        self.switch_off()
        self.is_at_home = True

    def light_fuse(self, seconds):
        """The power fails within the next few outputs, or in a second if there are none."""
        if self.is_running and not self.fuse:
            fuse = self.fuse = [self.chance.randrange(self.chance.choice((4, 16))), seconds]
            self.world.later(1, lambda: self.fuse is fuse and self.crash(seconds))

    def crash(self, seconds):
        had_root = any(isinstance(record, Root) for record in self.disk)
        super().crash(seconds)
        if had_root and not any(isinstance(record, Root) for record in self.disk):
            self.world.witness.seen.add(f"{'guest' if self.seat else 'host'} lost the root")

    def _show(self, event):
        super()._show(event)
        match event:
            case events.LobbyChanged():
                self.lobby = event.lobby
            case events.MatchStarted():
                self.root = event.root
            case events.ContactsChanged():
                self._contacts = {contact.key for contact in event.contacts}
            case events.TurnedAway():
                self.world.later(0, self._give_up, self.node)
        self.world.witness.sees(self, event)

    def _give_up(self, node):
        if self.node is node:
            self.go_home()

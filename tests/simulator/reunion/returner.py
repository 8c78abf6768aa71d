"""A machine that sits down, answers and quits as `skatnet/app/seat.py` does, with real journals."""

from dataclasses import replace

from skatnet.records.archive import Archive
from skatnet.table import events
from skatnet.wire.messages import Listening

from ..machine import Machine
from .folder import Folder


class Returner(Machine):
    def __init__(self, world, seat):
        super().__init__(world, seat, stays=True)
        self.folder = self.visit = None
        self._contacts = set()

    def move_in(self, path):
        self.folder = Folder(path / self.name, self.me.name, self.secret, self.world.date)

    def links_to(self, other):
        if self.is_host or other.is_host:
            return True
        is_known = other.key in self._contacts or self.key in other._contacts
        return is_known and self.peer.is_at_table(other.key) and other.peer.is_at_table(self.key)

    def boot(self):
        world, visit = self.world, self.visit
        if self.node or not world.is_open:
            return
        world.trace(self.name, "hosts" if self.is_host else "joins", visit)
        role, address = ("host", "") if self.is_host else ("join", world.host.me.name)
        sitting = self.folder.open(role, address, visit.flag)
        self.me = replace(self.me, asks_before_dropping=visit.is_person)
        self._contacts = set()
        world.witness.sits_down(self, sitting)
        self.launch(sitting.journal.saved, sitting.unfinished)
        if not self.is_host and world.plan.mesh:
            self.peer.listening = Listening(None)
        world.later(0, world.network.dial)

    def quit(self):
        self.world.trace(self.name, "quits")
        self.fuse = None
        self.act(self.peer.say_goodbye)
        session = self.peer.live
        if session and not session.is_stopped:
            self.keep(session.snapshot())
            if session.is_decided or not (session.is_seated or self.is_host):
                self._finish(session.id)
        self.folder.close(self.peer.has_offer)
        self._stop()

    def crash(self, seconds=None):
        self.world.trace(self.name, "crashes")
        self.folder.lose_power(self.chance)
        self._stop()

    def keep(self, ended):
        Archive(self.folder.path).keep(self.me.identity, ended)

    def stored_ends(self, match, player):
        return Archive(self.folder.path).ends_of(match, player)

    def append(self, record):
        self.before_output()
        self.folder.append(record)

    def sync(self):
        self.before_output()
        self.folder.sync()

    def reopen(self, match):
        self.before_output()
        return self.folder.reopen(match)

    def _stop(self):
        self.switch_off()
        self.world.witness.check_journals(self)

    def _finish(self, match):
        self.folder.sitting.journal.finish()
        self.world.witness.finishes(self, match)

    def _show(self, event):
        super()._show(event)
        self.world.witness.sees(self, event)
        match event:
            case events.MatchEnded():
                self.keep(event)
                if event.is_final:
                    self._finish(event.transcript.id)
            case events.ContactsChanged():
                self._contacts = {contact.key for contact in event.contacts}
            case events.GoOnQuestion() if event.root:
                self._soon(self.visit.answers_after, lambda: self.act(self._answer_go_on))
            case events.WaitQuestion() if event.player:
                self._soon(1, lambda: self.act(lambda: self.peer.answer_wait(False)))
            case events.TurnedAway():
                self._soon(0, self.quit)

    def _soon(self, seconds, action):
        node = self.node
        self.world.later(seconds, lambda: self.node is node and action())

    def _answer_go_on(self):
        if (asked := self.peer.asked) is not None:
            self.world.trace(self.name, "says", "yes" if self.visit.says_yes else "no")
            if not self.visit.says_yes:
                self.folder.sitting.journal.decline(asked.id)
            self.peer.answer_go_on(self.visit.says_yes)

"""A process whose data folder is backed up, restored and synced."""

import os
import shutil

from skatnet.ledger.transcript import unseal
from skatnet.records.archive import Archive
from skatnet.store.journal import ACTIVE, read_journal
from skatnet.table import events
from skatnet.wire.saved import Secret

from ..forgery.forger import statements_in
from ..reunion.returner import Returner
from .plan import CONFLICT_MARKS


class Owner(Returner):
    def __init__(self, world, seat):
        super().__init__(world, seat)
        self.player = seat
        """`seat` is only its place in the network, which a second process does not share."""
        self.dials = None
        """The process that it takes for its host."""
        self.started_at = 0.0
        self.records = set()
        """Every statement in its folder."""
        self.secrets = set()
        self.is_done = False
        """It has stopped or was turned away, and does not come back."""
        self.backup = None

    def second_process(self):
        twin = Owner(self.world, len(self.world.machines))
        twin.name, twin.player, twin.is_host = f"{self.name}'s copy", self.player, self.is_host
        twin.secret, twin.key, twin.dials = self.secret, self.key, self.dials
        twin.me = type(self.me)(self.me.name, self.me.identity, twin.chance.randbytes, stays=True)
        twin.move_in(self.folder.path.parent)
        shutil.copytree(self.backup, twin.folder.path, dirs_exist_ok=True)
        return twin

    def links_to(self, other):
        if self.key == other.key:
            return False
        if self.is_host or other.is_host:
            return self is other.dials or other is self.dials
        return super().links_to(other)

    def holds(self, statement):
        if statement in self.records or not (self.node and self.session):
            return statement in self.records
        log = self.session.ledger.log
        said = log.rounds[statement.height].said if statement.height < len(log.rounds) else ()
        return statement in said or statement in log.leaves.values()

    def back_up(self):
        if self.backup is None:
            self.world.trace(self.name, "makes a copy")
            self.folder.date_files()
            self.backup = self.folder.path.with_suffix(".backup")
            shutil.copytree(self.folder.path, self.backup)

    def restore(self, fate):
        self.world.trace(self.name, "gets the copy back:", fate)
        if fate == "beside":
            self._add_conflicted_copy()
        else:
            part = "journals" if fate == "journals" else ""
            shutil.rmtree(self.folder.path / part)
            shutil.copytree(self.backup / part, self.folder.path / part)

    def _add_conflicted_copy(self):
        """Either file may get the mark, and the older one may have the later date."""
        (old,) = self.backup.glob(f"journals/*{ACTIVE}")
        target = self.folder.path / "journals" / old.name
        marked = target.with_stem(target.stem + self.chance.choice(CONFLICT_MARKS))
        if target.exists() and self.chance.random() < 0.3:
            target.rename(marked)
        else:
            target = marked
        shutil.copy2(old, target)
        if self.chance.random() < 0.5:
            os.utime(target, (self.world.date(), self.world.date()))

    def boot(self):
        if not self.node:
            self.started_at, self.is_done = self.world.now, False
            super().boot()

    def read_records(self):
        saved = [item for each in self.folder.files() for item in read_journal(each).saved]
        files = Archive(self.folder.path).folder.glob("*.skat")
        stored = [item for each in files for item in unseal(each.read_bytes()).items]
        self.records = set(statements_in(saved + stored))
        self.secrets = {item for item in saved if isinstance(item, Secret)}

    def append(self, record):
        super().append(record)
        self.records.update(statements_in([record]))
        if isinstance(record, Secret):
            self.world.witness.note_secret(self, record)

    def keep(self, ended):
        super().keep(ended)
        self.world.witness.check_result(self)

    def stop(self, stopped):
        self.world.witness.check_stop(self, stopped.code)
        self.is_done = True
        self._soon(0, self.quit)
        self.world.note_stop(self)

    def _show(self, event):
        super()._show(event)
        self.is_done |= isinstance(event, events.TurnedAway)

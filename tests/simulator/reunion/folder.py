"""A real data folder, with the world's dates and a disk that can lose its unsynced tail."""

import os
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from unittest.mock import patch

from skatnet.app import sitting
from skatnet.ledger.signing import id_of, offer_of
from skatnet.store import files, journal
from skatnet.store.disk import Disk
from skatnet.store.identities import Identities, StoredIdentity, file_stem, write_identity
from skatnet.store.journal import Approach
from skatnet.wire.saved import Seated

_REAL_DATES = 10**9
"""The world's dates lie far below this."""
_IN_USE = journal.ACTIVE, journal.ASIDE, journal.DECLINED


@contextmanager
def data_folders(date):
    """Nothing waits for the real disk, since `Folder` decides what a crash loses."""
    with ExitStack() as stack:
        for owner, name, double in (
            (sitting, "time", SimpleNamespace(time=date)),
            (Disk, "sync_file", lambda self, descriptor: None),
            (Disk, "sync_folder", lambda self, folder: None),
        ):
            stack.enter_context(patch.object(owner, name, double))
        yield Path(stack.enter_context(TemporaryDirectory()))


class Folder:
    def __init__(self, path, name, secret, date):
        self.path, self._name, self._date = path, name, date
        self.sitting = None
        self._synced = 0
        identities = Identities(path)
        files.make_folder(identities.folder)
        write_identity(StoredIdentity(name, secret, identities.path(file_stem(name))))

    def open(self, role, address, flag):
        self.sitting = sitting.take_sitting(
            self.path, role, Approach(address), self._name, any_name=False, resume=flag
        )
        self.sync()
        return self.sitting

    def append(self, record):
        if isinstance(record, Seated):
            self.date_files()
        self.sitting.journal.append(record)
        if isinstance(record, Seated):
            self.sync()

    def reopen(self, match):
        saved = self.sitting.journal.reopen(match)
        self.sync()
        return saved

    def sync(self):
        self._synced = self._size()

    def close(self, has_offer):
        self.sitting.close(has_offer=has_offer)
        self._let_go()

    def lose_power(self, chance):
        """The cut may fall in the middle of a record."""
        self.sitting.journal.close()
        if (size := self._size()) > self._synced:
            os.truncate(self.sitting.journal.path, chance.randint(self._synced, size))
        self.sitting.lock.release()
        self._let_go()

    def holdings(self):
        """The ids of its matches, once for each file, and its unused offers."""
        heads = [journal.read_journal(path, head_only=True) for path in self.files()]
        offers = {offer_of(head.saved[0].nonce) for head in heads if head.root is None}
        return [id_of(head.root) for head in heads if head.root], offers

    @property
    def has_declined(self):
        return any(path.suffix == journal.DECLINED for path in self.files())

    def files(self):
        found = *self.path.glob("journals/*"), *self.path.glob("offers/*")
        return [path for path in found if path.suffix in _IN_USE]

    def _size(self):
        path = self.sitting.journal.path
        return path.stat().st_size if path.exists() else 0

    def _let_go(self):
        self.sitting = None
        self.date_files()

    def date_files(self):
        for path in self.files():
            if path.stat().st_mtime > _REAL_DATES:
                os.utime(path, (self._date(), self._date()))

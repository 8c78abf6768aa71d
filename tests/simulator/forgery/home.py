"""An honest person's real data folder, and the ways by which files get into it."""

from fractions import Fraction

from skatnet.records.archive import Archive
from skatnet.records.ranking import Ranking
from skatnet.records.season import Season, Selection
from skatnet.records.summary import rated_results
from skatnet.records.sync import Taken, take
from skatnet.store.files import make_folder
from skatnet.store.identities import Identities, StoredIdentity, file_stem, write_identity

from ..violation import require

STAKE = Fraction(1, 2)


class Home:
    def __init__(self, folder, name, secret, match):
        self.name, self._match, self._path = name, match.hex(), folder / name
        identities = Identities(self._path)
        make_folder(identities.folder)
        write_identity(stored := StoredIdentity(name, secret, identities.path(file_stem(name))))
        self.identity, self.archive = stored.identity, Archive(self._path)
        self.stored, self.listing = {}, self.archive.listing()

    @property
    def summary(self):
        """Of the match that was played, as the history has it."""
        return next((each for each in self.matches if each.id == self._match), None)

    @property
    def matches(self):
        return [summary for summary, _path in self.listing.matches]

    @property
    def season(self):
        results = (summary.result for summary in self.matches)
        return Season(list(filter(Selection().holds, results)))

    @property
    def ranking(self):
        return Ranking(rated_results(self.matches, self.archive.own_keys))

    def keep(self, ended):
        Archive(self._path).keep(self.identity, ended)
        self._look()

    def take_offer(self, data, sender, match=None):
        """As the sync does with what that key has sent."""
        between = self.identity.key.hex(), sender.hex()
        taken, _path = take(self.archive, data, match.hex() if match else self._match, between)
        has_changed = self._look()
        require(has_changed == (taken is Taken.STORED), "stored", f"{self.name}, on {taken.name}")
        return taken

    def fetch_from(self, other):
        """The sync's rule: all that we lack, for as long as the digests differ."""
        held, has_stored = other.listing.files[self._match], False
        offers = sorted(held, key=lambda path: -held[path].height)
        for path in offers if other.summary.has_begun else ():
            is_new = other.stored[path] not in self.stored.values()
            if is_new and self.summary.evidence != other.summary.evidence:
                taken = self.take_offer(other.stored[path], other.identity.key)
                require(taken is not Taken.FALSE, "blamed", f"{other.name}, for a stored file")
                has_stored |= taken is Taken.STORED
        return has_stored

    def import_file(self, data):
        """As `skatnet import` does. Returns whether the file has passed its check."""
        (path := self._path / "given.skat").write_bytes(data)
        (verdict,) = self.archive.examine([path])
        if has_passed := not isinstance(verdict.findings, str):
            self.archive.add(data, verdict.findings.summary)
        self._look()
        return has_passed

    def _look(self):
        """After every step. Returns whether there is a new file."""
        earlier, deals = self.stored, self.summary.result.deals if self.summary else 0
        self.stored = {path: path.read_bytes() for path in self.archive.folder.glob("*")}
        require(earlier.items() <= self.stored.items(), "overwritten", f"a file of {self.name}'s")
        if self.stored == earlier:
            return False
        self.listing = self.archive.listing()
        require(not self.listing.damaged, "damaged", self.listing.damaged)
        require(
            not deals or self.summary.result.deals >= deals, "wiped", f"{self.name} loses a deal"
        )
        return True

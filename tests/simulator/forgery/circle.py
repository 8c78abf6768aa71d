"""The honest players and a treasurer who did not play, and how the files reach them."""

from functools import partial
from itertools import permutations

from skatnet.ledger.transcript import seal
from skatnet.records.sync import Taken

from ..violation import require
from .gains import ledger_of
from .home import Home
from .inventions import invent


class Circle:
    def __init__(self, world, folder, stored):
        """`stored` has each player's `MatchEnded`s, of which the first is that of the evening."""
        self._world, self._chance, self._cheat = world, world.chance, world.cheat
        match = world.ledgers[0].state.id
        self._players = [Home(folder, each.name, each.secret, match) for each in stored]
        self._treasurer = Home(folder, "Theo", self._chance.randbytes(32), match)
        self.homes = [*self._players, self._treasurer]
        self.evening, self.since = [], []
        """The sound files, as bytes."""
        self._steps = []
        for home, (first, *later) in zip(self._players, stored.values(), strict=True):
            home.keep(first)
            self.evening.append(seal(first.transcript, home.identity))
            self.since += [seal(each.transcript, home.identity) for each in later]
            self._steps += [partial(home.keep, each) for each in later]

    def flood(self, files):
        """One machine, before anything else comes."""
        home = self._chance.choice(self.homes)
        for file in files:
            self._world.seen.update(file.deeds)
            if home is self._treasurer:
                home.import_file(file.data)
            else:
                home.take_offer(file.data, self._cheat.key)

    def take(self, files):
        """Each goes to one player, in any order with what the players have stored since."""
        steps = [*self._steps, *(partial(self._offer, file) for file in files)]
        for step in self._chance.sample(steps, len(steps)):
            step()

    def refuse(self, broken):
        home = self._chance.choice(self._players)
        taken = home.take_offer(broken.data, self._cheat.key)
        is_taken = taken is not Taken.FALSE or self._treasurer.import_file(broken.data)
        require(not is_taken, "stored", "a broken file")

    def refuse_invention(self, kind):
        home, root = self._chance.choice(self._players), self._world.ledgers[0].state.root
        match, data = invent(kind, root, self._cheat, home, self._chance)
        for each in (home, self._treasurer):
            taken = each.take_offer(data, self._cheat.key, match)
            require(taken is not Taken.STORED, "invented", f"{each.name} takes one with {kind}")
        if kind != "puppets":  # by hand, nobody can tell those from strangers
            self._treasurer.import_file(data)
        self._world.seen.add(kind)

    def sync(self):
        """The players meet until nothing moves. The treasurer imports all files, in any order."""
        pairs = list(permutations(self._players, 2))
        while sum(ours.fetch_from(theirs) for ours, theirs in pairs):
            pass
        files = [*self.evening, *self.since]
        for data in self._chance.sample(files, len(files)):
            require(self._treasurer.import_file(data), "blamed", "a sound file is refused")

    def _offer(self, file):
        home = self._chance.choice(self._players)
        taken = home.take_offer(file.data, self._cheat.key)
        self._world.trace(home.name, "is offered", file.deeds, taken.name)
        if "saved-up consent" in file.deeds:
            self._world.seen.add("saved-up consent")  # such a file hardly ever verifies
        if taken is not Taken.FALSE and (ledger := ledger_of(file.data)).state.all_joined:
            self._world.consents.check_log(ledger)
            self._world.seen.update(file.deeds)
            self.since.append(file.data)

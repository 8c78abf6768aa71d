"""One match, one player's tricks and forgeries afterwards, and what honest machines then show."""

from dataclasses import replace
from functools import partial
from itertools import permutations

from skatnet.app.sync import Taken
from skatnet.rules import Scoring
from skatnet.store.match_files import MAX_FILES_PER_SEALER
from skatnet.table import events
from skatnet.table.ledger.transcript import seal
from skatnet.wire.saved import Secret

from ..doubles import decode
from ..reunion.folder import data_folders
from ..violation import require
from ..world import World
from . import checks, inventions
from .forger import Forger, statements_in
from .gains import ENDINGS, Gains, ledger_of
from .home import Home
from .meetings import Meetings
from .plan import match_for, scenario_of

DAY = 86400
FORGERIES = 3


def simulate(seed, *, real_cryptography=False, trace=None):
    """Run one seed and return its world, with the `ending`. Raises `Violation`."""
    return Forgery(match_for(seed), trace).perform(real_cryptography)


class Forgery(World):
    def __init__(self, plan, trace):
        super().__init__(plan, trace)
        if self.chance.random() < 0.2:
            self.settings = replace(self.settings, scoring=int(Scoring.SEEGER_FABIAN))
        self.scenario = scenario_of(plan.seed)
        self.seen = set()
        """What the forgeries that verify were made with."""
        self.ledgers = []
        """Every log that a client has held, the longest of the evening first."""
        self.cheat = self._meetings = None
        self._days, self._seeds = 0, set()
        self._stored = {}
        """For each honest player, what their client has stored: that evening, and since."""

    def date(self):
        return super().date() + self._days * DAY

    def run(self):
        super().run()
        self._choose_forger()
        seeds = {each.attempt: each.seed for each in self.cheat.disk if isinstance(each, Secret)}
        self._seeds.update(seeds.values())
        self._stored = {each: [each.last_end or each.session.snapshot()] for each in self.honest}
        self.ledgers = [each.session.ledger for each in self.honest]
        self.ledgers.sort(key=lambda ledger: -ledger.log.height)
        tonight = self._said()
        self._meet()
        said_later = {each for each in self._said() - tonight if each.signer != self.cheat.seat}
        forger = Forger(self.cheat, seeds, self.ledgers, self.witness.match_traffic, self.chance)
        with data_folders(self.date) as folder:
            return self._spread(forger, folder, said_later)

    def observe(self, machine):
        if self._meetings is None:
            super().observe(machine)
        elif machine is not self.cheat and machine.session:
            self.witness.sees(machine)

    def react(self, machine, event):
        if self._meetings is None:
            super().react(machine, event)
        elif machine is self.cheat:
            if isinstance(event, events.MatchStarted) and self._meetings.leaves_at_once:
                machine.peer.leave()
        elif isinstance(event, events.MatchEnded):
            self._stored[machine].append(event)

    def _said(self):
        return set(statements_in(map(decode, self.witness.match_traffic)))

    def _choose_forger(self):
        """The match's cheat, or else anyone. Best one who saw others go."""
        if (seat := self.plan.cheat) is None:
            is_free = self.scenario != "late_fork" and self.chance.random() < 0.25
            seat = self.chance.choice(self.machines if is_free else self.stayers).seat
        self.plan, self.cheat = replace(self.plan, cheat=seat), self.machines[seat]
        self.honest = [each for each in self.machines if each is not self.cheat]
        self.trace(self.cheat.name, "is the forger")

    def _meet(self):
        chance, meetings = self.chance, Meetings(self, self.cheat, self.ledgers[0])
        self._meetings, self._queue, self._lurking = meetings, [], []
        for machine in self.machines:
            machine.fuse = None
            self.later(chance.random(), self._tick, machine)
        backdates = self.scenario == "late_fork" or chance.random() < 0.3
        if backdates:
            meetings.backdate_tonight()
        self.cheat.switch_off()
        for machine in self.honest:
            if machine.gone:
                del machine.disk[chance.randint(machine.synced, len(machine.disk)) :]
        self._part(self.honest if backdates else ())
        for _ in range(chance.choice((1, 1, 2))):
            if not (away := [each for each in self.honest if not each._is_finished]):
                return
            self._days += 3
            self.trace("three days later")
            guests = chance.sample(away, chance.randint(1, len(away)))
            meetings.receive(guests, backdates=backdates)
            self._part(guests)
            self.ledgers += [each.session.ledger for each in (*guests, self.cheat)]
            self._seeds.update(self.cheat.session._author.seeds.values())
            backdates = chance.random() < 0.3

    def _part(self, guests):
        for machine in guests:
            if machine.node and machine.peer.live:
                self._stored[machine].append(machine.session.snapshot())
        for machine in self.honest:
            machine.switch_off()

    def _spread(self, forger, folder, said_later):
        """Some who never saw the end never meet their friends again, and their files are lost."""
        chance, match = self.chance, self.ledgers[0].state.id
        present = [each for each in self.honest if each._is_finished or chance.random() < 0.7]
        homes = {m: Home(folder, m.name, m.secret, match) for m in present or self.honest}
        treasurer = Home(folder, "Theo", chance.randbytes(32), match)
        evening, later, steps = [], [], []
        for machine, home in homes.items():
            first, *others = self._stored[machine]
            home.keep(first)
            evening.append(seal(first.transcript, home.identity))
            later += [seal(each.transcript, home.identity) for each in others]
            steps += [partial(home.keep, each) for each in others]

        files = [*forger.late_forks(), *(forger.any_file() for _ in range(FORGERIES))]
        if self.scenario == "flood":
            flooded = chance.choice([*homes.values(), treasurer])
            for _ in range(MAX_FILES_PER_SEALER + 1):
                self._hand_over(forger.filler(), flooded, treasurer)
        sound = []
        for file in files:
            steps.append(partial(self._offer, file, [*homes.values()], sound))
        for step in chance.sample(steps, len(steps)):
            step()
        self._offer_false_ones(forger, chance.choice([*homes.values()]), treasurer)
        while any([ours.fetch_from(theirs) for ours, theirs in permutations(homes.values(), 2)]):
            pass
        for data in chance.sample([*evening, *later, *sound], len(evening + later + sound)):
            require(treasurer.import_file(data), "blamed", "the treasurer refuses a sound file")

        gains = Gains(self.cheat.seat, self._seeds, evening, [*later, *sound], said_later)
        checks.check_evening(self, gains.before, [self._stored[each][0] for each in homes])
        ends, everyone = (
            [e for each in homes for e in self._stored[each]],
            [*homes.values(), treasurer],
        )
        self.trace("the evening:", _brief(gains.before))
        for home in everyone:
            self.trace(home.name, "shows", _brief(home.summary), "from", len(home.stored), "files")
        causes = [checks.check_home(self, home, ends, gains) for home in everyone]
        checks.check_agreement([home for home in everyone if home.summary.has_begun])
        return max(causes, key=ENDINGS.index)

    def _hand_over(self, file, home, treasurer):
        if home is treasurer:
            home.import_file(file.data)
        else:
            home.take_offer(file.data, self.cheat.key)
        self.seen.update(file.deeds)

    def _offer(self, file, homes, sound):
        """To one player. The others get it through the sync, if it is worth having."""
        home = self.chance.choice(homes)
        taken = home.take_offer(file.data, self.cheat.key)
        self.trace(home.name, "is offered", file.deeds, taken.name)
        if taken is not Taken.FALSE and ledger_of(file.data).state.all_joined:
            self.seen.update(file.deeds)
            sound.append(file.data)

    def _offer_false_ones(self, forger, home, treasurer):
        kind = self.chance.choice(inventions.KINDS)
        friend = next(each for each in self.honest if each.name == home.name)
        match, file = inventions.invent(
            kind, self.ledgers[0].state.root, self.cheat, friend, self.chance
        )
        for each in (home, treasurer):
            taken = each.take_offer(file.data, self.cheat.key, match)
            require(taken is not Taken.STORED, "invented", f"{each.name} takes a match with {kind}")
        if kind != "puppets":  # nobody can tell puppets from strangers
            treasurer.import_file(file.data)
        taken = home.take_offer(forger.broken_file().data, self.cheat.key)
        require(taken is Taken.FALSE, "stored", f"{home.name} takes a broken file")
        self.seen.add(kind)


def _brief(summary):
    players = [(each.place, each.total, each.lead) for each in summary.players]
    return summary.reason, summary.deals, players, summary.bookings, summary.confirmed_by

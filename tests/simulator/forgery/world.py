"""One match, one player's tricks and forgeries afterwards, and what honest machines then show.

1. The forger meets honest clients, that night and days later, with a real client and a cut
   journal. They backdate a leave to collect stands and `End`s, or let a dropped player play on.
2. They seal files that are cut, stripped or padded, with swapped votes, backdated leaves, forks,
   and true or false seeds. They flood one machine with small files, and invent matches.
3. Each file reaches one honest player's data folder through the sync's own check. The players
   then exchange files until nothing moves. A treasurer imports all of them in another order.
"""

from dataclasses import replace

from skatnet.records.match_files import MAX_FILES_PER_SEALER
from skatnet.rules import Scoring
from skatnet.table import events

from ..cheats import throw_off_caution
from ..doubles import decode
from ..reunion.folder import data_folders
from ..world import World
from . import checks, inventions
from .circle import Circle
from .forger import Forger, statements_in
from .gains import ENDINGS, Gains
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
        self._days = 0
        self._seeds = []
        """The forger's true ones, with those of the evening last."""
        self._stored = {}
        """For each honest player, what their client has stored: that evening, and since."""

    def date(self):
        return super().date() + self._days * DAY

    def run(self):
        super().run()
        self.seen |= self.consents.seen
        self._choose_forger()
        seeds = _seeds_of(self.cheat.session)
        self._seeds += seeds.values()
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
            if isinstance(event, events.MatchStarted):
                throw_off_caution(machine)
                if self._meetings.leaves_at_once:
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
            left_games = self.stayers[0].session.ledger.state.abandoned
            if self.scenario == "resting_dealer" and left_games:
                seat = left_games[0].match.dealer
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
            self._seeds[:0] = _seeds_of(self.cheat.session).values()
            backdates = chance.random() < 0.3

    def _part(self, guests):
        for machine in guests:
            if machine.node and machine.peer.live:
                self._stored[machine].append(machine.session.snapshot())
        for machine in self.honest:
            machine.switch_off()

    def _spread(self, forger, folder, said_later):
        """Some who never saw the end never meet their friends again, and their files are lost."""
        chance, seat = self.chance, self.cheat.seat
        present = [each for each in self.honest if each._is_finished or chance.random() < 0.7]
        stored = {each: self._stored[each] for each in present or self.honest}
        circle = Circle(self, folder, stored)
        if self.scenario == "flood":
            circle.flood([forger.filler() for _ in range(MAX_FILES_PER_SEALER + 1)])
        aimed = [*forger.late_forks(), *forger.late_take_backs()]
        circle.take([*aimed, *(forger.any_file() for _ in range(FORGERIES))])
        circle.refuse(forger.broken_file())
        circle.refuse_invention(chance.choice(inventions.KINDS))
        circle.sync()

        gains = Gains(seat, self._seeds, circle.evening, circle.since, said_later)
        self.trace("the evening:", _brief(gains.before))
        for home in circle.homes:
            self.trace(home.name, "has", len(home.stored), "files:", _brief(home.summary))
        checks.check_evening(gains.before, [ends[0] for ends in stored.values()])
        ends = [end for each in stored.values() for end in each]
        causes = [checks.check_home(self, home, ends, gains) for home in circle.homes]
        checks.check_agreement([home for home in circle.homes if home.summary.has_begun], seat)
        return max(causes, key=ENDINGS.index)


def _seeds_of(session):
    """After a restart the author derives a seed only when it is asked for it."""
    author, ledger = session._author, session.ledger
    for deal in filter(None, (*ledger.ended_deals.values(), ledger.state.dealing)):
        author.lacks_seed(deal)
    return dict(author.seeds)


def _brief(summary):
    players = [(each.place, each.total, each.lead) for each in summary.result.players]
    return (
        summary.reason,
        summary.result.deals,
        players,
        summary.result.bookings,
        summary.confirmed_by,
    )

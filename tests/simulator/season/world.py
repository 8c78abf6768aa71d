"""A circle's season: each week some members meet, something happens, and the cheat has a go.

Honest people say yes to what is true and no to the rest. At the end everyone meets until nothing
moves, and each honest member's list is held against the `Truth`.
"""

from random import Random

from skatnet.crypto.identity import Identity
from skatnet.records.circle import signing
from skatnet.records.circle.sheets import sheet_id
from skatnet.wire.codec import encode
from skatnet.wire.notes import Founding, Note, SamePerson, Sheet, Somebody, Stakes, Terms

from ..violation import require
from . import happenings
from .cheat import NAME, Cheat
from .checks import Witness, judge
from .computers import Computer, Gathering
from .plan import WEEKS, plan_for
from .truth import Truth

FOUNDERS = "Anna", "Bruno", "Clara"
FIRST_DAY = 20_000


def simulate(seed, *, real_cryptography=True, trace=None):
    """Run one seed and return its world. Raises `Violation`. The signatures are always real."""
    return World(plan_for(seed), trace).run()


class World:
    def __init__(self, plan, trace):
        self.plan, self.chance = plan, Random(f"season {plan.seed}")
        self.trace, self.seen, self.ending = trace or (lambda line: None), set(), None
        self.day, self.circle = FIRST_DAY, None
        self.owners = {}
        """The name behind each key."""
        self.insiders, self.shut_out_by = set(), {}
        """The keys that were ever let in, and the notes that have shut some out again."""
        self.true_notes, self.sheets, self.changes = set(), set(), []
        """Ids: of all true notes, of the true sheets, and of the true changes of the roll."""
        self.removal_of_cheat = None
        self.cheat, self.witness = Cheat(self), Witness(self)
        self.computers = [self.new_computer(name) for name in (*FOUNDERS, "Dora", "Emil")]
        self.keyless = ["Kurt", "Lotte"]
        self.truth = Truth([*FOUNDERS, NAME], Stakes(1))
        self._best_informed = None

    def new_id(self):
        return self.chance.randbytes(32).hex()

    def new_identity(self, name):
        identity = Identity(self.chance.randbytes(32))
        self.owners[identity.key] = name
        return identity

    def new_computer(self, name):
        return Computer(name, self.new_identity(name))

    @property
    def members(self):
        """The honest ones' computers."""
        return [each for each in self.computers if each.name in self.truth.members]

    def saw(self, what):
        self.seen.add(what)
        self.trace(f"day {self.day - FIRST_DAY}: {what}")

    def run(self):
        self._found()
        for week in range(WEEKS):
            self.day += 7
            if week == WEEKS // 2 and self.plan.scenario == "cheat_is_removed":
                happenings.remove_the_cheat(self)
            self._week()
        self.cheat.hand_over(self.cheat.withheld, self.chance.choice(self.members))
        self._settle(self.computers)
        judge(self.truth, [each.book(self.circle) for each in self.members], NAME)
        self.ending = "one true list"
        return self

    def _found(self):
        founder, present = self.members[0], self.members
        everyone = [*(each.somebody for each in present), self.cheat.somebody]
        self.insiders |= {each.key for each in everyone}
        is_alone = self.plan.scenario in ("founded_by_the_cheat", "founded_by_one")
        if self.plan.scenario == "founded_by_the_cheat":
            founder = Computer(NAME, self.cheat.identity)
            present = [founder, *present]
        names = [Somebody(each.name, None) for each in everyone if each != founder.somebody]
        members = (founder.somebody, *names) if is_alone else tuple(everyone)
        founding = Founding("Stammtisch", 60, Terms(self.truth.stakes, b""), members)
        written = signing.write(Note(None, frozenset(), founder.key, 0, founding), founder.identity)
        self.circle = signing.note_id(written.note)
        founder.folder.add(self.circle, [encode(written)])
        self.true_notes.add(self.circle)
        notes = [self.circle]
        if is_alone:
            happenings.enter_sheet(self, founder, list(members))
            joining = (each for each in everyone if each != founder.somebody)
            notes += [self.propose(founder, SamePerson(Somebody(e.name, None), e)) for e in joining]
        self.changes += notes
        for note in notes:
            self.cheat.answer(note, founder, is_late=False)
        self._settle(present)
        self._best_informed = self.members[0]

    def _week(self):
        chance = self.chance
        for _thing in range(2):
            chance.choice(happenings.ALL)(self)
        for _trick in range(2):
            self.cheat.try_something(chance.choice(self.members))
        present = [each for each in self.computers if chance.random() < 0.5]
        patience = chance.randrange(30) if chance.random() < 0.3 else None
        self.saw("whole meeting" if patience is None else "broken links")
        self.meet(present, patience)
        if chance.random() < 0.3:
            self.saw("file")
            sender, receiver = chance.sample(self.members, 2)
            sender.send_file(self.circle, receiver, chance)

    def meet(self, computers, patience=None):
        has_asked = Gathering(computers, self.witness, patience).talk(self._is_true)
        for each in computers:
            if each.name in self.truth.members and self._best_informed:
                self.witness.look_at(each)
        return has_asked

    def _settle(self, computers):
        """One run takes only so many petitions."""
        is_over = any(not self.meet(computers) for _run in range(12))
        require(is_over, "stall", "someone is asked again and again")

    def _is_true(self, matter):
        if isinstance(matter.body, Sheet):
            return sheet_id(matter.body) in self.sheets
        return matter.notes[0] in self.true_notes

    def propose(self, computer, body, after=()):
        circle = computer.folder.get(self.circle)
        (written,) = circle.write([body], computer.identity, len(self.true_notes), after)
        is_taken = computer.folder.add_whole(self.circle, [encode(written)])
        require(is_taken, "blocked", f"{computer.name} cannot write {body}")
        self.true_notes.add(id := signing.note_id(written.note))
        return id

    def change_roll(self, writer, body, *also_present):
        """One honest member may be away, where the others are enough without the cheat."""
        names = sorted({each.name for each in self.members} - {writer.name})
        away = self.chance.choice(names) if len(names) > 3 else None
        present = [each for each in self.members if each.name != away]
        present += [each for each in also_present if each not in present]
        self._best_informed.send_file(self.circle, writer, self.chance)
        self.changes.append(id := self.propose(writer, body))
        if NAME in self.truth.members and self.chance.random() < 0.5:
            self.cheat.answer_with_a_later_key(id, writer)
        self._settle(present)
        counts = id in writer.folder.get(self.circle).counted
        require(counts, "blocked", f"{body} does not come to count")
        self._best_informed = writer
        return id

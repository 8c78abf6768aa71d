"""What must hold while players come back to their unfinished matches."""

from collections import Counter, defaultdict

from skatnet.app.sitting import Resume
from skatnet.ledger.ledger import Reason
from skatnet.ledger.signing import id_of
from skatnet.table import events
from skatnet.table.codes import Alert
from skatnet.table.comeback import State
from skatnet.wire.messages import Hello
from skatnet.wire.statements import Certificate, Statement

from ..checks import check_signed_once
from ..doubles import decode
from ..violation import require

FINISHED = "finished, as all wanted"
MOST_REPEATS = 12
"""Of one kind of step by one process, such as a question."""


class Witness:
    def __init__(self, world):
        self.world = world
        self.seen = set()
        """What has happened, as evidence that the flags matter."""
        self.roots = {}
        """By id, the match that was last begun or resumed at the end."""
        self.ends = {}
        """The final end of a match in this meeting, for each machine."""
        self._rows = defaultdict(tuple)
        self._owed = defaultdict(set)
        """The unfinished matches that each machine has shown, and so must keep."""
        self._signed, self._overheard, self._dropped = {}, set(), set()
        self._repeats = defaultdict(Counter)
        self._had_a_say, self._declined = set(), set()
        self._wanted, self._earlier = set(), set()

    def opens(self):
        """Note which matches this meeting has to finish one of."""
        self.ends, self._had_a_say, self._earlier = {}, set(), set(self.roots)
        held = {each: each.folder.holdings() for each in self.world.machines}
        self._wanted = {m for m, root in self.roots.items() if self._can_go_on(m, root, held)}
        if (latest := next(reversed(self.roots), None)) not in self._wanted:
            self._wanted = set()
        elif self.world.plan.scenario != "again_and_again":  # or "the match" is a matter of view
            self._wanted = {latest}
        if not all(map(self._wants_to_go_on, self.world.machines)):
            self._wanted = set()

    def sits_down(self, machine, sitting):
        self._repeats[machine].clear()
        if machine.visit.flag is Resume.NEVER:
            self._had_a_say.add(machine)
        self._declined |= {
            (machine, m.id) for m in sitting.unfinished if m.comeback.state is State.DECLINED
        }

    def is_new(self, match):
        return match not in self._earlier

    def finishes(self, machine, match):
        self._owed[machine].discard(match)

    def overhear(self, sender, data):
        if data in self._overheard:
            return
        message = decode(data)
        if isinstance(message, Hello):
            self._count(sender, "Hello")
        elif isinstance(message, Certificate | Statement):
            self._overheard.add(data)
            check_signed_once(self._signed, message)

    def sees(self, machine, event):
        match event:
            case events.MatchStarted():
                self._note_start(machine, event)
            case events.GoOnQuestion() if event.root:
                self.world.trace(machine.name, "is asked about", id_of(event.root).hex()[:6])
                self._count(machine, "question")
                self._had_a_say.add(machine)
                self.seen.add("asked")
            case events.Left():
                self._check_drop(machine.session, event)
            case events.MatchEnded():
                self._note_end(machine, event)
            case events.Notice():
                require(event.code is not Alert.BAD_MESSAGE, "blamed", f"{machine.name}: {event}")
            case events.TurnedAway():
                self.world.trace(machine.name, "is turned away:", event.code.name)
                self.seen.add(event.code.name)

    def note_rows(self, session):
        rows, known = session.ledger.state.match.rows, self._rows[session.id]
        require(rows[: len(known)] == known[: len(rows)], "wiped", "a scored deal has changed")
        self._rows[session.id] = max(rows, known, key=len)

    def check_journals(self, machine):
        matches, _offers = machine.folder.holdings()
        require(self._owed[machine] <= set(matches), "lost", f"a journal of {machine.name}'s")
        require(len(set(matches)) == len(matches), "copied", f"a journal of {machine.name}'s")

    def judge(self):
        """Returns how the last meeting ended."""
        end = self.ends.get(self.world.host)
        if self._wanted:
            is_done = end and end.transcript.id in self._wanted
            is_done = is_done and end.outcome.reason is Reason.COMPLETE
            require(is_done and not end.outcome.match.left, "not resumed", "though all wanted to")
            outcomes = [each.outcome for each in self.ends.values()]
            is_shared = outcomes == [end.outcome] * self.world.plan.size
            require(is_shared, "disagreement", "not all saw that end")
            return FINISHED
        if end is None or self.is_new(end.transcript.id):
            return "a new match"
        return "cancelled" if end.outcome.cancelled else end.outcome.reason.value

    def _can_go_on(self, match, root, held):
        """Whoever missed its START has only their offer, and must not be in another match."""
        offers = {player.key: player.nonce for player in root.roster}
        first_host = root.roster[0].key == self.world.host.key
        return all(
            match in matches
            or (first_host and not each.is_host and not matches and offers.get(each.key) in unused)
            for each, (matches, unused) in held.items()
        )

    def _wants_to_go_on(self, machine):
        visit = machine.visit
        if visit.flag is not Resume.IF_RECENT:
            return visit.flag is Resume.ALWAYS and (visit.says_yes or not visit.is_person)
        if visit.is_person:  # a host who has declined a match is not offered it again
            return visit.says_yes and not (machine.is_host and machine.folder.has_declined)
        # A program cannot be asked. It follows an invitation, unless it has declined before.
        return not machine.is_host and not machine.folder.has_declined

    def _count(self, machine, step):
        self._repeats[machine][step] += 1
        require(self._repeats[machine][step] <= MOST_REPEATS, "loop", f"{machine.name}: {step}")

    def _note_start(self, machine, started):
        self.world.trace(machine.name, "is in match", started.id.hex()[:6])
        self._count(machine, "start")
        self._owed[machine].add(started.id)
        self.roots.pop(started.id, None)
        self.roots[started.id] = started.root
        if started.resumed and machine.is_host and started.seat:
            self.seen.add("another host")
        if not started.resumed and started.id in self._earlier:
            self.seen.add("joined by a kept offer")

    def _check_drop(self, session, left):
        if (session.id, left.player) not in self._dropped and session.all_joined:
            self._dropped.add((session.id, left.player))
            # All arrive well within the grace, so nobody is dropped for being away.
            player = next(each for each in self.world.machines if each.name == left.player)
            has_chosen = player in self._had_a_say or (player, session.id) in self._declined
            require(has_chosen, "dropped", f"{left.player} was not asked")

    def _note_end(self, machine, end):
        self.world.trace(machine.name, "ends it:", end.outcome.reason, "set aside" * end.forgotten)
        require(not machine.session.ledger.log.double_signed, "signed twice", "says a peer")
        if end.forgotten:
            self.seen.add("set aside")
        elif end.is_final:
            known = self._rows[end.transcript.id]
            require(end.outcome.match.rows[: len(known)] == known, "wiped", "a scored deal")
            self.ends[machine] = end

"""What must hold when old copies come into use. Every player here is honest.

- No key sends a second statement for a height if the first is in its folder or within reach.
- Nobody is called a cheat, unless the first statement was held only out of reach.
- A confirmed result in a folder never changes. A match that is played again stops when someone
  who holds its end arrives.
- Of two processes that can reach each other, one soon stops, and the reason that it gives is true.
- The match ends, unless two seats were away at once. A seat is dropped only if it left, stopped,
  was turned away, or stayed away for longer than the grace.
"""

from collections import defaultdict

from skatnet.ledger.ledger import Cause
from skatnet.ledger.round import says_the_same
from skatnet.records.archive import Archive
from skatnet.table import events
from skatnet.table.codes import Alert, Stop
from skatnet.wire.statements import Kind

from ..doubles import decode
from ..forgery.forger import statements_in
from ..plan import GRACE, REDIAL
from ..violation import require
from .plan import IN_THE_LOBBY

COMPLETE, STAYS_OVER, OUT_OF_REACH = "complete", "over, and stays so", "blamed, out of reach"
SPLIT = "split between two hosts"
NEEDS_A_VOTER = "two seats away"
TWINS_MAY_LAST = 10
IN_TOUCH_AFTER = REDIAL + 2
"""Seconds from a start, or the end of an outage, until a peer has had the time to speak."""


def contradict(one, other):
    """A leave covers its height and all later ones. Two leaves prove nothing."""
    if Kind.LEAVE in (one.kind, other.kind):
        leave, rest = (one, other) if one.kind is Kind.LEAVE else (other, one)
        return rest.kind is not Kind.LEAVE and rest.height >= leave.height
    return one.height == other.height and not says_the_same(one, other)


class Witness:
    def __init__(self, world):
        self.world = world
        self.seen = set()
        """What has happened, as evidence that the copies matter."""
        self._match = None
        self._signed = defaultdict(dict)
        self._could_not_know = set()
        """The seats that have signed twice while all who held the first were out of reach."""
        self._accused = set()
        self._secrets = {}
        self.results = {}
        """The confirmed one in each folder."""
        self.was_over = self._is_cancelled = False
        self._twins_for = 0

    def overhear(self, sender, data):
        for said in statements_in([message := decode(data)]):
            is_new = said not in self._signed[said.signer]
            if is_new:
                self.world.trace(sender.name, "sends", said.kind.name, "at", said.height)
                self._signed[said.signer][said] = None
            # One that was lost on its way does the same harm if it is sent again.
            is_repeated = said is message and said.signer == sender.session.seat
            others = (each for each in self.world.machines if each.key != sender.key)
            if is_new or (is_repeated and not any(each.holds(said) for each in others)):
                self._check_signed_once(sender, said)

    def _check_signed_once(self, sender, said):
        """The premise: the other statement is in the sender's folder, or within its reach."""
        for earlier in (each for each in self._signed[said.signer] if contradict(each, said)):
            holders = [each.name for each in self._in_reach_of(sender) if each.holds(earlier)]
            where = f"{sender.name} at height {said.height}, though {holders} hold the first"
            require(not holders, "signed twice", where)
            self.world.trace(sender.name, "signs twice, and could not know at", said.height)
            self.seen.add("could not know")
            if any(each.holds(earlier) for each in self.world.machines):
                self._could_not_know.add(said.signer)

    def _in_reach_of(self, sender):
        """Itself, and whoever it can link to, directly or through players who are in the match.

        A process counts once it has been running, and the way open, for `IN_TOUCH_AFTER`.
        """
        world, found = self.world, [sender]
        since = world.now - IN_TOUCH_AFTER
        ready = [each for each in world.running if each.started_at <= since]
        for one in found:
            if one is sender or one.peer.live:
                found += [
                    other
                    for other in ready
                    if other not in found and world.network.is_open(one, other, since)
                ]
        return found

    def sees(self, machine, event):
        match event:
            case events.MatchStarted():
                self.world.trace(machine.name, "is at height", machine.session.ledger.log.height)
                self._match = self._match or event.id
            case events.Left():
                self._check_drop(machine, event)
            case events.Notice():
                require(event.code is not Alert.BAD_MESSAGE, "blamed", f"{machine.name}: {event}")
                self.seen.add(event.code.name)
            case events.TurnedAway():
                self.world.trace(machine.name, "is turned away:", event.code.name)
                self.seen.add(event.code.name)
                is_replayed = machine in self.results and machine.dials.peer.has_seat
                require(not is_replayed, "changed", f"they play on, and {machine.name} has the end")
            case events.MatchEnded():
                self.world.trace(machine.name, "ends it:", event.outcome.reason, event.forgotten)
                self._is_cancelled |= event.outcome.cancelled
                self._check_cheats(machine)

    def sits_down(self, machine, sitting):
        self.seen.update(notice.code.name for notice in sitting.notices)

    def finishes(self, machine, match):
        pass

    def check_journals(self, machine):
        pass

    def note_secret(self, machine, secret):
        self._secrets.setdefault(machine.player, secret)

    def note_restore(self, machine, fate):
        if fate == "folder":
            self.results.pop(machine, None)

    def check_stop(self, machine, cause):
        self.world.trace(machine.name, "stops:", cause.name)
        self.seen.add(cause.name)
        if cause is Stop.TAKEN_OVER:
            others = (m for m in self.world.machines if m is not machine and m.key == machine.key)
            is_true = any(each.session for each in others)
        elif cause is Stop.CARDS_ELSEWHERE:
            is_true = self._secrets[machine.player] not in machine.secrets
        else:
            seat = machine.session.seat
            own = [each for each in machine.records if each.signer == seat]
            is_true = any(contradict(a, b) for a in own for b in self._signed[seat])
        require(is_true, "stopped", f"{machine.name}, and {cause.name} is not true")

    def check_twins(self):
        """Once a second. Of two processes that can reach each other, one soon stops."""
        last = self.world.machines[-1]
        reached = self._in_reach_of(last)[1:] if last.node and last.peer.live else []
        has_twin = any(each.key == last.key and each.peer.live for each in reached)
        self._twins_for = self._twins_for + 1 if has_twin else 0
        require(self._twins_for <= TWINS_MAY_LAST, "twins", "both processes go on")

    def check_result(self, machine):
        summary = self._summary(machine)
        result = None
        if summary and summary.confirmed:
            result = (
                summary.head,
                [(each.total, each.place, each.left) for each in summary.result.players],
            )
        require(self.results.get(machine, result) == result, "changed", f"{machine.name}'s result")
        if result and machine not in self.results:
            reached = self._in_reach_of(machine)
            knows = [each.name for each in reached if self.results.get(each, result) != result]
            require(not knows, "changed", f"{machine.name} has another result than {knows}")
            self.results[machine] = result

    def judge(self):
        """Returns how the run ended."""
        world = self.world
        for machine in world.machines:
            self._check_cheats(machine)
            self._check_files(machine)
            self.check_result(machine)
        if self._accused:
            return OUT_OF_REACH
        if self._is_split:
            return SPLIT
        results = list(self.results.values())
        if any(each != results[0] for each in results):
            require(self.was_over, "changed", "two confirmed results")
            return "played again, out of reach"
        # With no link, a process has nobody to learn anything from.
        if waiting := [each for each in world.running if each.peer.live and each.node.links]:
            for machine in waiting:
                self._check_needs_a_stopped_voter(machine)
            return NEEDS_A_VOTER
        if self.was_over:
            return STAYS_OVER
        for summary in filter(None, map(self._summary, world.machines)):
            if summary.result.finished:
                return (
                    "a seat is lost"
                    if any(each.left for each in summary.result.players)
                    else COMPLETE
                )
        if self._is_cancelled:  # by a drop, which `_check_drop` has found just
            return "a seat is lost before all have joined"
        if not any(each.is_host for each in world.running):
            return "the host has stopped"
        require(self._lacks_journal, "stall", "the match is not taken up")
        return "set aside, for want of a journal"

    def _check_needs_a_stopped_voter(self, machine):
        """Two seats were away at once: the due seat beyond the grace, and a voter for good."""
        world, session = self.world, machine.session
        round, where = session.ledger.log.current, f"{machine.name} waits for ever"
        require(round and round.entries, "stall", where)
        lates = {each.signer for each in round.said if each.kind is Kind.LATE}
        unvoted = set(round.voters) - lates
        require(len(lates) == 2 and len(unvoted) == 1, "stall", where)
        due, voter = (session.root.roster[seat] for seat in (round.due, *unvoted))
        player = next(each.player for each in world.machines if each.key == due.key)
        require(world.plan.visits[player].arrives_after > GRACE, "stall", where)
        require(all(m.is_done for m in world.machines if m.key == voter.key), "stall", where)
        shown = session.timers.absences()
        is_told = [each.player for each in shown.away] == [voter.name]
        require(is_told and (shown.stuck or session.seat == round.due), "stall", where + ", untold")

    def _check_drop(self, machine, left):
        world = self.world
        player = next(each.player for each in world.machines if each.name == left.player)
        processes = [each for each in world.machines if each.player == player]
        if left.cause is Cause.LEFT:
            is_just = player == world.plan.leaver
        elif left.cause is Cause.LATE:
            is_away = world.plan.visits[player].arrives_after > GRACE
            is_just = is_away or all(each.is_done for each in processes) or self._is_split
        else:
            is_just = False
        self._check_cheats(machine)
        require(is_just or self._accused, "dropped", f"{machine.name} shows {left}")

    @property
    def _is_split(self):
        """Between the host's two processes, with no link that joins the two halves."""
        hosts = {each.dials for each in self.world.machines if not each.is_host}
        return len(hosts) == 2 and not self.world.plan.mesh

    @property
    def _lacks_journal(self):
        """Some copy is older than the match."""
        return any(copy.height == IN_THE_LOBBY for copy in self.world.plan.copies)

    def _check_cheats(self, machine):
        accused = set(machine.session.ledger.log.double_signed) if machine.session else set()
        require(accused <= self._could_not_know, "blamed", f"{machine.name} accuses {accused}")
        self._accused |= accused

    def _check_files(self, machine):
        archive = Archive(machine.folder.path)
        for verdict in archive.examine(sorted(archive.folder.glob("*.skat"))):
            require(not isinstance(verdict.findings, str), "damaged", verdict.findings)

    def _summary(self, machine):
        matches = Archive(machine.folder.path).listing_of(self._match).matches
        return matches[0][0] if matches else None

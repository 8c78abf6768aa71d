"""What must hold after every run."""

from collections import defaultdict
from itertools import combinations

from skatnet.table import events
from skatnet.table.ledger.ledger import Cause, Reason
from skatnet.table.ledger.round import says_the_same
from skatnet.wire.statements import Certificate, Kind, MatchMessage, Statement

from .doubles import decode
from .plan import CLOCK, GRACE, INCREMENT, REDIAL

ALLOWANCE, FREE = 2, 10
"""Stated again, so that a change in the product cannot move the check along with it."""


class Violation(AssertionError):
    def __init__(self, kind, detail):
        super().__init__(f"{kind}: {detail}")
        self.kind = kind


def require(condition, kind, detail):
    if not condition:
        raise Violation(kind, detail)


class Witness:
    """Sees all traffic and the true time, as no peer does."""

    def __init__(self, world):
        self.world = world
        self.match_traffic = []
        self.signed = defaultdict(dict)
        self.leaves = {}
        self._seen = set()
        self._state, self._since = None, 0.0
        self._overtime = 0.0
        self._had_free_seconds = None

    def overhear(self, sender, data):
        if data in self._seen:
            return
        self._seen.add(data)
        message = decode(data)
        if isinstance(message, MatchMessage):
            self.match_traffic.append(data)
        for each in message.statements if isinstance(message, Certificate) else [message]:
            if isinstance(each, Statement):
                self._note(sender, each)

    def next_height(self, state):
        self._check_time()
        if self._is_cheats_time():
            self._overtime = self._overtime_now() - INCREMENT * self._state.deciding
            if self._state.deciding:
                self._had_free_seconds = self._state.attempts
        self._state, self._since = state, self.world.now

    def _check_time(self):
        """Beyond his allowances a cheat gets his clock and the grace; a restart renews both."""
        if self._is_cheats_time() and not self.leaves:
            faults = [fault for fault in self.world.plan.faults if fault.seconds]
            bound = (CLOCK + GRACE) * (1 + sum(fault.kind == "crash" for fault in faults))
            bound += sum(fault.seconds + REDIAL for fault in faults) + 5  # ticks and latency
            taken = self._overtime_now()
            require(taken <= bound, "time", f"the cheat took {taken:.0f} s, not {bound:.0f}")

    def _is_cheats_time(self):
        plan = self.world.plan
        is_hub = plan.cheat == 0 and not plan.mesh
        has_cheat = plan.clock and plan.cheat is not None and not is_hub
        return has_cheat and self._state is not None and self._state.due == plan.cheat

    def _overtime_now(self):
        free = FREE * (self._state.deciding and self._had_free_seconds != self._state.attempts)
        allowance = ALLOWANCE + free + 2 * self.world.latency
        return self._overtime + max(0, self.world.now - self._since - allowance)

    def _note(self, sender, said):
        world, seat = self.world, said.signer
        if world.is_tracing and self.signed[seat].get(said.height) != said:
            world.trace(sender.name, "sends", said.kind.name, "of", seat, "at", said.height)
        first = self.signed[seat].setdefault(said.height, said)
        if said.kind is Kind.LEAVE:
            self.leaves.setdefault(seat, said.height)
        if seat != world.plan.cheat:
            covered = seat in self.leaves and max(self.signed[seat]) > self.leaves[seat]
            once = says_the_same(first, said) and not covered
            require(once, "signed twice", f"seat {seat} at height {said.height}")


def judge(world):
    """Returns how the run ended."""
    stayers = world.stayers
    require(all(each.session for each in stayers), "stall", "a player never got the root")
    _check_blame(world)
    _check_agreement(world)
    waiting = [each for each in stayers if not each.session.ended]
    if waiting:
        stalls = {_documented_stall(world, each) for each in waiting}
        return "stall: " + " and ".join(sorted(stalls))
    ledger = stayers[0].session.ledger
    outcome = ledger.outcome()
    require(outcome.reason is not Reason.UNFINISHED or outcome.cancelled, "stall", "given up")
    if outcome.cancelled:
        return "cancelled"
    if ledger.log.fork:
        return "fork"
    if outcome.reason is Reason.COMPLETE and outcome.match.left:
        return "complete after a drop"
    return outcome.reason.value


def _check_blame(world):
    by_name = {machine.name: machine for machine in world.machines}
    for machine in world.honest:
        for event in machine.events:
            if isinstance(event, events.Left) and by_name[event.player] in world.honest:
                dropped = by_name[event.player]
                allowed = {Cause.LEFT: dropped.has_left, Cause.LATE: dropped.gone}
                require(allowed.get(event.cause), "dropped", f"{machine.name} shows {event}")
            if isinstance(event, events.Notice):
                named = [each for each in world.honest if each.name in event.text]
                require(not named, "blamed", f"{machine.name} shows {event}")
        if machine.session:
            accused = set(machine.session.ledger.log.double_signed) - {world.plan.cheat}
            require(not accused, "blamed", f"{machine.name} holds evidence against {accused}")


def _check_agreement(world):
    ledgers = [each.session.ledger for each in world.stayers]
    if any(ledger.log.fork for ledger in ledgers):
        for ledger in ledgers:
            _check_fork(world, ledger)
    else:
        everyone = [each.session.ledger.log for each in world.honest if each.session]
        for rounds in zip(*(log.rounds for log in everyone if not log.fork), strict=False):
            heads = {each.decision.head for each in rounds if each.decision}
            require(len(heads) <= 1, "disagreement", f"at height {rounds[0].height}")
    ended = [ledger for ledger in ledgers if ledger.over]
    if not any(each.outcome().cancelled for each in ended):
        for one, other in combinations(ended, 2):
            _check_outcomes(one, other)


def _check_outcomes(one, other):
    """A fork stops each peer where he stands, so one may be ahead of another."""
    first, second = one.outcome(), other.outcome()
    if not one.log.fork or one.log.head == other.log.head:
        require(first == second, "disagreement", "the outcomes")
    shared = min(len(first.match.rows), len(second.match.rows))
    alike = [(each.reason, each.head, each.match.rows[:shared]) for each in (first, second)]
    require(alike[0] == alike[1], "disagreement", "the outcomes of a fork")


def _check_fork(world, ledger):
    fork, state = ledger.log.fork, ledger.state
    require(fork, "disagreement", "only some hold the proof of the fork")
    require(fork.culprit == world.plan.cheat, "blamed", f"seat {fork.culprit} for a fork")
    one, other = map(ledger.log.rounds[fork.height].certified, fork.certificates)
    signed = (each for certificate in fork.certificates for each in certificate.statements)
    genuine = all(state.is_authentic(each) for each in signed)
    require(genuine and one and other and one.head != other.head, "disagreement", "a false proof")
    later = ledger.log.rounds[fork.height :]
    dropped = {each.due for each in later if each.decision and each.decision.entry is None}
    if ledger.log.height > fork.height + 1 and dropped <= {fork.culprit, *world.witness.leaves}:
        require(ledger.outcome().match.rows == state.match.rows, "wiped", "a scored deal")


def _documented_stall(world, machine):
    """Why this peer may wait for ever. It must have done all that the rules ask of it."""
    plan, log = world.plan, machine.session.ledger.log
    round = log.current
    require(round and not log.fork, "stall", f"{machine.name} does not close a finished match")
    where = f"{machine.name} waits at height {round.height} for seat {round.due}"
    silent = {each.seat for each in world.machines if each.gone}
    if plan.scenario == "silent":
        silent.add(plan.cheat)
    said = {each.kind for each in round.said_by(machine.seat)}
    if round.due == machine.seat or round.entries:
        require(said, "stall", where + ", and has not signed")

    if 0 in silent and not plan.mesh:
        _require_shown_missing(world, machine, set(round.seated) - {machine.seat})
        return "cut off"
    heights = {each.session.ledger.log.height for each in world.stayers}
    require(heights == {round.height}, "stall", where + ", behind the others")
    left = {seat for seat, height in world.witness.leaves.items() if height <= round.height}
    stayers = {each.seat for each in world.stayers}
    if round.due in stayers:
        require(set(round.voters) <= silent - left, "stall", where)
    elif round.due == plan.cheat and round.due not in silent and not plan.clock and not said:
        require(not round.entries and round.due not in log.double_signed, "stall", where)
        require(machine.session.timers.hears(round.due), "stall", where)
        return "thinking without a clock"
    else:
        # No drop without a late from every voter, and one of them will never sign again.
        require(round.due not in left - {plan.cheat}, "stall", where + ", who has left")
        require(set(round.voters) & (silent | left), "stall", where)
    _require_shown_missing(world, machine, silent & set(round.seated))
    return "two seats silent"


def _require_shown_missing(world, machine, seats):
    shown = [event for event in machine.events if isinstance(event, events.Absences)]
    names = {absence.player for absence in shown[-1].away} if shown else set()
    missing = {world.machines[seat].name for seat in seats}
    require(missing <= names, "stall", f"{machine.name} does not say that {missing} are missing")

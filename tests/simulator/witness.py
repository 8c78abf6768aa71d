"""What must hold during a match: one signature for each height, no early seed, no gift of time."""

from collections import defaultdict

from skatnet.ledger.round import says_the_same
from skatnet.rules import is_aside
from skatnet.wire.statements import Certificate, Kind, MatchMessage, Reveal, Statement

from .doubles import decode
from .plan import CLOCK, GRACE, INCREMENT, REDIAL, TICK, Fault
from .violation import require

ALLOWANCE, FREE, SLACK, SAVED_EVERY = 2, 10, 10, 1
"""Stated again, so that a change in the product cannot move the check along with it."""
_ALWAYS_HEARD = ("lying_about_time", "outlasting_restarts", "stalling", "stalling_in_a_game")


def _turns(state):
    return sum(not is_aside(move) for _, move in state.dealing.deal.moves) if state.dealing else 0


class Witness:
    """Sees all traffic and the true time, as no peer does."""

    def __init__(self, world):
        self.world = world
        self.match_traffic = []
        self.signed = defaultdict(dict)
        self.leaves = {}
        self.results = defaultdict(dict)
        """For each honest seat, the results that it has reached, and when it first did."""
        self._refunds = []
        """What each restart may have given back, in seconds."""
        self._thought = {}
        self._seen = set()
        self._state, self._since = None, 0.0
        self._overtime = self._overtime_in_decisions = 0.0
        self._free_left = {}
        """Of the cheat's free seconds in each attempt. They last until their first move."""

    def overhear(self, sender, data):
        if data in self._seen:
            return
        self._seen.add(data)
        message = decode(data)
        if isinstance(message, MatchMessage):
            self.match_traffic.append(data)
        if isinstance(message, Reveal) and message.signer != self.world.plan.cheat:
            self._check_seed(sender, message)
        for each in message.statements if isinstance(message, Certificate) else [message]:
            if isinstance(each, Statement):
                self._note(sender, each)

    def sees(self, machine):
        ledger = machine.session.ledger
        if ledger.over:
            self.results[machine.seat].setdefault(ledger.outcome(), self.world.now)

    def note_question(self, machine, question):
        if question.is_heard and machine.session.ledger.log.height == self.world.height:
            waited = self.world.now - self._since
            require(waited >= GRACE - TICK, "asked", f"{machine.name}, after only {waited:.0f} s")

    def note_restart(self, machine, lost):
        self._refunds.append(SAVED_EVERY + TICK + lost)  # a save waits for the next tick
        session = machine.peer.live
        if not session or not session.ledger.state.clocks:
            return
        round, is_deciding = session.ledger.log.current, session.ledger.state.deciding
        if round and is_deciding and round.due == machine.seat and not round.entries:
            self._thought[machine.seat, round.height] = session.timers.thinking - self._refunds[-1]

    def next_height(self, state):
        self._check_time()
        if self._is_cheats_time():
            taken = self._taken_now() - INCREMENT * self._state.deciding
            self._overtime += taken
            if self._state.deciding:
                self._overtime_in_decisions += taken
                waited = self.world.now - self._since - ALLOWANCE - 2 * self.world.latency
                left = 0 if _turns(state) > _turns(self._state) else self._free - max(0, waited)
                self._free_left[self._state.attempts] = max(0, left)
        self._state, self._since = state, self.world.now

    def _check_time(self):
        """Beyond their clock a cheat gets the grace, but only the slack while they are heard."""
        if not self._is_cheats_time() or self.leaves:
            return
        plan = self.world.plan
        faults = [fault for fault in plan.faults if fault.seconds]
        if plan.scenario == "outlasting_restarts":
            faults += [Fault(0, "crash", seconds=1)] * len(self._refunds)
        lost = sum(self._refunds) + sum(fault.seconds + REDIAL for fault in faults)
        margin = lost + 5  # ticks, beacons and latency
        limits = [(self._overtime, GRACE)]
        if plan.scenario in _ALWAYS_HEARD and self._state.deciding:
            limits.append((self._overtime_in_decisions, SLACK))
        for earlier, reserve in limits:
            taken, bound = earlier + self._taken_now(), CLOCK + reserve + margin
            require(taken <= bound, "time", f"the cheat took {taken:.0f} s, not {bound:.0f}")

    def _check_seed(self, sender, reveal):
        ledger = sender.session.ledger
        is_over = reveal.attempt < ledger.state.attempts or ledger.state.match.over
        require(is_over or ledger.log.fork, "early seed", f"{sender.name}'s deal can go on")

    def _check_late(self, sender, late):
        """Without a clock, only a person may drop a seat that they hear."""
        plan, log = self.world.plan, sender.session.ledger.log
        is_program = late.signer not in plan.people and late.signer != plan.cheat
        if plan.scenario.startswith("stalling") and is_program and not plan.clock:
            has_cause = log.leaves or log.double_signed or log.rounds[late.height].due != plan.cheat
            require(has_cause, "dropped", f"{sender.name}, a program, says late")

    def _is_cheats_time(self):
        plan = self.world.plan
        is_hub = plan.cheat == 0 and not plan.mesh
        has_cheat = plan.clock and plan.cheat is not None and not is_hub
        return has_cheat and self._state is not None and self._state.due == plan.cheat

    @property
    def _free(self):
        return self._free_left.get(self._state.attempts, FREE) if self._state.deciding else 0

    def _taken_now(self):
        allowance = ALLOWANCE + self._free + 2 * self.world.latency
        return max(0, self.world.now - self._since - allowance)

    def _note(self, sender, said):
        world, seat = self.world, said.signer
        if world.is_tracing and self.signed[seat].get(said.height) != said:
            world.trace(sender.name, "sends", said.kind.name, "of", seat, "at", said.height)
        first = self.signed[seat].setdefault(said.height, said)
        if said.kind is Kind.ENTRY and (seat, said.height) in self._thought:
            stated = sender.session.edition.decode_entry(said.body).spent_ms / 1000
            thought = self._thought.pop((seat, said.height))
            require(
                stated >= thought, "own clock", f"seat {seat} got {thought - stated:.0f} s back"
            )
        if said.kind is Kind.LATE and seat == sender.seat:
            self._check_late(sender, said)
        if said.kind is Kind.LEAVE:
            self.leaves.setdefault(seat, said.height)
        if seat != world.plan.cheat:
            covered = seat in self.leaves and max(self.signed[seat]) > self.leaves[seat]
            once = says_the_same(first, said) and not covered
            require(once, "signed twice", f"seat {seat} at height {said.height}")

"""The log and its meaning, kept in step. Playing, resuming and verifying all run through here.

`Log` knows who signed what, and `MatchState` knows who is due and which entries are valid.
`advance` joins them: it takes the current round's final decision, checks the entry, moves the
state on and opens the next round. An ack is never taken on trust, because a voter may be in league
with the due seat: an invalid entry stays unapplied whoever has acked it.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum

from ...base.errors import Remark
from ...crypto.group import ProofError
from ...protocol import Feature, Protocol
from ...rules import Match
from ...wire.codec import WireError
from ...wire.entries import Call, Entry
from ...wire.statements import Certificate, End, Item, Kind, Root, Statement
from .deal_state import InvalidEntry
from .log import Fork, Log
from .match_state import MatchState
from .round import Decision, Round
from .signing import FLAG_FELL, body_digest

MAX_ENDS = 4
"""For each signer. A fork that comes to light at the very end changes the result."""


class Cause(Enum):
    """Why a seat was dropped."""

    LEFT = "left"
    FLAG_FELL = "flag_fell"
    LATE = "late"
    INVALID_ENTRY = "invalid_entry"
    SIGNED_TWICE = "signed_twice"
    FORK = "fork"


class Reason(Enum):
    """Why a match ended."""

    COMPLETE = "complete"
    FORFEIT = "forfeit"
    UNFINISHED = "unfinished"


@dataclass(frozen=True, slots=True)
class Drop:
    seat: int
    cause: Cause
    detail: Remark | None = None


@dataclass(frozen=True, slots=True)
class Transition:
    round: Round
    decision: Decision
    entry: Entry | None
    drop: Drop | None
    before: MatchState
    after: MatchState
    waited: list[Statement]
    """Statements for the next height that had arrived early."""


@dataclass(frozen=True, slots=True)
class Outcome:
    reason: Reason
    match: Match
    head: bytes
    cancelled: bool
    """A seat was dropped before all had joined."""
    agreed: int = field(default=0, compare=False)
    """How many decisions two players have signed. One player can add only the next."""
    forked: bool = field(default=False, compare=False)

    @property
    def winners(self) -> tuple[int, ...]:
        return () if self.reason is Reason.UNFINISHED else self.match.winners

    def result(self, protocol: Protocol) -> bytes:
        """What an `End` signs beside the head, which leaves and forks do not change."""
        totals = " ".join(map(str, self.match.totals))
        return protocol.domain.digest(
            "result", len(self.match.rows), bytes(self.match.left), totals
        )

    def confirmers(self, protocol: Protocol, items: Iterable[Item]) -> set[int]:
        """The seats whose `End` among these items is for this very result."""
        signed = None if self.reason is Reason.UNFINISHED else (self.head, self.result(protocol))
        return {e.signer for e in items if isinstance(e, End) and (e.head, e.result) == signed}


class Ledger:
    def __init__(self, protocol: Protocol, root: Root) -> None:
        self.protocol = protocol
        self.state = MatchState.new(protocol, root)
        self.log = Log(protocol, self.state.id)
        self._matches: list[Match] = []
        """The score sheet before each height, because a fork may lie in the past."""
        self._faults: dict[bytes, Remark | None] = {}
        self.ends: list[End] = []
        self._agreed = 0
        self._unacked: list[int] = []
        """The writer of each entry that a leave has made final."""
        self._closed = False
        self._open_round()

    @property
    def over(self) -> bool:
        return self.log.fork is not None or self.log.current is None or self._closed

    def outcome(self) -> Outcome:
        fork, head = self.log.fork, self.log.head
        match, uncalled = self._after_uncalled_leaves()
        # Not judged by the fork's height: a loser could pick one with a backdated leave.
        cancelled = (self.over or bool(uncalled)) and not self.state.all_joined
        if fork is not None:
            match = self._sheet_that_stands(fork).forfeited_by(fork.culprit)
            head = self.log.rounds[fork.height].parent
        reason = Reason.FORFEIT if match.forfeited else Reason.COMPLETE
        if cancelled or not match.over:
            reason = Reason.UNFINISHED
        agreed = self._agreed
        if reason is not Reason.UNFINISHED:
            # Or a leaver could put an ack in the place of the leave, and undo the forfeit.
            agreed += sum(seat not in match.left for seat in self._unacked)
        return Outcome(reason, match, head, cancelled, agreed, fork is not None)

    @property
    def uncalled(self) -> list[Drop]:
        """The leaves that end the match, though no decision has dropped their signers."""
        return self._after_uncalled_leaves()[1]

    def close(self) -> None:
        """Stop waiting for the call of the `uncalled`."""
        self._closed = True

    def wants_end(self, end: End) -> bool:
        held = [(each.head, each.result) for each in self.ends if each.signer == end.signer]
        return len(held) < MAX_ENDS and (end.head, end.result) not in held

    def trust(self, entry: Statement) -> None:
        """Skip the check of an entry that this peer wrote, or checked before a restart."""
        self._faults[entry.body] = None

    def fault_in(self, entry: Statement) -> Remark | None:
        """Why an entry for the current height is invalid; None if it is valid."""
        if entry.body not in self._faults:
            try:
                self.state.check(
                    self.log.height, self.log.head, self.protocol.decode_entry(entry.body)
                )
            except (InvalidEntry, ProofError, WireError) as error:
                self._faults[entry.body] = error.remark
            else:
                self._faults[entry.body] = None
        return self._faults[entry.body]

    def advance(self, certificate: Certificate | None = None) -> Transition | None:
        """Apply a final and valid decision for the current height: the certificate's, or any."""
        round, before = self.log.current, self.state
        if round is None or self.over:
            return None
        final = [round.certified(certificate)] if certificate else round.decisions(self.log.leaves)
        valid = (d for d in final if d and (d.entry is None or not self.fault_in(d.entry)))
        decision = next(valid, None)
        if decision is None:
            return None
        entry, drop = None, None
        if decision.entry is None:
            drop = self._drop_of_due_seat(round)
            self.state = before.after_drop(round.due)
        else:
            entry = self.protocol.decode_entry(decision.entry.body)
            if isinstance(entry.action, Call):
                drop = _drop_by_call(self.protocol, entry.action)
            self.state = before.after_entry(round.parent, entry)
        self._agreed += decision.is_agreed
        if decision.entry is not None and not decision.is_agreed:
            self._unacked.append(round.due)
        self.log.close_round(decision)
        return Transition(round, decision, entry, drop, before, self.state, self._open_round())

    def transcript_items(self) -> list[Item]:
        """All that an outsider needs to reach the same outcome."""
        fork = self.log.fork
        if fork is None:
            return [*self.log.history(0, self.log.height), *self.log.leaves.values(), *self.ends]
        # Evidence from the fork on would stop a reader before it has got as far as we did.
        later = (round.decision for round in self.log.rounds[fork.height :])
        certificates = (decision.certificate for decision in later if decision)
        return [*self.log.history(0, fork.height), *certificates, *fork.proof, *self.ends]

    def _after_uncalled_leaves(self) -> tuple[Match, list[Drop]]:
        """If too few remain, every way on ends in these forfeits, so they need no decision."""
        round, state, drops = self.log.current, self.state, []
        if round and not self.log.fork and self.protocol.has(Feature.CERTAIN_FORFEITS):
            leaves = round.covering(self.log.leaves).values()
            for leave in sorted(leaves, key=lambda each: (each.height, each.signer)):
                state = state.after_drop(leave.signer)
                drops.append(_drop_by_leave(leave))
                if state.match.over:
                    return state.match, drops
        return self.state.match, []

    def _sheet_that_stands(self, fork: Fork) -> Match:
        """Not simply the one before the fork: a backdated leave would then wipe any score."""
        if self.log.height <= fork.height + 1:
            return self._matches[fork.height]
        for round in self.log.rounds[fork.height :]:
            # Whoever was dropped as late may have been playing on the other branch.
            if round.due != fork.culprit and round.decision and round.decision.is_by_lates:
                return self._matches[round.height]
        return self.state.match

    def _open_round(self) -> list[Statement]:
        self._faults.clear()
        if self.state.due is None:
            return []
        self._matches.append(self.state.match)
        return self.log.open_round(self.state.due, self.state.match.seated)

    def _drop_of_due_seat(self, round: Round) -> Drop:
        seat = round.due
        if seat in self.log.double_signed:
            return Drop(seat, Cause.SIGNED_TWICE)
        for entry in round.entries:
            if fault := self.fault_in(entry):
                return Drop(seat, Cause.INVALID_ENTRY, fault)
        return (
            _drop_by_leave(self.log.leaves[seat])
            if seat in self.log.leaves
            else Drop(seat, Cause.LATE)
        )


def _drop_by_leave(leave: Statement) -> Drop:
    return Drop(leave.signer, Cause.FLAG_FELL if leave.body == FLAG_FELL else Cause.LEFT)


def _drop_by_call(protocol: Protocol, call: Call) -> Drop:
    stub = call.evidence[0]
    if len(call.evidence) == 2 or stub.kind is not Kind.LEAVE:
        return Drop(stub.signer, Cause.SIGNED_TWICE)
    flag_fell = stub.body_digest == body_digest(protocol, FLAG_FELL)
    return Drop(stub.signer, Cause.FLAG_FELL if flag_fell else Cause.LEFT)

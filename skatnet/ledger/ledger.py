"""The log and its meaning, kept in step. Playing, resuming and verifying all run through here.

`Log` knows who signed what, and `MatchState` knows who is due and which entries are valid.
`advance` joins them: it takes the current round's final decision, checks the entry, moves the
state on and opens the next round. An ack is never taken on trust, because a voter may be in league
with the due seat: an invalid entry stays unapplied whoever has acked it.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum

from ..base.errors import Remark
from ..crypto.group import ProofError
from ..rules import Match
from ..rules.abandoned import Charge
from ..wire.codec import WireError
from ..wire.entries import Call, Entry
from ..wire.statements import Certificate, End, Item, Kind, Root, Statement, Takeover
from .abandoned import Abandoned
from .deal_state import DealState, InvalidEntry
from .editions import Edition
from .log import Fork, Log
from .match_state import MatchState
from .round import Decision, Round
from .signing import FLAG_FELL, body_digest, id_of
from .takeover import left_by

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
class Left:
    player: str
    cause: Cause
    detail: Remark | None
    """What was wrong with an invalid entry."""
    redeal: bool
    is_me: bool
    is_charged: bool = False
    """They left a deal after the bidding, so it counts in the money."""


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
    started: int = field(default=0, compare=False)
    own_names: tuple[str, ...] = field(default=(), compare=False)
    abandoned: tuple[Abandoned, ...] = field(default=(), compare=False)
    cheats: frozenset[int] = field(default=frozenset(), compare=False)
    """Those who are known to have signed twice."""
    has_begun: bool = field(default=True, compare=False)
    """All have joined."""
    height: int = field(default=0, compare=False)
    heads: tuple[bytes, ...] = field(default=(), compare=False, repr=False)
    """The match's id, and the head after each decision that was applied."""
    last_seated: Mapping[bytes, tuple[int, ...]] = field(default_factory=dict, compare=False)
    """At the head where decisions have ended the log, if they have."""
    surcharges: tuple[Charge, ...] = field(default=(), compare=False)
    """What a culprit pays on top, where another file shows that a deal went worse for them."""
    is_forked: bool = field(default=False, compare=False)

    @property
    def winners(self) -> tuple[int, ...]:
        return () if self.reason is Reason.UNFINISHED else self.match.winners

    @property
    def leaves_a_sheet(self) -> bool:
        """To a match that follows. After a fork, the sheets may differ.

        Other double signatures do not count: only some machines may be able to prove them.
        """
        is_agreed = self.reason is not Reason.UNFINISHED and not self.is_forked
        return is_agreed and bool(self.match.seated) and not self.match.past_the_limit

    def takeover(self, root: Root) -> Takeover | None:
        return left_by(id_of(root), root, self.match) if self.leaves_a_sheet else None

    def result(self, edition: Edition) -> bytes:
        """What an `End` signs beside the head, which leaves and forks do not change."""
        totals = " ".join(map(str, self.match.totals))
        return edition.domain.digest("result", len(self.match.rows), bytes(self.match.left), totals)

    def signers(self, edition: Edition, items: Iterable[Item]) -> set[int]:
        """The seats whose `End` among these items is for this very result."""
        signed = None if self.reason is Reason.UNFINISHED else (self.head, self.result(edition))
        return {e.signer for e in items if isinstance(e, End) and (e.head, e.result) == signed}

    def confirmers(self, edition: Edition, items: Iterable[Item]) -> set[int]:
        """Whoever has left or cheated signs only an ending of their own making."""
        return self.signers(edition, items) - {*self.match.left, *self.cheats}

    def witnesses(self, items: Iterable[Item]) -> dict[int, bool]:
        """The seats that saw the match end, and whether they were still seated then.

        A fork that comes to light later changes the result, but does not take that back.
        """
        heads, found = set(self.heads), dict[int, bool]()
        for end in (item for item in items if isinstance(item, End) and item.head in heads):
            was_seated = end.signer in self.last_seated.get(end.head, self.match.seated)
            found[end.signer] = was_seated or found.get(end.signer, False)
        return found


class Ledger:
    def __init__(self, root: Root) -> None:
        self.state = MatchState.new(root)
        self.edition = self.state.edition
        self.log = Log(self.edition, self.state.id)
        self.scored: list[MatchState] = []
        """The state after each deal that was scored."""
        self.drops: list[Drop] = []
        self.ends: list[End] = []
        self._heads = [self.state.id]
        self._matches: list[Match] = []
        """The score sheet before each height."""
        self._faults: dict[bytes, Remark | None] = {}
        self._closed = False
        self._open_round()

    @property
    def over(self) -> bool:
        return self.log.fork is not None or self.log.current is None or self._closed

    def outcome(self) -> Outcome:
        fork, head = self.log.fork, self.log.head
        state, uncalled = self._after_uncalled_leaves()
        match, abandoned = state.match, state.abandoned
        # Not judged by the fork's height: a loser could pick one with a backdated leave.
        cancelled = (self.over or bool(uncalled)) and not state.all_joined
        if fork is not None:
            match = self._sheet_after(fork)
            abandoned, head = self._abandoned_after(fork), self.log.rounds[fork.height].parent
        reason = Reason.FORFEIT if match.forfeited else Reason.COMPLETE
        if cancelled or not match.over:
            reason = Reason.UNFINISHED
        return Outcome(
            reason,
            match,
            head,
            cancelled,
            state.started,
            state.own_names,
            abandoned,
            frozenset(self.log.double_signed),
            state.all_joined,
            self.log.height,
            tuple(self._heads),
            {self.log.head: self.state.match.seated} if self.state.match.over else {},
            is_forked=fork is not None,
        )

    @property
    def ended_deals(self) -> dict[int, DealState]:
        """Each attempt whose seeds may be known, because it was scored or abandoned."""
        deals = [state.scored for state in self.scored if state.scored]
        deals += [each.dealing for each in (*self.state.abandoned, *self.outcome().abandoned)]
        return {deal.attempt: deal for deal in sorted(deals, key=lambda d: d.attempt)}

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
                    self.log.height, self.log.head, self.edition.decode_entry(entry.body)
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
        if not final:
            return None
        valid = (d for d in final if d and (d.entry is None or not self.fault_in(d.entry)))
        decision = next(valid, None)
        if decision is None:
            return None
        entry, drop = None, None
        if decision.entry is None:
            drop = self._drop_of_due_seat(round)
            self.state = before.after_drop(round.due)
        else:
            entry = self.edition.decode_entry(decision.entry.body)
            if isinstance(entry.action, Call):
                drop = _drop_by_call(self.edition, entry.action)
            self.state = before.after_entry(round.parent, entry)
        if drop is not None:
            self.drops.append(drop)
        if self.state.scored is not before.scored:
            self.scored.append(self.state)
        self._heads.append(decision.head)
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

    def _after_uncalled_leaves(self) -> tuple[MatchState, list[Drop]]:
        """If too few remain, every way on ends in these forfeits, so they need no decision."""
        round, state, drops = self.log.current, self.state, []
        if round and not self.log.fork and self.edition.has_certain_forfeits:
            leaves = round.covering(self.log.leaves).values()
            for leave in sorted(leaves, key=lambda each: (each.height, each.signer)):
                state = state.after_drop(leave.signer)
                drops.append(_drop_by_leave(leave))
                if state.match.over:
                    called = len(self.state.abandoned)
                    uncalled = (replace(d, is_uncalled=True) for d in state.abandoned[called:])
                    return replace(state, abandoned=(*self.state.abandoned, *uncalled)), drops
        return self.state, []

    def _excused_by(self, fork: Fork) -> list[Round]:
        """Whoever was dropped as late may have been playing on the other branch."""
        later = (round for round in self.log.rounds[fork.height :] if round.due != fork.culprit)
        return [round for round in later if round.decision and round.decision.is_by_lates]

    def _sheet_after(self, fork: Fork) -> Match:
        """Every scored deal stays, or a backdated leave would wipe whichever its signer chose."""
        excused, match = self._excused_by(fork), self.state.match
        if self.edition.has_stands:
            return match.excusing([round.due for round in excused]).cheated_by(fork.culprit)
        if self.log.height <= fork.height + 1:
            match = self._matches[fork.height]
        elif excused:
            match = self._matches[excused[0].height]
        return match.forfeited_by(fork.culprit)

    def _abandoned_after(self, fork: Fork) -> tuple[Abandoned, ...]:
        """The culprit is a leaver too, and answers for the deals of those who are excused."""
        excused = [round.due for round in self._excused_by(fork)]

        def judged(deal: Abandoned) -> Abandoned:
            if deal.leaver not in excused:
                return deal
            if fork.culprit in deal.dealing.seats:
                return replace(deal, leaver=fork.culprit, is_taken_over=True)
            return replace(deal, payer=fork.culprit)

        return (*map(judged, self.state.abandoned), *self.state.abandoned_by(fork.culprit))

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


def _drop_by_call(edition: Edition, call: Call) -> Drop:
    stub = call.evidence[0]
    if len(call.evidence) == 2 or stub.kind is not Kind.LEAVE:
        return Drop(stub.signer, Cause.SIGNED_TWICE)
    flag_fell = stub.body_digest == body_digest(edition, FLAG_FELL)
    return Drop(stub.signer, Cause.FLAG_FELL if flag_fell else Cause.LEFT)

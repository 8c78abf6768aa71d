"""What the log means: who is due, which entries are valid, and where each one leads."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ...crypto.deck import Deck
from ...crypto.hashing import Context
from ...protocol import Feature, Protocol
from ...rules import Deal, IllegalMove, Match, Scoring, is_aside
from ...wire.entries import Action, Call, Entry, Join, Join2
from ...wire.statements import Kind, Root, Stub
from ..codes import EntryFault
from .clocks import Clocks
from .deal_state import DealState, InvalidEntry, move_of
from .signing import Signed, is_authentic, match_id, offer_of, stub_digest


def ends_turn(action: Action) -> bool:
    move = move_of(action)
    return move is not None and not is_aside(move)


@dataclass(frozen=True, slots=True)
class MatchState:
    protocol: Protocol
    root: Root
    id: bytes
    match: Match
    clocks: Clocks | None
    joined: int = 0
    nonces: tuple[bytes, ...] = ()
    """As the joins have opened them."""
    attempts: int = 0
    dealing: DealState | None = None
    """The current attempt; None before all have joined and after the end."""
    scored: DealState | None = None
    """The last deal that was scored."""

    @classmethod
    def new(cls, protocol: Protocol, root: Root) -> MatchState:
        settings, seats = root.settings, len(root.roster)
        match = Match.new(seats, settings.cycles, Scoring(settings.scoring))
        clocks = None if settings.clock is None else Clocks.new(settings.clock, seats)
        return cls(protocol, root, match_id(protocol, root), match, clocks)

    @property
    def all_joined(self) -> bool:
        return self.joined == len(self.root.roster)

    @property
    def fingerprint(self) -> bytes | None:
        """What the check words are made from; None until it is known."""
        if not self.protocol.has(Feature.HIDDEN_NONCES):
            return self.id
        digest = self.protocol.domain.digest
        return digest("check words", self.id, *self.nonces) if self.all_joined else None

    @property
    def due(self) -> int | None:
        if self.match.over:
            return None
        return self.joined if self.dealing is None else self.dealing.seats[self.dealing.due]

    @property
    def deciding(self) -> bool:
        """Whether the due seat has a decision to make, rather than a step to take."""
        return self.dealing is not None and self.dealing.step is None

    def is_authentic(self, signed: Signed) -> bool:
        return is_authentic(self.protocol, self.root, self.id, signed)

    def context(self, head: bytes) -> Context:
        assert self.due is not None
        return Context(self.protocol.domain, self.id, self.attempts, self.due, head)

    def check(self, height: int, head: bytes, entry: Entry) -> None:
        """Raises `InvalidEntry` or `ProofError`. The stated time is never a reason to."""
        if isinstance(entry.action, Call):
            self._check_call(height, entry.action.evidence)
        elif self.dealing is None:
            if not isinstance(entry.action, Join | Join2):
                raise InvalidEntry(EntryFault.JOIN_DUE)
            offered = self.root.roster[self.joined].nonce
            if isinstance(entry.action, Join2) and offer_of(entry.action.nonce) != offered:
                raise InvalidEntry(EntryFault.FALSE_NONCE)
        else:
            try:
                self.dealing.check(self.context(head), entry.action)
            except IllegalMove as error:
                player = self.root.roster[self.dealing.seats[self.dealing.due]].name
                raise InvalidEntry(error.rule, player=player, **error.details) from error

    def after_entry(self, head: bytes, entry: Entry) -> MatchState:
        """The state after an entry that has passed `check`."""
        state, action, due = self, entry.action, self.due
        assert due is not None
        if self.clocks is not None and self.deciding:
            clocks = self.clocks.after(due, entry.spent_ms, ends_turn=ends_turn(action))
            state = replace(self, clocks=clocks)
        if isinstance(action, Call):
            return state.after_drop(action.evidence[0].signer)
        if self.dealing is None:
            nonces = (*self.nonces, action.nonce) if isinstance(action, Join2) else ()
            state = replace(state, joined=self.joined + 1, nonces=nonces)
            return state._with_new_attempt() if state.all_joined else state
        dealing = self.dealing.after(self.context(head), action)
        if not dealing.is_finished:
            return replace(state, dealing=dealing)
        match = self.match.after_deal(dealing.result())
        return replace(state, match=match, scored=dealing)._with_new_attempt()

    def after_drop(self, seat: int) -> MatchState:
        if self.dealing is None:
            return replace(self, match=self.match.forfeited_by(seat))
        state = replace(self, match=self.match.after_leaving(seat))
        return state._with_new_attempt() if seat in self.dealing.seats else state

    def _with_new_attempt(self) -> MatchState:
        if self.match.over:
            return replace(self, dealing=None)
        attempt = self.attempts + 1
        return replace(
            self,
            attempts=attempt,
            dealing=DealState(attempt, self.match.players, Deal(), Deck()),
            clocks=None if self.clocks is None else self.clocks.for_new_deal(),
        )

    def _check_call(self, height: int, evidence: tuple[Stub, ...]) -> None:
        first, last = evidence[0], evidence[-1]
        if first.signer not in self.match.seated or first.signer == self.due:
            raise InvalidEntry(EntryFault.CALL_NAMES_NOBODY)
        if last.signer != first.signer or not all(self.is_authentic(stub) for stub in evidence):
            raise InvalidEntry(EntryFault.CALL_UNSIGNED)
        if first.kind is Kind.LEAVE:
            proven = last.height >= first.height
        else:
            proven = last.height == first.height
        different = stub_digest(self.protocol, self.id, first) != stub_digest(
            self.protocol, self.id, last
        )
        if not (proven and different if len(evidence) == 2 else first.kind is Kind.LEAVE):
            raise InvalidEntry(EntryFault.CALL_UNPROVEN)
        # Otherwise a real leave at the end of a match could be cited at its beginning.
        if len(evidence) == 1 and first.height > height + 1:
            raise InvalidEntry(EntryFault.CALL_TOO_EARLY)

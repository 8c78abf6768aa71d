"""The hash chain of decisions, and what its statements prove about their signers.

The log has one `Round` for each height. A statement goes into its round, or waits if it is early.
A leave belongs to no round: it covers its height and every later one, so it is kept by seat.

Honest seats sign once for each height, so two decisions at one height need a double signature.
The log therefore looks for a fork only once it holds one, and then in every round that the new
statement could affect, past ones too. Ignoring statements for decided heights would be simpler,
but two peers who were shown different entries would then never find out.

A cheat can make a second decision for any past height, even after leaving, so that alone ends
nothing. Each peer that sees one signs a stand for the decision that it has applied. It is a fork,
which ends the match, only if two seats besides the cheat stand on different sides.

Callers check signatures first. Whether an entry is valid is the ledger's business.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from ..wire.statements import Certificate, Kind, Stand, Statement
from .editions import Edition
from .round import LONGEST_VOTE, Decision, Round, says_the_same

MAX_HEIGHTS_AHEAD = 64
_MAX_PER_SIGNER = 2
"""Two statements for one height prove all that more could."""


@dataclass(frozen=True, slots=True)
class Fork:
    height: int
    culprit: int
    certificates: tuple[Certificate, Certificate]
    stands: tuple[Stand, ...] = ()

    @property
    def proof(self) -> tuple[Certificate | Stand, ...]:
        return self.stands or self.certificates


class Log:
    def __init__(self, edition: Edition, genesis: bytes) -> None:
        self._edition = edition
        self.head = genesis
        self.rounds: list[Round] = []
        self.current: Round | None = None
        """The round that awaits its decision; None once the match is over."""
        self.leaves: dict[int, Statement] = {}
        self.double_signed: dict[int, tuple[Statement, Statement]] = {}
        self.fork: Fork | None = None
        self.disputed: set[int] = set()
        """Heights with a second decision, until the seat has signed its stand there."""
        self.stands: dict[int, dict[int, Stand]] = {}
        self._highest: dict[int, Statement] = {}
        self._waiting: dict[int, list[Statement]] = {}

    @property
    def height(self) -> int:
        return len(self.rounds) - (self.current is not None)

    def first_unsigned_height(self, seat: int) -> int:
        return self._highest[seat].height + 1 if seat in self._highest else 0

    def evidence_against(self, seat: int) -> tuple[Statement, ...]:
        """What a call at this height may cite to drop the seat; empty if there is nothing."""
        if seat in self.double_signed:
            return self.double_signed[seat]
        leave = self.leaves.get(seat)
        return (leave,) if leave is not None and leave.height <= self.height + 1 else ()

    def wants(self, statement: Statement) -> bool:
        """Whether the statement is news. Cheap, so that it can precede the signature check."""
        if statement.height > self.height + MAX_HEIGHTS_AHEAD:
            return False
        if statement.kind is Kind.LEAVE:
            held = self.leaves.get(statement.signer)
            return held is None or statement.height < held.height
        if statement.height < len(self.rounds):
            if not self.rounds[statement.height].fits(statement):
                return False
            known = self.rounds[statement.height].said
        elif statement.kind is not Kind.ENTRY and len(statement.body) > LONGEST_VOTE:
            return False
        else:
            known = self._waiting.get(statement.height, [])
        same_signer = [each for each in known if each.signer == statement.signer]
        if any(says_the_same(statement, each) for each in same_signer):
            return False
        return len(same_signer) < _MAX_PER_SIGNER

    def add(self, statement: Statement) -> bool:
        """Take a statement that the log `wants`. False if it must wait for its height."""
        if statement.kind is not Kind.LEAVE and statement.height >= len(self.rounds):
            self._waiting.setdefault(statement.height, []).append(statement)
            return False
        self._admit(statement)
        return True

    def news_in(self, certificate: Certificate) -> Certificate | None:
        """The certificate, cut to what it needs, if it proves a decision that we lack."""
        decision = self._certified(certificate)
        if decision is None:
            return None
        known = [each.head for each in self.rounds[certificate.height].decisions(self.leaves)]
        # A third proves no more than a second, and one that matters comes with its stand.
        return None if decision.head in known or len(known) > 1 else decision.certificate

    def wants_stand(self, stand: Stand) -> bool:
        is_new = stand.signer not in self.stands.get(stand.certificate.height, ())
        decision = self._certified(stand.certificate) if is_new else None
        return decision is not None and decision.head == stand.head

    def add_stand(self, stand: Stand) -> None:
        """Take a stand that the log `wants_stand`."""
        round, ours = self.rounds[stand.certificate.height], self._needed_of(stand)
        self.add_certificate(ours)
        stands = self.stands.setdefault(round.height, {})
        for other in (each for each in stands.values() if each.head != stand.head):
            theirs = self._needed_of(other)
            culprit = culprit_of(round, theirs, ours)
            if culprit not in (other.signer, stand.signer):
                self.fork = Fork(round.height, culprit, (theirs, ours), (other, stand))
                break
        stands[stand.signer] = stand

    def add_certificate(self, certificate: Certificate) -> None:
        """Take what `news_in` returned, even from a signer who has used up its two places."""
        round = self.rounds[certificate.height]
        for statement in certificate.statements:
            is_leave = statement.kind is Kind.LEAVE
            if self.wants(statement) if is_leave else not round.holds(statement):
                self._admit(statement)

    def close_round(self, decision: Decision) -> None:
        self.rounds[-1].decision = decision
        self.head, self.current = decision.head, None

    def open_round(self, due: int, seated: tuple[int, ...]) -> list[Statement]:
        """Begin the next height. Returns the statements that had waited for it."""
        round = Round(self._edition, len(self.rounds), self.head, due, seated)
        self.rounds.append(round)
        self.current = round
        waited = [each for each in self._waiting.pop(round.height, []) if round.fits(each)]
        for statement in waited:
            self._admit(statement)
        return waited

    def history(self, start: int, end: int) -> Iterator[Statement | Certificate]:
        """What a peer needs to get from one height to another, with the evidence on the way."""
        evidence = [each for pair in self.double_signed.values() for each in pair]
        for round in self.rounds[start:end]:
            if round.decision is None:
                break
            if round.decision.entry is None:
                yield from round.entries  # an invalid one shows why its signer was dropped
            yield round.decision.certificate
            yield from (
                each
                for each in evidence
                if each.height == round.height and each.kind is not Kind.LEAVE
            )

    def _admit(self, statement: Statement) -> None:
        signer = statement.signer
        if statement.kind is Kind.LEAVE:
            earlier = self.leaves.get(signer)
            self.leaves[signer] = statement
            affected = self.rounds[statement.height : earlier.height if earlier else None]
        else:
            round = self.rounds[statement.height]
            if earlier_ones := round.said_by(signer):
                self.double_signed.setdefault(signer, (earlier_ones[0], statement))
            round.said.append(statement)
            if statement.height >= self.first_unsigned_height(signer):
                self._highest[signer] = statement
            affected = [round]
        leave = self.leaves.get(signer)
        if leave is not None and leave.height < self.first_unsigned_height(signer):
            self.double_signed.setdefault(signer, (leave, self._highest[signer]))
        if self.double_signed:
            for round in affected:
                self._look_for_fork(round)

    def _certified(self, certificate: Certificate) -> Decision | None:
        """What it proves, at a height that we have reached and that no fork has ended."""
        if certificate.height >= (len(self.rounds) if self.fork is None else self.fork.height):
            return None
        return self.rounds[certificate.height].certified(certificate)

    def _needed_of(self, stand: Stand) -> Certificate:
        decision = self.rounds[stand.certificate.height].certified(stand.certificate)
        assert decision is not None
        return decision.certificate

    def _look_for_fork(self, round: Round) -> None:
        if self.fork is not None and self.fork.height <= round.height:
            return
        decisions = round.decisions(self.leaves)
        if len(decisions) > 1 and self._edition.has_stands:
            self.disputed.add(round.height)
        elif len(decisions) > 1:
            one, other = decisions[0].certificate, decisions[1].certificate
            self.fork = Fork(round.height, culprit_of(round, one, other), (one, other))


def culprit_of(round: Round, one: Certificate, other: Certificate) -> int:
    """Who has signed for both decisions: the due seat if it has, otherwise the lowest."""
    return min(
        (a.signer != round.due, a.signer)
        for a in one.statements
        for b in other.statements
        if a.signer == b.signer and not says_the_same(a, b)
    )[1]

"""The statements for one height, and the decisions that they make final.

An entry is final with one voter's ack, and dropping the due seat takes a late from every voter.
The two sets always share a voter, so both cannot happen unless someone signs twice. Waiting for
every ack would let any absent player stop the game, and a majority of lates would not overlap
with a single ack.

A drop always needs two lates, or one voter could drop an honest player alone. So once too many
voters have left for that, their leaves stand in for an ack. At a table of four one voter can be
spared, and at five two: the other two can still drop a seat that never calls the leaver.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..wire.statements import Certificate, Kind, Statement
from .editions import Edition
from .signing import head_after_drop, head_after_entry

LONGEST_VOTE = 32


@dataclass(frozen=True, slots=True)
class Decision:
    head: bytes
    entry: Statement | None
    """None if the due seat is dropped."""
    certificate: Certificate

    @property
    def is_by_lates(self) -> bool:
        return any(each.kind is Kind.LATE for each in self.certificate.statements)

    @property
    def is_agreed(self) -> bool:
        """Whether two players signed it. A leave can be cited anywhere, so it does not count."""
        return sum(each.kind is not Kind.LEAVE for each in self.certificate.statements) > 1


def says_the_same(one: Statement, other: Statement) -> bool:
    """The signatures are not compared: a signer can make many for the same words."""
    words = one.signer, one.height, one.kind, one.parent, one.body
    return words == (other.signer, other.height, other.kind, other.parent, other.body)


@dataclass(slots=True)
class Round:
    edition: Edition
    height: int
    parent: bytes
    due: int
    seated: tuple[int, ...]
    said: list[Statement] = field(default_factory=list)
    decision: Decision | None = None

    @property
    def voters(self) -> list[int]:
        return [seat for seat in self.seated if seat != self.due]

    @property
    def entries(self) -> list[Statement]:
        return [each for each in self.said if self._is_entry(each)]

    @property
    def contested(self) -> bool:
        return len({each.signer for each in self.said}) < len(self.said)

    def said_by(self, seat: int) -> list[Statement]:
        return [each for each in self.said if each.signer == seat]

    def holds(self, statement: Statement) -> bool:
        return any(says_the_same(statement, each) for each in self.said)

    def fits(self, statement: Statement) -> bool:
        """A statement with another parent proves nothing here."""
        place = statement.height, statement.parent
        if len(statement.body) > LONGEST_VOTE and not self._is_entry(statement):
            return False  # kept for every past height, such bodies could fill the memory
        return place == (self.height, self.parent) and statement.signer in self.seated

    @property
    def spare_voters(self) -> int:
        """How many voters may have left, and the others still drop the due seat."""
        return len(self.voters) - 2 if self.edition.has_certain_forfeits else 0

    def covering(self, leaves: Mapping[int, Statement]) -> dict[int, Statement]:
        """The leaves of seated players that hold at this height."""
        if not leaves:
            return {}
        held = (leaves[seat] for seat in self.seated if seat in leaves)
        return {leave.signer: leave for leave in held if leave.height <= self.height}

    def decisions(self, leaves: Mapping[int, Statement]) -> list[Decision]:
        """Every decision that has its votes. Two of them need a double signature."""
        if not leaves and len(self.said) < 2:  # the usual case, asked after every input
            return []
        covering = self.covering(leaves)
        voters, spare = self.voters, self.spare_voters
        votes = [each for each in self.said if each.signer in voters]
        gone = [covering[seat] for seat in voters if seat in covering]
        found = []
        for entry in self.entries:
            head = head_after_entry(self.edition, entry)
            acks = [vote for vote in votes if vote.kind is Kind.ACK and vote.body == head]
            if acks or len(gone) > spare:
                support = acks[:1] or gone[: spare + 1]
                found.append(Decision(head, entry, Certificate(self.height, (entry, *support))))

        lates = {vote.signer: vote for vote in votes if vote.kind is Kind.LATE}
        if self.due in covering:
            found.append(self._drop((covering[self.due],)))
        elif len(lates) >= len(voters) - spare and all(s in lates or s in covering for s in voters):
            found.append(self._drop(tuple(lates.get(seat) or covering[seat] for seat in voters)))
        return found

    def certified(self, certificate: Certificate) -> Decision | None:
        """The decision that these statements make final by themselves, if any."""
        statements = certificate.statements
        said = [each for each in statements if each.kind is not Kind.LEAVE and self.fits(each)]
        leaves = {each.signer: each for each in statements if each.kind is Kind.LEAVE}
        alone = Round(self.edition, self.height, self.parent, self.due, self.seated, said)
        return next(iter(alone.decisions(leaves)), None)

    def _is_entry(self, statement: Statement) -> bool:
        return statement.signer == self.due and statement.kind is Kind.ENTRY

    def _drop(self, statements: tuple[Statement, ...]) -> Decision:
        head = head_after_drop(self.edition, self.parent, self.due)
        return Decision(head, None, Certificate(self.height, statements))

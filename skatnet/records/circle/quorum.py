"""Who has to sign a note. The table in protocol/16-circles.md says the same in words."""

from collections.abc import Collection, Iterable, Set
from dataclasses import dataclass
from typing import NamedTuple

from ...wire.notes import Admission, Founding, Membership, Payment, SamePerson, Somebody
from .roll import Roll


class Need(NamedTuple):
    among: Set[str]
    """Ids of people, or what `by_key` gives."""
    least: int


def by_key(key: bytes) -> str:
    """Stands for that very key, and not for another one of its owner."""
    return f"key:{key.hex()}"


def key_of(signer: str) -> str:
    """Undoes `by_key`, and leaves a person's id as it is."""
    return signer.removeprefix("key:")


@dataclass(frozen=True, slots=True)
class Quorum:
    ways: tuple[tuple[Need, ...], ...]
    """All the needs of one way must be met."""

    def is_met(self, signers: Set[str]) -> bool:
        return any(all(len(n.among & signers) >= n.least for n in way) for way in self.ways)

    def awaited(self, signers: Set[str]) -> set[str]:
        """Everyone whose signature would help, unless another need will bring enough anyway."""
        awaited = set[str]()
        for way in self.ways:
            left = {(frozenset(n.among - signers), n.least - len(n.among & signers)) for n in way}
            for among, lacking in left:
                if lacking > 0 and not any(some < among and n >= lacking for some, n in left):
                    awaited |= among
        return awaited


NOBODY_NEEDED = Quorum(((),))


def signers_among(keys: Collection[bytes], roll: Roll) -> set[str]:
    return {*filter(None, map(roll.speaker, keys)), *map(by_key, keys)}


def _two_members(roll: Roll) -> Need:
    return Need(roll.voices, 1 if len(roll.voices) == 1 else 2)


def _each(signers: Iterable[str]) -> Need:
    return Need(among := frozenset(signers), len(among))


def _in_person(somebody: Somebody, roll: Roll) -> Need:
    """By the key that is named. Nothing is needed of someone who has none."""
    if somebody.key is not None:
        return _each([by_key(somebody.key)])
    found = roll.find(somebody)
    return _each([found.id] if found.keys else [])


def for_membership(body: Membership, roll: Roll) -> Quorum:
    if isinstance(body, Founding):
        return Quorum((tuple(_in_person(member, roll) for member in body.members),))
    if isinstance(body, Admission):
        return Quorum(((_two_members(roll), _in_person(body.person, roll)),))
    if isinstance(body, SamePerson):
        return _for_same_person(body, roll)
    return Quorum(((Need(roll.voices, len(roll.voices) // 2 + 1),),))


def _for_same_person(same: SamePerson, roll: Roll) -> Quorum:
    person, other = roll.find(same.person), roll.find(same.other)
    old, new = _in_person(same.person, roll), _in_person(same.other, roll)
    if not (person.keys and new.among):  # a name cannot speak for itself
        return Quorum(((new, old, _two_members(roll)),))
    by_friends = new, Need(roll.voices - {person.id, other.id}, 2)
    if same.is_lost or same.person.key not in person.keys or same.other.key not in other.keys:
        return Quorum((by_friends,))
    if person.is_member or other.is_member:
        return Quorum(((new, old), by_friends))
    return Quorum(((new, old, _two_members(roll)), by_friends))


def for_payment(payment: Payment, roll: Roll) -> Quorum:
    payee = roll.find(payment.payee)
    receipt = _each([payee.id] if payee.keys else [])
    # Anyone can make up a guest with a key, and pay their debts to that one.
    return Quorum(((receipt,) if payee.id in roll.voices else (receipt, _two_members(roll)),))


def for_sheet(players: Iterable[Somebody], roll: Roll) -> Quorum:
    """`players` includes those of the sheet that it replaces."""
    with_keys = {each.id for each in map(roll.find, players) if each.keys}
    return Quorum(((_two_members(roll), Need(with_keys, len(with_keys) - 1)),))


def for_strike(
    losers: Iterable[str], roll: Roll, players: Set[str], dropped: str | None = None
) -> Quorum:
    """`losers` are those with a key whom it costs money. `dropped` is the one whose charge goes."""
    usual = _two_members(roll), _each(losers)
    if dropped is None:
        return Quorum((usual,))
    # Two members here too, since a dropped guest could be the bystander's other key.
    pardon = _two_members(roll), _each([dropped]), Need(roll.voices - players - {dropped}, 1)
    return Quorum((usual, pardon))

"""Who is who in a circle, who belongs to it, and on what terms it plays."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from ...wire.notes import (
    Admission,
    Founding,
    Membership,
    Removal,
    SamePerson,
    Somebody,
    Stakes,
    Terms,
)
from ..results import Person, key_in


def person_of(somebody: Somebody) -> Person:
    name, key = somebody.name, somebody.key
    return Person.called(name) if key is None else Person(key.hex(), name)


def somebody_of(person: Person) -> Somebody:
    key = key_in(person.id)
    return Somebody(person.name, None if key is None else bytes.fromhex(key))


@dataclass(slots=True, eq=False)
class Individual:
    name: str
    aliases: list[str]
    """Each id of a `Person` that is this one, the oldest first."""
    keys: list[bytes] = field(default_factory=list)
    """Those that speak for them. A lost one is only an alias."""
    is_member: bool = False
    was_member: bool = False
    merges: int = 0
    """How many notes have said who else they are."""

    @property
    def id(self) -> str:
        """A key, if they have ever had one."""
        return next(filter(key_in, self.aliases), self.aliases[0])

    @property
    def person(self) -> Person:
        return Person(self.id, self.name)

    @property
    def somebody(self) -> Somebody:
        """For a new note: by the oldest key, which the most pasts know."""
        return Somebody(self.name, self.keys[0]) if self.keys else somebody_of(self.person)


class Roll:
    def __init__(self, notes: Iterable[Membership] = ()) -> None:
        """In the order in which they apply."""
        self.terms = Terms(Stakes(), b"")
        self.lost_by: dict[bytes, SamePerson] = {}
        """For each key that no longer speaks, the note that has ended it."""
        self.losses: set[SamePerson] = set()
        self._by_alias: dict[str, Individual] = {}
        for body in notes:
            self._apply(body)

    @property
    def people(self) -> list[Individual]:
        return list(dict.fromkeys(self._by_alias.values()))

    @cached_property
    def voices(self) -> frozenset[str]:
        """The members who can sign."""
        return frozenset(each.id for each in self.people if each.is_member and each.keys)

    def get(self, alias: str) -> Individual | None:
        return self._by_alias.get(alias)

    def find(self, somebody: Somebody) -> Individual:
        """Someone who is not on the roll is a guest."""
        person = person_of(somebody)
        keys = [] if somebody.key is None else [somebody.key]
        return self.get(person.id) or Individual(person.name, [person.id], keys)

    def known_as(self, person: Person) -> Person:
        return person if person.bot else self._persons.get(person.id, person)

    @cached_property
    def _persons(self) -> dict[str, Person]:
        persons = {each: each.person for each in self.people}
        return {alias: persons[each] for alias, each in self._by_alias.items()}

    def speaker(self, key: bytes) -> str | None:
        """For whom that key signs. A lost one signs for nobody."""
        if (found := self.get(key.hex())) is None:
            return key.hex()
        return None if key in self.lost_by else found.id

    def is_voice(self, key: bytes) -> bool:
        return self.speaker(key) in self.voices

    def _apply(self, body: Membership) -> None:
        match body:
            case Founding():
                self.terms = body.terms
                for member in body.members:
                    self._apply(Admission(member))
            case Terms():
                self.terms = body
            case Admission():
                admitted = self._enrol(body.person)
                admitted.is_member = admitted.was_member = True
            case Removal():
                self._enrol(body.person).is_member = False
            case SamePerson():
                self._merge(body)

    def _enrol(self, somebody: Somebody) -> Individual:
        found = self.find(somebody)
        return self._by_alias.setdefault(found.aliases[0], found)

    def _merge(self, same: SamePerson) -> None:
        kept, other, key = self._enrol(same.person), self._enrol(same.other), same.other.key
        loss = self.lost_by.get(same.person.key or b"") or self.lost_by.get(key or b"")
        if same.is_lost and key:
            self.losses.add(same)
            self._silence(kept, same)
            self._silence(other, same)
            del self.lost_by[key]
            other.keys = [key]
        elif loss is not None:
            # Whoever has found a lost key must not hand its voice on, by ignoring the loss.
            for each, named in ((kept, same.person.key), (other, key)):
                if kept is not other and not (each.was_member or named in self.lost_by):
                    self._silence(each, loss)
        if other.was_member and not kept.was_member:
            kept, other = other, kept
        kept.merges += 1
        if kept is not other:
            kept.keys += other.keys
            kept.aliases += other.aliases
            kept.is_member |= other.is_member
            kept.was_member |= other.was_member
            self._by_alias |= dict.fromkeys(other.aliases, kept)

    def _silence(self, owner: Individual, loss: SamePerson) -> None:
        self.lost_by |= dict.fromkeys(owner.keys, loss)
        owner.keys = []

"""Reading and changing one list: a circle's, or the player's own. Raises `Failure`.

The commands and the menu both come here. In a circle a change is a note, which may have to wait
for the others. In the own list it counts at once.
"""

import re
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property

from ..base.days import day_at
from ..base.errors import Failure
from ..base.safe_text import clean_name, is_name, looks_like, safe
from ..crypto.identity import Identity
from ..language.i18n import _
from ..records.circle import sheets
from ..records.circle.book import Book, Part
from ..records.circle.circle import Circle
from ..records.circle.folder import OWN_WRITER
from ..records.circle.matters import Matter, matters_in
from ..records.circle.minutes import keys_in
from ..records.circle.roll import somebody_of
from ..records.circle.signing import stake_in
from ..records.paper import PaperList
from ..records.results import Person, key_in
from ..records.stored import StoredMatches
from ..store.preferences import acquaintances
from ..wire.notes import (
    Admission,
    Body,
    Payment,
    Removal,
    SamePerson,
    Sheet,
    Somebody,
    Stakes,
    Strike,
)
from ..wire.statements import Settings
from .circles import CircleFault, circle_called, identity_in, sign, table_of, terms_of, write_notes
from .links import TabletSite

MAX_PAYMENT = 10**8


class Bookkeeper:
    def __init__(self, stored: StoredMatches, circle: str | None) -> None:
        """`circle` is a name, or the beginning of an id. None is the own list."""
        self.stored = stored
        self.results = stored.results()
        self.folder = stored.circles()
        self._id = self.folder.own.id if circle is None else circle_called(self.folder, circle).id

    @property
    def circle(self) -> Circle:
        circle = self.folder.get(self._id)
        assert circle is not None
        return circle

    @cached_property
    def book(self) -> Book:
        return Book(self.circle, self.results, self.folder.people if self.circle.is_own else None)

    @cached_property
    def identity(self) -> Identity:
        return OWN_WRITER if self.circle.is_own else identity_in(self.stored.data_dir, self.circle)

    @property
    def name(self) -> str:
        return "" if self.circle.is_own else self.circle.name

    def require_member(self) -> None:
        """Someone who is only invited has the notes and none of the matches, and so wrong money."""
        key = self.identity.key
        if (owner := self.circle.roll.get(key.hex())) is not None and owner.was_member:
            return
        if any(key in keys_in(held.body) for held in self.circle.notes):
            raise Failure(CircleFault.NOT_YET_A_MEMBER, name=self.name)

    @property
    def settings(self) -> Settings:
        return table_of(self.circle.roll.terms)

    @property
    def site(self) -> TabletSite | None:
        return TabletSite.stored(self.circle.roll.terms.site)

    @property
    def stake(self) -> Fraction | None:
        return stake_in(self.circle.roll.terms.stakes) or None

    @cached_property
    def matters(self) -> list[Matter]:
        return matters_in(self.book, self.identity.key, self.results)

    # People

    @cached_property
    def people(self) -> list[Person]:
        """The members, and then whoever else is in the list, the latest first."""
        members = (each.person for each in self.circle.roll.people if each.is_member)
        latest_first = sorted(self.book.entries.values(), key=lambda each: -each.started)
        waiting = (person for each in self._waiting_papers for person in each.players)
        players = (person for match in latest_first for person in match.people)
        people: dict[str, Person] = {}
        for person in (*(() if self.circle.is_own else members), *players, *waiting):
            if not person.bot:
                people.setdefault(person.id, person)
        return list(people.values())

    def people_called(self, name: str) -> list[Person]:
        """A name that has been merged into another still finds its person."""
        merged = [
            each.person
            for each in self.book.roll.people
            if any(looks_like(a) == looks_like(Person.called(name).id) for a in each.aliases)
        ]
        found = [each for each in self.people if looks_like(each.name) == looks_like(name)]
        return found or merged

    def person_called(self, name: str) -> Person:
        """Someone new, unless exactly one person has that name, or one member."""
        found = self.people_called(name := clean_name(name))
        members = [p for p in found if (each := self.circle.roll.get(p.id)) and each.is_member]
        keyless = [person for person in found if not key_in(person.id)]
        for candidates in (found, members, keyless):
            if len(candidates) == 1:
                return candidates[0]
        return Person.called(name)

    @property
    def strangers(self) -> list[Person]:
        """Those with a key whom we have played with, but who are not in this list."""
        met = acquaintances(self.stored.data_dir).read()
        people = {id: Person(id, name) for id, name in met.items() if _is_person(id, name)}
        people |= {p.id: p for match in self.results for p in match.people if not p.bot}
        here = {person.id for person in self.people}
        return [p for p in reversed(people.values()) if self.book.roll.known_as(p).id not in here]

    def strangers_called(self, name: str) -> list[Person]:
        return [each for each in self.strangers if looks_like(each.name) == looks_like(name)]

    def find(self, text: str) -> Person:
        """By a name, or by the first six or more characters of a key, which the result has."""
        roll, everyone = self.book.roll, [*self.people, *self.strangers]
        keys = [Person(alias, each.name) for each in roll.people for alias in each.aliases]
        prefix = text.strip().lower() if len(text.strip()) >= 6 else "-"
        found = list({p.id: p for p in (*everyone, *keys) if p.id.startswith(prefix)}.values())
        found = found or self.people_called(text) or self.strangers_called(text)
        if len(found) > 1:
            keys_given = ", ".join(key[:6] for each in found if (key := key_in(each.id)))
            message = _("Several people are called {name}. Give one's key instead: {keys}")
            if len(keyless := [each for each in found if not key_in(each.id)]) == 1:
                return keyless[0]  # the others can be named by their keys
            raise Failure(message.format(name=safe(text, 40), keys=keys_given))
        if not found:
            message = _("Nobody called {name} has played here. The players are: {names}")
            names = ", ".join(sorted({each.name for each in everyone})[:30]) or "-"
            raise Failure(message.format(name=safe(text, 40), names=names))
        return found[0]

    def somebody(self, person: Person) -> Somebody:
        """By a key that still speaks for them."""
        return self.book.roll.find(somebody_of(person)).somebody

    # Changes. Each returns what it is waiting for, or None if it counts.

    def admit(self, person: Person) -> Matter | None:
        if not person.name:
            raise Failure(_("a name needs at least one visible character"))
        if self.circle.roll.find(somebody_of(person)).is_member:
            raise Failure(_("{name} is a member already.").format(name=person.name))
        return self.propose(Admission(self.somebody(person)))

    def remove(self, person: Person) -> Matter | None:
        if not self.circle.roll.find(somebody_of(person)).is_member:
            raise Failure(_("{name} is not a member.").format(name=person.name))
        return self.propose(Removal(self.somebody(person)))

    def has_terms(self, stakes: Stakes, settings: Settings) -> bool:
        return terms_of(stakes, settings) == terms_of(self.circle.roll.terms.stakes, self.settings)

    def change_terms(
        self, stakes: Stakes, settings: Settings, site: TabletSite | None
    ) -> Matter | None:
        if self.has_terms(stakes, settings) and site == self.site:
            raise Failure(_("Those are the terms already."))
        return self.propose(terms_of(stakes, settings, site))

    def same(self, person: Person, other: Person, *, is_lost: bool = False) -> Matter | None:
        """With `is_lost`, only the other's key speaks for them afterwards."""
        roll = self.book.roll
        if roll.known_as(person).id == roll.known_as(other).id and not is_lost:
            raise Failure(_("They are one person already."))
        is_member = [roll.find(somebody_of(each)).is_member for each in (person, other)]
        if is_member == [False, True] and not is_lost:
            person, other = other, person  # so that it is the member's friends who can vouch
        return self.propose(SamePerson(self.somebody(person), somebody_of(other), is_lost))

    def pay(self, payer: Person, payee: Person, cents: int) -> Matter | None:
        if payer.id == payee.id:
            raise Failure(_("Nobody pays themselves."))
        if not 0 < cents <= MAX_PAYMENT:
            raise Failure(_("A payment is at least 0.01, and at most a million."))
        for waiting in self.matters:
            is_same = isinstance(waiting.body, Payment) and waiting.body.cents == cents
            if is_same and waiting.people == (payer, payee) and not waiting.has_twin:
                return self.answer(waiting, agrees=True)
        today = sheets.day_number(day_at(time.time()))
        return self.propose(Payment(today, self.somebody(payer), self.somebody(payee), cents))

    def strike(self, target: str, part: Part, *, restores: bool) -> Matter | None:
        book = self.book
        keys = tuple(map(bytes.fromhex, sorted(book.keys[target])))
        strike = Strike(bytes.fromhex(target), *part, restores, keys)
        if not book.has(strike):
            is_paper = target in book.entries and book.entries[target].is_paper
            text = _("To change a row of an evening with real cards, correct its list.")
            raise Failure(text if is_paper else _("That match has no such deal or charge."))
        if (part in book.struck[target]) != restores:
            raise Failure(_("That is not struck.") if restores else _("That is struck already."))
        return self.propose(strike, after=book.strikes[target][-4:])

    def entry_called(self, text: str) -> str:
        """The id of a match, an evening or a payment, by its beginning or as `last`."""
        book = self.book
        if text == "last" and book.entries:
            return max(book.entries.values(), key=lambda each: (each.started, each.id)).id
        ids = (*book.entries, *book.payments)
        found = [id for id in ids if len(text) >= 4 and id.startswith(text.lower())]
        if len(found) > 1:
            message = _("Several matches begin with {name}. Give more of the ID.")
            raise Failure(message.format(name=safe(text)))
        if not found:
            message = _("Nothing in this list is called {name}. skatnet strike lists its entries.")
            raise Failure(message.format(name=safe(text, 80)))
        return found[0]

    def answer(self, matter: Matter, *, agrees: bool) -> Matter | None:
        """A no to one's own proposal withdraws it."""
        sign(self.folder, matter, self.identity, agrees=agrees)
        self._forget()
        return self._still_waiting(matter.notes[0])

    def _still_waiting(self, note: bytes) -> Matter | None:
        return next((each for each in self.matters if note in each.notes and not each.counts), None)

    def propose(self, body: Body, after: Sequence[bytes] = ()) -> Matter | None:
        """What is waiting already is agreed to, and not proposed a second time."""
        twins = (each for each in self.matters if each.body == body and not each.counts)
        twin = next((each for each in twins if not self.circle.is_stale(each.notes[0])), None)
        if twin is not None:
            return self.answer(twin, agrees=True)
        return self._still_waiting(*self.write([body], after))

    def write(self, bodies: Iterable[Body], after: Sequence[bytes] = ()) -> list[bytes]:
        ids = write_notes(self.folder, self.circle, bodies, self.identity, after)
        self._forget()
        return ids

    def _forget(self) -> None:
        for name in ("book", "people", "matters"):
            with suppress(AttributeError):
                delattr(self, name)

    @property
    def _waiting_papers(self) -> list[PaperList]:
        bodies = (each.held.body for each in self.book.waiting)
        return [sheets.paper_in(b, self.book.roll) for b in bodies if isinstance(b, Sheet)]


def _is_person(key: str, name: str) -> bool:
    return re.fullmatch("[0-9a-f]{64}", key) is not None and is_name(name)

"""What waits for signatures, with all that a person needs to know before they answer."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from ...wire.notes import Body, Founding, Payment, SamePerson, Sheet, Strike, Terms
from ..cash import Paid, evenings_of
from ..results import MatchResult, Person
from ..season import day_of
from . import sheets
from .book import WHOLE, Book, Part, Waiting, as_settled_in, is_founded_on, without
from .minutes import HeldNote, people_in
from .quorum import key_of
from .roll import person_of

_PAYMENTS_APART = timedelta(days=31)
"""Two equal payments that are further apart are not taken for one."""


@dataclass(frozen=True, slots=True)
class Matter:
    notes: tuple[bytes, ...]
    """The evenings of one imported list are one matter."""
    circle: bytes
    circle_name: str
    writer: str
    body: Body
    """Of the first note."""
    people: tuple[Person, ...] = ()
    """Those whom the body names, as the circle knows them."""
    reader: str = ""
    """The id of the person for whom the figures are."""
    missing: tuple[str, ...] = ()
    objectors: tuple[str, ...] = ()
    is_own: bool = False
    """The reader has written it, and can withdraw it."""
    may_answer: bool = False
    is_answered: bool = False
    """With a no, or with a yes to the same payment, so the reader is not asked."""
    counts: bool = False
    """A sheet counts without one of its players, whose silence or objection is still shown."""
    matches: tuple[MatchResult, ...] = ()
    """The evenings that it enters, or what it strikes."""
    replaced: tuple[MatchResult, ...] = ()
    """The evenings that it takes the place of. A correction may give one another day."""
    paid: Paid | None = None
    """A payment that it strikes."""
    old_terms: Terms | None = None
    """Those that it would replace."""
    before: int | None = None
    after: int | None = None
    """The reader's cents in those matches, without it and with it."""
    has_twin: bool = False
    """The list has something like it already, or the reader has agreed to such a thing."""
    is_for_other_key: bool = False
    """The reader's yes is needed, but from another of their computers."""

    @property
    def id(self) -> str:
        return self.notes[0].hex()

    @property
    def is_due(self) -> bool:
        return self.may_answer and not self.is_answered


def cents_in(matches: Iterable[MatchResult | None], person: str) -> int:
    return sum(won.get(person, 0) for _day, won in evenings_of(filter(None, matches)))


def matters_in(book: Book, key: bytes, results: Sequence[MatchResult]) -> list[Matter]:
    """For the reader with that key, the oldest first. `results` are all the stored matches."""
    groups = defaultdict[object, list[Waiting]](list)
    for each in (*book.waiting, *_unconfirmed(book)):
        note = each.held.note
        is_imported = isinstance(note.body, Sheet) and note.body.is_imported
        is_counted = each.held.id in book.circle.counted
        groups[(note.writer, note.written, is_counted) if is_imported else each.held.id].append(
            each
        )
    in_order = sorted(groups.values(), key=lambda g: (g[0].held.note.written, g[0].held.order))
    if not in_order:
        return []
    names = {
        person.id: person.name for match in (*results, *book.matches) for person in match.people
    }
    matters = [_with_figures(_matter(book, key, each, names), book, results) for each in in_order]
    return _with_twins(matters, book, key)


def _with_twins(matters: list[Matter], book: Book, key: bytes) -> list[Matter]:
    """Two members may each enter the same payment or evening, and both notes are true."""
    notes, waiting = book.circle.minutes.notes, dict[object, Matter]()
    paid = defaultdict[object, list[date]](list)
    for each in book.paid:
        paid[each.payer, each.payee, each.cents].append(each.day)
    for matter in matters:
        if not matter.counts and key in notes[matter.notes[0]].agreed:
            waiting.setdefault(_likeness(matter), matter)

    def judged(matter: Matter) -> Matter:
        like, body = _likeness(matter), matter.body
        twin = waiting.get(like, matter) if like else matter
        if not isinstance(body, Payment):
            is_version = [m.id for m in twin.matches] == [m.id for m in matter.matches]
            return replace(matter, has_twin=matter.has_twin or not is_version)
        if any(abs(day - sheets.day_from(body.day)) <= _PAYMENTS_APART for day in paid[like]):
            return replace(matter, has_twin=True)
        # Both writers then sign the same one of the two, and the other is left over.
        return replace(matter, is_answered=matter.is_answered or twin.id < matter.id)

    return list(map(judged, matters))


def _likeness(matter: Matter) -> object:
    if isinstance(matter.body, Payment):
        return *matter.people, matter.body.cents
    return matter.body.day if isinstance(matter.body, Sheet) else None


def _unconfirmed(book: Book) -> Iterator[Waiting]:
    circle, counting = book.circle, set(book.sheets.values())
    for held in () if circle.is_own else circle.notes:
        id = circle.minutes.sheet_ids.get(held.id)
        if held.id in circle.counted and id in counting:
            counting.remove(id)
            others = (each for each in people_in(held.body) if each.key not in held.agreed)
            keyed = {each.id for each in map(circle.past_of(held).find, others) if each.keys}
            if keyed and (silent := keyed - circle.signers(held)):
                yield Waiting(held, frozenset(silent))


def _matter(book: Book, key: bytes, group: list[Waiting], names: Mapping[str, str]) -> Matter:
    circle, first = book.circle, group[0].held
    named = {p.id: p.name for each in group for p in map(person_of, people_in(each.held.body))}

    def name_of(signer: str) -> str:
        id = key_of(signer)
        return book.roll.known_as(Person(id, named.get(id) or names.get(id, "?"))).name

    owner = book.roll.get(key.hex())
    own_keys = {key, *(owner.keys if owner else ())}
    ours = [each.held for each in group if circle.signers(each.held, [key]) & each.awaited]
    refusers = {each for waiting in group for each in waiting.held.refused}
    objectors = {name_of(each.hex()) for each in refusers}
    return Matter(
        tuple(held.id for held in ours or (each.held for each in group)),
        circle.id,
        circle.name,
        name_of(first.note.writer.hex()),
        first.body,
        tuple(book.roll.known_as(person_of(each)) for each in people_in(first.body)),
        owner.id if owner else key.hex(),
        missing=tuple(sorted({name_of(s) for each in group for s in each.awaited} - objectors)),
        objectors=tuple(sorted(objectors)),
        is_own=first.note.writer in own_keys,
        may_answer=bool(ours),
        is_answered=all(held.refused & own_keys for held in ours),
        is_for_other_key=not ours and bool(circle.signers(first, own_keys) & group[0].awaited),
        counts=isinstance(first.body, Sheet) and first.id in circle.counted,
    )


def _with_figures(matter: Matter, book: Book, results: Sequence[MatchResult]) -> Matter:
    body, reader = matter.body, matter.reader
    if isinstance(body, Sheet):
        return _for_sheets(matter, book, [book.circle.minutes.notes[id] for id in matter.notes])
    if isinstance(body, Strike):
        target = body.target.hex()
        if target in book.payments:
            return replace(matter, paid=book.payments[target])
        return for_strike(
            matter, book.entries[target], book.struck[target], book.struck_after(body)
        )
    if isinstance(body, Founding):
        ours = [as_settled_in(m, matter.circle, body) for m in results if is_founded_on(body, m)]
        return replace(matter, matches=tuple(ours), after=cents_in(ours, reader))
    if isinstance(body, Terms):
        return replace(matter, old_terms=book.circle.roll.terms)
    if isinstance(body, SamePerson):
        balance = book.cash_box.balance_of(matter.people[0].id)
        return replace(matter, after=balance.open if balance else 0)
    return matter


def _for_sheets(matter: Matter, book: Book, notes: Sequence[HeldNote]) -> Matter:
    minutes, entered = book.circle.minutes, []
    for id in (minutes.sheet_ids[held.id] for held in notes):
        entered.append(book.result_of(minutes.sheets[id], book.evening_of(id) or ""))
    entered.sort(key=lambda each: each.started)
    earlier = [book.entries[m.id] for m in entered if m.id in book.entries and not matter.counts]
    ids = {each.id for each in entered}
    beside = [m for day in {*map(day_of, entered)} for m in book.days[day] if m.id not in ids]

    def worth(matches: list[MatchResult]) -> int:
        """Under a cap, that depends on the rest of the evening."""
        return cents_in([*beside, *matches], matter.reader) - cents_in(beside, matter.reader)

    return replace(
        matter,
        matches=tuple(entered),
        replaced=tuple(earlier),
        before=worth(earlier) if earlier else None,
        after=worth(entered),
        has_twin=bool(beside) and not earlier,
    )


def for_strike(matter: Matter, match: MatchResult, old: set[Part], new: set[Part]) -> Matter:
    before, after = (cents_in([without(match, each)], matter.reader) for each in (old, new))
    return replace(matter, matches=(match,), before=before, after=after)


def for_guest(matter: Matter, results: Collection[MatchResult]) -> Matter | None:
    """A guest sees only the note and their own matches. None if it is nothing to ask them."""
    body, reader = matter.body, matter.reader
    matter = replace(matter, people=tuple(map(person_of, people_in(body))), may_answer=True)
    if isinstance(body, Strike):
        match = next((each for each in results if each.id == body.target.hex()), None)
        if match is None:
            return matter if Part(body.deal, body.is_charge) == WHOLE else None
        part = {Part(body.deal, body.is_charge)}
        return for_strike(matter, match, *((part, set()) if body.restores else (set(), part)))
    is_correction = isinstance(body, Sheet) and body.replaces is not None  # it may leave them out
    if not is_correction and reader not in (person.id for person in matter.people):
        return None
    if isinstance(body, Sheet):
        evening = sheets.result_of(body, "", matter.circle.hex())
        return replace(matter, matches=(evening,), after=cents_in([evening], reader))
    return matter if isinstance(body, Payment | SamePerson) else None

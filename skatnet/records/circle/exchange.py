"""Two peers at a table give each other the minutes that they lack. It does no I/O of its own.

Each member tells the other a digest for each of 256 buckets of notes. Whatever lies in a bucket
that differs is sent, the oldest first, and later whatever is new. A guest gets only the notes that
they have to sign. Someone whom the members have agreed to take in counts as a member here, so that
they see what they are joining before they sign.
"""

from collections import deque
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from ...wire.codec import MAX_ARRAY, WireError, encode
from ...wire.notes import (
    BUCKET_DIGEST,
    MAX_NOTE,
    Admission,
    CircleMessage,
    Founding,
    Membership,
    Notes,
    NotesHeld,
    Petition,
    Removal,
    SamePerson,
    Sheet,
    Strike,
    Written,
    decode_minute,
    decode_note,
)
from ..results import Person
from .book import Book
from .circle import Circle
from .folder import OWN_LIST, CircleFolder
from .matters import Matter
from .minutes import HeldNote, Minutes, is_well_formed, keys_in, people_in
from .roll import person_of
from .signing import is_circle_name, is_written, note_id

MAX_BYTES = 64_000_000
"""From one player in one run: the notes of about a thousand years."""
MAX_NEW_CIRCLES = 4
MAX_PETITIONS = 8
"""Both from one player in one run."""


def _newcomers_in(circle: Circle, held: HeldNote) -> set[bytes]:
    """The keys that get a voice by that note, as soon as they sign it."""
    body, key = held.body, None
    if isinstance(body, Founding):
        return keys_in(body)
    if isinstance(body, Admission):
        key = body.person.key
    elif isinstance(body, SamePerson) and circle.past_of(held).find(body.person).is_member:
        key = body.other.key
    # Our own roll is not to be trusted before we have signed: a lone founder could have made it.
    if key is None:
        return set()
    if key not in circle.own_keys and (key in held.refused or _is_overtaken(circle, held)):
        return set()
    needed = circle.quorum_of(held)
    return {key} if needed and needed.is_met(circle.signers(held, {key, *held.agreed})) else set()


def _is_overtaken(circle: Circle, held: HeldNote) -> bool:
    """It does not know that the one whom it is about was removed, or has lost that key."""
    person, past = people_in(held.body)[0], circle.past_of(held)
    then, now = past.find(person), circle.roll.find(person)
    is_removed = now.was_member and not now.is_member
    if is_removed and (then.is_member or not then.was_member):
        return True
    return person.key in circle.roll.lost_by and person.key not in past.lost_by


@lru_cache(maxsize=16)
def readers_of(circle: Circle) -> frozenset[bytes]:
    """Who may have all its notes."""
    keys = {key for each in circle.roll.people if each.is_member for key in each.keys}
    for held in circle.notes:
        is_waiting = held.id not in circle.counted and not held.is_withdrawn
        if is_waiting and isinstance(held.body, Membership) and circle.is_open(held):
            keys |= _newcomers_in(circle, held)
    return frozenset(keys)


def is_for(minutes: Minutes, keys: Collection[bytes]) -> bool:
    """Whether a circle that is new to us is ours to keep."""
    return minutes.founding is not None and not readers_of(Circle(minutes, keys)).isdisjoint(keys)


def _is_among(circle: Circle, people: Iterable[Person], key: bytes) -> bool:
    owner = circle.roll.get(key.hex())
    return (owner.id if owner else key.hex()) in (circle.roll.known_as(p).id for p in people)


def _named_in(held: HeldNote) -> list[Person]:
    return list(map(person_of, people_in(held.body)))


def _changes_about(circle: Circle, key: bytes, *, has_left: bool = False) -> list[bytes]:
    """Those of the roll, with their pasts. Whoever `has_left` learns only that."""
    ids = set[bytes]()
    for held in circle.notes:
        body = held.body
        is_end = isinstance(body, Removal) or (isinstance(body, SamePerson) and body.is_lost)
        is_wanted = held.id in circle.counted and isinstance(body, Membership)
        if is_wanted and (is_end or not has_left) and _is_among(circle, _named_in(held), key):
            ids |= {held.id, *held.past}
    return [minute for held in circle.notes if held.id in ids for minute in held.minutes]


@dataclass(slots=True)
class _Sharing:
    """One circle, over one link."""

    digests: bytes | None = None
    """As the other end has told them."""
    has_told: bool = False
    version: int = -1
    known: set[int] = field(default_factory=set)
    """Hashes of the minutes that have gone either way."""
    due: deque[bytes] = field(default_factory=deque)


@dataclass(slots=True)
class Allowance:
    """What one player may still send us in this run."""

    bytes: int = MAX_BYTES
    circles: int = MAX_NEW_CIRCLES
    petitions: int = MAX_PETITIONS


class Exchange:
    """Over one link."""

    def __init__(self, folder: CircleFolder, own: bytes, other: bytes, allowance: Allowance):
        self._folder, self._own, self._other, self._allowance = folder, own, other, allowance
        self._sharing: dict[bytes, _Sharing] = {}
        self._strange: dict[bytes, tuple[Minutes, list[bytes]]] = {}
        """Circles that we do not hold, until their notes show that they are for us."""
        self._outbox = deque[CircleMessage]()
        self._petitioned: set[bytes] = set()
        self.petitions: dict[bytes, Matter] = {}
        """From the other end. Their writers and figures are still to be filled in."""

    def take(self, message: CircleMessage) -> None:
        """Raises `Failure` if it cannot be stored."""
        self._allowance.bytes -= self._cost_of(message)
        if self._allowance.bytes < 0:
            return
        if isinstance(message, Petition):
            self._take_petition(message)
        elif message.circle == OWN_LIST or not self._may_hear_of(message.circle):
            return
        elif isinstance(message, NotesHeld):
            sharing = self._sharing.setdefault(message.circle, _Sharing())
            sharing.digests, sharing.version = message.digests, -1
            if message.circle in self._strange and not sharing.has_told:
                sharing.has_told = True
                self._outbox.append(NotesHeld(message.circle, b""))
        else:
            self._take_notes(message)

    def _cost_of(self, message: CircleMessage) -> int:
        """What we hold is free, or a flood that friends pass on would keep out all after it."""
        if isinstance(message, Notes):
            return sum(len(m) for m in message.minutes if not self._folder.holds(message.circle, m))
        return len(encode(message))

    def look(self, books: Mapping[bytes, Book]) -> None:
        """Note what the other end should get. `books` is only for what waits for a guest."""
        for circle in self._folder.circles:
            sharing = self._sharing.setdefault(circle.id, _Sharing())
            if sharing.version != circle.version:
                sharing.version = circle.version
                self._share(circle, sharing)
        for book in books.values():
            self._petition(book)

    def next_message(self) -> CircleMessage | None:
        if self._outbox:
            return self._outbox.popleft()
        for circle, sharing in self._sharing.items():
            minutes, size, due = list[bytes](), 0, sharing.due
            while due and len(minutes) < MAX_ARRAY and (not size or size + len(due[0]) <= MAX_NOTE):
                minutes.append(due.popleft())
                size += len(minutes[-1])
            if minutes:
                return Notes(circle, tuple(minutes))
        return None

    def is_in_step(self, circle: Circle) -> bool:
        """Whether the other end has been sent all that we hold of it."""
        sharing = self._sharing.get(circle.id, _Sharing())
        return sharing.digests is not None and sharing.version == circle.version and not sharing.due

    def answer(self, circle: bytes, minute: bytes) -> None:
        """To a petition."""
        self._outbox.append(Notes(circle, (minute,)))

    def _share(self, circle: Circle, sharing: _Sharing) -> None:
        readers = readers_of(circle)
        if self._other not in readers or self._own not in readers:
            former = circle.roll.get(self._other.hex())
            if self._own in readers and former is not None and former.was_member:
                self._send(sharing, _changes_about(circle, self._other, has_left=True))
            return
        digests = circle.minutes.digests()
        if not sharing.has_told:
            sharing.has_told = True
            self._outbox.append(NotesHeld(circle.id, b"".join(digests)))
            # The other end may not have heard yet that we belong.
            self._send(sharing, _changes_about(circle, self._own))
        if (theirs := sharing.digests) is not None:
            differ = {
                bucket
                for bucket, ours in enumerate(digests)
                if ours != theirs[bucket * BUCKET_DIGEST :][:BUCKET_DIGEST]
            }
            self._send(sharing, [m for n in circle.notes if n.id[0] in differ for m in n.minutes])

    def _send(self, sharing: _Sharing, minutes: list[bytes]) -> None:
        sharing.due += (each for each in minutes if hash(each) not in sharing.known)
        sharing.known.update(map(hash, minutes))

    def _may_hear_of(self, circle: bytes) -> bool:
        if self._folder.has(circle) or circle in self._strange:
            return True
        if self._allowance.circles > 0:
            self._allowance.circles -= 1
            self._strange[circle] = Minutes(circle), []
        return circle in self._strange

    def _take_notes(self, notes: Notes) -> None:
        sharing = self._sharing.setdefault(notes.circle, _Sharing())
        sharing.known.update(map(hash, notes.minutes))
        minutes = list(notes.minutes)
        if notes.circle in self._strange:
            candidate, so_far = self._strange[notes.circle]
            changes = candidate.changes
            so_far += minutes
            candidate.add(minutes)
            is_held = self._folder.has(notes.circle)
            if not (is_held or (candidate.changes > changes and is_for(candidate, [self._own]))):
                return
            minutes = self._strange.pop(notes.circle)[1]
        self._folder.add(notes.circle, minutes)

    def _petition(self, book: Book) -> None:
        circle, key = book.circle, self._other
        if not (book.waiting and circle.roll.is_voice(self._own)) or key in readers_of(circle):
            return
        for held, awaited in ((each.held, each.awaited) for each in book.waiting):
            is_new = held.id not in self._petitioned and key not in held.refused
            if is_new and _is_for_guest(book, held, key) and circle.signers(held, [key]) & awaited:
                self._petitioned.add(held.id)
                if isinstance(written := decode_minute(held.minute), Written):
                    self._outbox.append(Petition(circle.name, written))

    def _take_petition(self, petition: Petition) -> None:
        try:
            note = decode_note(petition.written.note)
        except WireError:
            return
        circle = self._folder.get(note.circle or b"")
        # A member is asked by their own copy, and so never about a note whose past does not count.
        if note.circle is None or (circle is not None and self._own in readers_of(circle)):
            return
        is_sound = is_circle_name(petition.name) and is_well_formed(note.body)
        if is_sound and is_written(petition.written, note) and self._allowance.petitions > 0:
            self._allowance.petitions -= 1
            id = note_id(petition.written.note)
            self.petitions[id] = Matter((id,), note.circle, petition.name, "", note.body)


def _is_for_guest(book: Book, held: HeldNote, key: bytes) -> bool:
    """Not a note that would make a member of them. With that one they get all the notes.

    An older past still has a removed member's voice, so they get only what is about them.
    """
    circle, body = book.circle, held.body
    people = book.people_in(body.target.hex()) if isinstance(body, Strike) else _named_in(held)
    if isinstance(body, Sheet) and body.replaces is not None:
        people += map(person_of, circle.minutes.sheets[body.replaces].players)
    is_heard = circle.minutes.may_answer(held, key) and key not in circle.roll.lost_by
    if not (is_heard and _is_among(circle, people, key)):
        return False
    if isinstance(body, SamePerson):
        return not circle.past_of(held).find(body.person).is_member
    return not isinstance(body, Membership)

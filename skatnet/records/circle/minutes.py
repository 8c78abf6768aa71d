"""The notes and answers of one circle that are sound, whether or not they count yet.

A note is sound if its writer has signed it and has a voice on the roll that its citations make.
What comes before the thing that it rests on is kept back until that has come, so the order does
not matter. A note may cite a change of the roll only once that has its signatures. Otherwise one
member could make up any number of others to write with.

No limit here counts what has come so far. A member could fill it with different notes on two
machines, which would then refuse each other's for good.
"""

from __future__ import annotations

import hashlib
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ...base.safe_text import is_name
from ...crypto.edwards25519 import is_point
from ...wire.codec import WireError, encode
from ...wire.notes import (
    BUCKET_DIGEST,
    BUCKETS,
    Admission,
    Answer,
    Body,
    Founding,
    Joins,
    Membership,
    Minute,
    Note,
    Payment,
    Removal,
    SamePerson,
    Sheet,
    Somebody,
    Strike,
    Written,
    decode_minute,
    decode_note,
)
from . import sheets
from .quorum import Quorum, for_membership, signers_among
from .roll import Roll
from .signing import all_have_joined, founding_by, is_circle_name, is_genuine, is_written, note_id

MAX_KEYS = 8
"""That speak for one person."""
MAX_MERGES = 64
"""Of a note's writer, in its past. They are the only change of the roll that one member can make
alone, so this keeps a past small."""
MAX_EARLY_BYTES = 8_000_000
"""In memory. Members send the oldest first, and again at the next meeting."""


@dataclass(slots=True, eq=False)
class HeldNote:
    id: bytes
    note: Note
    minute: bytes
    """The `Written` or the `Joins`, encoded."""
    depth: int
    past: frozenset[bytes]
    """The changes of the roll that its writer knew."""
    agreed: set[bytes]
    answers: dict[tuple[bytes, bool], bytes] = field(default_factory=dict)
    """Encoded, by key and by whether it is a yes."""
    is_carried: bool = False
    """It changes the roll, and has its signatures."""
    needed: Quorum | None = None
    """By its own past, once `Circle` has worked that out."""

    @property
    def body(self) -> Body:
        return self.note.body

    @property
    def order(self) -> tuple[int, bytes]:
        return self.depth, self.id

    @property
    def refused(self) -> set[bytes]:
        """A yes cannot be taken back, since others may have built on it."""
        return {key for key, agrees in self.answers if not agrees} - self.agreed

    @property
    def is_withdrawn(self) -> bool:
        """Nobody is asked about it any more."""
        return (self.note.writer, False) in self.answers

    @property
    def minutes(self) -> list[bytes]:
        return [self.minute, *self.answers.values()]


def people_in(body: Body) -> tuple[Somebody, ...]:
    match body:
        case Founding():
            return body.members
        case Admission() | Removal():
            return (body.person,)
        case SamePerson():
            return body.person, body.other
        case Payment():
            return body.payer, body.payee
        case Sheet():
            return body.players
    return ()


def keys_in(body: Body) -> set[bytes]:
    if isinstance(body, Strike):
        return set(body.players)
    return {each.key for each in people_in(body) if each.key is not None}


def is_well_formed(body: Body) -> bool:
    if not all(is_name(each.name) for each in people_in(body)):
        return False
    if isinstance(body, Founding):
        return is_circle_name(body.name)
    if isinstance(body, Strike):
        return body.deal > 0 or not body.is_charge
    return not isinstance(body, Sheet) or sheets.is_sound(body)


class Lineage(NamedTuple):
    """Of a sheet."""

    first: bytes
    """The id of its evening's first sheet."""
    corrections: int


class _Arrival(NamedTuple):
    """Decoded only once, though it may have to wait."""

    minute: bytes
    read: Minute
    note: Note | None
    is_checked: bool


def _arrivals(minutes: Iterable[bytes], are_checked: bool) -> Iterator[_Arrival]:
    for minute in minutes:
        try:
            read = decode_minute(minute)
            note = decode_note(read.note) if isinstance(read, Written) else None
        except WireError:
            continue
        yield _Arrival(minute, read, note, are_checked)


class _Early(Exception):
    """Its argument is the id of the note, or the key, that has to come first."""


class Minutes:
    def __init__(self, circle: bytes, *, is_own: bool = False) -> None:
        """The list that `is_own` is the reader's alone, and needs no signatures."""
        self.id, self.is_own = circle, is_own
        self.notes: dict[bytes, HeldNote] = {}
        self.sheets: dict[bytes, Sheet] = {}
        """By `sheet_id`."""
        self.sheet_ids: dict[bytes, bytes] = {}
        """For each note that has one."""
        self.version = 0
        """Rises with each thing that is taken."""
        self.changes = 0
        """The same, for those that concern the roll."""
        self._rolls: dict[frozenset[bytes], Roll] = {}
        self._keys: set[bytes] = set()
        self._points: set[bytes] = set()
        self._taken: set[bytes] = set()
        self._lineages: dict[bytes, Lineage] = {}
        self._orphans = defaultdict[bytes, list[bytes]](list)
        self._early = defaultdict[bytes, dict[bytes, _Arrival]](dict)
        self._early_bytes = 0

    @property
    def founding(self) -> Founding | None:
        body = self.notes[self.id].body if self.id in self.notes else None
        return body if isinstance(body, Founding) else None

    @property
    def in_order(self) -> list[HeldNote]:
        return sorted(self.notes.values(), key=lambda each: each.order)

    def add(self, minutes: Iterable[bytes], *, are_checked: bool = False) -> list[bytes]:
        """Returns those that are new and sound. Signatures that `are_checked` are believed."""
        taken = []
        for first in _arrivals((each for each in minutes if not self.holds(each)), are_checked):
            queue = deque([first])
            while queue:
                arrival = queue.popleft()
                try:
                    held = self._take(arrival)
                except _Early as early:
                    self._keep_back(early.args[0], arrival)
                    continue
                if held is not None:
                    taken.append(arrival.minute)
                    self._taken.add(arrival.minute)
                    self.changes += isinstance(held.body, Membership)
                    queue += self._released_by(held)
        self.version += len(taken)
        return taken

    def holds(self, minute: bytes) -> bool:
        return minute in self._taken

    def may_answer(self, held: HeldNote, key: bytes) -> bool:
        return key in self._keys or key in keys_in(held.body)

    def lineage_of(self, sheet: bytes) -> Lineage | None:
        """None if a sheet on the way to the first is missing."""
        return self._lineages.get(sheet)

    def roll_after(self, changes: frozenset[bytes]) -> Roll:
        if changes not in self._rolls:
            notes = sorted((self.notes[id] for id in changes), key=lambda each: each.order)
            self._rolls[changes] = Roll(n.body for n in notes if isinstance(n.body, Membership))
        return self._rolls[changes]

    def replaced_by(self, sheet: Sheet) -> list[bytes] | None:
        """The ids of the sheets before it, the first one last. None if one is missing."""
        earlier = []
        while sheet.replaces is not None:
            if sheet.replaces not in self.sheets:
                return None
            earlier.append(sheet.replaces)
            sheet = self.sheets[sheet.replaces]
        return earlier

    def digests(self) -> list[bytes]:
        """For each first byte of an id, one of those notes and of who has answered them."""
        hashes = [hashlib.sha256() for _bucket in range(BUCKETS)]
        for id, held in sorted(self.notes.items()):
            noes = sorted(key for key, agrees in held.answers if not agrees)
            hashes[id[0]].update(encode([id, sorted(held.agreed), noes]))
        return [each.digest()[:BUCKET_DIGEST] for each in hashes]

    def _take(self, arrival: _Arrival) -> HeldNote | None:
        minute, read, note, is_checked = arrival
        match read:
            case Answer() as answer:
                return self._take_answer(answer, minute, is_checked)
            case Written() as written if note is not None:
                if (id := note_id(written.note)) in self.notes:
                    return None
                if is_checked or is_written(written, note):
                    return self._take_note(id, note, minute, {note.writer})
            case Joins() as joins:
                founding = founding_by(joins.root)
                if founding is not None and (is_checked or all_have_joined(joins)):
                    id = note_id(encode(founding))
                    return self._take_note(id, founding, minute, keys_in(founding.body))
        return None

    def _take_answer(self, answer: Answer, minute: bytes, is_checked: bool) -> HeldNote | None:
        if (held := self.notes.get(answer.note)) is None:
            raise _Early(answer.note)
        key, slot = answer.key, (answer.key, answer.agrees)
        if slot in held.answers or (answer.agrees and key in held.agreed):
            return None
        if not self.may_answer(held, key):
            raise _Early(key)
        if not (is_checked or is_genuine(answer)):
            return None
        held.answers[slot] = minute
        if answer.agrees:
            held.agreed.add(key)
        return held

    def _take_note(
        self, id: bytes, note: Note, minute: bytes, agreed: set[bytes]
    ) -> HeldNote | None:
        body = note.body
        if id in self.notes:
            return self._complete(self.notes[id], minute, agreed)
        if isinstance(body, Founding):
            fits = (
                id == self.id and not (note.circle or note.cites) and note.writer in keys_in(body)
            )
        else:
            fits = note.circle == self.id and bool(note.cites)
        if not fits:
            return None
        depth, past = self._place_of(note)
        if not (is_well_formed(body) and self._are_points(keys_in(body))):
            return None
        if note.cites and not self._may_write(note, self.roll_after(past)):
            return None
        held = self.notes[id] = HeldNote(id, note, minute, depth, past, agreed)
        if isinstance(body, Sheet):
            self.sheet_ids[id] = sheets.sheet_id(body)
            self._take_sheet(self.sheet_ids[id], body)
        return held

    def _take_sheet(self, id: bytes, sheet: Sheet) -> None:
        if id in self.sheets:
            return
        self.sheets[id], queue = sheet, [id]
        if sheet.replaces is not None and sheet.replaces not in self._lineages:
            self._orphans[sheet.replaces].append(queue.pop())
        for each in queue:
            earlier = self._lineages.get(self.sheets[each].replaces or b"", Lineage(each, -1))
            self._lineages[each] = Lineage(earlier.first, earlier.corrections + 1)
            queue += self._orphans.pop(each, ())

    def _complete(self, held: HeldNote, minute: bytes, agreed: set[bytes]) -> HeldNote | None:
        """The host of a founding match may have sent its founding ahead, with one yes alone."""
        if held.agreed >= agreed:
            return None
        held.minute, held.agreed = minute, held.agreed | agreed
        return held

    def _place_of(self, note: Note) -> tuple[int, frozenset[bytes]]:
        depth, past = 0, frozenset[bytes]()
        for id in note.cites:
            cited = self.notes.get(id)
            if cited is None or (isinstance(cited.body, Membership) and not cited.is_carried):
                raise _Early(id)
            known = cited.past | {id} if cited.is_carried else cited.past
            depth, past = max(depth, cited.depth + 1), past | known if past else known
        return depth, past

    def _may_write(self, note: Note, roll: Roll) -> bool:
        body, writer = note.body, roll.get(note.writer.hex())
        if writer is None or not roll.is_voice(note.writer) or writer.merges > MAX_MERGES:
            return False
        if isinstance(body, Admission | Removal):  # or it could be kept to undo a later one
            return roll.find(body.person).is_member == isinstance(body, Removal)
        if isinstance(body, SamePerson) and not body.is_lost:
            return len({*roll.find(body.person).keys, *roll.find(body.other).keys}) <= MAX_KEYS
        return True

    def _are_points(self, keys: set[bytes]) -> bool:
        self._points.update(filter(is_point, keys - self._points))
        return keys <= self._points

    def _has_signatures(self, held: HeldNote, body: Membership) -> bool:
        roll = self.roll_after(held.past)
        return self.is_own or for_membership(body, roll).is_met(signers_among(held.agreed, roll))

    def _released_by(self, held: HeldNote) -> Iterator[_Arrival]:
        arrived, body = [held.id], held.body
        if isinstance(body, Membership) and not held.is_carried:
            held.is_carried = self._has_signatures(held, body)
        # A sheet's players may answer its correction, even if that leaves them out.
        if held.is_carried or (isinstance(body, Sheet) and not held.answers):
            arrived += keys_in(body) - self._keys
            self._keys.update(arrived[1:])
        for each in arrived:
            for arrival in self._early.pop(each, {}).values():
                self._early_bytes -= len(arrival.minute)
                yield arrival

    def _keep_back(self, awaited: bytes, arrival: _Arrival) -> None:
        has_room = arrival.is_checked or self._early_bytes < MAX_EARLY_BYTES
        if has_room and arrival.minute not in self._early[awaited]:
            self._early[awaited][arrival.minute] = arrival
            self._early_bytes += len(arrival.minute)

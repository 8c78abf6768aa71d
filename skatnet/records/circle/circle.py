"""Which of a circle's notes count, and what a new one has to cite.

A note counts if all that it cites counts and it has its signatures, by the roll of its own past.
There are two additions.

A key that was added later signs an older sheet, payment or strike for its owner, so that a new
laptop can answer an old question.

While a circle has one voice, that one's word is enough. But a founder could go on for ever citing
only that time. So once there is a second voice, a lone note counts only if a second member has
signed it too, or if it lies before a note that the reader has signed as one of several members.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property

from ...crypto.identity import Identity
from ...wire.codec import MAX_ARRAY
from ...wire.notes import (
    Body,
    Founding,
    Membership,
    Note,
    Payment,
    SamePerson,
    Sheet,
    Somebody,
    Strike,
    Written,
)
from . import quorum
from .minutes import MAX_MERGES, HeldNote, Minutes, keys_in
from .quorum import Need, Quorum
from .roll import Individual, Roll
from .signing import note_id, write


class Circle:
    def __init__(self, minutes: Minutes, own_keys: Collection[bytes]) -> None:
        assert minutes.founding is not None
        self.minutes, self.id, self.is_own = minutes, minutes.id, minutes.is_own
        self.founding: Founding = minutes.founding
        self.version = minutes.version
        self.notes = minutes.in_order
        self.own_keys = frozenset(own_keys)
        self.counted: set[bytes] = set()
        """A strike is in it once its past counts. The rest of its judgement needs the matches."""
        self.roll = Roll()
        self._changes: set[bytes] = set()
        self._known: dict[frozenset[bytes], dict[Individual, list[Individual]]] = {}
        self._doubted = {held.id for held in self.notes[1:] if len(self.past_of(held).voices) == 1}
        """The lone notes that need a second member."""
        if self._doubted:
            self._doubted -= self._vouched()
        self._count([held for held in self.notes if isinstance(held.body, Membership)])
        # Changes are only ever added, and doubts only taken away, so this ends.
        while self._count(self.notes) or self._trust_the_last_voice():
            pass

    @property
    def name(self) -> str:
        return self.founding.name

    @property
    def is_founded(self) -> bool:
        return self.id in self.counted

    @property
    def is_given_up(self) -> bool:
        """It was proposed, and a founder has said no."""
        founding = self.notes[0]
        return not self.is_founded and (founding.is_withdrawn or bool(founding.refused))

    def past_of(self, held: HeldNote) -> Roll:
        return self.minutes.roll_after(held.past)

    def is_open(self, held: HeldNote) -> bool:
        """Whether all that it rests on counts, so that it can be put to those who have to sign."""
        return held.note.cites <= self.counted

    def is_stale(self, note: bytes) -> bool:
        """A change of the roll that others may have to sign than today, so it is proposed anew."""
        held = self.minutes.notes[note]
        past, now = self.past_of(held), self.roll
        has_changed = (past.voices, past.losses) != (now.voices, now.losses)
        return has_changed and isinstance(held.body, Membership)

    def quorum_of(self, held: HeldNote) -> Quorum | None:
        """None for a correction of a sheet that we lack."""
        if held.needed is None:
            sheet = self.minutes.sheet_ids.get(held.id)
            if sheet is not None and self.minutes.lineage_of(sheet) is None:
                return None
            held.needed = self._quorum_for(held.body, self.past_of(held))
        return self.with_second_voice(held, held.needed)

    def _quorum_for(self, body: Body, past: Roll) -> Quorum:
        if isinstance(body, Membership):
            return quorum.for_membership(body, past)
        if isinstance(body, Payment):
            return quorum.for_payment(body, past)
        if isinstance(body, Strike):
            return quorum.NOBODY_NEEDED
        return quorum.for_sheet([*body.players, *self._earlier_players(body, past)], past)

    def _earlier_players(self, sheet: Sheet, past: Roll) -> list[Somebody]:
        """No guests from further back. Made-up ones there could stop each later correction."""
        if sheet.replaces is None or (lineage := self.minutes.lineage_of(sheet.replaces)) is None:
            return []
        last, first = (self.minutes.sheets[id].players for id in (sheet.replaces, lineage.first))
        return [*last, *(each for each in first if past.find(each).is_member)]

    def with_second_voice(self, held: HeldNote, needed: Quorum) -> Quorum:
        """What is needed here, given what the note's own past asks for."""
        if self.is_own:
            return quorum.NOBODY_NEEDED
        if held.id not in self._doubted:
            return needed
        writer = self.roll.get(held.note.writer.hex())
        others = [each for each in self.roll.people if each.was_member and each is not writer]
        # Their yes stands when they have left since, or have lost that key.
        if any(self.roll.get(key.hex()) in others for key in held.agreed):
            return needed
        keys = (key for each in others if each.is_member for key in each.keys)
        second = Need(frozenset(map(quorum.by_key, keys)), 1)
        return Quorum(tuple((*way, second) for way in needed.ways))

    def signers(self, held: HeldNote, keys: Collection[bytes] | None = None) -> set[str]:
        """As the note's own past knows them. `keys` stand in for those that have agreed."""
        keys, past = held.agreed if keys is None else keys, self.past_of(held)
        signers = quorum.signers_among(keys, past)
        if past is self.roll or isinstance(held.body, Membership):
            return signers
        valid = (key for key in keys if self.roll.lost_by.get(key) not in past.losses)
        owners = set(filter(None, (self.roll.get(k.hex()) for k in valid if k not in past.lost_by)))
        for owner in owners:
            signers.add(owner.id)
            signers.update(each.id for each in self.as_known_to(held, owner))
        strange = (key.hex() for key in keys_in(held.body) if past.get(key.hex()) is None)
        return signers | {id for id in strange if self.roll.get(id) in owners}

    def as_known_to(self, held: HeldNote, person: Individual) -> Sequence[Individual]:
        """Who someone on today's roll was in that note's past: nobody yet, or one, or several."""
        if held.past not in self._known:
            known = self._known[held.past] = defaultdict(list)
            for each in self.past_of(held).people:
                known[self.roll.get(each.id) or each].append(each)
        return self._known[held.past].get(person, ())

    def _count(self, notes: Iterable[HeldNote]) -> bool:
        """By the roll as it is so far. Returns whether that has changed."""
        self.counted, before = set(self._changes), len(self._changes)
        for held in notes:
            if held.id in self.counted or not self.is_open(held):
                continue
            needed = self.quorum_of(held)
            if needed is not None and needed.is_met(self.signers(held)):
                self.counted.add(held.id)
                if isinstance(held.body, Membership):
                    self._changes.add(held.id)
        if has_changed := len(self._changes) > before:
            self.roll, self._known = self.minutes.roll_after(frozenset(self._changes)), {}
        return has_changed

    def _trust_the_last_voice(self) -> bool:
        """Where there is no second member to ask. Returns whether that has ended any doubt."""
        writers = {id: self.minutes.notes[id].note.writer.hex() for id in self._doubted}
        owners = {id: self.roll.get(writer) for id, writer in writers.items()}
        alone = {id for id, owner in owners.items() if owner and self.roll.voices == {owner.id}}
        self._doubted -= alone
        return bool(alone)

    def _vouched(self) -> set[bytes]:
        vouched, queue = set[bytes](), [held.id for held in self._signed_in_company()]
        for id in queue:
            if id not in vouched:
                vouched.add(id)
                queue += self.minutes.notes[id].note.cites
        return vouched

    def _signed_in_company(self) -> Iterator[HeldNote]:
        """As a member. A guest has not seen what a note rests on."""
        for held in self.notes[1:]:
            if ours := held.agreed & self.own_keys:
                after = held.past | {held.id} if held.is_carried else held.past
                roll = self.minutes.roll_after(after)
                if len(roll.voices) > 1 and any(map(roll.is_voice, ours)):
                    yield held

    # New notes

    def write(
        self,
        bodies: Iterable[Body],
        identity: Identity,
        unix_time: int,
        after: Sequence[bytes] = (),
    ) -> Iterator[Written]:
        """Notes that do not rest on each other. `after` are earlier strikes of the same thing."""
        alone, latest = quorum.signers_among([identity.key], self.roll), None
        for body in bodies:
            heads = latest or [*after, *self._heads_for({identity.key, *keys_in(body)})]
            note = Note(self.id, frozenset(heads[:MAX_ARRAY]), identity.key, unix_time, body)
            yield (written := write(note, identity))
            needed = quorum.NOBODY_NEEDED if self.is_own else self._quorum_for(body, self.roll)
            if len(self.roll.voices) == 1 and needed.is_met(alone):
                latest = [note_id(written.note)]

    def _heads_for(self, keys: Collection[bytes]) -> list[bytes]:
        """The most needed first, so that what one member can make alone crowds nothing out."""
        heads, pairings = self._to_cite
        needed = [pairings[key] for key in sorted(keys) if key in pairings]
        return list(dict.fromkeys([*heads, *needed, *self._few_pairings]))

    @cached_property
    def _to_cite(self) -> tuple[list[bytes], dict[bytes, bytes]]:
        """The latest notes, and for each key that they do not know the note that has paired it."""
        counted = [held for held in self.notes if held.id in self.counted]
        if len(self.roll.voices) == 1:  # whoever joins later then vouches for everything
            cited = {id for held in counted for id in held.note.cites}
            return [held.id for held in reversed(counted) if held.id not in cited], {}
        changes = [held for held in counted if isinstance(held.body, Membership)]
        joint = [held for held in changes if not self._is_pairing(held)]
        known = {id for held in joint for id in held.past}
        heads = [held.id for held in joint if held.id not in known]
        roll, pairings = self.minutes.roll_after(frozenset([*known, *heads])), dict[bytes, bytes]()
        for held in filter(self._is_pairing, reversed(changes)):
            pairings |= {key: held.id for key in keys_in(held.body) if not roll.is_voice(key)}
        return heads, {key: id for key, id in pairings.items() if self.roll.is_voice(key)}

    @cached_property
    def _few_pairings(self) -> list[bytes]:
        """Not those of a member who has made a flood of them."""
        owners = ((self.roll.get(key.hex()), id) for key, id in self._to_cite[1].items())
        return [id for owner, id in owners if owner and owner.merges <= MAX_MERGES]

    def _is_pairing(self, held: HeldNote) -> bool:
        """One member has given themselves another key."""
        voices = self.past_of(held).voices
        is_alone = len(voices & self.signers(held)) == 1 < len(voices)
        return is_alone and isinstance(held.body, SamePerson)

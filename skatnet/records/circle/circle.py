"""Which of a circle's notes count, and what a new one has to cite.

A note counts if all that it cites counts and it has its signatures, by the roll of its own past.
There are two additions.

A key that was added later signs for its owner, so that a new laptop can answer an old question.

While a circle has one voice, that one's word is enough. But a founder could go on for ever citing
only that time. So once the reader has signed something together with another member, a lone note
counts only if it lies before such a note, or if a second member has signed it too.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property

from ...crypto.identity import Identity
from ...wire.codec import MAX_ARRAY
from ...wire.notes import Body, Founding, Membership, Note, Payment, Strike, Written
from . import quorum
from .minutes import Held, Minutes
from .quorum import Need, Quorum
from .roll import Roll
from .signing import note_id, write


class Circle:
    def __init__(self, minutes: Minutes, own_keys: Collection[bytes]) -> None:
        assert minutes.founding is not None
        self.minutes, self.id, self.is_own = minutes, minutes.id, minutes.is_own
        self.founding: Founding = minutes.founding
        self.version = minutes.version
        self.notes = minutes.in_order
        self._own_keys = frozenset(own_keys)
        self.counted: set[bytes] = set()
        """A strike is in it once its past counts. The rest of its judgement needs the matches."""
        self._lone = {held.id for held in self.notes[1:] if len(self.past_of(held).voices) == 1}
        self._trusted = self._vouched() if self._lone and not self.is_own else set(self._lone)
        self.roll = self._roll_of(self._trusted if self._lone - self._trusted else set())
        while True:
            self._count()
            before, self.roll = self.roll, self._roll_of(self.counted)
            if self.roll is before:
                break

    @property
    def name(self) -> str:
        return self.founding.name

    @property
    def is_founded(self) -> bool:
        return self.id in self.counted

    def past_of(self, held: Held) -> Roll:
        return self.minutes.roll_after(held.past)

    def is_open(self, held: Held) -> bool:
        """Whether all that it rests on counts, so that it can be put to those who have to sign."""
        return held.note.cites <= self.counted

    def quorum_of(self, held: Held) -> Quorum | None:
        needed = self._quorum_for(held.body, self.past_of(held))
        return None if needed is None else self.with_second_voice(held, needed)

    def _quorum_for(self, body: Body, past: Roll) -> Quorum | None:
        """None for a correction of a sheet that we lack."""
        if isinstance(body, Membership):
            return quorum.for_membership(body, past)
        if isinstance(body, Payment):
            return quorum.for_payment(body, past)
        if isinstance(body, Strike):
            return quorum.NOBODY_NEEDED
        if (earlier := self.minutes.replaced_by(body)) is None:
            return None
        versions = [body, *(self.minutes.sheets[id] for id in earlier)]
        return quorum.for_sheet({player for sheet in versions for player in sheet.players}, past)

    def with_second_voice(self, held: Held, needed: Quorum) -> Quorum:
        """What is needed here, given what the note's own past asks for."""
        if self.is_own:
            return quorum.NOBODY_NEEDED
        if held.id in self._trusted or held.id not in self._lone:
            return needed
        return Quorum(tuple((*way, Need(self._others(held), 1)) for way in needed.ways))

    def signers(self, held: Held, keys: Collection[bytes] | None = None) -> set[str]:
        """As the note's own past knows them. `keys` stand in for those that have agreed."""
        keys, past = held.agreed if keys is None else keys, self.past_of(held)
        signers = quorum.signers_among(keys, past)
        for key in keys:
            owner = self.roll.get(key.hex())
            if owner is not None and key in owner.keys and past.get(key.hex()) is None:
                signers.add(owner.id)
                if not isinstance(held.body, Membership):
                    known = filter(None, map(past.get, owner.aliases))
                    signers.add(next(known, owner).id)
        return signers

    def write(
        self,
        bodies: Iterable[Body],
        identity: Identity,
        unix_time: int,
        after: Sequence[bytes] = (),
    ) -> Iterator[Written]:
        """Notes that do not rest on each other. `after` are earlier strikes of the same thing."""
        cites = frozenset([*after, *self.heads][:MAX_ARRAY])
        alone = quorum.signers_among([identity.key], self.roll)
        for body in bodies:
            yield (written := write(Note(self.id, cites, identity.key, unix_time, body), identity))
            needed = quorum.NOBODY_NEEDED if self.is_own else self._quorum_for(body, self.roll)
            if len(self.roll.voices) == 1 and needed is not None and needed.is_met(alone):
                cites = frozenset([note_id(written.note)])

    @cached_property
    def heads(self) -> list[bytes]:
        """A lone voice cites everything, so that whoever joins later vouches for all of it."""
        is_lone = len(self.roll.voices) == 1
        known = [
            held
            for held in self.notes
            if held.id in self.counted and (is_lone or isinstance(held.body, Membership))
        ]
        cited = {id for held in known for id in held.note.cites}
        # If there are too many, those that one member could make alone are left out.
        heads = sorted((h for h in known if h.id not in cited), key=lambda h: -len(h.agreed))
        return [held.id for held in heads]

    def _count(self) -> None:
        self.counted = set()
        for held in self.notes:
            if not self.is_open(held):
                continue
            if held.id in self._lone and not self._others(held):
                self._trusted.add(held.id)
            needed = self.quorum_of(held)
            if needed is not None and needed.is_met(self.signers(held)):
                self.counted.add(held.id)

    def _others(self, held: Held) -> frozenset[str]:
        """Today's voices, but for the note's writer."""
        writer = self.roll.get(held.note.writer.hex())
        return self.roll.voices - {writer.id if writer else ""}

    def _roll_of(self, ids: Collection[bytes]) -> Roll:
        changes = (id for id in ids if isinstance(self.minutes.notes[id].body, Membership))
        return self.minutes.roll_after(frozenset(changes))

    def _vouched(self) -> set[bytes]:
        vouched, queue = set[bytes](), [held.id for held in self._signed_in_company()]
        for id in queue:
            if id not in vouched:
                vouched.add(id)
                queue += self.minutes.notes[id].note.cites
        return vouched or set(self._lone)

    def _signed_in_company(self) -> Iterator[Held]:
        for held in self.notes[1:]:
            if held.agreed & self._own_keys:
                after = held.past | {held.id} if held.is_carried else held.past
                if len(self.minutes.roll_after(after).voices) > 1:
                    yield held

"""The member who cheats. He reads every note, cites any past, and has any number of keys."""

from dataclasses import replace

from harness.circles import match_of, sheet_with
from skatnet.records.circle import signing
from skatnet.records.circle.sheets import sheet_id
from skatnet.wire.codec import MAX_ARRAY, encode
from skatnet.wire.notes import (
    Admission,
    Answer,
    Note,
    Notes,
    NotesHeld,
    Payment,
    Removal,
    SamePerson,
    Somebody,
    Stakes,
    Strike,
    Terms,
    Written,
    decode_minute,
)

NAME = "Max"
FLOOD = 70


class Cheat:
    def __init__(self, world):
        self.world, self.chance = world, world.chance
        self.identity = world.new_identity(NAME)
        self.somebody = Somebody(NAME, self.identity.key)
        self.guest = world.new_identity("Gustav")
        """He sometimes sits down with this key too, and nobody knows."""
        self.ghosts = [world.new_identity(NAME) for _ in range(3)]
        self.withheld = []
        self._victim = None

    # What is true, he signs at once, late or never

    def answer(self, note, to, *, is_late):
        answers = [signing.answer(note, each, agrees=True) for each in (self.identity, self.guest)]
        if is_late:
            self.withheld += answers
        else:
            self.hand_over(answers, to)

    def answer_with_a_later_key(self, note, to):
        self._victim, later = to, self.world.new_identity(NAME)
        pairing = self._pairing(later, self._latest())
        self.hand_over([*pairing, signing.answer(note, later, agrees=True)], to)

    def hand_over(self, minutes, to):
        minutes = [each if isinstance(each, bytes) else encode(each) for each in minutes]
        self.chance.shuffle(minutes)
        to.start()
        to.seat.link_up(self.identity.key)
        for first in range(0, len(minutes), MAX_ARRAY):
            batch = tuple(minutes[first : first + MAX_ARRAY])
            to.seat.take(self.identity.key, Notes(self.world.circle, batch))

    # What is false

    def try_something(self, victim):
        trick, self._victim = self.chance.choice(TRICKS), victim
        if (minutes := trick(self)) is not None:
            self.world.saw(trick.__name__)
            self.hand_over(minutes, victim)

    @property
    def _circle(self):
        return self._victim.folder.get(self.world.circle)

    def _latest(self):
        return [held.id for held in self._circle.notes if held.id in self.world.changes][-8:]

    def _past(self):
        if self.chance.random() < 0.4:
            return [self.world.circle]
        counted = [held.id for held in self._circle.notes if held.id in self._circle.counted]
        return self.chance.choice([self._latest(), self.chance.choices(counted, k=2)])

    def _signed(self, body, past=None, signers=None):
        cites, time = frozenset(past or self._past()), self.chance.randrange(2**30)
        note = Note(self.world.circle, cites, self.identity.key, time, body)
        written = signing.write(note, self.identity)
        id = signing.note_id(written.note)
        signers = [*self.ghosts, self.guest] if signers is None else signers
        return [written, *(signing.answer(id, each, agrees=True) for each in signers)]

    def _pairing(self, identity, past=None):
        if NAME in self.world.truth.members:
            self.world.insiders.add(identity.key)
        body = SamePerson(self.somebody, Somebody(NAME, identity.key))
        return self._signed(body, past, [identity])

    def _ghost(self, number=0):
        return Somebody(NAME, self.ghosts[number].key)

    def _friend(self):
        friend = self.chance.choice(self.world.members)
        return self.chance.choice([friend.somebody, Somebody(friend.name, None)])

    def _false_sheet(self, replaces=None):
        third = self.chance.choice([Somebody("Kurt", None), self._ghost()])
        players = self.somebody, self._friend(), third
        return sheet_with(players, [(0, 240)], self.world.day, replaces=replaces)

    def _entry(self):
        book = self._victim.book(self.world.circle)
        ids = sorted([*book.entries, *book.payments])
        return book, self.chance.choice(ids) if ids else None

    def false_sheet(self):
        return self._signed(self._false_sheet())

    def false_correction(self):
        sheets = sorted(self._victim.book(self.world.circle).sheets.values())
        return self._signed(self._false_sheet(self.chance.choice(sheets))) if sheets else None

    def copied_sheet(self):
        sheets = [
            s for s in self._circle.minutes.sheets.values() if sheet_id(s) in self.world.sheets
        ]
        if not sheets:
            return None
        sheet = self.chance.choice(sheets)
        return [*self._signed(sheet), *self._signed(replace(sheet, part=2))]

    def false_payment(self):
        payee = self.chance.choice([self._friend(), self._ghost(), Somebody("Kurt", None)])
        return self._signed(Payment(self.world.day, self.somebody, payee, 5000))

    def payment_between_ghosts(self):
        """And then he turns out to be the payer."""
        payer = self.world.new_identity(NAME)
        payment = Payment(self.world.day, Somebody(NAME, payer.key), self._ghost(), 5000)
        return [*self._signed(payment), *self._pairing(payer)]

    def false_strike(self):
        book, id = self._entry()
        if id is None:
            return None
        keys = tuple(map(bytes.fromhex, sorted(book.keys[id])))
        parts = [(0, False), (1, False), *book.struck[id]]
        strikes = [Strike(bytes.fromhex(id), *p, p in book.struck[id], keys) for p in parts]
        return [minute for strike in strikes for minute in self._signed(strike)]

    def pardon_for_his_guest(self):
        for id, match in self._victim.book(self.world.circle).entries.items():
            for booking in match.bookings:
                if match.people[booking.leaver].name == "Gustav":
                    strike = Strike(
                        bytes.fromhex(id), booking.number, True, False, (self.guest.key,)
                    )
                    return self._signed(strike)
        return None

    def false_terms(self):
        return self._signed(Terms(Stakes(500), b""))

    def false_removal(self):
        return self._signed(Removal(self._friend()))

    def ghost_member(self):
        """Who then signs a sheet with him."""
        admission = self._signed(Admission(self._ghost()))
        return [
            *admission,
            *self._signed(self._false_sheet(), [signing.note_id(admission[0].note)]),
        ]

    def taking_a_name(self):
        person = self.chance.choice([self._friend(), Somebody("Kurt", None)])
        other, is_lost = (
            self.chance.choice([self.somebody, self._ghost()]),
            self.chance.random() < 0.5,
        )
        return self._signed(SamePerson(person, other, is_lost))

    def replayed_signatures(self):
        written, *_own = self._signed(self._false_sheet(), self._latest())
        id, minutes = signing.note_id(written.note), [written]
        for held in self._circle.notes[-12:]:
            for old in map(decode_minute, held.minutes):
                if isinstance(old, Answer):
                    minutes += [replace(old, note=id, agrees=True), replace(old, agrees=True), old]
                elif isinstance(old, Written):
                    again = encode(replace(held.note, written=held.note.written + 1))
                    minutes += [Answer(id, held.note.writer, True, old.signature)]
                    minutes += [Written(again, old.signature)]
        return minutes

    def damaged_minutes(self):
        minutes = []
        for held in self._circle.notes[-8:]:
            data = bytearray(held.minute)
            data[self.chance.randrange(len(data))] ^= 1 << self.chance.randrange(8)
            minutes += [bytes(data), held.minute[: self.chance.randrange(len(data))]]
        return minutes

    def flood(self):
        """Of new keys, with other ones for another member."""
        if "flood" in self.world.seen or self.chance.random() < 0.5:
            return None
        halves = [
            [m for _ in range(FLOOD // 2) for m in self._pairing(self.world.new_identity(NAME))]
            for _half in range(2)
        ]
        self.hand_over(halves[0], self.chance.choice(self.world.members))
        return halves[1]

    def match_with_himself(self):
        second = self.world.new_identity(NAME)
        players = self.somebody, Somebody(NAME, second.key), self._ghost()
        match = match_of(
            self.world.new_id(), players, [(0, 240)], self.world.circle, self.world.day
        )
        self._victim.matches[match.id] = match
        return self._pairing(second)

    def eavesdropping(self):
        """With a key that the list does not know, or one that he is about to pair."""
        spy, victim = self.world.new_identity(NAME), self._victim
        if NAME in self.world.truth.members:
            minutes = self._signed(Admission(Somebody(NAME, spy.key)), signers=())
        else:
            minutes = self._pairing(spy)[:1]
        self.hand_over(minutes, victim)
        keys = [self.identity.key]
        if NAME in self.world.truth.members or self.world.removal_of_cheat in self._circle.counted:
            keys.append(spy.key)
        victim.read()
        for key in keys:
            victim.seat.link_up(key)
            victim.seat.take(key, NotesHeld(self.world.circle, b""))
        for key, message in victim.seat.messages(1000):
            self.world.witness.message_passes(victim, key, message)
        return []


TRICKS = (
    Cheat.false_sheet,
    Cheat.false_correction,
    Cheat.copied_sheet,
    Cheat.false_payment,
    Cheat.payment_between_ghosts,
    Cheat.false_strike,
    Cheat.pardon_for_his_guest,
    Cheat.false_terms,
    Cheat.false_removal,
    Cheat.ghost_member,
    Cheat.taking_a_name,
    Cheat.replayed_signatures,
    Cheat.damaged_minutes,
    Cheat.flood,
    Cheat.match_with_himself,
    Cheat.eavesdropping,
)

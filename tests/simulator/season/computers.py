"""An honest person's computer, and how two of them meet."""

from itertools import combinations, permutations

from skatnet.records.circle.book import Book, counts_for
from skatnet.records.circle.folder import CircleFolder, packed, unpacked
from skatnet.records.circle.seat import CircleSeat
from skatnet.wire.codec import Decoder, encode
from skatnet.wire.notes import CircleMessage, Somebody

decode_message = Decoder(CircleMessage)


class Computer:
    def __init__(self, name, identity):
        self.name, self.identity, self.key = name, identity, identity.key
        self.somebody = Somebody(name, self.key)
        self.folder = CircleFolder(None, [self.key])
        self.matches = {}
        self.start()

    def start(self):
        """A new run of the program."""
        self.seat = CircleSeat(self.folder, self.identity)

    def read(self):
        self.seat.read(list(self.matches.values()))

    def book(self, circle):
        return Book(self.folder.get(circle), self.matches.values())

    def send_file(self, circle, other, chance):
        held = self.folder.get(circle)
        minutes = [minute for note in held.notes for minute in note.minutes]
        chance.shuffle(minutes)
        other.folder.add(*unpacked(packed(circle, minutes)))
        other.matches |= {id: m for id, m in self.matches.items() if counts_for(held, m)}


class Gathering:
    """Computers at one table. After `patience` messages all links break."""

    def __init__(self, computers, witness, patience=None):
        self.computers = {each.key: each for each in computers}
        self.witness, self.patience = witness, patience
        for each in computers:
            each.start()
        for one, other in combinations(computers, 2):
            one.seat.link_up(other.key)
            other.seat.link_up(one.key)

    def swap(self):
        while self._deliver():
            pass
        for one, other in permutations(self.computers.values(), 2):
            for id, match in one.matches.items() if self.patience != 0 else ():
                if id not in other.matches and one.seat.shares(match, other.key):
                    self.witness.match_passes(one, other.key)
                    other.matches[id] = match

    def talk(self, is_true):
        """Until nobody is asked anything more. Returns whether anyone was."""
        has_asked = False
        while True:
            self.swap()
            for each in self.computers.values():
                each.read()
            self.swap()  # what a guest has to sign shows only in the list
            due = [
                (each, matter)
                for each in self.computers.values()
                for matter in each.seat.matters({})
                if matter.is_due
            ]
            for each, matter in due:
                each.seat.answer(matter, agrees=is_true(matter))
            if not due:
                return has_asked
            has_asked = True

    def _deliver(self):
        sent = [(one, *each) for one in self.computers.values() for each in one.seat.messages(4)]
        for sender, key, message in sent:
            if self.patience == 0:
                return False
            self.patience = self.patience and self.patience - 1
            self.witness.message_passes(sender, key, message)
            self.computers[key].seat.take(sender.key, decode_message(encode(message)))
        return bool(sent)

"""People, notes and matches for the tests of a circle."""

import hashlib

from skatnet.crypto.identity import Identity
from skatnet.records.circle import signing
from skatnet.records.circle.book import Book
from skatnet.records.circle.folder import CircleFolder
from skatnet.records.circle.roll import person_of
from skatnet.records.circle.seat import CircleSeat
from skatnet.records.circle.sheets import day_from, sheet_of
from skatnet.records.paper import PaperList
from skatnet.records.results import Booking, MatchResult, SheetLine, Standing, Wager
from skatnet.rules import Scoring
from skatnet.wire.codec import encode
from skatnet.wire.notes import Founding, Note, NotesHeld, Somebody, Stakes, Strike, Terms

DAY, ONE_CENT = 20_000, Stakes(1)


def _lines(seats, deals):
    """Each deal is the declarer's seat and points."""
    everyone, nothing = tuple(range(seats)), (0,) * seats
    return tuple(
        SheetLine(
            everyone, tuple(points * (n == seat) for n in everyone), nothing, seat, won=points > 0
        )
        for seat, points in deals
    )


def sheet_with(players, deals, day=DAY, stakes=ONE_CENT, replaces=None):
    paper = PaperList(day_from(day), tuple(map(person_of, players)), _lines(len(players), deals))
    return sheet_of(paper, Scoring.CLASSIC, stakes, replaces=replaces)


def match_of(id, players, deals, circle, day=DAY, stakes=ONE_CENT, leaver=None):
    """The `leaver` is charged 48 points for one more deal."""
    seats = range(len(players))
    leads = [48 - 48 * len(seats) * (seat == leaver) for seat in seats]
    return MatchResult(
        id,
        day * 86400,
        tuple(Standing(person_of(each), each.name, 0, 0) for each in players),
        _lines(len(players), deals),
        () if leaver is None else (Booking(len(deals) + 1, leaver, "", leads),),
        wager=circle and Wager(circle.hex(), signing.stake_in(stakes), stakes.cap, day_from(day)),
    ).recounted()


def identity(who):
    return Identity(hashlib.sha256(who.encode()).digest())


def key(who):
    return identity(who).key


def keyed(who):
    """Anna2 is Anna's second key."""
    return Somebody(who.rstrip("0123456789"), key(who))


def named(name):
    return Somebody(name, None)


def people(text):
    return tuple(map(keyed, text.split()))


class Company:
    """One circle, as the first founder's computer holds it."""

    def __init__(self, founders="Anna Bruno Clara Dora", names="", data_dir=None, matches=()):
        first, *others = founders.split()
        self.folder, self.minutes, self.matches = CircleFolder(data_dir, [key(first)]), [], []
        members = (*people(founders), *map(named, names.split()))
        founding = Founding("Stammtisch", 60, Terms(ONE_CENT, b""), members, matches)
        written = signing.write(Note(None, frozenset(), key(first), 0, founding), identity(first))
        self.id = signing.note_id(written.note)
        self.add(written)
        self.sign(self.id, " ".join(others))

    @property
    def circle(self):
        return self.folder.get(self.id)

    @property
    def book(self):
        return Book(self.circle, self.matches)

    @property
    def balances(self):
        return {each.person.name: each.open for each in self.book.cash_box.balances if each.open}

    def add(self, *minutes):
        self.minutes += map(encode, minutes)
        self.folder.add(self.id, self.minutes[len(self.minutes) - len(minutes) :])

    def write(self, body, signers, *, past=None, after=()):
        """The first of the `signers` writes it, as the product would unless a `past` is given."""
        writer, *others = signers.split()
        time = len(self.minutes)
        if past is None:
            (written,) = self.circle.write([body], identity(writer), time, after)
        else:
            note = Note(self.id, frozenset(past), key(writer), time, body)
            written = signing.write(note, identity(writer))
        self.add(written)
        self.sign(id := signing.note_id(written.note), " ".join(others))
        return id

    def sign(self, note, signers, *, agrees=True):
        self.add(*(signing.answer(note, identity(who), agrees=agrees) for who in signers.split()))

    def counts(self, note):
        if (held := self.circle.minutes.notes.get(note)) and isinstance(held.body, Strike):
            return note in self.book.strikes[held.body.target.hex()]
        return note in self.circle.counted

    def play(self, players, deals, **more):
        id = f"{len(self.matches) + 1:064x}"
        self.matches.append(match_of(id, people(players), deals, self.id, **more))
        return id

    def strike(self, target, deal=0, *, is_charge=False, restores=False):
        keys = tuple(map(bytes.fromhex, sorted(self.book.keys[target])))
        return Strike(bytes.fromhex(target), deal, is_charge, restores, keys)

    def read_by(self, who):
        folder = CircleFolder(None, [key(who)])
        folder.add(self.id, self.minutes)
        return Book(folder.get(self.id), self.matches)

    def sent_to(self, who):
        """Anna's messages for someone at the table who says that they hold nothing."""
        seat = CircleSeat(self.folder, identity("Anna"))
        seat.read(self.matches)
        seat.link_up(key(who))
        seat.take(key(who), NotesHeld(self.id, b""))
        return [message for _key, message in seat.messages(1000)]

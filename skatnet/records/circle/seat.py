"""A circle's business at one seat: swapping notes, and what its player should be asked.

It is given the keys at the table and their messages, and answers with messages. It does no I/O,
so the simulator drives it just as a table does.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ...base.safe_text import looks_like
from ...crypto.identity import Identity
from ...wire.codec import encode
from ...wire.messages import Objection
from ...wire.notes import CircleLabel, CircleMessage, SamePerson, Somebody, Strike
from ...wire.statements import Player
from ..results import MatchResult, key_in
from . import signing
from .book import Book, counts_for
from .circle import Circle
from .exchange import Allowance, Exchange, readers_of
from .folder import CircleFolder
from .matters import Matter, for_guest, matters_in
from .roll import somebody_of


@dataclass(frozen=True, slots=True)
class Lookalike:
    """Someone at the table has the name of a person in the list, and a key that it lacks."""

    player: Somebody
    person: Somebody
    circle: bytes
    circle_name: str


def label_of(circle: Circle) -> CircleLabel:
    """Also of one that is only proposed."""
    founding = circle.founding
    terms = circle.roll.terms if circle.is_founded else founding.terms
    return CircleLabel(circle.id, founding.name, founding.zone, terms.stakes)


class CircleSeat:
    def __init__(self, folder: CircleFolder, identity: Identity) -> None:
        self.folder, self._identity, self._key = folder, identity, identity.key
        self._exchanges: dict[bytes, Exchange] = {}
        self._allowances = defaultdict[bytes, Allowance](Allowance)
        self._results: Sequence[MatchResult] = ()
        self._books: dict[bytes, Book] = {}

    @property
    def circles(self) -> list[Circle]:
        """Those in which this seat's key has a voice."""
        return [each for each in self.folder.circles if each.roll.is_voice(self._key)]

    def link_up(self, key: bytes) -> None:
        self._exchanges[key] = Exchange(self.folder, self._key, key, self._allowances[key])

    def link_down(self, key: bytes) -> None:
        self._exchanges.pop(key, None)

    def take(self, key: bytes, message: CircleMessage) -> None:
        """Raises `Failure` if it cannot be stored."""
        if key in self._exchanges:
            self._exchanges[key].take(message)

    def messages(self, most: int) -> Iterator[tuple[bytes, CircleMessage]]:
        """Up to that many for each key."""
        for key, exchange in self._exchanges.items():
            exchange.look(self._books)
            for _number in range(most):
                if (message := exchange.next_message()) is None:
                    break
                yield key, message

    def shares(self, match: MatchResult, key: bytes) -> bool:
        """Whether that key may have the match as a member, and knows by now that we may give it."""
        exchange = self._exchanges.get(key)
        return exchange is not None and any(
            each.roll.is_voice(key) and exchange.is_in_step(each) and counts_for(each, match)
            for each in self.circles
        )

    def objection_to(self, label: CircleLabel | None) -> Objection:
        if label is None:
            return Objection.NONE
        for circle in self.circles:
            if label.circle is None and looks_like(label.name) == looks_like(circle.name):
                return Objection.HAS_NAMESAKE
            if label.circle == circle.id and label != label_of(circle):
                return Objection.OTHER_TERMS
        return Objection.NONE

    # What needs the matches. It may take a moment, so it is for the time between them.

    def read(self, results: Sequence[MatchResult]) -> None:
        """Bring the lists up to date with the notes, and with these stored matches."""
        is_new, self._results = results is not self._results, results
        old, self._books = self._books, {}
        for circle in self.folder.circles:
            if circle.id in old and old[circle.id].circle is circle and not is_new:
                self._books[circle.id] = old[circle.id]
            elif self._key in readers_of(circle):
                self._books[circle.id] = Book(circle, results)

    def matters(self, names: Mapping[bytes, str]) -> list[Matter]:
        """All that waits, as of the last `read`. `names` are of those at the table."""
        own = [
            m for book in self._books.values() for m in matters_in(book, self._key, self._results)
        ]
        petitions = {
            id: for_guest(
                replace(m, writer=names.get(key, "?"), reader=self._key.hex()), self._results
            )
            for key, exchange in self._exchanges.items()
            for id, m in exchange.petitions.items()
        }
        return [*own, *filter(None, petitions.values())]

    def has_counted(self, matter: Matter) -> bool:
        book, id = self._books.get(matter.circle), matter.notes[0]
        if book is not None and isinstance(matter.body, Strike):
            return id in book.strikes[matter.body.target.hex()]
        return book is not None and id in book.circle.counted

    def answer(self, matter: Matter, *, agrees: bool) -> None:
        """Raises `Failure` if it cannot be stored."""
        answers = [encode(signing.answer(id, self._identity, agrees=agrees)) for id in matter.notes]
        if matter.circle in self._books:
            self.folder.add(matter.circle, answers)
        for exchange in self._exchanges.values():
            if exchange.petitions.pop(matter.notes[0], None):
                exchange.answer(matter.circle, answers[0])

    def lookalikes(self, players: Collection[Player]) -> Iterator[Lookalike]:
        for book in self._books.values():
            circle, roll = book.circle, book.roll
            proposed = {
                each.held.body.other.key
                for each in book.waiting
                if isinstance(each.held.body, SamePerson)
            }
            listed = {person for match in book.entries.values() for person in match.people}
            # A guest's key is their own business, but a mere name in the list is the circle's.
            people = [each.somebody for each in roll.people if each.is_member]
            people += [somebody_of(each) for each in listed if not key_in(each.id)]
            for player in players if roll.is_voice(self._key) else ():
                known = roll.get(player.key.hex())
                is_new = known is None or (known.is_member and player.key not in known.keys)
                if is_new and not player.bot and player.key not in proposed:
                    same = (p for p in people if looks_like(p.name) == looks_like(player.name))
                    if (person := next(same, None)) is not None:
                        yield Lookalike(
                            Somebody(player.name, player.key), person, circle.id, circle.name
                        )

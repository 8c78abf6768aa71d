"""A circle's list: the matches and sheets that count, less what is struck, and the payments."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Set
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple

from ...wire.notes import Founding, Payment, Sheet, Strike
from ..cash import CashBox, Paid
from ..results import Booking, MatchResult, Person, Wager
from ..season import day_of
from . import quorum, sheets
from .circle import Circle
from .minutes import HeldNote, keys_in
from .quorum import Quorum
from .roll import Roll, person_of
from .signing import evening_at, stake_in


class Part(NamedTuple):
    """Of a match, as a strike names it."""

    deal: int = 0
    is_charge: bool = False


WHOLE = Part()
_NOTHING = frozenset[Part]()


@dataclass(frozen=True, slots=True)
class Waiting:
    held: HeldNote
    awaited: frozenset[str]
    """Whose signature would help, as `Circle.signers` names them."""


def with_people(match: MatchResult, roll: Roll) -> MatchResult:
    people = [roll.known_as(person) for person in match.people]
    if people == match.people:
        return match
    seats = zip(match.players, people, strict=True)
    return replace(match, players=tuple(replace(each, person=person) for each, person in seats))


def without(match: MatchResult, struck: Set[Part]) -> MatchResult | None:
    if not struck or WHOLE in struck:
        return None if struck else match
    lines = (line for n, line in enumerate(match.lines, 1) if Part(n) not in struck)
    bookings = (each for each in match.bookings if Part(each.number, True) not in struck)
    return replace(match, lines=tuple(lines), bookings=tuple(bookings)).recounted()


def is_founded_on(founding: Founding, match: MatchResult) -> bool:
    """Only among founders. Whoever joins later has not agreed to a stake for it."""
    if bytes.fromhex(match.id) not in founding.matches:
        return False
    people = {person.id for person in match.people if not person.bot}
    return len(people) > 1 and people <= {key.hex() for key in keys_in(founding)}


def counts_for(circle: Circle, match: MatchResult) -> bool:
    if circle.is_own:
        return True
    is_named = match.wager is not None and match.wager.circle == circle.id.hex()
    if not (is_named or is_founded_on(circle.founding, match)):
        return False
    people = (circle.roll.get(person.id) for person in match.people if not person.bot)
    return len({each for each in people if each is not None and each.was_member}) > 1


def among_people(match: MatchResult) -> MatchResult:
    """A bot has no purse, so the others settle as if it had not been at the table."""
    people = [seat for seat, person in enumerate(match.people) if not person.bot]
    if len(people) == len(match.players):
        return match

    def charge(booking: Booking) -> Booking:
        leads, seats = booking.leads, len(booking.leads)
        among = [
            sum(leads[seat] - leads[other] for other in people) // seats if seat in people else 0
            for seat in range(seats)
        ]
        among[max(people, key=among.__getitem__)] -= sum(among)  # what rounding has left over
        return booking._replace(leads=among)

    lines = (
        line._replace(seated=[seat for seat in people if not line.seated or seat in line.seated])
        for line in match.lines
    )
    bookings = tuple(map(charge, match.bookings))
    return replace(match, lines=tuple(lines), bookings=bookings).recounted()


def as_settled_in(match: MatchResult, circle: bytes, founding: Founding) -> MatchResult:
    """As the circle settles it. The founding's stakes are for a match that names no others."""
    if match.wager is None or match.wager.circle != circle.hex():
        stakes, evening = founding.terms.stakes, evening_at(match.started, founding.zone)
        match = replace(match, wager=Wager(circle.hex(), stake_in(stakes), stakes.cap, evening))
    return among_people(match)


class Book:
    def __init__(self, circle: Circle, matches: Iterable[MatchResult], roll: Roll | None = None):
        """`roll` says who is who, if that is not only the circle's own."""
        self.circle, self.roll = circle, roll or circle.roll
        self.entries: dict[str, MatchResult] = {}
        """As they are before any strike."""
        self.payments: dict[str, Paid] = {}
        self.sheets: dict[str, bytes] = {}
        """For each evening with real cards, the id of the sheet that counts."""
        self.keys = defaultdict[str, set[str]](set)
        """Those of the people in each entry or payment, in hex."""
        self.struck = defaultdict[str, set[Part]](set)
        self.strikes = defaultdict[str, list[bytes]](list)
        """The notes that have counted, for each target."""
        self.waiting: list[Waiting] = []
        self._seen: dict[bytes, frozenset[Part]] = {}
        """For each strike, what is struck by it and by those that it cites."""
        self._leads: dict[tuple[str, frozenset[Part]], Counter[Person]] = {}
        self._held: set[str] = set()
        for match in matches:
            self._held.add(match.id)
            if counts_for(circle, match):
                entry = with_people(match, self.roll)
                if not circle.is_own:
                    entry = as_settled_in(entry, circle.id, circle.founding)
                self.entries[match.id] = entry
                self.keys[match.id] = {person.id for person in match.people if not person.bot}
        self._take_sheets()
        for held in circle.notes:
            if isinstance(held.body, Payment) and held.id in circle.counted:
                self.payments[held.id.hex()] = self.paid_in(held.id, held.body)
                self.keys[held.id.hex()] = {key.hex() for key in keys_in(held.body)}
        for held in filter(circle.is_open, circle.notes):
            if isinstance(held.body, Strike):
                self._take_strike(held, held.body)
            elif held.id not in circle.counted and not self._is_outdated(held):
                self._wait(held, circle.quorum_of(held))

    @cached_property
    def matches(self) -> list[MatchResult]:
        """The oldest first."""
        left = (without(each, self.struck.get(id, set())) for id, each in self.entries.items())
        return sorted(filter(None, left), key=lambda each: (each.started, each.id))

    @property
    def paid(self) -> list[Paid]:
        return [each for id, each in self.payments.items() if WHOLE not in self.struck.get(id, ())]

    @cached_property
    def cash_box(self) -> CashBox:
        return CashBox(self.matches, self.paid)

    @cached_property
    def days(self) -> defaultdict[date, list[MatchResult]]:
        days = defaultdict[date, list[MatchResult]](list)
        for match in self.matches:
            days[day_of(match)].append(match)
        return days

    @property
    def is_incomplete(self) -> bool:
        """A new member gets the notes first. Other missing matches leave no trace."""
        founding = self.circle.founding
        is_counted = len(keys_in(founding)) > 1
        return is_counted and any(each.hex() not in self._held for each in founding.matches)

    def evening_of(self, sheet: bytes) -> str | None:
        """It keeps the id of its first sheet. None if one on the way there is missing."""
        lineage = self.circle.minutes.lineage_of(sheet)
        return None if lineage is None else lineage.first.hex()

    def rank_of(self, sheet: bytes) -> tuple[int, bytes]:
        """Of an evening's sheets the one that corrects the most counts, and then the last by id."""
        lineage = self.circle.minutes.lineage_of(sheet)
        return -1 if lineage is None else lineage.corrections, sheet

    def result_of(self, sheet: Sheet, evening: str) -> MatchResult:
        return with_people(sheets.result_of(sheet, evening, self.circle.id.hex()), self.roll)

    def paid_in(self, id: bytes, payment: Payment) -> Paid:
        payer, payee = (self.roll.known_as(person_of(p)) for p in (payment.payer, payment.payee))
        return Paid(id.hex(), sheets.day_from(payment.day), payer, payee, payment.cents)

    def people_in(self, target: str) -> list[Person]:
        return list(self._leads_in(target, _NOTHING))

    def _leads_in(self, target: str, struck: frozenset[Part]) -> Counter[Person]:
        """What it is worth to each person: in points, or for a payment in cents."""
        if (target, struck) in self._leads:
            return self._leads[target, struck]
        leads = self._leads[target, struck] = Counter[Person]()
        if (paid := self.payments.get(target)) is not None and WHOLE not in struck:
            leads[paid.payer] += paid.cents
            leads[paid.payee] -= paid.cents
        match = without(self.entries[target], struck) if target in self.entries else None
        for player in match.players if match else ():
            leads[player.person] += player.lead
        return leads

    def struck_after(self, strike: Strike) -> set[Part]:
        before, part = self.struck[strike.target.hex()], Part(strike.deal, strike.is_charge)
        return before - {part} if strike.restores else before | {part}

    def has(self, strike: Strike) -> bool:
        """Whether what it names is in the list. A row on paper is corrected, and not struck."""
        target = strike.target.hex()
        match = self.entries.get(target)
        if match is None or match.is_paper or not strike.deal:
            return not strike.deal and (match is not None or target in self.payments)
        if strike.is_charge:
            return any(booking.number == strike.deal for booking in match.bookings)
        return strike.deal <= match.deals

    def _take_sheets(self) -> None:
        minutes = self.circle.minutes
        counted = {id for note, id in minutes.sheet_ids.items() if note in self.circle.counted}
        self.sheets = {self.evening_of(id) or "": id for id in sorted(counted, key=self.rank_of)}
        for evening, id in self.sheets.items():
            self.entries[evening] = self.result_of(minutes.sheets[id], evening)
            self.keys[evening] = {key.hex() for key in keys_in(minutes.sheets[id])}

    def _is_outdated(self, held: HeldNote) -> bool:
        """A sheet that has been overtaken by another of its evening."""
        if (id := self.circle.minutes.sheet_ids.get(held.id)) is None:
            return False
        counting = self.sheets.get(self.evening_of(id) or "")
        return counting is not None and self.rank_of(counting) >= self.rank_of(id)

    def _take_strike(self, held: HeldNote, strike: Strike) -> None:
        if not self.has(strike):
            return
        circle, target, after = self.circle, strike.target.hex(), self.struck_after(strike)
        needed = circle.with_second_voice(held, self._quorum_for(held, strike))
        if needed.is_met(circle.signers(held)):
            self.struck[target] = after
            self.strikes[target].append(held.id)
        elif after != self.struck[target]:
            self._wait(held, needed)

    def _quorum_for(self, held: HeldNote, strike: Strike) -> Quorum:
        target, past = strike.target.hex(), self.circle.past_of(held)
        losers = (self._signer(each, target, held) for each in self._losers(held, strike))
        # By the past, or a bystander could undo a pardon by owning up to a guest's key.
        players, dropped = {each.id for each in map(past.get, self.keys[target]) if each}, None
        if strike.is_charge and not strike.restores:
            match = self.entries[target]
            leaver = next(each.leaver for each in match.bookings if each.number == strike.deal)
            dropped = self._signer(match.people[leaver], target, held)
        return quorum.for_strike(filter(None, losers), past, players, dropped)

    def _losers(self, held: HeldNote, strike: Strike) -> set[Person]:
        """By itself, and after the strikes that it cites.

        Never after the others: a late signature under one of those would take this one back.
        """
        target, part = strike.target.hex(), frozenset([Part(strike.deal, strike.is_charge)])
        cited = (self.circle.minutes.notes[id] for id in held.note.cites if id in self._seen)
        same = (n for n in cited if isinstance(n.body, Strike) and n.body.target == strike.target)
        before = _NOTHING.union(*(self._seen[each.id] for each in same))
        after = self._seen[held.id] = before - part if strike.restores else before | part
        losers = set[Person]()
        for change in ((before, after), (part, _NOTHING) if strike.restores else (_NOTHING, part)):
            old, new = (self._leads_in(target, each) for each in change)
            losers |= {person for person in {*old, *new} if new[person] < old[person]}
        return losers

    def _signer(self, person: Person, target: str, held: HeldNote) -> str | None:
        """How a quorum names them, if they had a key in that past or have one in the target."""
        if (owner := self.circle.roll.get(person.id)) is None:
            return person.id if person.id in self.keys[target] else None
        for known in self.circle.as_known_to(held, owner):
            if known.keys:
                return known.id
        return owner.id if owner in map(self.circle.roll.get, self.keys[target]) else None

    def _wait(self, held: HeldNote, needed: Quorum | None) -> None:
        if needed is not None and not (held.is_withdrawn or self.circle.is_given_up):
            awaited = needed.awaited(self.circle.signers(held))
            self.waiting.append(Waiting(held, frozenset(awaited)))

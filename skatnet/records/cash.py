"""A circle's cash box: what each evening has cost, what has been paid, and what is still open."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from .results import MatchResult, Person
from .season import Account
from .settlement import fewest_payments, in_whole_cents, rounded


class Paid(NamedTuple):
    id: str
    day: date
    payer: Person
    payee: Person
    cents: int


@dataclass(frozen=True, slots=True)
class Balance:
    """One person's money over a period, in whole cents. Below 0 they owe it."""

    person: Person
    before: int
    won: int
    paid: int
    """What they have paid, less what they were paid."""

    @property
    def open(self) -> int:
        return self.before + self.won + self.paid


def capped(won: Mapping[str, Fraction], cap: int) -> Mapping[str, Fraction]:
    """Nobody loses more than the cap, and the winners share what is paid as they would have."""
    if not cap or min(won.values()) >= -cap:
        return won
    lost = {id: max(cents, Fraction(-cap)) for id, cents in won.items() if cents < 0}
    share = Fraction(-sum(lost.values()), sum(cents for cents in won.values() if cents > 0))
    return {id: lost.get(id, cents * share) for id, cents in won.items()}


def _cents_of(won: Mapping[str, int], per: int, cap: int) -> dict[str, int]:
    """From `per` times the cents. Fractions are slow, and only the cap needs them."""
    if not cap or min(won.values()) >= -cap * per:
        return rounded(won, per)
    return in_whole_cents(capped({id: Fraction(each, per) for id, each in won.items()}, cap))


def evenings_of(
    matches: Iterable[MatchResult], stake: Fraction | None = None
) -> list[tuple[date, dict[str, int]]]:
    """The cents that each person has won. `stake` takes the place of each match's own.

    Each evening is rounded by itself, so that no later one changes what it has cost.
    """
    evenings = defaultdict[tuple[date, int], list[tuple[MatchResult, int, int]]](list)
    for match in matches:
        if (wager := match.wager) is not None:
            each = wager.stake if stake is None else stake
            evenings[wager.evening, wager.cap].append((match, *each.as_integer_ratio()))
    cents = []
    for (day, cap), played in evenings.items():
        common, won = lcm(*(per for _match, _cents, per in played)), defaultdict[str, int](int)
        for match, worth, per in played:
            for player in match.players:
                won[player.person.id] += player.lead * worth * (common // per)
        cents.append((day, _cents_of(dict(sorted(won.items())), common, cap)))
    return cents


class CashBox:
    def __init__(
        self,
        matches: Sequence[MatchResult],
        paid: Sequence[Paid],
        since: date = date.min,
        until: date = date.max,
        stake: Fraction | None = None,
    ) -> None:
        """`stake` takes the place of each match's own."""
        self.stake = stake
        # A person's key may have played as a bot too, which must not hide their balance.
        people = {each.id: each for match in matches for each in match.people if not each.bot}
        before, won, settled = Counter[str](), Counter[str](), Counter[str]()
        for day, cents in evenings_of(matches, stake):
            if day <= until:
                (before if day < since else won).update(cents)
        self.paid = [each for each in paid if since <= each.day <= until]
        for each in paid:
            people.setdefault(each.payer.id, each.payer)
            people.setdefault(each.payee.id, each.payee)
            if each.day <= until:
                account = before if each.day < since else settled
                account[each.payer.id] += each.cents
                account[each.payee.id] -= each.cents
        self.balances = [
            Balance(person, before[id], won[id], settled[id])
            for id, person in sorted(people.items(), key=lambda each: (each[1].name, each[0]))
            if before[id] or id in won or id in settled
        ]

    def balance_of(self, id: str) -> Balance | None:
        return next((each for each in self.balances if each.person.id == id), None)

    @property
    def is_empty(self) -> bool:
        """The circle has not played for money."""
        return not (self.paid or any(each.before or each.won for each in self.balances))

    @property
    def payments(self) -> list[tuple[Person, Person, int]]:
        """Who pays whom how many cents, so that nothing is open."""
        return fewest_payments({each.person: each.open for each in self.balances})


Money = Fraction | CashBox | None
"""A season is settled at one stake, or by a circle's cash box, or not at all."""


def cents_won(account: Account, money: Fraction | CashBox) -> Fraction:
    if isinstance(money, Fraction):
        return account.lead * money
    balance = money.balance_of(account.id)
    return Fraction(balance.won if balance else 0)

"""Turning balances into payments.

Outside a circle, each is between two people who have played each other. The largest debtor pays
the largest creditor among their opponents. If none of those is owed anything, the money goes on
through whoever has played with both sides. Payments that run in a ring are then cancelled, so that
there are fewer of them than people.

Within a circle anyone can pay anyone. A group whose balances cancel needs one payment less than it
has people, so the fewest payments come from the most such groups.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping
from fractions import Fraction
from itertools import pairwise
from math import lcm
from typing import TypeVar

Who = TypeVar("Who", bound=Hashable)
_MOST_TO_SEARCH = 14
"""People with a balance. Each one more doubles the search, so more are settled as one group."""


def payments(
    balances: Mapping[Who, Fraction], opponents: Mapping[Who, Collection[Who]]
) -> list[tuple[Who, Who, int]]:
    """Who pays whom how many cents. The order of `balances` breaks ties."""
    people = list(balances)
    links = {who: [each for each in people if each in opponents.get(who, ())] for who in people}
    owed: dict[Who, int] = {}
    for who in people:
        if who not in owed:
            group = _ways_from(who, links)
            owed |= in_whole_cents({each: balances[each] for each in people if each in group})

    paid = defaultdict[Who, dict[Who, int]](dict)
    while any(owed.values()):
        payer = min(owed, key=owed.__getitem__)
        ways = (way for way in _ways_from(payer, links).values() if owed[way[-1]] > 0)
        way = min(ways, key=lambda way: (len(way), -owed[way[-1]]))
        cents = min(-owed[payer], owed[way[-1]])
        owed[payer], owed[way[-1]] = owed[payer] + cents, owed[way[-1]] - cents
        for giver, taker in pairwise(way):
            _pay(paid, giver, taker, cents)
    by_debt = sorted(people, key=balances.__getitem__)
    return [(who, to, cents) for who in by_debt for to, cents in paid[who].items() if cents > 0]


def fewest_payments(owed: Mapping[Who, int]) -> list[tuple[Who, Who, int]]:
    """For cents that add up to nothing. The order of `owed` breaks ties."""
    people = [who for who in owed if owed[who]]
    groups = [people] if len(people) > _MOST_TO_SEARCH else _cancelling_groups(people, owed)
    opponents = {who: group for group in groups for who in group}
    return payments({who: Fraction(owed[who]) for who in people}, opponents)


def _cancelling_groups(people: list[Who], owed: Mapping[Who, int]) -> list[list[Who]]:
    """A set of people is a bit mask. It has as many groups as its best subset, or one more."""
    totals, most, last = [0], [0], [0]
    for mask in range(1, 1 << len(people)):
        inside = (n for n in range(len(people)) if mask >> n & 1)
        best = max(inside, key=lambda n: most[mask ^ 1 << n])
        totals.append(totals[mask ^ 1 << best] + owed[people[best]])
        most.append(most[mask ^ 1 << best] + (totals[mask] == 0))
        last.append(best)
    groups, mask = list[list[Who]](), len(totals) - 1
    while mask:
        if totals[mask] == 0:
            groups.append([])
        groups[-1].append(people[last[mask]])
        mask ^= 1 << last[mask]
    return groups


def _pay(paid: defaultdict[Who, dict[Who, int]], giver: Who, taker: Who, cents: int) -> None:
    """`paid` holds each payment in both directions, and never a ring."""

    def add(way: list[Who], amount: int) -> None:
        for one, other in pairwise(way):
            paid[one][other] = paid[one].get(other, 0) + amount
            paid[other][one] = -paid[one][other]
            if not paid[one][other]:
                del paid[one][other], paid[other][one]

    way_back = _ways_from(taker, paid).get(giver, [])
    add([giver, taker], cents)
    if len(way_back) > 2:
        ring = [giver, *way_back]
        add(ring, -min((paid[one][other] for one, other in pairwise(ring)), key=abs))


def _ways_from(start: Who, links: Mapping[Who, Collection[Who]]) -> dict[Who, list[Who]]:
    """A shortest one to everyone who can be reached."""
    ways, queue = {start: [start]}, [start]
    for who in queue:
        for other in links.get(who, ()):
            if other not in ways:
                ways[other] = [*ways[who], other]
                queue.append(other)
    return ways


def in_whole_cents(exact: Mapping[Who, Fraction]) -> dict[Who, int]:
    per = lcm(*(each.denominator for each in exact.values()))
    return rounded({who: int(amount * per) for who, amount in exact.items()}, per)


def rounded(amounts: Mapping[Who, int], per: int) -> dict[Who, int]:
    """Divided by `per` so that they still add up to nothing: the largest remainders go up."""
    cents = {who: amount // per for who, amount in amounts.items()}
    for who in sorted(amounts, key=lambda each: -(amounts[each] % per))[: -sum(cents.values())]:
        cents[who] += 1
    return cents

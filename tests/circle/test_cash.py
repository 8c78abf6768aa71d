"""The cap, the rounding and the fewest payments."""

from collections import Counter
from datetime import timedelta
from itertools import combinations
from random import Random

from harness.circles import DAY, Company, people
from skatnet.records.cash import CashBox
from skatnet.records.circle.sheets import day_from
from skatnet.records.settlement import fewest_payments
from skatnet.wire.notes import Payment, Stakes

FOUR = "Anna Bruno Clara Dora"


def test_the_cap_is_for_a_whole_evening_and_the_winners_share_what_is_paid():
    circle, stakes = Company(), Stakes(1, 1, 100)
    circle.play(FOUR, [(0, 90), (1, 50)], stakes=stakes)
    circle.play(FOUR, [(3, -60)], stakes=stakes)  # without a cap: 280, 120, -80 and -320
    assert circle.balances == {"Anna": 126, "Bruno": 54, "Clara": -80, "Dora": -100}
    circle.play(FOUR, [(3, -60)], stakes=stakes, day=DAY + 1)
    assert circle.balances["Dora"] == -200


def test_a_later_evening_does_not_change_how_an_earlier_one_was_rounded():
    circle, stakes = Company(), Stakes(1, 4)
    circle.play("Anna Bruno Clara", [(0, 27)], stakes=stakes)
    first = circle.balances
    assert sorted(first.values()) in ([-7, -7, 14], [-7, -6, 13])
    circle.play("Anna Bruno Clara", [(0, 27)], stakes=stakes, day=DAY + 1)
    assert circle.balances == {name: 2 * cents for name, cents in first.items()}


def test_a_period_begins_with_what_was_open():
    circle = Company()
    for day in range(3):
        circle.play("Anna Bruno Clara", [(0, 10 + day)], day=DAY + day)
        circle.write(Payment(DAY + day, *people("Bruno Anna"), 1 + day), "Anna")
    middle = day_from(DAY) + timedelta(1)
    bruno = CashBox(circle.book.matches, circle.book.paid, middle, middle).balances[1]
    assert (bruno.person.name, bruno.before, bruno.won, bruno.paid) == ("Bruno", -9, -11, 2)


def _most_groups(cents):
    """That cancel, by trying each group for the first person."""
    if not cents:
        return 0
    others = range(1, len(cents))
    return max(
        1 + _most_groups([cents[n] for n in others if n not in group])
        for size in range(len(cents))
        for group in combinations(others, size)
        if cents[0] + sum(cents[n] for n in group) == 0
    )


def _payments_for(cents):
    payments, left = fewest_payments(dict(enumerate(cents))), Counter(dict(enumerate(cents)))
    for payer, payee, amount in payments:
        assert cents[payer] < 0 < cents[payee]
        assert amount > 0
        left.update({payer: amount, payee: -amount})
    assert not any(left.values())
    return len(payments)


def test_no_fewer_payments_would_do():
    chance = Random(0)
    for _case in range(200):
        cents = [chance.randint(-6, 6) for _ in range(chance.randint(1, 7))]
        cents.append(-sum(cents))
        assert _payments_for(cents) == len(cents) - _most_groups(cents)


def test_a_large_circle_needs_fewer_payments_than_it_has_people():
    cents = Random(0).sample(range(-500, 500), 59)
    assert _payments_for([*cents, -sum(cents)]) < 60

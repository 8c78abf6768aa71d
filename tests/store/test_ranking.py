"""The same matches give the same ratings, on every machine and in every release."""

import random
from itertools import product

import pytest
from openskill.models import PlackettLuce

from skatnet.records.ranking import Ranking, updated
from skatnet.records.results import MatchResult, Person, Standing

# Keys, places, and the ratings afterwards as release 1 gave them. Leavers take the last places.
SEASON = [
    ("abc", (1, 2, 3), [3.25, 1.54, -2.76]),
    ("abc", (1, 1, 3), [4.12, 2.55, -3.53]),
    ("bcd", (1, 2, 2), [5.37, -3.6, -0.99]),
    ("abcd", (4, 1, 1, 3), [1.47, 6.25, -2.4, 0.74]),
    ("dabc", (2, 2, 2, 1), [0.44, 1.1, 5.41, 0.44]),
    ("abcd", (1, 1, 1, 1), [1.32, 5.44, 0.68, 0.68]),
    ("cdab", (3, 4, 2, 1), [1.14, -2.29, 3.14, 7.93]),
]


def test_a_season_with_ties_leavers_and_tables_of_four():
    results = []
    for number, (keys, places, _after) in enumerate(SEASON):
        seats = zip(keys, places, strict=True)
        players = tuple(
            Standing(Person(key, key), key, 0, place, place == 4) for key, place in seats
        )
        results.append(MatchResult(str(number), number, players))
    changes = Ranking(results).changes.values()
    assert [[after for _before, after in each] for each in changes] == [row[2] for row in SEASON]


@pytest.mark.parametrize("seats", [3, 4])
def test_every_order_of_places_is_rated_as_in_release_1(seats):
    model = PlackettLuce(mu=25.0, sigma=25 / 3, beta=25 / 6, kappa=1e-4, tau=25 / 300)
    chance = random.Random(seats)
    for places in product(range(1, seats + 1), repeat=seats):
        skills = [(chance.uniform(0, 50), chance.uniform(0.5, 9)) for _place in places]
        rated = model.rate([[model.rating(*each)] for each in skills], ranks=list(places))
        for ours, (theirs,) in zip(updated(skills, places), rated, strict=True):
            assert ours == pytest.approx((theirs.mu, theirs.sigma), abs=1e-12)

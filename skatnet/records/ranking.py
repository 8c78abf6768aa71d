"""Each person's rating, from the results of ranked matches in a fixed order.

The update is Weng and Lin's for the Plackett-Luce model, with the figures of openskill 6.2.0.
It is written out here because that library's treatment of ties changes from version to version,
and friends must get the same ranking whenever they installed skatnet.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from .results import MatchResult

_MU, _SIGMA = 25.0, 25.0 / 3
_BETA = _MU / 6
"""How far luck moves a performance."""
_TAU = _MU / 300
"""How far a strength may drift between two matches."""
_KAPPA = 1e-4
"""One match leaves at least this share of a variance."""


def updated(
    skills: Sequence[tuple[float, float]], places: Sequence[int]
) -> Iterator[tuple[float, float]]:
    """Each player's mu and sigma after one match."""
    variances = [sigma * sigma + _TAU * _TAU for _mu, sigma in skills]
    c = math.sqrt(math.fsum(variance + _BETA * _BETA for variance in variances))
    strengths = [math.exp(mu / c) for mu, _sigma in skills]
    # Each place is a contest among those who did not take a better one.
    fields = {
        place: math.fsum(each for each, p in zip(strengths, places, strict=True) if p >= place)
        for place in places
    }
    for (mu, _sigma), variance, strength, own in zip(
        skills, variances, strengths, places, strict=True
    ):
        chances = [strength / field for place, field in fields.items() if place <= own]
        surprise = 1 / places.count(own) - math.fsum(chances)
        learnt = (variance / (c * c)) ** 1.5 * math.fsum(p * (1 - p) for p in chances)
        yield mu + variance / c * surprise, math.sqrt(variance * max(1 - learnt, _KAPPA))


@dataclass(slots=True)
class Career:
    id: str
    name: str = ""
    mu: float = _MU
    sigma: float = _SIGMA
    matches: int = 0
    wins: int = 0
    forfeits: int = 0
    declared: int = 0
    games_won: int = 0
    deals: int = 0
    points: int = 0

    @property
    def rating(self) -> float:
        """What the player's strength almost surely exceeds. Rounded, so that all machines agree."""
        return round(self.mu - 3 * self.sigma, 2) + 0.0

    @property
    def points_per_deal(self) -> float:
        return round(self.points / self.deals, 1) + 0.0 if self.deals else 0.0


class Ranking:
    def __init__(self, matches: Iterable[MatchResult]) -> None:
        self._careers: dict[str, Career] = {}
        self.changes: dict[str, tuple[tuple[float, float], ...]] = {}
        """For each match, every seat's rating before and after it."""
        for match in sorted(matches, key=lambda each: (each.started, each.id)):
            if len({person.id for person in match.people}) == len(match.players):
                self._rate(match)  # and not one in which somebody has played against themselves

    @property
    def table(self) -> list[Career]:
        return sorted(self._careers.values(), key=lambda career: (-career.rating, career.id))

    def _rate(self, match: MatchResult) -> None:
        careers = [self._careers.setdefault(p.id, Career(p.id)) for p in match.people]
        before = [career.rating for career in careers]
        skills = [(career.mu, career.sigma) for career in careers]
        rated = updated(skills, [player.place for player in match.players])
        for career, player, skill in zip(careers, match.players, rated, strict=True):
            career.name, (career.mu, career.sigma) = player.person.name, skill
            career.matches += 1
            career.wins += player.place == 1
            career.forfeits += player.left
            career.declared += player.declared
            career.games_won += player.games_won
            career.deals += player.deals
            career.points += player.total
        self.changes[match.id] = tuple(zip(before, (c.rating for c in careers), strict=True))
